import { Displayable } from "../basics/displayable";
import { sum, upTo } from "../basics/numbers";
import { counted, quoted, grouped, listed } from "../basics/wording";
import { takeColumn, type Column, type Feature } from "../columns/column";
import type { Hierarchy } from "../hierarchy/hierarchy";
import { Labels } from "../hierarchy/labels";
import { describeShape } from "../hierarchy/outline";

export interface DatasetParts {
  labels: Labels;
  /** Every column of the source, whatever its role. */
  columns: readonly Column[];
  features: readonly Feature[];
  /** Each row's group, as a small integer. */
  groups: Int32Array | null;
  /** The cell that each group's number stands for. Null for an empty one. */
  groupValues: readonly (string | null)[];
  weights: Float64Array | null;
  /** Where each row stood in the data as it was read. Left out while that is its own position. */
  origins?: Int32Array;
}

/** Labelled rows, with their columns as they were read. Encoding them is a model's job, fitted on its training rows. */
export class Dataset extends Displayable {
  /** The number of rows. */
  readonly size: number;
  /** The declared hierarchy, or the one that the labels form. */
  readonly hierarchy: Hierarchy;
  /** Each row's labels. */
  readonly labels: Labels;
  /** @internal */
  readonly parts: DatasetParts;

  /** @internal */
  constructor(parts: DatasetParts) {
    super();
    this.size = parts.labels.size;
    this.hierarchy = parts.labels.hierarchy;
    this.labels = parts.labels;
    this.parts = parts;
  }

  /** The rows at these positions, over the same hierarchy. */
  take(rows: ArrayLike<number>): Dataset {
    const picked = Int32Array.from(rows, (row) => {
      if (Number.isInteger(row) && row >= 0 && row < this.size) return row;
      throw new Error(`There is no row ${quoted(row)}: the data set has ${counted(this.size, "row")}, counted from 0.`);
    });
    const { labels, columns, groups, weights, origins } = this.parts;
    return new Dataset({
      ...this.parts,
      labels: labels.take(picked),
      columns: columns.map((column) => takeColumn(column, picked)),
      groups: groups && picked.map((row) => groups[row]),
      weights: weights && Float64Array.from(picked, (row) => weights[row]),
      origins: origins ? picked.map((row) => origins[row]) : picked,
    });
  }

  /** @internal The positions of the rows that have a label. */
  labelledRows(): Int32Array {
    return this.labels.labelledRows();
  }

  override toString(): string {
    return summarise(this.parts);
  }
}

/** The rows, and then some more, which are blank in any column that is not `given`. Each weighs as much as an average row, and is a group. */
export function withRows(data: Dataset, labels: Labels, given: readonly Column[]): Dataset {
  const { columns, features, groups, groupValues, weights } = data.parts;
  const size = data.size + labels.size;
  const blanks = new Array<null>(labels.size).fill(null);
  const extended = (column: Column): Column => {
    const more = given.find(({ name }) => name === column.name)?.values;
    if (column.type === "string") return { ...column, values: column.values.concat((more as string[]) ?? blanks) };
    const values = column.type === "number" ? new Float64Array(size) : new Float32Array(size * column.width);
    const rest = values.subarray(column.values.length).fill(NaN);
    if (more?.length && more.length !== rest.length) {
      throw new Error(`The new vectors in ${quoted(column.name)} have another length than the earlier ones.`);
    }
    rest.set((more as Float64Array) ?? []);
    values.set(column.values);
    return { ...column, values } as Column;
  };
  const usual = weights && (sum(weights) / data.size || 1);
  return new Dataset({
    labels: Labels.concat([data.labels, labels]),
    columns: columns.map(extended),
    features,
    groups: groups && upTo(size).map((row) => groups[row] ?? groupValues.length + row - data.size),
    groupValues: groups ? groupValues.concat(blanks) : groupValues,
    weights: weights && new Float64Array(size).map((_, row) => weights[row] ?? usual),
  });
}

/** How many of a row's features are numbers, with every place of a vector. */
export function numbersInARow({ parts: { columns, features } }: Dataset): number {
  const names = new Set(features.filter(({ role }) => role === "numeric" || role === "vector").map(({ name }) => name));
  return sum(
    columns.filter(({ name }) => names.has(name)).map((column) => (column.type === "vector" ? column.width : 1)),
  );
}

export function checkDataset(caller: string, value: unknown): void {
  if (!(value instanceof Dataset)) {
    throw new Error(`${caller} needs a Dataset, but got ${quoted(value)}. Make one with dataset() or readDataset().`);
  }
}

/** What was read, in a few lines: enough to see that a column has the wrong role. */
function summarise({ labels, columns, features, groups, weights }: DatasetParts): string {
  const featureNames = new Set(features.map(({ name }) => name));
  const namesOf = (some: readonly { name: string }[]): string[] => some.map(({ name }) => name);
  const gaps = columns.filter(
    (column) => column.type === "number" && featureNames.has(column.name) && column.values.includes(NaN),
  );
  const lists = [
    ...["numeric", "categorical", "text", "vector"].map((role) => ({
      title: role,
      of: features.filter((feature) => feature.role === role),
    })),
    { title: "with gaps", of: gaps },
    { title: "not features", of: columns.filter(({ name }) => !featureNames.has(name)) },
  ];
  const lines = [
    ["labels", describeLabels(labels)],
    ["features", features.length === 0 ? "none" : ""],
    ...lists.map(({ title, of }) => [title, listed(namesOf(of), 6)]),
    ["groups", groups ? grouped(new Set(groups).size) : ""],
    ["total weight", weights ? String(Number(sum(weights).toPrecision(6))) : ""],
  ];
  return [
    `Dataset: ${counted(labels.size, "row")} over ${describeShape(labels.hierarchy.graph)}`,
    ...lines.filter(([, text]) => text !== "").map(([title, text]) => `  ${title.padEnd(14)}${text}`),
  ].join("\n");
}

function describeLabels({ size, specific, hierarchy }: Labels): string {
  let [unlabelled, several, inner] = [0, 0, 0];
  for (let row = 0; row < size; row++) {
    const nodes = specific.at(row);
    if (nodes.length === 0) unlabelled++;
    if (nodes.length > 1) several++;
    if (nodes.some((node) => !hierarchy.graph.isLeaf(node))) inner++;
  }
  const remarks = Object.entries({ "with several": several, "at an inner node": inner, "with none": unlabelled })
    .filter(([, count]) => count > 0)
    .map(([words, count]) => `${counted(count, "row")} ${words}`);
  return `${grouped(new Set(specific.items).size)} in use; ${remarks.join(", ") || "one leaf a row"}`;
}
