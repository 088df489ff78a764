import { basename } from "node:path";
import { atPlace } from "../../basics/at-place";
import { nearestHint } from "../../basics/spelling";
import { counted, quoted } from "../../basics/wording";
import { isMissingNumber, parseNumber } from "../../columns/number-text";
import { Source, type SourceColumn } from "../../columns/source";
import type { TableRequest, TableFile } from "../file-options";
import { columnNames } from "../grid/header";
import { PackedColumns } from "../grid/packed-columns";
import { fillsBlock } from "../limits";
import { linePlace, linesOf, textPieces } from "../text";
import { ArffLine, BARE_NAME, BARE_VALUE, BARE_WORD } from "./arff-line";
import { ClusClasses } from "./clus-classes";

interface Attribute {
  name: string;
  isNumeric: boolean;
  /** What a sparse row means by leaving it out. */
  omitted: string;
  choices?: Set<string>;
  classes?: ClusClasses;
}

/** Weka's ARFF, dense or sparse, with Clus's `hierarchical` attribute. */
export async function* readArff(path: string, request: TableRequest): AsyncGenerator<TableFile> {
  const attributes: (Attribute & { line: number })[] = [];
  let data: { rows: PackedColumns; reader: RowReader; names: string[]; place: string } | undefined;
  let number = 0;
  const readLine = (text: string): void => {
    const line = new ArffLine(text);
    if (line.peek() === "") return;
    if (data) return data.rows.add(data.reader.read(line, text), number);
    const keyword = line.match(/@(relation|attribute|data)\b/iy)?.[1].toLowerCase();
    if (!keyword) throw line.unexpected("@RELATION, @ATTRIBUTE or @DATA");
    if (keyword === "attribute") attributes.push({ ...readAttribute(line), line: number });
    if (keyword !== "data") return;
    if (attributes.length === 0) throw new Error("No @ATTRIBUTE comes before @DATA.");
    if (line.peek() !== "") throw line.unexpected("the rows to start on the next line");
    const names = columnNames(
      attributes.map(({ name }) => name),
      basename(path),
    );
    data = { rows: new PackedColumns(names.length), reader: new RowReader(attributes), names, place: here() };
  };
  const here = (): string => linePlace(path, Math.max(number, 1));
  const sourceOf = (rows: PackedColumns, names: readonly string[]): Source => {
    const columns = attributes.map(({ isNumeric }, i): SourceColumn => ({
      name: names[i],
      ...rows.column(i),
      declared: isNumeric ? "number" : "text",
      decimal: ".",
    }));
    return new Source({ size: rows.lines.length, columns, place: (row) => linePlace(path, rows.lines[row]) });
  };

  let hasRows = false;
  for await (const piece of textPieces(path, request)) {
    for (const text of linesOf(piece)) {
      number++;
      atPlace(here, () => readLine(text));
      hasRows ||= Boolean(data?.rows.lines.length);
      if (!data || !request.inBlocks || !fillsBlock(data.rows.lines.length, attributes.length)) continue;
      yield { source: sourceOf(data.rows, data.names) };
      data.rows = new PackedColumns(attributes.length);
    }
  }
  if (!data || !hasRows) throw new Error(`${here()}: The file ends ${data ? "with no row after" : "without"} @DATA.`);
  const { rows, names, place } = data;
  const hierarchies = attributes.flatMap(({ classes, line }, i) =>
    classes ? [[names[i], atPlace(linePlace(path, line), () => classes.hierarchy())] as const] : [],
  );
  yield { source: sourceOf(rows, names), dataPlace: place, hierarchies: new Map(hierarchies) };
}

function readAttribute(line: ArffLine): Attribute {
  const name = line.value(BARE_NAME) ?? "?";
  const valuesUpTo = (closing: "}" | ""): string[] => {
    const values: string[] = [];
    line.list(closing, () => values.push(line.value(BARE_VALUE) ?? "?"));
    return values;
  };
  if (line.skip("{")) {
    const listed = valuesUpTo("}");
    // Spaces alone may part the choices, but "{very good}" may also be a single one.
    const choices = listed.length === 1 ? [...listed[0].split(/ +/), ...listed] : listed;
    return { name, isNumeric: false, omitted: choices[0] ?? "", choices: new Set(choices) };
  }
  const type = line.match(/(numeric|real|integer|string|date|key|hierarchical)\b/iy)?.[1].toLowerCase();
  if (!type) throw line.unexpected(`the type of ${quoted(name)}: numeric, string, date, hierarchical or a {list}`);
  if (type === "hierarchical") return { name, isNumeric: false, omitted: "", classes: new ClusClasses(valuesUpTo("")) };
  const isNumeric = ["numeric", "real", "integer"].includes(type);
  return { name, isNumeric, omitted: isNumeric ? "0" : "" };
}

const NO_WEIGHTS = "A row's weight in braces is not read. Put the weights in an attribute, and name it as `weight`.";

class RowReader {
  /** The number that sparse rows give the first attribute. Undefined until a row of a Clus file shows it. */
  #base: number | undefined;
  #hasAssumedBase = false;

  constructor(private readonly attributes: readonly Attribute[]) {
    if (!attributes.some(({ classes }) => classes)) this.#base = 0;
  }

  read(line: ArffLine, text: string): string[] {
    const { attributes } = this;
    const values = line.skip("{") ? this.#sparse(sparseEntries(line)) : denseValues(text, attributes.length);
    if (values.length !== attributes.length) {
      const declared = counted(attributes.length, "attribute");
      throw new Error(`The row has ${counted(values.length, "value")}, but the file declares ${declared}.`);
    }
    values.forEach((value, i) => {
      const { name, isNumeric, choices, classes } = attributes[i];
      if (isNumeric && !Number.isFinite(parseNumber(value, ".")) && !isMissingNumber(value)) {
        throw new Error(
          `The attribute ${quoted(name)} is numeric, but has ${quoted(value)} here. A missing value is "?".`,
        );
      }
      if (choices && value !== "" && !choices.has(value)) {
        throw new Error(
          `The attribute ${quoted(name)} does not declare ${quoted(value)}.${nearestHint(value, choices)}`,
        );
      }
      if (classes) values[i] = classes.readLabels(value);
    });
    return values;
  }

  #sparse(entries: ReadonlyMap<number, string>): string[] {
    const values = this.attributes.map(({ omitted }) => omitted);
    const base = this.#base ?? this.#findBase(entries);
    for (const [index, value] of entries) {
      if (index < base || index - base >= values.length) {
        throw new Error(`There is no attribute ${index}: they are ${base} to ${values.length - 1 + base}.`);
      }
      values[index - base] = value;
    }
    return values;
  }

  /** Clus counts from 1. Files made with Weka's tools count from 0, and where a row has its labels tells them apart. */
  #findBase(entries: ReadonlyMap<number, string>): number {
    const hasLabels = (base: number): boolean =>
      this.attributes.some(({ classes }, i) => classes?.knows(entries.get(i + base) ?? ""));
    if (entries.has(0)) this.#base = 0;
    else if (entries.has(this.attributes.length)) this.#base = 1;
    else this.#base = [1, 0].find(hasLabels);
    if (this.#base === 0 && this.#hasAssumedBase) {
      throw new Error(
        "This row counts attributes from 0, but the rows above were read from 1, as Clus counts. Put it first.",
      );
    }
    this.#hasAssumedBase ||= entries.size > 0;
    return this.#base ?? 1;
  }
}

/** Parted by commas if that gives `count` values, and otherwise as Weka parts them: by any run of commas and spaces. */
function denseValues(text: string, count: number): string[] {
  const read = (bare: RegExp): (string | null)[] => {
    const [line, values] = [new ArffLine(text), [] as (string | null)[]];
    line.list("", () => {
      if (line.peek() === "{") throw new Error(NO_WEIGHTS);
      values.push(line.value(bare));
    });
    return values;
  };
  const plain = /['"%{}]/.test(text) ? undefined : text.split(",").map((value) => value.trim());
  if (plain?.length === count && !(text.includes("\t") && plain.at(-1) === ""))
    return plain.map((value) => (value === "?" ? "" : value));
  const values = read(BARE_VALUE);
  // A last comma may also stand before an empty value.
  if (values.length === count - 1 && /,\s*$/.test(text) && read(BARE_WORD).length < count) values.push("");
  while (values.length > count && values.at(-1) === "") values.pop();
  const words = values.length === count ? values : read(BARE_WORD).filter((value) => value !== "");
  return (words.length === count ? words : values).map((value) => value ?? "");
}

function sparseEntries(line: ArffLine): Map<number, string> {
  const entries = new Map<number, string>();
  line.list("}", () => {
    const index = Number(line.match(/\s*(\d+)\s/y)?.[1]);
    if (Number.isNaN(index)) throw line.unexpected("an attribute's position and its value");
    if (entries.has(index)) throw new Error(`The row gives attribute ${index} twice.`);
    entries.set(index, line.value(BARE_VALUE) ?? "");
  });
  while (line.skip(","));
  if (line.peek() !== "") throw line.peek() === "{" ? new Error(NO_WEIGHTS) : line.unexpected("the end of the row");
  return entries;
}
