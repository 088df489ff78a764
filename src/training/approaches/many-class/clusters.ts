import { Best } from "../../../basics/best";
import { IndexLists } from "../../../basics/index-lists";
import { upTo } from "../../../basics/numbers";
import { permutation, type Random } from "../../../basics/random";
import type { Work } from "../../../basics/work";
import type { TrainingSet } from "../../../learners/task";
import { columnCount } from "../../../matrix/matrix";

/** Lists with a value for each item. */
export interface Valued {
  lists: IndexLists;
  values: Float32Array;
}

const NEIGHBOURS = 32;
/** About the most values in all centroids, and the most products in comparing them. */
const [CENTROID_VALUES, PRODUCTS] = [3e6, 2e8];
const ROWS_IN_A_CENTROID = 500;
const MOST_ROUNDS = 20;

/** For each class, those with the most similar centroids, and the cosines. Either side may have named the other. */
export function* neighbours(training: TrainingSet, rowsOf: readonly Int32Array[]): Work<Valued> {
  const classes = rowsOf.length;
  const centroids = yield* centroidsOf(training, rowsOf);
  const byColumn = transposed(centroids, columnCount(training.matrix));
  const ends = yield* largestFirst(byColumn, Math.ceil(PRODUCTS / centroids.values.length));
  const found = Array.from(rowsOf, () => new Map<number, number>());
  const cosines = new Float32Array(classes);
  const best = new Best(NEIGHBOURS);
  for (let own = 0; own < classes; own++) {
    addCosines(centroids, own, byColumn, ends, cosines);
    cosines[own] = 0;
    best.offerAll(cosines, 0);
    for (let i = 0; i < best.size; i++) {
      found[own].set(best.items[i], best.values[i]);
      found[best.items[i]].set(own, best.values[i]);
    }
    cosines.fill(0);
    best.size = 0;
    yield;
  }
  const lists = IndexLists.from(found.map((others) => [...others.keys()]));
  return { lists, values: Float32Array.from(found.flatMap((others) => [...others.values()])) };
}

function addCosines(centroids: Valued, own: number, byColumn: Valued, ends: Int32Array, cosines: Float32Array): void {
  const { starts, items } = byColumn.lists;
  const { values } = byColumn;
  for (let k = centroids.lists.starts[own]; k < centroids.lists.starts[own + 1]; k++) {
    const column = centroids.lists.items[k];
    const value = centroids.values[k];
    for (let at = starts[column], end = ends[column]; at < end; at++) cosines[items[at]] += value * values[at];
  }
}

/** The largest values of each class's sum of rows, at length 1. Their square roots count, so that no term rules. */
function* centroidsOf({ matrix, weights }: TrainingSet, rowsOf: readonly Int32Array[]): Work<Valued> {
  const { dense, sparse } = matrix;
  const most = Math.ceil(CENTROID_VALUES / rowsOf.length);
  const sums = new Float32Array(columnCount(matrix));
  const used = upTo(sums.length);
  const isUsed = new Uint8Array(sums.length);
  const starts = new Int32Array(rowsOf.length + 1);
  const [items, values] = [new Int32Array(most * rowsOf.length), new Float32Array(most * rowsOf.length)];

  const add = (own: number, rows: Int32Array): void => {
    let count = dense.columns;
    for (let i = 0, step = Math.ceil(rows.length / ROWS_IN_A_CENTROID); i < rows.length; i += step) {
      const row = rows[i];
      const weight = weights ? weights[row] : 1;
      for (let j = 0; j < dense.columns; j++)
        sums[j] += (weight * dense.values[row * dense.columns + j]) / Math.sqrt(dense.columns);
      for (let k = sparse.starts[row]; k < sparse.starts[row + 1]; k++) {
        const column = dense.columns + sparse.indices[k];
        if (isUsed[column] === 0) isUsed[(used[count++] = column)] = 1;
        sums[column] += weight * sparse.values[k];
      }
    }
    const sizes = new Float32Array(count);
    for (let i = 0; i < count; i++) sizes[i] = Math.abs(sums[used[i]]);
    const least = count > most ? nthLargest(sizes, most) : 0;
    let [next, squares] = [starts[own], 0];
    for (let i = 0; i < count; i++) {
      const column = used[i];
      const size = Math.abs(sums[column]);
      if (size > least) {
        items[next] = column;
        values[next++] = Math.sign(sums[column]) * Math.sqrt(size);
        squares += size;
      }
      sums[column] = isUsed[column] = 0;
    }
    for (let k = starts[own]; k < next; k++) values[k] /= Math.sqrt(squares);
    starts[own + 1] = next;
  };
  for (const [own, rows] of rowsOf.entries()) yield add(own, rows);
  const length = starts[rowsOf.length];
  return { lists: new IndexLists(starts, items.subarray(0, length)), values: values.subarray(0, length) };
}

/** Counted from 0, by Hoare's selection, which reorders the values. */
function nthLargest(values: Float32Array, n: number): number {
  for (let low = 0, high = values.length - 1; low < high;) {
    const pivot = values[n];
    let i = low;
    let j = high;
    while (i <= j) {
      while (values[i] > pivot) i++;
      while (values[j] < pivot) j--;
      if (i > j) break;
      const moved = values[i];
      values[i++] = values[j];
      values[j--] = moved;
    }
    if (j < n) low = i;
    if (n < i) high = j;
  }
  return values[n];
}

function transposed({ lists, values }: Valued, columns: number): Valued {
  const byColumn = lists.transposed(columns);
  const next = byColumn.starts.slice();
  const moved = new Float32Array(values.length);
  for (let k = 0; k < values.length; k++) moved[next[lists.items[k]]++] = values[k];
  return { lists: byColumn, values: moved };
}

/** Moves about the `most` largest values of each list to its front, and gives where they end. */
function* largestFirst({ lists: { starts, items }, values }: Valued, most: number): Work<Int32Array> {
  const ends = starts.slice(1);
  for (let list = 0; list < ends.length; list++) {
    if (ends[list] - starts[list] <= most) continue;
    const least = nthLargest(values.slice(starts[list], ends[list]).map(Math.abs), most);
    ends[list] = starts[list];
    for (let k = starts[list]; k < starts[list + 1]; k++) {
      if (Math.abs(values[k]) <= least) continue;
      items[ends[list]] = items[k];
      values[ends[list]++] = values[k];
    }
    yield;
  }
  return ends;
}

/**
 * Cuts some classes into at most `count` groups by spherical k-means, as if only neighbours had a cosine above 0.
 * From random groups, each class in turn moves to where it most lengthens the sum of the group's centroids.
 */
export function* clusters(near: Valued, classes: Int32Array, count: number, random: Random): Work<Int32Array[]> {
  const { starts, items } = near.lists;
  const order = permutation(classes.length, random).map((i) => classes[i]);
  const groupOf = new Int32Array(near.lists.count).fill(-1);
  /** By group: the squared length of its sum, its size, and its product with the class that is being placed. */
  const [squares, sizes, products] = [0, 1, 2].map(() => new Float64Array(count));
  const most = 3 * Math.ceil(classes.length / count);

  const place = (own: number, given?: number): boolean => {
    products.fill(0);
    for (let k = starts[own]; k < starts[own + 1]; k++) {
      if (groupOf[items[k]] >= 0) products[groupOf[items[k]]] += near.values[k];
    }
    const old = groupOf[own];
    const join = (group: number, times: number): void => {
      squares[group] += times * (1 + 2 * products[group]);
      sizes[group] += times;
    };
    const gain = (group: number): number =>
      Math.sqrt(squares[group] + 1 + 2 * products[group]) - Math.sqrt(Math.max(0, squares[group]));
    let chosen = given ?? old;
    if (given === undefined) {
      join(old, -1);
      for (let group = 0, highest = gain(old); group < count; group++) {
        if (products[group] === 0 || sizes[group] >= most || gain(group) <= highest) continue;
        highest = gain((chosen = group));
      }
    }
    join((groupOf[own] = chosen), 1);
    return chosen !== old;
  };

  order.forEach((own, i) => place(own, i % count));
  for (let round = 0, moved = Infinity; round < MOST_ROUNDS && moved > classes.length / 200; round++) {
    moved = 0;
    for (const own of order) if (place(own)) moved++;
    yield;
  }
  const groups = Array.from({ length: count }, (): number[] => []);
  for (const own of classes) groups[groupOf[own]].push(own);
  return groups.filter((group) => group.length > 0).map((group) => Int32Array.from(group));
}
