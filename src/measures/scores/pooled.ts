import { IndexLists } from "../../basics/index-lists";
import { sum } from "../../basics/numbers";
import { grouped } from "../../basics/wording";
import { atOnce, rowsInAStep, visitRows, type Work } from "../../basics/work";
import { MAX_SCORES } from "../../hierarchy/limits";
import { trueSets, type Cases } from "../cases";
import { formula } from "../statistic";
import { BATCH, ScoreTally } from "./score-tally";
import { rowReader } from "./scored-rows";

/** Columns read together: enough to use whole cache lines, and few enough for their tallies to stay in the cache. */
const COLUMNS_AT_ONCE = 64;
const ZERO = new Float64Array(1);

/** Ranks every (row, node) pair in one list. Recent papers call it AU(PRC). */
export const pooledAveragePrecision = formula(truePairs, (_, cases) => {
  let whole: number | undefined;
  let overSample: ((counts: Int32Array) => Work<number>) | undefined;
  function* overInSteps(counts?: Int32Array): Work<number> {
    if (counts) return yield* (overSample ??= yield* indexForSamples(cases))(counts);
    whole ??= (yield* tallying(cases, new Int32Array(cases.graph.size), 1))[0].areas().averagePrecision;
    return whole;
  }
  return { over: (counts) => atOnce(overInSteps(counts)), overInSteps };
});

/** The true nodes and their scores, row after row, and how many scores each row lists. */
function truePairs(cases: Cases): { nodes: IndexLists; scores: Float64Array; listed: Int32Array } {
  const [nodes, read] = [cases.once(trueSets), rowReader(cases)];
  const [scores, listed] = [new Float64Array(nodes.items.length), new Int32Array(cases.size)];
  for (let row = 0; row < cases.size; row++) {
    const scored = read(row);
    for (let k = nodes.starts[row]; k < nodes.starts[row + 1]; k++) scores[k] = scored.scores[nodes.items[k]];
    listed[row] = scored.nodes.length;
  }
  return { nodes, scores, listed };
}

/** For each pool of nodes, the tally of its (row, node) pairs. `poolOf` gives each judged node's pool. */
export function tallyPools(cases: Cases, poolOf: Int32Array, poolCount: number): ScoreTally[] {
  return atOnce(tallying(cases, poolOf, poolCount));
}

function* tallying(cases: Cases, poolOf: Int32Array, poolCount: number): Work<ScoreTally[]> {
  const { judged, isIgnored, size, graph } = cases;
  const pairs = cases.once(truePairs);
  const positives = Array.from({ length: poolCount }, (): number[] => []);
  pairs.nodes.items.forEach((node, k) => positives[poolOf[node]].push(pairs.scores[k]));
  yield;
  const tallies = positives.map((scores) => new ScoreTally(Float64Array.from(scores)));
  const zeros = new Float64Array(graph.size);
  const tile = new Float64Array(COLUMNS_AT_ONCE * BATCH);
  const rowsAtOnce = Math.min(BATCH, 32 * rowsInAStep(graph.size));
  const full: Float64Array[] = [];
  let sparseRows = 0;

  yield* visitRows(size, graph.size, (row) => {
    const { nodes, values } = cases.scores!.entries(row);
    if (nodes) {
      sparseRows++;
      nodes.forEach((node, i) => {
        if (!isIgnored[node]) tallies[poolOf[node]].add(values.subarray(i, i + 1));
        zeros[node]--;
      });
    } else full.push(values);
    if (full.length === rowsAtOnce || row === size - 1) addRows(full.splice(0));
  });
  for (const node of judged) tallies[poolOf[node]].add(ZERO, sparseRows + zeros[node]);
  return tallies;

  function addRows(rows: Float64Array[]): void {
    for (let first = 0; first < judged.length && rows.length > 0; first += COLUMNS_AT_ONCE) {
      const nodes = judged.subarray(first, first + COLUMNS_AT_ONCE);
      copyColumns(rows, nodes, tile);
      nodes.forEach((node, i) => tallies[poolOf[node]].add(tile.subarray(i * rows.length, (i + 1) * rows.length)));
    }
  }
}

/** Fills `tile` with each node's column of the rows, one column after another. */
function copyColumns(rows: Float64Array[], nodes: Int32Array, tile: Float64Array): void {
  for (let r = 0; r < rows.length; r++) {
    for (let i = 0, values = rows[r]; i < nodes.length; i++) tile[i * rows.length + r] = values[nodes[i]];
  }
}

/** Whether pooled average precision can be taken over samples of the rows, which needs an index of every listed score. */
export function canResample(cases: Cases): boolean {
  return sum(cases.once(truePairs).listed) <= MAX_SCORES;
}

/**
 * Pooled average precision over any sample of the rows. A sample's positives are among those of the whole, so each
 * score is placed among them once, and a sample only adds up the places of its rows.
 */
function* indexForSamples(cases: Cases): Work<(counts: Int32Array) => Work<number>> {
  if (!canResample(cases)) {
    throw new Error(
      `An interval of pooledAveragePrecision needs all the scores at once, and there are more than ${grouped(MAX_SCORES)}. ` +
        "Leave it out of `measures`, or evaluate fewer rows.",
    );
  }
  const { judged, isIgnored, size } = cases;
  const pairs = cases.once(truePairs);
  const tally = new ScoreTally(pairs.scores.slice());
  yield;
  const truePlaces = new IndexLists(pairs.nodes.starts, placesOf(tally, pairs.scores));
  const [seen, [placeOfZero]] = [new Int32Array(tally.placeCount), placesOf(tally, ZERO)];
  const [rows, zeros]: [Int32Array[], number[]] = [[], []];
  yield* visitRows(size, judged.length, (row) => {
    const { nodes, values } = cases.scores!.entries(row);
    const scores = judged.length < isIgnored.length ? values.filter((_, i) => !isIgnored[nodes?.[i] ?? i]) : values;
    rows.push(countedPlaces(placesOf(tally, scores), seen));
    zeros.push(judged.length - scores.length);
  });

  return function* (counts) {
    const all = new Float64Array(tally.placeCount);
    all[placeOfZero] = sum(zeros, counts);
    yield* visitRows(size, judged.length, (row) => {
      const places = rows[row];
      const count = counts[row];
      if (count > 0) for (let k = 0; k < places.length; k += 2) all[places[k]] += count * places[k + 1];
    });
    return averagePrecisionOf(truePlaces.itemCounts(tally.placeCount, counts), all);
  };
}

function placesOf(tally: ScoreTally, scores: Float64Array): Int32Array {
  const places = new Int32Array(scores.length);
  for (let first = 0; first < scores.length; first += BATCH) {
    places.set(tally.place(scores.subarray(first, first + BATCH)), first);
  }
  return places;
}

/** Each distinct place, followed by its count. `seen` is scratch, all zeros before and after. */
function countedPlaces(places: Int32Array, seen: Int32Array): Int32Array {
  let distinct = 0;
  for (let i = 0; i < places.length; i++) if (seen[places[i]]++ === 0) places[distinct++] = places[i];
  const pairs = new Int32Array(2 * distinct);
  for (let i = 0; i < distinct; i++) {
    pairs[2 * i] = places[i];
    pairs[2 * i + 1] = seen[places[i]];
    seen[places[i]] = 0;
  }
  return pairs;
}

/** From the number of positives, and of all scores, at each place. */
function averagePrecisionOf(positives: Float64Array, all: Float64Array): number {
  let [found, listed, precisions] = [0, 0, 0];
  for (let place = all.length - 1; place > 0; place--) {
    found += positives[place];
    listed += all[place];
    if (positives[place] > 0) precisions += (positives[place] * found) / listed;
  }
  return precisions / found;
}
