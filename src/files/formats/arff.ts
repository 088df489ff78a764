import { basename } from "node:path";
import { nearestHint } from "../../basics/spelling";
import { counted, quoted } from "../../basics/wording";
import { isMissingNumber, parseNumber } from "../../columns/number-text";
import { Source, type SourceColumn } from "../../columns/source";
import type { Hierarchy } from "../../hierarchy/hierarchy";
import type { FileOptions } from "../file-options";
import { columnNames } from "../grid/header";
import { PackedColumns } from "../grid/packed-columns";
import { eachLine, linePlace } from "../text";
import { ArffLine, BARE_NAME, BARE_VALUE } from "./arff-line";
import { clusHierarchy } from "./clus-hierarchy";
import type { TableFile } from "./table-file";

interface Attribute {
  name: string;
  isNumeric: boolean;
  /** What a sparse row means by leaving it out. */
  omitted: string;
  choices?: Set<string>;
  hierarchy?: Hierarchy;
}

/** Weka's ARFF, dense or sparse, with Clus's `hierarchical` attribute. */
export async function readArff(path: string, { encoding }: FileOptions): Promise<TableFile> {
  const attributes: Attribute[] = [];
  let packed: PackedColumns | undefined;
  let dataPlace: string | undefined;
  const lastLine = await eachLine(path, encoding, (text, number) => {
    const line = new ArffLine(text);
    if (line.peek() === "") return;
    if (packed) return packed.add(readRow(line, text, attributes), number);
    const keyword = line.match(/@(relation|attribute|data)\b/iy)?.[1].toLowerCase();
    if (!keyword) throw line.unexpected("@RELATION, @ATTRIBUTE or @DATA");
    if (keyword === "attribute") attributes.push(readAttribute(line));
    if (keyword !== "data") return;
    if (attributes.length === 0) throw new Error("No @ATTRIBUTE comes before @DATA.");
    if (line.peek() !== "") throw line.unexpected("the rows to start on the next line");
    dataPlace = linePlace(path, number);
    packed = new PackedColumns(attributes.length);
  });
  const rows = packed;
  if (!rows?.lines.length) {
    throw new Error(`${linePlace(path, lastLine)}: The file ends ${rows ? "with no row after" : "without"} @DATA.`);
  }

  const names = columnNames(
    attributes.map(({ name }) => name),
    basename(path),
  );
  const columns = attributes.map(({ isNumeric }, i): SourceColumn => ({
    name: names[i],
    ...rows.column(i),
    declared: isNumeric ? "number" : "text",
    decimal: ".",
  }));
  return {
    source: new Source({ size: rows.lines.length, columns, place: (row) => linePlace(path, rows.lines[row]) }),
    dataPlace,
    hierarchies: new Map(attributes.flatMap(({ hierarchy }, i) => (hierarchy ? [[names[i], hierarchy]] : []))),
  };
}

function readAttribute(line: ArffLine): Attribute {
  const name = line.value(BARE_NAME) ?? "?";
  const valuesUpTo = (closing: "}" | ""): string[] => {
    const values: string[] = [];
    line.list(closing, () => values.push(line.value(BARE_VALUE) ?? "?"));
    return values;
  };
  if (line.skip("{")) {
    const choices = valuesUpTo("}");
    return { name, isNumeric: false, omitted: choices[0] ?? "", choices: new Set(choices) };
  }
  const type = line.match(/(numeric|real|integer|string|date|key|hierarchical)\b/iy)?.[1].toLowerCase();
  if (!type) throw line.unexpected(`the type of ${quoted(name)}: numeric, string, date, hierarchical or a {list}`);
  if (type === "hierarchical") return { name, isNumeric: false, omitted: "", hierarchy: clusHierarchy(valuesUpTo("")) };
  const isNumeric = ["numeric", "real", "integer"].includes(type);
  return { name, isNumeric, omitted: isNumeric ? "0" : "" };
}

function readRow(line: ArffLine, text: string, attributes: readonly Attribute[]): string[] {
  const values = line.skip("{") ? sparseValues(line, attributes) : denseValues(line, text);
  if (values.length !== attributes.length) {
    const declared = counted(attributes.length, "attribute");
    throw new Error(`The row has ${counted(values.length, "value")}, but the file declares ${declared}.`);
  }
  values.forEach((value, i) => {
    const { name, isNumeric, choices } = attributes[i];
    if (isNumeric && !Number.isFinite(parseNumber(value, ".")) && !isMissingNumber(value)) {
      throw new Error(
        `The attribute ${quoted(name)} is numeric, but has ${quoted(value)} here. A missing value is "?".`,
      );
    }
    if (choices && value !== "" && !choices.has(value)) {
      throw new Error(`The attribute ${quoted(name)} does not declare ${quoted(value)}.${nearestHint(value, choices)}`);
    }
  });
  return values;
}

function denseValues(line: ArffLine, text: string): string[] {
  if (!/['"%{}]/.test(text)) return text.split(",").map((value) => (value.trim() === "?" ? "" : value.trim()));
  const values: string[] = [];
  line.list("", () => {
    if (line.peek() === "{") throw new Error(NO_WEIGHTS);
    values.push(line.value(BARE_VALUE) ?? "");
  });
  return values;
}

const NO_WEIGHTS = "A row's weight in braces is not read. Put the weights in an attribute, and name it as `weight`.";

function sparseValues(line: ArffLine, attributes: readonly Attribute[]): string[] {
  const values = attributes.map(({ omitted }) => omitted);
  const seen = new Set<number>();
  line.list("}", () => {
    const index = Number(line.match(/\s*(\d+)\s/y)?.[1]);
    if (Number.isNaN(index)) throw line.unexpected("an attribute's position and its value");
    if (index >= values.length) throw new Error(`There is no attribute ${index}: they are 0 to ${values.length - 1}.`);
    if (seen.has(index)) throw new Error(`The row gives attribute ${index} twice.`);
    seen.add(index);
    values[index] = line.value(BARE_VALUE) ?? "";
  });
  if (line.peek() !== "") throw line.skip(",") ? new Error(NO_WEIGHTS) : line.unexpected("the end of the row");
  return values;
}
