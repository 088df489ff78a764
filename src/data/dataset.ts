import { Displayable } from "../basics/displayable";
import { counted, quoted } from "../basics/wording";
import { takeColumn, type Column, type Feature } from "../columns/column";
import type { Hierarchy } from "../hierarchy/hierarchy";
import type { Labels } from "../hierarchy/labels";
import { summarise } from "./summary";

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
}

/** Labelled rows, with their columns as they were read. Encoding them is a model's job, fitted on its training rows. */
export class Dataset extends Displayable {
  readonly size: number;
  readonly hierarchy: Hierarchy;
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
    const { labels, columns, groups, weights } = this.parts;
    return new Dataset({
      ...this.parts,
      labels: labels.take(picked),
      columns: columns.map((column) => takeColumn(column, picked)),
      groups: groups && picked.map((row) => groups[row]),
      weights: weights && Float64Array.from(picked, (row) => weights[row]),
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

export function checkDataset(caller: string, value: unknown): void {
  if (!(value instanceof Dataset)) {
    throw new Error(`${caller} needs a Dataset, but got ${quoted(value)}. Make one with dataset() or readDataset().`);
  }
}
