import { Best } from "../../../basics/best";
import { IndexLists } from "../../../basics/index-lists";
import { upTo } from "../../../basics/numbers";
import { denseMatrix, type Matrix, type SparseBlock } from "../../../matrix/matrix";
import { scaleToOne, type Classes, type Probe, type Space, type Vectors } from "./space";

/** A term counts half for a node if the classes under it use the term this many times as much as all classes do. */
const HALF_LIFT = 1;
const TERMS_IN_A_SKETCH = 24;
/** A term is common if more classes than this have it. Common terms take most of a search's time, and say least. */
const COMMON = 256;
/** A common term is searched for if the share of the classes with it is at most this many times its share of the query. */
const MOST_SPREAD = 8;
/** The most of a query's squared length that the search may pass over. */
const MOST_SKIPPED = 0.3;

/** Terms lead to the classes that have them, and within a class to its examples. */
export class SparseSpace implements Space {
  readonly columns: number;
  /** Wide enough for a text that has the terms of an example, with other punctuation. */
  readonly tolerance = 2e-4;
  readonly examples: SparseVectors;
  readonly centroids: SparseVectors;
  readonly #members: IndexLists;
  /** The centroids, term by term. */
  readonly #classesByTerm: SparseBlock;
  /** How typical each term is of the classes under a node, from 0 to 1. */
  readonly #nodesByTerm: SparseBlock;
  /** For each value in the centroids, the places of the class's examples that have the term. */
  readonly #postings: SparseBlock;
  readonly #fits: Record<"centroids" | "coverage" | "nodes" | "places", Float64Array>;
  /** All zeros between uses. */
  readonly #query: Float32Array;

  constructor(examples: SparseBlock, { members, weights, under }: Classes) {
    const rows = unitRows({ ...examples, values: examples.values.slice() });
    const centroids = unitRows(summed(rows, members, weights));
    this.columns = examples.columns;
    this.examples = new SparseVectors(rows);
    this.centroids = new SparseVectors(centroids);
    this.#members = members;
    this.#classesByTerm = transposed(centroids);
    this.#nodesByTerm = transposed(typicalTerms(centroids, under));
    this.#postings = postingsOf(rows, centroids, members);
    this.#fits = {
      centroids: new Float64Array(members.count),
      coverage: new Float64Array(members.count),
      nodes: new Float64Array(under.count),
      places: new Float64Array(members.items.length),
    };
    this.#query = new Float32Array(this.columns);
  }

  sketches(): Matrix {
    const { starts, indices, values } = this.centroids.rows;
    const heaviest = new Best(TERMS_IN_A_SKETCH);
    const kept = IndexLists.build(this.#members.count, (k) =>
      heaviest.offerAll(values, 0, starts[k], starts[k + 1]).take(),
    );
    const sparse = {
      columns: this.columns,
      starts: kept.starts,
      indices: kept.items.map((entry) => indices[entry]),
      values: new Float32Array(kept.items).map((_, i) => values[kept.items[i]]),
    };
    return { ...denseMatrix(kept.count, 0, new Float32Array(0)), sparse };
  }

  probes({ sparse }: Matrix): (row: number) => Probe {
    const { starts } = this.#classesByTerm;
    const { centroids, coverage } = this.#fits;
    // A new row has no column for a term that no example has, so a held-back row must lose such terms too.
    const values = sparse.values.map((value, k) =>
      starts[sparse.indices[k]] < starts[sparse.indices[k] + 1] ? value : 0,
    );
    unitRows({ ...sparse, values });
    return (row) => {
      const terms = sparse.indices.subarray(sparse.starts[row], sparse.starts[row + 1]);
      const query = values.subarray(sparse.starts[row], sparse.starts[row + 1]);
      const telling = this.#tellingTerms(terms, query);
      this.#fitClasses(telling.terms, telling.values, telling.skipped);
      return {
        centroids,
        coverage,
        nodes: () => this.#fitNodes(telling.terms),
        cosinesIn: (classes) => this.#cosinesIn(classes, terms, query),
      };
    };
  }

  #tellingTerms(terms: Int32Array, query: Float32Array): { terms: number[]; values: number[]; skipped: number } {
    const { starts, columns: classes } = this.#classesByTerm;
    const telling = { terms: [] as number[], values: [] as number[], skipped: 0 };
    for (let k = 0; k < terms.length; k++) {
      const having = starts[terms[k] + 1] - starts[terms[k]];
      const share = query[k] * query[k];
      if (having > COMMON && having > MOST_SPREAD * share * classes && telling.skipped + share < MOST_SKIPPED)
        telling.skipped += share;
      else if (share > 0) {
        telling.terms.push(terms[k]);
        telling.values.push(query[k]);
      }
    }
    return telling;
  }

  /** Every class is taken to cover the skipped terms, until `#cosinesIn` looks at it. */
  #fitClasses(terms: number[], query: number[], skipped: number): void {
    const { starts, indices, values } = this.#classesByTerm;
    const cosines = this.#fits.centroids.fill(0);
    const coverage = this.#fits.coverage.fill(skipped);
    for (let k = 0; k < terms.length; k++) {
      const value = query[k];
      const share = value * value;
      for (let entry = starts[terms[k]], end = starts[terms[k] + 1]; entry < end; entry++) {
        const owner = indices[entry];
        cosines[owner] += value * values[entry];
        coverage[owner] += share;
      }
    }
  }

  /** Every term counts the same here, since a rare one is typical of its nodes already. */
  #fitNodes(terms: number[]): Float64Array {
    const { starts, indices, values } = this.#nodesByTerm;
    const fits = this.#fits.nodes.fill(0);
    const share = 1 / terms.length;
    for (let k = 0; k < terms.length; k++) {
      for (let entry = starts[terms[k]], end = starts[terms[k] + 1]; entry < end; entry++)
        fits[indices[entry]] += share * values[entry];
    }
    return fits;
  }

  #cosinesIn(classes: readonly number[], terms: Int32Array, query: Float32Array): Float64Array {
    const { starts: firstEntries, indices: termOf, values: centroids } = this.centroids.rows;
    const { starts, indices: places, values } = this.#postings;
    const cosines = this.#fits.places;
    const byTerm = this.#query;
    for (let k = 0; k < terms.length; k++) byTerm[terms[k]] = query[k];
    for (const owner of classes) {
      cosines.fill(0, this.#members.starts[owner], this.#members.starts[owner + 1]);
      let cosine = 0;
      let coverage = 0;
      for (let entry = firstEntries[owner], end = firstEntries[owner + 1]; entry < end; entry++) {
        const value = byTerm[termOf[entry]];
        if (value === 0) continue;
        cosine += value * centroids[entry];
        coverage += value * value;
        for (let at = starts[entry], last = starts[entry + 1]; at < last; at++)
          cosines[places[at]] += value * values[at];
      }
      this.#fits.centroids[owner] = cosine;
      this.#fits.coverage[owner] = coverage;
    }
    for (let k = 0; k < terms.length; k++) byTerm[terms[k]] = 0;
    return cosines;
  }
}

class SparseVectors implements Vectors {
  constructor(readonly rows: SparseBlock) {}

  dot(row: number, vector: Float32Array): number {
    const { starts, indices, values } = this.rows;
    let sum = 0;
    for (let k = starts[row], end = starts[row + 1]; k < end; k++) sum += values[k] * vector[indices[k]];
    return sum;
  }

  add(row: number, times: number, vector: Float32Array): void {
    const { starts, indices, values } = this.rows;
    for (let k = starts[row], end = starts[row + 1]; k < end; k++) vector[indices[k]] += times * values[k];
  }

  clear(row: number, vector: Float32Array): void {
    const { starts, indices } = this.rows;
    for (let k = starts[row], end = starts[row + 1]; k < end; k++) vector[indices[k]] = 0;
  }
}

/** In place. */
function unitRows(block: SparseBlock): SparseBlock {
  const { starts, values } = block;
  for (let row = 0; row + 1 < starts.length; row++) scaleToOne(values, starts[row], starts[row + 1]);
  return block;
}

/** For each group, the weighted sum of its rows. Its terms are in no order. */
function summed(
  { columns, starts, indices, values }: SparseBlock,
  groups: IndexLists,
  weights?: Float64Array,
): SparseBlock {
  const most = groups.items.reduce((count, row) => count + starts[row + 1] - starts[row], 0);
  const [ends, terms, sums] = [new Int32Array(groups.count + 1), new Int32Array(most), new Float32Array(most)];
  const entryOf = new Int32Array(columns).fill(-1);
  let next = 0;
  for (let group = 0; group < groups.count; ends[++group] = next) {
    for (const row of groups.at(group)) {
      const weight = weights ? weights[row] : 1;
      for (let k = starts[row]; k < starts[row + 1]; k++) {
        if (entryOf[indices[k]] < ends[group]) terms[(entryOf[indices[k]] = next++)] = indices[k];
        sums[entryOf[indices[k]]] += weight * values[k];
      }
    }
  }
  return { columns, starts: ends, indices: terms.slice(0, next), values: sums.slice(0, next) };
}

function transposed({ columns, starts, indices, values }: SparseBlock): SparseBlock {
  const byColumn = new IndexLists(starts, indices).transposed(columns);
  const [next, moved] = [byColumn.starts.slice(), new Float32Array(values.length)];
  for (let k = 0; k < values.length; k++) moved[next[indices[k]]++] = values[k];
  return { columns: starts.length - 1, starts: byColumn.starts, indices: byColumn.items, values: moved };
}

function typicalTerms(centroids: SparseBlock, under: IndexLists): SparseBlock {
  const [usual, classes] = [new Float64Array(centroids.columns), centroids.starts.length - 1];
  for (let k = 0; k < centroids.values.length; k++) usual[centroids.indices[k]] += centroids.values[k] / classes;
  const sums = summed(centroids, under);
  const { starts, indices, values } = sums;
  for (let node = 0; node < under.count; node++) {
    const half = HALF_LIFT * under.lengthOf(node);
    for (let k = starts[node]; k < starts[node + 1]; k++) values[k] /= values[k] + half * usual[indices[k]] || 1;
  }
  return sums;
}

function postingsOf(rows: SparseBlock, centroids: SparseBlock, members: IndexLists): SparseBlock {
  const entryOf = new Int32Array(rows.columns);
  // Each place's row, with the centroid's entries for its terms.
  const byPlace = summed(rows, new IndexLists(upTo(members.items.length + 1), members.items));
  for (let owner = 0; owner < members.count; owner++) {
    for (let entry = centroids.starts[owner]; entry < centroids.starts[owner + 1]; entry++)
      entryOf[centroids.indices[entry]] = entry;
    for (let k = byPlace.starts[members.starts[owner]]; k < byPlace.starts[members.starts[owner + 1]]; k++)
      byPlace.indices[k] = entryOf[byPlace.indices[k]];
  }
  return transposed({ ...byPlace, columns: centroids.values.length });
}
