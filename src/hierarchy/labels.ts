import { atPlace } from "../basics/at-place";
import { checkOptions } from "../basics/checks";
import { Displayable } from "../basics/displayable";
import { IndexLists } from "../basics/index-lists";
import { warn } from "../basics/warn";
import { counted, quoted } from "../basics/wording";
import { checkHierarchy, type Hierarchy } from "./hierarchy";
import { isBlank, type NodeRef } from "./node-text";
import { previewRows } from "./outline";
import { placesIn } from "./union";

/** A set of nodes for each row. */
export class Labels extends Displayable {
  /** The number of rows. */
  readonly size: number;
  readonly #given: IndexLists;
  readonly #impliesAncestors: boolean;
  #closed: IndexLists | undefined;
  #specific: IndexLists | undefined;

  /** @internal `given` lists each row's nodes in ascending order, once each, with or without their ancestors. */
  constructor(
    /** The hierarchy that the labels are nodes of. */
    readonly hierarchy: Hierarchy,
    given: IndexLists,
    impliesAncestors: boolean = true,
  ) {
    super();
    this.size = given.count;
    this.#given = given;
    this.#impliesAncestors = impliesAncestors;
  }

  /** @internal The rows of each in turn. There is at least one, and all are over one hierarchy. */
  static concat(parts: readonly Labels[]): Labels {
    const implied = parts.every((part) => part.#impliesAncestors);
    const lists = parts.map((part) => (implied ? part.#given : part.members));
    return new Labels(parts[0].hierarchy, IndexLists.concat(lists), implied);
  }

  /** @internal Each row's set, as the measures take it: `closed`, unless ancestors are not implied. */
  get members(): IndexLists {
    return this.#impliesAncestors ? this.closed : this.#given;
  }

  /** @internal Each row's nodes with all their ancestors. */
  get closed(): IndexLists {
    return (this.#closed ??= this.#fromAncestors((own, above, isAbove) => {
      for (const node of own) if (!isAbove(node)) above.push(node);
      return sorted(above);
    }));
  }

  /** @internal Each row's most specific nodes. */
  get specific(): IndexLists {
    return (this.#specific ??=
      this.#given.longest <= 1
        ? this.#given
        : this.#fromAncestors((own, _, isAbove) => own.filter((node) => !isAbove(node))));
  }

  /** A list for each row, made from its nodes and all that are above them. It cannot pause, so it must be quick. */
  #fromAncestors(listOf: (own: number[], above: number[], isAbove: (node: number) => boolean) => number[]): IndexLists {
    const [{ parents, size }, { starts, items }] = [this.hierarchy.graph, this.#given];
    const rowsWhenSeen = new Int32Array(size);
    return IndexLists.build(this.size, (row) => {
      const [own, above]: number[][] = [[], []];
      for (let k = starts[row]; k < starts[row + 1]; k++) own.push(items[k]);
      for (let i = 0; i < own.length + above.length; i++) {
        const node = i < own.length ? own[i] : above[i - own.length];
        for (let k = parents.starts[node]; k < parents.starts[node + 1]; k++) {
          if (rowsWhenSeen[parents.items[k]] <= row) above.push(parents.items[k]);
          rowsWhenSeen[parents.items[k]] = row + 1;
        }
      }
      return listOf(own, above.reverse(), (node) => rowsWhenSeen[node] > row);
    });
  }

  /** @internal The positions of the rows that have a label. */
  labelledRows(): Int32Array {
    const { starts } = this.#given;
    const rows = new Int32Array(this.size);
    let count = 0;
    for (let row = 0; row < rows.length; row++) if (starts[row + 1] > starts[row]) rows[count++] = row;
    return rows.subarray(0, count);
  }

  /** @internal Whether any row has more than one most specific node. */
  get hasSeveral(): boolean {
    return this.specific.longest > 1;
  }

  /** @internal */
  take(rows: ArrayLike<number>): Labels {
    return new Labels(this.hierarchy, this.#given.take(rows), this.#impliesAncestors);
  }

  /** @internal The same labels over a hierarchy that has all of this one's ids. */
  over(wider: Hierarchy): Labels {
    if (wider === this.hierarchy) return this;
    const moved = placesIn(wider, this.hierarchy);
    const given = IndexLists.build(this.size, (row) =>
      this.#given
        .at(row)
        .map((node) => moved[node])
        .sort(),
    );
    return new Labels(wider, given, this.#impliesAncestors);
  }

  /** Each row's most specific ids. */
  toArray(): string[][] {
    return Array.from({ length: this.size }, (_, row) => this.hierarchy.idsOf(this.specific.at(row)));
  }

  override toString(): string {
    const rowText = (row: number): string => this.hierarchy.idsOf(this.specific.at(row)).join("; ") || "(no label)";
    return previewRows(`Labels of ${counted(this.size, "row")}`, this.size, rowText);
  }
}

/** A single path arrives in order. */
function sorted(nodes: number[]): number[] {
  return nodes.every((node, i) => i === 0 || nodes[i - 1] < node) ? nodes : nodes.sort((a, b) => a - b);
}

/** One entry a row: a node, or a list of nodes. Ancestors are implied unless `ancestors` is false. */
export function labels(
  hierarchy: Hierarchy,
  rows: readonly (NodeRef | null | readonly NodeRef[])[],
  options: {
    /** With false, a row has only the nodes that are given. */
    ancestors?: boolean;
  } = {},
): Labels {
  checkHierarchy("labels", hierarchy);
  checkOptions("labels", options, ["ancestors"]);
  if (!Array.isArray(rows)) throw new Error(`labels needs an array with one entry a row, but got ${quoted(rows)}.`);
  const nodesOf = (entry: unknown): Int32Array => {
    const refs = [entry].flat().filter((ref) => !isBlank(ref)) as NodeRef[];
    return Int32Array.from(new Set(refs.map((ref) => hierarchy.indexOf(ref)))).sort();
  };
  const given = IndexLists.build(rows.length, (row) => atPlace(`Row ${row}`, () => nodesOf(rows[row])));
  return new Labels(hierarchy, given, options.ancestors ?? true);
}

/** The rows that have a label, with a warning that counts the others. `purpose` completes "Left out of". */
export function rowsWithLabels(labels: Labels, purpose: string, errorIfNone: string): Int32Array {
  const rows = labels.labelledRows();
  if (rows.length === 0) throw new Error(errorIfNone);
  if (rows.length < labels.size)
    warn(`Left out of ${purpose}: ${counted(labels.size - rows.length, "row")} without a label.`);
  return rows;
}
