import { atPlace } from "../basics/at-place";
import { Displayable } from "../basics/displayable";
import { counted, grouped, quoted } from "../basics/wording";
import { checkHierarchy, type Hierarchy } from "./hierarchy";
import { MAX_SCORES } from "./limits";
import { previewRows } from "./preview";

/** A score for each row and node. */
export class Scores extends Displayable {
  /** @internal Row after row, with columns as in `hierarchy.nodes`. All zeros until whoever made it fills it in. */
  readonly values: Float64Array;

  /** @internal */
  constructor(
    readonly hierarchy: Hierarchy,
    /** The number of rows. */
    readonly size: number,
  ) {
    super();
    const width = hierarchy.nodes.length;
    if (size * width > MAX_SCORES) {
      throw new Error(
        `${counted(size, "row")} × ${counted(width, "node")} is past the limit of ${grouped(MAX_SCORES)} scores. ` +
          `Take at most ${counted(Math.floor(MAX_SCORES / width), "row")} at a time, or use predict, which has no limit.`,
      );
    }
    this.values = new Float64Array(size * width);
  }

  /** @internal A view of one row. */
  row(row: number): Float64Array {
    const width = this.hierarchy.nodes.length;
    return this.values.subarray(row * width, (row + 1) * width);
  }

  /** @internal A copy of one node's scores. */
  column(node: number): Float64Array {
    const width = this.hierarchy.nodes.length;
    return new Float64Array(this.size).map((_, row) => this.values[row * width + node]);
  }

  /** @internal */
  take(rows: ArrayLike<number>): Scores {
    const taken = new Scores(this.hierarchy, rows.length);
    for (let i = 0; i < rows.length; i++) taken.row(i).set(this.row(rows[i]));
    return taken;
  }

  /** @internal The same scores over a hierarchy that has all of this one's ids. Its other nodes score 0. */
  over(wider: Hierarchy): Scores {
    if (wider === this.hierarchy) return this;
    const moved = this.hierarchy.nodes.map((id) => wider.indexOf(id));
    const widened = new Scores(wider, this.size);
    for (let row = 0; row < this.size; row++) {
      const [from, to] = [this.row(row), widened.row(row)];
      for (let node = 0; node < from.length; node++) to[moved[node]] = from[node];
    }
    return widened;
  }

  /** One array a row, with columns as in `hierarchy.nodes`. */
  toArray(): number[][] {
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

/** One entry a row: a score by node id or name. A node left out scores 0. */
export function scores(hierarchy: Hierarchy, rows: readonly Readonly<Record<string, number | undefined>>[]): Scores {
  checkHierarchy("scores", hierarchy);
  if (!Array.isArray(rows)) throw new Error(`scores needs an array with one entry a row, but got ${quoted(rows)}.`);
  const result = new Scores(hierarchy, rows.length);
  rows.forEach((entry, row) =>
    atPlace(
      () => `Row ${row}`,
      () => fillRow(hierarchy, entry, result.row(row)),
    ),
  );
  return result;
}

function fillRow(hierarchy: Hierarchy, entry: Record<string, unknown>, row: Float64Array): void {
  if (typeof entry !== "object" || entry === null || Array.isArray(entry)) {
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
