import { warn } from "../basics/warn";
import { quoted } from "../basics/wording";
import type { NumberColumn, StringColumn } from "../columns/column";
import type { Labels } from "../hierarchy/labels";

type Candidate = NumberColumn | StringColumn;

/** Fewer rows than this can agree with the label by chance, or by design in a small example. */
const CONVINCING_ROWS = 50;
const ID_NAME = /(^|[ _.-])(id|Id|ID)$|[a-z]I[dD]$|^([Ii]ndex_?|[Rr]ow|#)$/;
const KEEP = "To keep it, name it in `features`.";

/** The columns that are fit to be features by default. A warning names each one that is left out or suspect. */
export function screenFeatures(candidates: readonly Candidate[], labels: Labels): Candidate[] {
  const classes = classesOf(labels);
  return candidates.filter((column) => {
    if (!column.values.some((value) => !isMissing(value))) return false;
    const fault = faultOf(column, classes);
    const doubt = fault ? null : doubtAbout(column, classes);
    if (fault) warn(`The column ${quoted(column.name)} is left out: ${fault}`);
    if (doubt) warn(`The column ${quoted(column.name)} is kept as a feature, but ${doubt}`);
    return !fault;
  });
}

export function looksLikeVectors(column: Candidate): boolean {
  const isVector = (value: string): boolean => /^\[\s*-?\d[\d\s.,e+-]*\]$/i.test(value);
  return (
    column.type === "string" && column.values.some(Boolean) && column.values.every((value) => !value || isVector(value))
  );
}

function faultOf(column: Candidate, classes: Classes): string | null {
  if (column.type === "number") {
    const isIndex = /^(column 1|Unnamed: 0|__index_level_0__)$/.test(column.name) && numbersRows(column);
    return isIndex ? `it has no heading, and numbers the rows. ${KEEP}` : null;
  }
  if (looksLikeVectors(column))
    return "it holds lists of numbers. List it in `vectors` if it is an embedding, or in `ignore`.";
  const { filled, distinct } = variety(column);
  const mostlyUnique = filled >= CONVINCING_ROWS && distinct > 0.9 * filled;
  if (mostlyUnique || (distinct === column.values.length && distinct > 2)) {
    return (
      `its text differs in ${distinct < filled ? "nearly " : ""}every row, so it is no category. ` +
      "List it in `text` to learn from its words, or in `ignore`."
    );
  }
  const renamed = whatItRenames(column, classes);
  return renamed && `it only renames ${renamed}, and so gives the answer away. ${KEEP}`;
}

function doubtAbout(column: Candidate, classes: Classes): string | null {
  if (column.values.length < CONVINCING_ROWS) return null;
  const leak = "If it is not known before the label is, it gives the answer away: list it in `ignore`.";
  if (column.type === "number") {
    if (ID_NAME.test(column.name) && numbersRows(column)) {
      return "it numbers the rows. If they are sorted by label, it gives the answer away: list it in `ignore`.";
    }
    const renamed = whatItRenames(column, classes);
    return renamed && `it has one number for each class of ${renamed}. ${leak}`;
  }
  if (settlesLabel(column, classes)) return `its value all but settles the label. ${leak}`;
  const { filled, distinct } = variety(column);
  const isProse =
    distinct > column.values.length / 2 && column.values.filter((v) => v?.includes(" ")).length > filled / 2;
  return isProse
    ? "it looks like free text, and is read as categories. List it in `text` to learn from its words."
    : null;
}

/** The distinct sets of labels. */
interface Classes {
  labels: Labels;
  /** −1 for a row without a label. */
  ofRow: Int32Array;
  firstRows: number[];
  sizes: Int32Array;
}

function classesOf(labels: Labels): Classes {
  const known = new Map<string | number, number>();
  const firstRows: number[] = [];
  const ofRow = new Int32Array(labels.size).map((_, row) => {
    const nodes = labels.specific.at(row);
    if (nodes.length === 0) return -1;
    const key = nodes.length === 1 ? nodes[0] : nodes.join();
    if (!known.has(key)) known.set(key, firstRows.push(row) - 1);
    return known.get(key) as number;
  });
  const sizes = new Int32Array(firstRows.length);
  for (const index of ofRow) if (index >= 0) sizes[index]++;
  return { labels, ofRow, firstRows, sizes };
}

/** "the label" or one of its levels, if the column's values and those classes pair off one to one. */
function whatItRenames({ values }: Candidate, { labels, ofRow, firstRows, sizes }: Classes): string | null {
  const valueOfClass = new Map<number, unknown>();
  const rowsOfClass = new Int32Array(firstRows.length);
  for (let row = 0; row < values.length; row++) {
    if (ofRow[row] < 0 || isMissing(values[row])) continue;
    if ((valueOfClass.get(ofRow[row]) ?? values[row]) !== values[row]) return null;
    valueOfClass.set(ofRow[row], values[row]);
    rowsOfClass[ofRow[row]]++;
  }
  const distinct = new Set(valueOfClass.values()).size;
  if (distinct < 2) return null;

  const { graph, names } = labels.hierarchy;
  const specific = firstRows.map((row) => labels.specific.at(row));
  const pairsOff = (keys: string[]): boolean => {
    const valueOfKey = new Map<string, unknown>();
    const outside = new Set<unknown>();
    let [rows, allRows] = [0, 0];
    for (const [index, value] of valueOfClass) {
      if (keys[index] === "") {
        outside.add(value);
        continue;
      }
      allRows += sizes[index];
      if ((valueOfKey.get(keys[index]) ?? value) !== value) return false;
      valueOfKey.set(keys[index], value);
      rows += rowsOfClass[index];
    }
    // With one row a class, any column pairs off, as does one that is nearly empty.
    if (rows === valueOfKey.size || rows < allRows / 10) return false;
    // A value that rows without this level have too, such as a habitat, is no name for a class of the level.
    const used = new Set([...valueOfKey.values()].filter((value) => !outside.has(value))).size;
    // A few classes may share a title, such as "Other".
    return used >= 2 && used >= 0.9 * valueOfKey.size && valueOfKey.size > new Set(keys.filter(Boolean)).size / 2;
  };
  const renames = (nodes: Int32Array[]): boolean =>
    pairsOff(nodes.map((set) => set.join())) || pairsOff(nodes.map((set) => Array.from(set, (n) => names[n]).join()));
  if (renames(specific)) return "the label";
  const closed = specific.map((nodes) => graph.withAncestors(nodes));
  for (let depth = 1; depth <= graph.height; depth++) {
    const level = closed.map((nodes) => nodes.filter((node) => graph.depths[node] === depth));
    if (renames(level)) return `level ${depth} of the label`;
  }
  return null;
}

/** Whether rows that share a value nearly always share their label, as with a finer class or a misspelt title. */
function settlesLabel({ values }: StringColumn, { ofRow, firstRows }: Classes): boolean {
  const lastClass = new Map<string, number>();
  const repeatsOfClass = new Int32Array(firstRows.length);
  let [repeats, agreeing] = [0, 0];
  values.forEach((value, row) => {
    if (value === null || ofRow[row] < 0) return;
    if (lastClass.has(value)) {
      repeats++;
      repeatsOfClass[ofRow[row]]++;
      if (lastClass.get(value) === ofRow[row]) agreeing++;
    }
    lastClass.set(value, ofRow[row]);
  });
  return repeats > values.length / 2 && agreeing >= 0.98 * repeats && repeatsOfClass.every((n) => n < 0.9 * repeats);
}

function numbersRows({ values }: NumberColumn): boolean {
  return values.every(Number.isInteger) && new Set(values).size === values.length;
}

function variety({ values }: StringColumn): { filled: number; distinct: number } {
  const filled = values.filter((value) => value !== null);
  return { filled: filled.length, distinct: new Set(filled).size };
}

function isMissing(value: string | number | null): boolean {
  return value === null || Number.isNaN(value);
}
