import { Best } from "../../../basics/best";
import { IndexLists } from "../../../basics/index-lists";
import { sum } from "../../../basics/numbers";
import type { Matrix } from "../../../matrix/matrix";
import { DenseSpace, type Classes, type Probe, type Space } from "./space";
import { SparseSpace } from "./sparse-space";

/** The training rows, as `nearest` keeps them. A class is a node at which some of them end. */
export type Examples = {
  matrix: Matrix;
  weights: Float64Array | null;
  /** Each example's classes. */
  labels: { starts: Int32Array; items: Int32Array };
  /** Each class's node. */
  nodes: Int32Array;
  /** Each node's first parent, or −1. */
  parents: Int32Array;
};

/** What speaks for a class, in each space. Saved models have a weight for each, so the meanings are fixed. */
const SIGNS = ["nearest", "centroid", "ancestors", "vote", "shared vote", "crowding"] as const;
export type Sign = `${"sparse" | "dense"} ${(typeof SIGNS)[number]}` | "coverage" | "others";

/** What is known about one query. */
export interface Findings {
  /** The classes that are worth a close look. */
  candidates: number[];
  /** For each sign, a value for each candidate, and then one for all other classes together, if there are any. */
  evidence: Float64Array[];
  /** For every class, a rough measure of its fit, from 0 up. It is good until the next query. */
  rough: Float64Array;
  /** The examples that the query equals. */
  equals: number[];
}

const CANDIDATES = 30;
const VOTERS = 18;
const VOTE_PENALTY = 0.5;
/** The part of `ancestors` that the parent decides. Those above it share the rest in the same way. */
const PARENT_SHARE = 0.4;
/** A class is as crowded as it is near to this many others. */
const RIVALS = 4;

/** Finds a query's candidates, and the evidence for each. */
export class ExampleIndex {
  readonly signs: Sign[] = [];
  readonly labels: IndexLists;
  readonly members: IndexLists;
  readonly #views: View[] = [];
  readonly #best = new Best(CANDIDATES);

  constructor(examples: Examples) {
    const { matrix, labels, nodes } = examples;
    this.labels = new IndexLists(labels.starts, labels.items);
    const members = (this.members = this.labels.transposed(nodes.length));
    const weights = examples.weights ?? new Float64Array(matrix.rows).fill(1);
    const classes = { members, weights, under: classesUnder(examples) };
    const add = (name: "sparse" | "dense", space: Space): void => {
      this.#views.push(new View(space, classes, examples));
      this.signs.push(...SIGNS.map((sign) => `${name} ${sign}` as const));
    };
    if (matrix.sparse.columns > 0) add("sparse", new SparseSpace(matrix.sparse, classes));
    if (matrix.dense.columns > 0) add("dense", new DenseSpace(matrix.dense, classes));
    this.signs.push("coverage", "others");
  }

  *search(queries: Matrix): Generator<Findings> {
    const streams = this.#views.map(({ space }) => space.probes(queries));
    for (let row = 0; row < queries.rows; row++) yield this.#findingsOf(streams.map((probeOf) => probeOf(row)));
  }

  #findingsOf(probes: Probe[]): Findings {
    const fits = this.#views.map((view, i) => view.roughFit(probes[i]));
    if (fits.length === 0) fits.push(new Float64Array(this.members.count));
    const [rough, other] = fits;
    let candidates = this.#best.offerAll(rough, -1).take();
    if (other) {
      // Each space names its own, so that a useless one cannot crowd out the other's.
      const named = new Set([...candidates, ...this.#best.offerAll(other, -1).take()]);
      for (let k = 0; k < rough.length; k++) rough[k] += other[k];
      candidates = [...named].sort((a, b) => rough[b] - rough[a]);
    }
    const evidence = this.#views.flatMap((view, i) => view.evidenceFor(candidates, probes[i]));
    evidence.push(perCandidate(candidates, (k) => probes[0]?.coverage[k] ?? 0));
    return {
      candidates,
      evidence: withOthers(evidence, candidates.length, rough.length - candidates.length),
      rough,
      equals: probes.length > 0 ? this.#equals(probes) : [],
    };
  }

  /** By place, the mean over the spaces of the cosine between a matrix of one row and these classes' examples. */
  similarities(query: Matrix, classes: readonly number[]): Float64Array {
    const means = new Float64Array(this.members.items.length);
    for (const { space } of this.#views) {
      const cosines = space.probes(query)(0).cosinesIn(classes);
      for (const place of placesOf(classes, this.members)) means[place] += cosines[place] / this.#views.length;
    }
    return means;
  }

  /** Looks in every class that covers the query, since there may be more of those than candidates. */
  #equals(probes: Probe[]): number[] {
    const tolerances = this.#views.map(({ space }) => space.tolerance);
    const [{ coverage }, least] = [probes[0], 1 - 2 * tolerances[0]];
    const classes: number[] = [];
    for (let k = 0; k < coverage.length; k++) if (coverage[k] >= least) classes.push(k);
    let places = placesOf(classes, this.members);
    const cosines = probes.map((probe) => probe.cosinesIn(classes));
    cosines.forEach((of, i) => (places = places.filter((place) => of[place] >= 1 - tolerances[i])));
    // An exact copy wins over one with other punctuation.
    cosines.forEach((of, i) => {
      const highest = places.reduce((most, place) => Math.max(most, of[place]), 0);
      places = places.filter((place) => of[place] >= highest - tolerances[i] / 10);
    });
    return [...new Set(places.map((place) => this.members.items[place]))];
  }
}

/** Has room for the other classes at its end. */
function perCandidate(candidates: number[], valueOf: (k: number) => number): Float64Array {
  const values = new Float64Array(candidates.length + 1);
  for (let i = 0; i < candidates.length; i++) values[i] = valueOf(candidates[i]);
  return values;
}

/** The other classes are taken to be like the weaker half of the candidates, with their number as one more sign. */
function withOthers(evidence: Float64Array[], candidates: number, others: number): Float64Array[] {
  const all = [...evidence, new Float64Array(candidates + 1)];
  if (others === 0) return all.map((values) => values.subarray(0, candidates));
  const half = candidates >> 1;
  for (const values of evidence) {
    for (let i = candidates - half; i < candidates; i++) values[candidates] += values[i] / half;
  }
  all[evidence.length][candidates] = Math.log(others);
  return all;
}

function placesOf(classes: readonly number[], { starts }: IndexLists): number[] {
  const places: number[] = [];
  for (const k of classes) for (let place = starts[k]; place < starts[k + 1]; place++) places.push(place);
  return places;
}

function classesUnder({ nodes, parents }: Examples): IndexLists {
  const isParent = new Set(parents);
  return IndexLists.build(nodes.length, (k) => {
    const path = [];
    for (let node = nodes[k]; node >= 0; node = parents[node])
      if (isParent.has(node) || parents[node] < 0) path.push(node);
    return path;
  }).transposed(parents.length);
}

/** The classes as they lie in one space. */
class View {
  /** For each class, its mean cosine to the nearest others. One that is near to many is near to many queries by chance. */
  readonly #crowding: Float64Array;
  readonly #rough: Float64Array;
  /** All zeros between uses. */
  readonly #vector: Float32Array;
  readonly #voters = new Best(VOTERS);
  readonly #system = new Float64Array(VOTERS * (VOTERS + 1));

  constructor(
    readonly space: Space,
    private readonly classes: Classes,
    private readonly examples: Examples,
  ) {
    this.#vector = new Float32Array(space.columns);
    this.#rough = new Float64Array(examples.nodes.length);
    const [probeOf, nearest] = [space.probes(space.sketches()), new Best(RIVALS + 1)];
    this.#crowding = this.#rough.map((_, k) => {
      const rivals = nearest
        .offerAll(probeOf(k).centroids, 0)
        .take()
        .filter((other) => other !== k)
        .slice(0, RIVALS);
      return sum(this.#products([k], Float64Array.of(1), rivals)) / RIVALS;
    });
  }

  roughFit({ centroids, coverage }: Probe): Float64Array {
    const into = this.#rough;
    for (let k = 0; k < into.length; k++) {
      // A class that has all of the query's terms comes first.
      into[k] = (centroids[k] < 0 ? 0 : centroids[k]) + (coverage[k] > 1 - 1e-5 ? 2 : coverage[k] / 2);
    }
    return into;
  }

  /** In the order of `SIGNS`. */
  evidenceFor(candidates: number[], probe: Probe): Float64Array[] {
    const { starts } = this.classes.members;
    const cosines = probe.cosinesIn(candidates);
    const nearest = perCandidate(candidates, (k) => {
      let best = 0;
      for (let place = starts[k], end = starts[k + 1]; place < end; place++) best = Math.max(best, cosines[place]);
      return best;
    });
    const nodes = probe.nodes();
    const votes = this.#votes(candidates, cosines);
    return [
      nearest,
      perCandidate(candidates, (k) => probe.centroids[k]),
      perCandidate(candidates, (k) => this.#ancestorsOf(this.examples.nodes[k], nodes)),
      votes,
      this.#products(candidates, votes, candidates),
      perCandidate(candidates, (k) => this.#crowding[k]),
    ];
  }

  /** A top node stands in for the parent that it lacks. */
  #ancestorsOf(node: number, fits: Float64Array): number {
    const parent = this.examples.parents[node];
    return parent < 0 ? fits[node] : PARENT_SHARE * fits[parent] + (1 - PARENT_SHARE) * this.#ancestorsOf(parent, fits);
  }

  /** Ridge regression writes the query as a mix of its neighbours, so that those which say the same share one vote. */
  #votes(candidates: number[], cosines: Float64Array): Float64Array {
    const { starts, items } = this.classes.members;
    const { examples } = this.space;
    for (const k of candidates) this.#voters.offerAll(cosines, 0, starts[k], starts[k + 1]);
    const voters = this.#voters.take();
    const system = this.#system;
    const count = voters.length;
    for (let i = 0, first = 0; i < count; i++, first += count + 1) {
      system[first + i] = 1 + VOTE_PENALTY;
      system[first + count] = cosines[voters[i]];
      examples.add(items[voters[i]], 1, this.#vector);
      for (let j = i + 1; j < count; j++) system[first + j] = examples.dot(items[voters[j]], this.#vector);
      examples.clear(items[voters[i]], this.#vector);
    }
    const votes = new Float64Array(candidates.length + 1);
    solveSymmetric(system, count).forEach((share, i) => {
      votes[candidates.findIndex((k) => starts[k] <= voters[i] && voters[i] < starts[k + 1])] += share;
    });
    return votes;
  }

  /** The product of each of some classes' centroids with a mix of others. */
  #products(mixed: number[], shares: Float64Array, classes: number[]): Float64Array {
    const { centroids } = this.space;
    mixed.forEach((k, i) => shares[i] === 0 || centroids.add(k, shares[i], this.#vector));
    const products = perCandidate(classes, (k) => centroids.dot(k, this.#vector));
    mixed.forEach((k, i) => shares[i] === 0 || centroids.clear(k, this.#vector));
    return products;
  }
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
