import { basename } from "node:path";
import { atPlace } from "../basics/at-place";
import { checkOptions } from "../basics/checks";
import { checkTableSize } from "../columns/limits";
import { foldedName, Source, type SourceColumn } from "../columns/source";
import type { Dataset } from "../data/dataset";
import { DATASET_OPTIONS, type DatasetOptions } from "../data/dataset-options";
import { datasetOf } from "../data/make-dataset";
import { unionOf } from "../hierarchy/union";
import { FILE_OPTIONS, namesIn, type FileOptions, type TableFile } from "./file-options";
import { readTable } from "./read-table";

/** Labelled rows from one file, or from several with the same columns. Label columns are always read as text. */
export async function readDataset(
  paths: string | readonly string[],
  options: DatasetOptions & FileOptions = {},
): Promise<Dataset> {
  checkOptions("readDataset", options, [...DATASET_OPTIONS, ...FILE_OPTIONS]);
  const list = [paths].flat();
  if (list.length === 0) throw new Error("readDataset needs at least one file.");
  const wanted = namesIn(options.labels, options.features, options.text, options.vectors);
  const files: TableFile[] = [];
  for (const path of list) files.push(await readTable(path, { ...options, wanted }));
  const sources = files.map(({ source }) => source);
  if (sources.every(({ size }) => size === 0)) throw new Error(`${basename(list[0])} has no rows of data.`);
  return datasetOf(sources.length === 1 ? sources[0] : joined(sources, list), withClusLabels(files, options));
}

/** A Clus file says itself where its labels are. */
function withClusLabels(files: readonly TableFile[], options: DatasetOptions): DatasetOptions {
  const declared = [...(files[0].hierarchies?.keys() ?? [])];
  const given = [options.labels ?? declared].flat();
  if (files[0].dataPlace && options.labels === undefined && declared.length !== 1) {
    const count = declared.length === 0 ? "No" : "More than one";
    throw new Error(`${files[0].dataPlace}: ${count} attribute is hierarchical. Name the one with the \`labels\`.`);
  }
  const labels = declared.find((name) => given.length === 1 && foldedName(name) === foldedName(String(given[0])));
  if (labels === undefined) return options;
  const hierarchy = options.hierarchy ?? files.flatMap((file) => file.hierarchies?.get(labels) ?? []).reduce(unionOf);
  return { ...options, labels, hierarchy, multiple: options.multiple ?? "@" };
}

/** The rows of each in turn, with columns matched by name. */
function joined(sources: readonly Source[], paths: readonly string[]): Source {
  const inFile = (i: number, name: string): SourceColumn =>
    atPlace(`The files must have the same columns, but ${basename(paths[i])} differs`, () => sources[i].column(name));
  for (const source of sources) for (const { name } of source.parts.columns) inFile(0, name);
  const size = sources.reduce((sum, source) => sum + source.size, 0);
  checkTableSize(size, sources[0].parts.columns.length);

  const shared = <T>(values: T[]): T | undefined => (values.every((v) => v === values[0]) ? values[0] : undefined);
  const columns = sources[0].parts.columns.map(({ name }): SourceColumn => {
    const pieces = sources.map((_, i) => inFile(i, name));
    const concatenated = (lists: ArrayLike<unknown>[]): unknown[] =>
      ([] as unknown[]).concat(...lists.map((l) => Array.from(l)));
    return {
      name,
      cells: () => concatenated(pieces.map((piece) => piece.cells())),
      *batches() {
        for (const piece of pieces) yield* piece.batches?.() ?? [piece.cells()];
      },
      spelledCells: () => concatenated(pieces.map((piece) => (piece.spelledCells ?? piece.cells)())),
      declared: shared(pieces.map((piece) => piece.declared)),
      decimal: shared(pieces.map((piece) => piece.decimal)),
      codeCaveat: pieces.find((piece) => piece.codeCaveat)?.codeCaveat,
    };
  });
  const place = (row: number, i: number = 0): string =>
    row < sources[i].size ? sources[i].parts.place(row) : place(row - sources[i].size, i + 1);
  return new Source({ size, columns, place, delimiter: shared(sources.map((source) => source.parts.delimiter)) });
}
