import { atPlace } from "../basics/at-place";
import { isObject, refuseOptions } from "../basics/checks";
import { Displayable } from "../basics/displayable";
import type { IndexLists } from "../basics/index-lists";
import { upTo } from "../basics/numbers";
import { counted, grouped, quoted } from "../basics/wording";
import { checkHierarchy, type Hierarchy } from "./hierarchy";
import { MAX_SCORES } from "./limits";
import { previewRows } from "./outline";
import { placesIn } from "./union";

/** @internal One row's scores. Where `nodes` lists some, in ascending order, every other node scores 0. */
export interface ScoreEntries {
  nodes: Int32Array | null;
  values: Float64Array;
}

/** A score for each row and node. */
export class Scores extends Displayable {
  /** The number of rows. */
  readonly size: number;
  readonly #entriesOf: ((row: number) => ScoreEntries) | undefined;
  /** @internal */
  private matrix: Float64Array | undefined;

  /** @internal With `entriesOf` the rows are read from there, so no matrix is needed, and their number has no limit. */
  constructor(
    /** The hierarchy whose nodes are scored. */
    readonly hierarchy: Hierarchy,
    size: number,
    entriesOf?: (row: number) => ScoreEntries,
  ) {
    super();
    this.size = size;
    this.#entriesOf = entriesOf;
    if (!entriesOf) this.matrix = emptyMatrix(size, hierarchy.nodes.length);
  }

  /** @internal `values` has a score for each item of `nodes`, whose lists ascend. */
  static sparse(hierarchy: Hierarchy, nodes: IndexLists, values: Float64Array): Scores {
    return new Scores(hierarchy, nodes.count, (row) => ({
      nodes: nodes.at(row),
      values: values.subarray(nodes.starts[row], nodes.starts[row + 1]),
    }));
  }

  /** @internal Row after row, with columns as in `hierarchy.nodes`. Without `entriesOf`, it is for the maker to fill in. */
  get values(): Float64Array {
    if (this.matrix) return this.matrix;
    const width = this.hierarchy.nodes.length;
    const [matrix, read] = [emptyMatrix(this.size, width), this.reader()];
    for (let row = 0; row < this.size; row++) matrix.set(read(row).values, row * width);
    return (this.matrix = matrix);
  }

  /** @internal The quickest way to read a row. Rows that are scored on demand are best read in order. */
  entries(row: number): ScoreEntries {
    const width = this.hierarchy.nodes.length;
    return this.#entriesOf?.(row) ?? { nodes: null, values: this.values.subarray(row * width, (row + 1) * width) };
  }

  /** @internal Like `entries`, but the values are by node, and are good only until the next row is read. */
  reader(): (row: number) => ScoreEntries {
    let byNode: Float64Array | undefined;
    let written: Iterable<number> = [];
    return (row) => {
      const { nodes, values } = this.entries(row);
      if (!nodes) return { nodes, values };
      byNode ??= new Float64Array(this.hierarchy.nodes.length);
      for (const node of written) byNode[node] = 0;
      for (let i = 0; i < nodes.length; i++) byNode[nodes[i]] = values[i];
      written = nodes;
      return { nodes, values: byNode };
    };
  }

  /** @internal One row, by node: a view of the matrix, if these scores were made as one. */
  row(row: number): Float64Array {
    return (this.#entriesOf ? this.reader()(row) : this.entries(row)).values;
  }

  /** @internal */
  at(row: number, node: number): number {
    const { nodes, values } = this.entries(row);
    return values[nodes ? nodes.indexOf(node) : node] ?? 0;
  }

  /** @internal A copy of one node's scores. */
  column(node: number): Float64Array {
    const [{ values }, width] = [this, this.hierarchy.nodes.length];
    return new Float64Array(this.size).map((_, row) => values[row * width + node]);
  }

  /** @internal */
  take(rows: ArrayLike<number>): Scores {
    if (this.#entriesOf) return new Scores(this.hierarchy, rows.length, (row) => this.entries(rows[row]));
    const taken = new Scores(this.hierarchy, rows.length);
    for (let i = 0; i < rows.length; i++) taken.row(i).set(this.row(rows[i]));
    return taken;
  }

  /** @internal The same scores over a hierarchy that has all of this one's ids. Its other nodes score 0. */
  over(wider: Hierarchy): Scores {
    if (wider === this.hierarchy) return this;
    const moved = placesIn(wider, this.hierarchy);
    const widen = (row: number, to?: Float64Array): ScoreEntries => {
      const { nodes, values } = this.entries(row);
      if (nodes) {
        const order = upTo(nodes.length).sort((a, b) => moved[nodes[a]] - moved[nodes[b]]);
        return { nodes: order.map((i) => moved[nodes[i]]), values: Float64Array.from(order, (i) => values[i]) };
      }
      to ??= new Float64Array(wider.nodes.length);
      for (let node = 0; node < values.length; node++) to[moved[node]] = values[node];
      return { nodes, values: to };
    };
    if (this.#entriesOf) return new Scores(wider, this.size, widen);
    const widened = new Scores(wider, this.size);
    for (let row = 0; row < this.size; row++) widen(row, widened.row(row));
    return widened;
  }

  /** One array a row, with columns as in `hierarchy.nodes`. */
  toArray(): number[][] {
    checkSize(this.size, this.hierarchy.nodes.length);
    return Array.from({ length: this.size }, (_, row) => Array.from(this.row(row)));
  }

  override toString(): string {
    const highest = (row: number): string =>
      Array.from(this.row(row), (score, node) => ({ score, node }))
        .sort((a, b) => b.score - a.score)
        .slice(0, 4)
        .map(({ score, node }) => `${this.hierarchy.caption(node)} ${score.toFixed(3)}`)
        .join(", ");
    const shape = `${counted(this.size, "row")} × ${counted(this.hierarchy.nodes.length, "node")}`;
    return previewRows(`Scores of ${shape}; the highest in each row:`, this.size, highest);
  }
}

function emptyMatrix(size: number, width: number): Float64Array {
  checkSize(size, width);
  return new Float64Array(size * width);
}

function checkSize(size: number, width: number): void {
  if (size * width <= MAX_SCORES) return;
  throw new Error(
    `${counted(size, "row")} × ${counted(width, "node")} is past the limit of ${grouped(MAX_SCORES)} scores in one matrix. ` +
      `Score at most ${counted(Math.floor(MAX_SCORES / width), "row")} at a time, or use predict or evaluate, which have no limit.`,
  );
}

/** One entry a row: a score by node id or name. A node left out scores 0. */
export function scores(hierarchy: Hierarchy, rows: readonly Readonly<Record<string, number | undefined>>[]): Scores {
  refuseOptions("scores", arguments[2]);
  checkHierarchy("scores", hierarchy);
  if (!Array.isArray(rows)) throw new Error(`scores needs an array with one entry a row, but got ${quoted(rows)}.`);
  const result = new Scores(hierarchy, rows.length);
  rows.forEach((entry, row) => atPlace(`Row ${row}`, () => fillRow(hierarchy, entry, result.row(row))));
  return result;
}

function fillRow(hierarchy: Hierarchy, entry: Record<string, unknown>, row: Float64Array): void {
  if (!isObject(entry)) {
    throw new Error(`Scores are given by node, as in { cat: 0.9 }, but this row is ${quoted(entry)}.`);
  }
  const scored = new Set<number>();
  for (const [ref, score] of Object.entries(entry)) {
    const node = hierarchy.indexOf(ref);
    if (!Number.isFinite(score))
      throw new Error(`The score of ${quoted(ref)} is ${quoted(score)}, not a finite number.`);
    if (scored.has(node)) throw new Error(`${quoted(hierarchy.nodes[node])} is scored twice. Keep one of its scores.`);
    scored.add(node);
    row[node] = score as number;
  }
}

export function checkScores(caller: string, value: unknown): void {
  if (!(value instanceof Scores)) {
    throw new Error(`${caller} needs Scores, such as \`model.score(data)\`, but got ${quoted(value)}.`);
  }
}
