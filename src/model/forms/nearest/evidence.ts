import { IndexLists } from "../../../basics/index-lists";
import { Graph } from "../../../hierarchy/graph";
import type { Matrix } from "../../../matrix/matrix";
import { DenseSpace, SparseSpace, type Space } from "./space";

type Lists = { starts: Int32Array; items: Int32Array };

/** The training rows, as `nearest` keeps them. A class is a node at which some of them end. */
export type Examples = {
  matrix: Matrix;
  weights: Float64Array | null;
  /** Each example's classes. */
  labels: Lists;
  /** Each class's node. */
  nodes: Int32Array;
  /** Each node's parents. */
  parents: Lists;
};

/** What speaks for a class, in each space. Saved models have a weight for each, so the meanings are fixed. */
const SIGNS = ["nearest", "centroid", "ancestors", "vote"] as const;
export type Sign = `${"sparse" | "dense"} ${(typeof SIGNS)[number]}` | "coverage" | "size" | "inner";

/** What is known about one query. The arrays are good until the next query. */
export interface Findings {
  /** For each of the index's signs, a value for each class. */
  evidence: Float64Array[];
  /** For each space, the cosine to each example. */
  cosines: Float32Array[];
  /** The examples that the query equals. */
  equals: number[];
}

const VOTERS = 32;
const VOTE_PENALTY = 0.5;
/** The part of `ancestors` that a node's parents decide. Their ancestors share the rest in the same way. */
const PARENTS_SHARE = 0.4;

/** Gathers the evidence for every class. */
export class ExampleIndex {
  readonly signs: Sign[] = [];
  readonly labels: IndexLists;
  readonly #views: View[] = [];
  readonly #constants: Float64Array[];
  readonly #sparse: SparseSpace | undefined;

  constructor({ matrix, weights, labels, nodes, parents }: Examples) {
    this.labels = new IndexLists(labels.starts, labels.items);
    const members = this.labels.transposed(nodes.length);
    const graph = new Graph(new IndexLists(parents.starts, parents.items));
    const rowWeights = weights ?? new Float64Array(matrix.rows).fill(1);
    const add = (name: "sparse" | "dense", space: Space): void => {
      this.#views.push(new View(space, { graph, nodes, members, labels: this.labels, weights: rowWeights }));
      this.signs.push(...SIGNS.map((sign) => `${name} ${sign}` as const));
    };
    if (matrix.sparse.columns > 0) add("sparse", (this.#sparse = new SparseSpace(matrix.sparse, members)));
    if (matrix.dense.columns > 0) add("dense", new DenseSpace(matrix.dense));
    this.signs.push("coverage", "size", "inner");
    this.#constants = [
      Float64Array.from(nodes, (_, k) => Math.log(members.at(k).reduce((sum, row) => sum + rowWeights[row], 0) || 1)),
      Float64Array.from(nodes, (node) => (graph.isLeaf(node) ? 0 : 1)),
    ];
  }

  *search(queries: Matrix): Generator<Findings> {
    const streams = this.#views.map(({ space }) => space.cosines(queries));
    const coverage = new Float64Array(this.#constants[0].length);
    const evidence = [...this.#views.flatMap((view) => view.evidence), coverage, ...this.#constants];
    for (let row = 0; row < queries.rows; row++) {
      const cosines = streams.map((stream): Float32Array => stream.next().value);
      const highest = this.#views.map((view, i) => view.gather(cosines[i]));
      this.#sparse?.coverage(queries.sparse, row, coverage.fill(0));
      yield { evidence, cosines, equals: this.#equals(cosines, highest) };
    }
  }

  #equals(cosines: Float32Array[], highest: number[]): number[] {
    const floors = this.#views.map(({ space }, i) => Math.max(1 - space.tolerance, highest[i] - space.tolerance / 10));
    const equals: number[] = [];
    if (cosines.length === 0 || highest.some((cosine, i) => cosine < floors[i])) return equals;
    for (let example = 0; example < cosines[0].length; example++) {
      if (cosines[0][example] >= floors[0] && cosines.every((of, i) => of[example] >= floors[i])) equals.push(example);
    }
    return equals;
  }
}

interface Classes {
  graph: Graph;
  nodes: Int32Array;
  /** Each class's examples. */
  members: IndexLists;
  labels: IndexLists;
  weights: Float64Array;
}

/** The classes as they lie in one space. A node's centroid is the sum of the unit centroids of the classes under it. */
class View {
  /** In the order of `SIGNS`. */
  readonly evidence: Float64Array[];
  /** For each class, the inner nodes at or above it. */
  readonly #above: IndexLists;
  /** One over the length of each class's centroid, and of each inner node's. */
  readonly #classScales: Float64Array;
  readonly #nodeScales: Float64Array;
  readonly #byNode: Float64Array;
  /** All zeros between uses. */
  readonly #vector: Float64Array;
  readonly #system = new Float64Array(VOTERS * (VOTERS + 1));

  constructor(
    readonly space: Space,
    private readonly classes: Classes,
  ) {
    const { graph, nodes } = classes;
    this.evidence = SIGNS.map(() => new Float64Array(nodes.length));
    this.#vector = new Float64Array(space.columns);
    this.#byNode = new Float64Array(graph.size);
    this.#above = IndexLists.build(nodes.length, (k) =>
      graph.withAncestors([nodes[k]]).filter((node) => !graph.isLeaf(node) || graph.depths[node] === 1),
    );
    const under = this.#above.transposed(graph.size);
    this.#classScales = Float64Array.from(nodes, (_, k) => this.#scaleOfSum([k], () => 1));
    this.#nodeScales = this.#byNode.map((_, node) => this.#scaleOfSum(under.at(node), (k) => this.#classScales[k]));
  }

  /** Fills in the evidence, and gives the highest cosine. */
  gather(cosines: Float32Array): number {
    const { starts, items } = this.classes.members;
    const { weights } = this.classes;
    const [nearest, centroid, ancestors, vote] = this.evidence;
    for (let k = 0; k < nearest.length; k++) {
      let best = -1;
      let sum = 0;
      for (let at = starts[k], end = starts[k + 1]; at < end; at++) {
        const cosine = cosines[items[at]];
        if (cosine > best) best = cosine;
        sum += cosine * weights[items[at]];
      }
      nearest[k] = best;
      centroid[k] = sum * this.#classScales[k];
    }
    this.#lookUp(centroid, ancestors);
    const voters = highestOf(cosines, VOTERS);
    this.#vote(voters, cosines, vote.fill(0));
    return voters.length > 0 ? cosines[voters[0]] : 0;
  }

  #lookUp(centroid: Float64Array, into: Float64Array): void {
    const { starts, items } = this.#above;
    const { parents } = this.classes.graph;
    const byNode = this.#byNode.fill(0);
    const ofParents = (node: number): number => {
      const from = parents.starts[node];
      const to = parents.starts[node + 1];
      let sum = 0;
      for (let at = from; at < to; at++) sum += byNode[parents.items[at]];
      // A top node stands in for the parent that it lacks.
      return from === to ? byNode[node] : sum / (to - from);
    };
    for (let k = 0; k < centroid.length; k++) {
      for (let at = starts[k]; at < starts[k + 1]; at++) byNode[items[at]] += centroid[k];
    }
    for (let node = 0; node < byNode.length; node++) {
      if (this.#nodeScales[node] === 0) continue;
      byNode[node] *= this.#nodeScales[node];
      byNode[node] = PARENTS_SHARE * byNode[node] + (1 - PARENTS_SHARE) * ofParents(node);
    }
    for (let k = 0; k < into.length; k++) into[k] = ofParents(this.classes.nodes[k]);
  }

  /** Ridge regression writes the query as a mix of its neighbours, so that those which say the same share one vote. */
  #vote(voters: number[], cosines: Float32Array, into: Float64Array): void {
    const [system, count, stride] = [this.#system, voters.length, voters.length + 1];
    for (let i = 0; i < count; i++) {
      system[i * stride + i] = 1 + VOTE_PENALTY;
      system[i * stride + count] = cosines[voters[i]];
      this.space.add(voters[i], 1, this.#vector);
      for (let j = i + 1; j < count; j++) system[i * stride + j] = this.space.dot(voters[j], this.#vector);
      this.space.clear(voters[i], this.#vector);
    }
    const shares = solveSymmetric(system, count);
    voters.forEach((voter, i) => this.classes.labels.at(voter).forEach((k) => (into[k] += shares[i])));
  }

  #scaleOfSum(summed: Iterable<number>, scaleOf: (k: number) => number): number {
    const { members, weights } = this.classes;
    let squares = 0;
    for (const k of summed) {
      for (const row of members.at(k)) squares += this.space.add(row, scaleOf(k) * weights[row], this.#vector);
    }
    for (const k of summed) for (const row of members.at(k)) this.space.clear(row, this.#vector);
    return squares > 0 ? 1 / Math.sqrt(squares) : 0;
  }
}

/** The positions of the `count` highest values above `floor`, highest first. Ties go to the earlier. */
export function highestOf(values: ArrayLike<number>, count: number, floor: number = 0): number[] {
  const best: number[] = [];
  for (let i = 0; i < values.length; i++) {
    const value = values[i];
    if (!(value > floor)) continue;
    let place = Math.min(best.length, count - 1);
    for (; place > 0 && values[best[place - 1]] < value; place--) best[place] = best[place - 1];
    best[place] = i;
    if (best.length === count) floor = values[best[count - 1]];
  }
  return best;
}

/** Gaussian elimination. Each row holds its part of the upper triangle, and then its right-hand side. */
export function solveSymmetric(system: Float64Array, size: number): number[] {
  const stride = size + 1;
  for (let pivot = 0; pivot < size; pivot++) {
    for (let i = pivot + 1; i < size; i++) {
      const factor = system[pivot * stride + i] / system[pivot * stride + pivot];
      for (let j = i; j <= size; j++) system[i * stride + j] -= factor * system[pivot * stride + j];
    }
  }
  const solution = new Array<number>(size).fill(0);
  for (let i = size - 1; i >= 0; i--) {
    let rest = system[i * stride + size];
    for (let j = i + 1; j < size; j++) rest -= system[i * stride + j] * solution[j];
    solution[i] = rest / system[i * stride + i];
  }
  return solution;
}
