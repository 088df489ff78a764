import { basename } from "node:path";
import { atPlace } from "../../basics/at-place";
import { checkOptions } from "../../basics/checks";
import { IndexLists } from "../../basics/index-lists";
import { nearestHint } from "../../basics/spelling";
import { warn, withoutWarnings } from "../../basics/warn";
import { counted, grouped, listed, quoted } from "../../basics/wording";
import { corrected } from "../../coding/corrections";
import type { Feature } from "../../columns/column";
import { featureColumnsOf } from "../../columns/feature-columns";
import { foldedName, Source, type SourceColumn } from "../../columns/source";
import { textColumn } from "../../columns/typed-columns";
import { checkDataset, Dataset } from "../../data/dataset";
import { withCellOptions } from "../../data/dataset-options";
import type { Hierarchy } from "../../hierarchy/hierarchy";
import { Labels } from "../../hierarchy/labels";
import { FILE_OPTIONS, type FileOptions } from "../file-options";
import { readTable } from "../read-table";
import { choicesOf, CONFIRMED, CORRECTED, headingOf, labelsIn } from "./columns";

/**
 * The data set with the rows that a person corrected or confirmed in review workbooks. A correction replaces the label of
 * every earlier row with the same features, and a later file wins over an earlier one.
 */
export async function withCorrections(
  data: Dataset,
  paths: string | readonly string[],
  options: FileOptions = {},
): Promise<Dataset> {
  checkDataset("withCorrections", data);
  checkOptions("withCorrections", options, FILE_OPTIONS);
  return (await readCorrections([paths].flat(), data, options)).reduce(corrected, data);
}

/** @internal For each file, its filled rows with only the features of `like`. It throws one error for all the wrong codes. */
export async function readCorrections(
  paths: readonly string[],
  like: Dataset,
  options: FileOptions,
): Promise<Dataset[]> {
  const { hierarchy } = like;
  const find = finderIn(hierarchy);
  const isInner = (node: number): boolean => !hierarchy.graph.isLeaf(node);
  const hasFullCodes = !like.labels.specific.items.some(isInner);
  const problems: string[] = [];
  const files: { source: Source; rows: number[]; labels: Int32Array[]; path: string }[] = [];
  for (const path of paths) {
    const { source } = await readTable(path, { ...options, wanted: [CORRECTED] });
    const column = atPlace(`${basename(path)} is no review workbook`, () => source.column(CORRECTED));
    if (column.codeCaveat) warn(column.codeCaveat);
    const answerAt = answersOf(source);
    const [rows, labels]: [number[], Int32Array[]] = [[], []];
    textsOf(column).forEach((cell, row) => {
      const typed = cell?.trim();
      if (!typed) return;
      const report = (problem: string): [] => (problems.push(`${source.parts.place(row)}: ${problem}`), []);
      // A hierarchy may have a code "OK" of its own.
      const isConfirmed =
        typed === CONFIRMED || (foldedName(typed) === CONFIRMED && hierarchy.indexOfId(typed) === undefined);
      const texts = labelsIn(isConfirmed ? answerAt(row) : typed, (text) => find(text).length > 0);
      if (texts.length === 0) report(`${quoted(typed)} has no suggestion to confirm. Type the code.`);
      const nodes = texts.flatMap((text) =>
        find(text).length === 1 ? find(text) : report(whyNot(hierarchy, text, find(text))),
      );
      rows.push(row);
      labels.push(hierarchy.graph.mostSpecific(nodes));
    });
    if (rows.length === 0)
      warn(`${basename(path)} teaches nothing, since its column ${quoted(CORRECTED)} is empty. Was it saved?`);
    const short = rows.filter((_, i) => hasFullCodes && labels[i].some(isInner));
    if (short.length > 0) {
      warn(
        `${source.parts.place(short[0])}: The data has only full codes, but this correction stops at a broader class` +
          `${short.length > 1 ? ` (${grouped(short.length)} do in all)` : ""}. The model will learn to stop there too. ` +
          "If that is not meant, complete the code or clear the cell.",
      );
    }
    files.push({ source, rows, labels, path });
  }
  if (problems.length > 0) {
    throw new Error(
      `${counted(problems.length, "correction")} cannot be read:\n  ${problems.join("\n  ")}\n` +
        "Mend or clear these cells. A code that is new must first be in the hierarchy or in the data.",
    );
  }
  const { features } = like.parts;
  return files.map(({ source, rows, labels, path }) => {
    const filled = atPlace(basename(path), () => featureRows(source, rows, features));
    const { columns } = featureColumnsOf(withCellOptions(filled, { decimal: options.decimal }), features);
    const parts = { columns, features, groups: null, groupValues: [], weights: null };
    return new Dataset({ ...parts, labels: new Labels(hierarchy, IndexLists.from(labels)) });
  });
}

/** @internal A person's corrections may exist nowhere else, so a workbook that has any is never written over. */
export async function checkNoCorrections(path: string): Promise<void> {
  // A file that is missing, or is no table, has none.
  const table = await withoutWarnings(() => readTable(path, { wanted: [CORRECTED] })).catch(() => null);
  const column = table?.source.parts.columns.find(({ name }) => name === CORRECTED);
  const filled = column ? textsOf(column).filter((cell) => cell?.trim()).length : 0;
  if (filled > 0) {
    throw new Error(`${path} holds ${counted(filled, "correction")}, which would be lost. Choose another name.`);
  }
}

const textsOf = (column: SourceColumn): (string | null)[] =>
  textColumn({ ...column, cells: column.spelledCells ?? column.cells }).values;

/** What "ok" confirms: the code that was accepted, or else the first suggestion. A row for review has only part of a code. */
function answersOf({ parts: { columns } }: Source): (row: number) => string {
  const [status, code, first] = ["status", "code", "top1Code"].map((name) => {
    const column = columns.find((other) => other.name === name);
    return column && textsOf(column);
  });
  return (row) => (!status || status[row] === "auto" ? (code ?? first) : first)?.[row] ?? "";
}

/**
 * By id, by the drop-down list's text or by name, and failing that in any case. A name that a node shares with its
 * ancestors, as an only child often does, means the lowest of them.
 */
function finderIn(hierarchy: Hierarchy): (text: string) => readonly number[] {
  const loosely = new Map<string, Set<number>>();
  for (const texts of [hierarchy.nodes, hierarchy.names, choicesOf(hierarchy)]) {
    texts.map(foldedName).forEach((key, node) => loosely.set(key, (loosely.get(key) ?? new Set<number>()).add(node)));
  }
  return (text) => {
    const [byId, byName] = [hierarchy.indexOfId(text), hierarchy.indicesNamed(text)];
    if (byId !== undefined) return [byId];
    return [...hierarchy.graph.mostSpecific(byName.length > 0 ? byName : [...(loosely.get(foldedName(text)) ?? [])])];
  };
}

function whyNot(hierarchy: Hierarchy, text: string, matches: readonly number[]): string {
  if (matches.length > 1) return `${quoted(text)} could be any of ${listed(hierarchy.idsOf(matches))}. Type the code.`;
  return `${quoted(text)} is no code or name.${nearestHint(text, [CONFIRMED, ...hierarchy.nodes, ...hierarchy.names])}`;
}

/** Only these rows are read, so a bad cell in a row that nobody checked does no harm. */
function featureRows(source: Source, rows: readonly number[], features: readonly Feature[]): Source {
  const columns = features.map(({ name, role }): SourceColumn => {
    const { cells, spelledCells, decimal } = source.column(headingOf(name));
    const isText = role === "text" || role === "categorical";
    const all = isText && spelledCells ? spelledCells() : cells();
    return { name, decimal, cells: () => rows.map((row) => all[row]) };
  });
  return new Source({ ...source.parts, size: rows.length, columns, place: (row) => source.parts.place(rows[row]) });
}
