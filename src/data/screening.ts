import { cached } from "../basics/collections";
import { warn } from "../basics/warn";
import { quoted } from "../basics/wording";
import type { NumberColumn, StringColumn } from "../columns/column";
import type { Labels } from "../hierarchy/labels";
import { isMissing } from "../tables/column";

type Candidate = NumberColumn | StringColumn;

/** What is wrong with a column as a default feature. */
export interface Finding {
  column: string;
  /** What was seen, as a clause: "it numbers the rows". */
  fact: string;
  /** How to mend it, in the words of `dataset`'s options. */
  advice: string;
  /** Whether `dataset` still makes it a feature. */
  kept: boolean;
  /** The role that suits it best. */
  role: "text" | "ignore";
}

type Verdict = Omit<Finding, "column">;

/** Fewer rows than this can agree with the label by chance, or by design in a small example. */
const CONVINCING_ROWS = 50;
const ID_NAME = /(^|[ _.-])(id|Id|ID)$|[a-z]I[dD]$|^([Ii]ndex_?|level_0|[Rr]ow|#)$/;
const KEEP = "To keep it, name it in `features`.";
const LEAK = "If it is not known before the label is, it gives the answer away: list it in `ignore`.";

const leftOut = (fact: string, advice: string = KEEP): Verdict => ({ fact, advice, kept: false, role: "ignore" });
const suspect = (fact: string, advice: string = LEAK): Verdict => ({ fact, advice, kept: true, role: "ignore" });

/** The columns that are fit to be features by default. A warning names each one that is left out or suspect. */
export function screenFeatures(
  candidates: readonly Candidate[],
  labels: Labels,
): { kept: Candidate[]; findings: Finding[] } {
  const classes = classesOf(labels);
  const findings: Finding[] = [];
  // Readers name a blank first heading "column 1". Beside a "column 2" it may be a real heading, and needs more proof.
  const namesAreNumbered = candidates.some(({ name }) => name === "column 2");
  const kept = candidates.filter((column) => {
    if (!column.values.some((value) => !isMissing(value))) return false;
    const verdict = /^__index_level_\d+__$/.test(column.name)
      ? leftOut("it is a pandas index, which only numbers the rows")
      : column.type === "number"
        ? judgeNumbers(column, classes, namesAreNumbered)
        : judgeText(column, classes);
    if (!verdict) return true;
    const { fact, advice } = verdict;
    findings.push({ column: column.name, ...verdict });
    warn(
      `The column ${quoted(column.name)} is ${verdict.kept ? "kept as a feature, but" : "left out:"} ${fact}. ${advice}`,
    );
    return verdict.kept;
  });
  return { kept, findings };
}

export function looksLikeVectors(column: Candidate): boolean {
  const isVector = (value: string): boolean => /^\[\s*-?\d[\d\s.,e+-]*\]$/i.test(value);
  return (
    column.type === "string" && column.values.some(Boolean) && column.values.every((value) => !value || isVector(value))
  );
}

function judgeNumbers(column: NumberColumn, classes: Classes, namesAreNumbered: boolean): Verdict | null {
  const { name, values } = column;
  const isIndex =
    /^(Unnamed: 0(\.\d+)*|\.\.\.1|column 1)$/.test(name) &&
    (namesAreNumbered ? numbersRows(column) : values.every(Number.isInteger));
  if (isIndex) return leftOut("it has no heading, and numbers the rows");
  if (values.length < CONVINCING_ROWS) return null;
  if (ID_NAME.test(name) && numbersRows(column))
    return suspect(
      "it numbers the rows",
      "If they are sorted by label, it gives the answer away: list it in `ignore`.",
    );
  const renamed = whatItRenames(column, classes);
  if (renamed) return suspect(`it has one number for each class of ${renamed}`);
  return ID_NAME.test(name) && settlesLabel(column, classes) ? suspect("its value all but settles the label") : null;
}

function judgeText(column: StringColumn, classes: Classes): Verdict | null {
  if (looksLikeVectors(column))
    return leftOut("it holds lists of numbers", "List it in `vectors` if it is an embedding, or in `ignore`.");
  const filled = column.values.filter((value) => value !== null);
  const distinct = new Set(filled).size;
  const mostly = (test: (value: string) => boolean): boolean => filled.filter(test).length > filled.length / 2;
  const mostlyUnique = filled.length >= CONVINCING_ROWS && distinct > 0.9 * filled.length;
  if (mostlyUnique || (distinct === column.values.length && distinct > 2)) {
    const fact = `its text differs in ${distinct < filled.length ? "nearly " : ""}every row, so it is no category`;
    const verdict = leftOut(fact, "List it in `text` to learn from its words, or in `ignore`.");
    return mostly(isWords) ? { ...verdict, role: "text" } : verdict;
  }
  const renamed = whatItRenames(column, classes);
  if (renamed) return leftOut(`it only renames ${renamed}, and so gives the answer away`);
  if (column.values.length < CONVINCING_ROWS) return null;
  const settles = settlesLabel(column, classes);
  // Free text that repeats settles the label too. Unlike a class's title, it has many values for each class.
  const varies =
    distinct > Math.max(filled.length / 3, CONVINCING_ROWS / 2) && !(settles && distinct < 2 * classes.sizes.length);
  if (varies && mostly((value) => isWords(value) && /\s|[^\0-\u0dff]/.test(value))) {
    const advice = `List it in \`text\` to learn from its words.${settles ? ` Its value all but settles the label. ${LEAK}` : ""}`;
    return { fact: "it looks like free text, and is read as categories", advice, kept: true, role: "text" };
  }
  return settles ? suspect("its value all but settles the label") : null;
}

/** Language, as opposed to a link, an id or a time stamp. */
function isWords(value: string): boolean {
  const start = value.slice(0, 200);
  if (!/\s/.test(start) && /[\d/@_=]/.test(start) && !/[^\0-\u0dff]/.test(start)) return false;
  return start.replace(/[^\p{L}\p{M}]/gu, "").length >= 0.4 * start.replace(/\s/g, "").length;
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
    return cached(known, key, () => firstRows.push(row) - 1);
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

/** Whether rows that share a value nearly always share their label, as with a finer class, a link or a misspelt title. */
function settlesLabel({ values }: Candidate, { ofRow, sizes }: Classes): boolean {
  const lastClass = new Map<unknown, number>();
  const repeatsOfClass = new Int32Array(sizes.length);
  let [repeats, agreeing] = [0, 0];
  values.forEach((value, row) => {
    if (isMissing(value) || ofRow[row] < 0) return;
    if (lastClass.has(value)) {
      repeats++;
      repeatsOfClass[ofRow[row]]++;
      if (lastClass.get(value) === ofRow[row]) agreeing++;
    }
    lastClass.set(value, ofRow[row]);
  });
  const byChance = repeatsOfClass.reduce((total, count) => total + (count / repeats) ** 2, 0);
  if (repeats > values.length / 2 && agreeing >= 0.98 * repeats) return byChance < 0.82;
  // An honest category may agree this often too, but it has many rows a value, and is not spelt like a link.
  const isKey =
    repeats < 4 * lastClass.size || [...lastClass.keys()].every((value) => /^(\w+:\/\/|www\.|\/)/.test(String(value)));
  const isEvidence = repeats >= Math.max(CONVINCING_ROWS / 2, values.length / 10) && byChance < 0.6;
  return isKey && isEvidence && agreeing >= 0.85 * repeats;
}

/** Whole numbers that all differ, or that count up and start again, as the index of joined tables does. */
function numbersRows({ values }: NumberColumn): boolean {
  if (!values.every(Number.isInteger)) return false;
  const rising = values.filter((value, row) => value > values[row - 1]).length;
  return rising >= 0.9 * values.length || new Set(values).size === values.length;
}
