import { atOnce, visitRows, type Work } from "../../basics/work";
import { trueSets, type Cases } from "../cases";
import type { RowCounts, Statistic } from "../statistic";
import { checkedScores } from "./checked";
import { pooledOverSamples } from "./pooled-samples";
import { BATCH, ScoreTally } from "./score-tally";

/** Columns read together: enough to use whole cache lines, and few enough for their tallies to stay in the cache. */
const COLUMNS_AT_ONCE = 64;

/** Ranks every (row, node) pair in one list. Recent papers call it AU(PRC). */
export function pooledAveragePrecision(cases: Cases): Statistic {
  function* overInSteps(counts?: RowCounts): Work<number> {
    if (counts) return yield* (yield* cases.onceInSteps(pooledOverSamples))(counts);
    const [tally] = yield* tallyPools(cases, new Int32Array(cases.graph.size), 1);
    return tally.areas().averagePrecision;
  }
  return { over: (counts) => atOnce(overInSteps(counts)), overInSteps };
}

/** For each pool of nodes, the tally of its (row, node) pairs. `poolOf` gives each judged node's pool. */
export function* tallyPools(cases: Cases, poolOf: Int32Array, poolCount: number): Work<ScoreTally[]> {
  const { values } = yield* cases.onceInSteps(checkedScores);
  const { starts, items } = yield* cases.onceInSteps(trueSets);
  const { judged, size, graph } = cases;
  const positives = Array.from({ length: poolCount }, (): number[] => []);
  yield* visitRows(size, 1, (row) => {
    for (let k = starts[row]; k < starts[row + 1]; k++) {
      positives[poolOf[items[k]]].push(values[row * graph.size + items[k]]);
    }
  });
  const tallies = positives.map((scores) => new ScoreTally(Float64Array.from(scores)));
  const tile = new Float64Array(COLUMNS_AT_ONCE * BATCH);
  for (let firstNode = 0; firstNode < judged.length; firstNode += COLUMNS_AT_ONCE) {
    const nodes = judged.subarray(firstNode, firstNode + COLUMNS_AT_ONCE);
    for (let first = 0; first < size; first += BATCH) {
      yield;
      const rows = Math.min(BATCH, size - first);
      copyColumns(values.subarray(first * graph.size), graph.size, rows, nodes, tile);
      nodes.forEach((node, i) => tallies[poolOf[node]].add(tile.subarray(i * rows, (i + 1) * rows)));
    }
  }
  return tallies;
}

/** Fills `tile` with the first rows of each node's column, one column after another. */
function copyColumns(values: Float64Array, width: number, rows: number, nodes: Int32Array, tile: Float64Array): void {
  for (let r = 0; r < rows; r++) {
    for (let i = 0, start = r * width; i < nodes.length; i++) tile[i * rows + r] = values[start + nodes[i]];
  }
}
