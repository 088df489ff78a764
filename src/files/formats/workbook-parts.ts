import { checkBytes, MAX_WHOLE_BYTES } from "../limits";

// What read-excel-file does not tell: the sheets' names, merged cells, number formats, and how large it all is.

export type Parts = Record<string, Uint8Array>;
export interface SheetEntry {
  name: string;
  isHidden: boolean;
  isChart: boolean;
  /** Its key in `Parts`. */
  part: string;
}
/** Counted from 0. */
export interface CellAt {
  row: number;
  column: number;
}

/** The XML of a workbook. No part is unpacked beyond its stated size, and none at all if those add up to too much. */
export function unpack(zip: Uint8Array): Parts {
  const { unzipSync }: typeof import("fflate") = require("fflate");
  const isXml = ({ name }: { name: string }): boolean => /\.(xml|rels)$/.test(name);
  let bytes = 0;
  const addSize = (part: { name: string; originalSize: number }): boolean => {
    if (isXml(part)) bytes += part.originalSize;
    return false;
  };
  unzipSync(zip, { filter: addSize });
  checkBytes("It unpacks to", bytes, MAX_WHOLE_BYTES);
  return unzipSync(zip, { filter: isXml });
}

export function xmlOf(parts: Parts, name: string): string {
  return new TextDecoder().decode(parts[name]);
}

export function sheetsOf(parts: Parts): SheetEntry[] {
  const relations = tags(xmlOf(parts, "xl/_rels/workbook.xml.rels"), "Relationship");
  return tags(xmlOf(parts, "xl/workbook.xml"), "sheet").map((tag) => {
    const relation = relations.find((other) => attribute(other, "Id") === attribute(tag, "\\w+:id")) ?? "";
    const target = attribute(relation, "Target");
    return {
      name: attribute(tag, "name"),
      isHidden: /hidden/i.test(attribute(tag, "state")),
      isChart: attribute(relation, "Type").endsWith("chartsheet"),
      part: target.startsWith("/") ? target.slice(1) : `xl/${target}`,
    };
  });
}

export function mergedRanges(sheetXml: string): [CellAt, CellAt][] {
  const corners = tags(sheetXml, "mergeCell").map((tag) => attribute(tag, "ref").split(":"));
  return corners.map(([first, last = first]) => [cellAt(first), cellAt(last)]);
}

const FORMULA_CELL =
  /<((?:\w+:)?c)(\s[^<>]*)><(?:\w+:)?f\b[^<>]*>(?:[^<]*<\/(?:\w+:)?f>)?(<(?:\w+:)?v ?\/>|<(?:\w+:)?v>([^<]*)<\/(?:\w+:)?v>)?<\/\1>/g;

/**
 * Empties the formulas that were saved without their values, and gives the address of the first. Libraries that cannot
 * calculate store no value, or else store 0 for every formula and ask the spreadsheet to calculate on opening.
 */
export function withoutUncalculated(parts: Parts, sheetXml: string): { xml: string; first?: string } {
  let zerosAreBlank = /\sfullCalcOnLoad=["'](1|true)/.test(xmlOf(parts, "xl/workbook.xml"));
  for (const [, , , , value] of zerosAreBlank ? sheetXml.matchAll(FORMULA_CELL) : [])
    zerosAreBlank &&= !value || value === "0";
  let first: string | undefined;
  const xml = sheetXml.replace(FORMULA_CELL, (cell, _, attributes: string, stored?: string, value?: string) => {
    const isEmptyText = stored !== undefined && attribute(attributes, "t") === "str";
    if (value ? !zerosAreBlank : isEmptyText) return cell;
    first ??= attribute(attributes, "r");
    return "";
  });
  return { xml, first };
}

/** The formats that have a number and no entry in the styles, as far as they matter here. */
const BUILT_IN_FORMATS = {
  2: "0.00",
  18: "h:mm",
  19: "h:mm:ss",
  20: "h:mm",
  21: "h:mm:ss",
  45: "mm:ss",
  46: "[h]:mm:ss",
  47: "mm:ss.0",
};

/** Visits each cell that is not empty, with the text of its value and the position of its style. */
export function eachFilledCell(
  sheetXml: string,
  visit: (at: CellAt, value: string | undefined, style: number) => void,
): void {
  const cells =
    /<(?:\w+:)?c(\s[^<>]*)(?<!\/)>(?:\s*<(?:\w+:)?f\b[^<>]*>(?:[^<]*<\/(?:\w+:)?f>)?)?(?:\s*<(?:\w+:)?v>([^<]*))?/g;
  for (const [, tag, value] of sheetXml.matchAll(cells)) {
    visit(cellAt(/\sr=["'](\w+)/.exec(tag)?.[1] ?? "A1"), value, Number(/\ss=["'](\d+)/.exec(tag)?.[1] ?? 0));
  }
}

/** The number format of each style. */
export function formatsOf(parts: Parts): string[] {
  const styles = xmlOf(parts, "xl/styles.xml");
  const codes = new Map(Object.entries(BUILT_IN_FORMATS));
  for (const tag of tags(styles, "numFmt")) codes.set(attribute(tag, "numFmtId"), attribute(tag, "formatCode"));
  return tags(styles.split(/<\/?(?:\w+:)?cellXfs\b/)[1] ?? "", "xf").map(
    (xf) => codes.get(attribute(xf, "numFmtId")) ?? "",
  );
}

function cellAt(address: string): CellAt {
  let [column, i] = [0, 0];
  for (; address[i] >= "A"; i++) column = column * 26 + address.charCodeAt(i) - 64;
  return { row: Number(address.slice(i)) - 1, column: column - 1 };
}

function tags(xml: string, name: string): string[] {
  return xml.match(new RegExp(`<(?:\\w+:)?${name}\\s[^<]*`, "g")) ?? [];
}

const ENTITIES: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', apos: "'" };

function attribute(tag: string, name: string): string {
  const value = new RegExp(`\\s${name}=(["'])(.*?)\\1`).exec(tag)?.[2] ?? "";
  return value.replace(/&(#?)(\w+);/g, (entity, isCode: string, key: string) =>
    isCode ? String.fromCodePoint(Number(`0${key}`)) : (ENTITIES[key] ?? entity),
  );
}
