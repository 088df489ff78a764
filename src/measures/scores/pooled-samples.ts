import { IndexLists } from "../../basics/index-lists";
import { visitRows, type Work } from "../../basics/work";
import { trueSets, type Cases } from "../cases";
import { rowsByNode } from "../sets/flat";
import { checkedScores } from "./checked";
import { BATCH, ScoreTally } from "./score-tally";

/**
 * Pooled average precision over any sample of the rows. A sample's positives are among those of the whole, so each
 * score is placed among them once, and a sample only adds up the places of its rows.
 */
export function* pooledOverSamples(cases: Cases): Work<(counts: Int32Array) => Work<number>> {
  const { values } = yield* cases.onceInSteps(checkedScores);
  const truth = yield* cases.onceInSteps(trueSets);
  const scoresAt = (row: number, nodes: Int32Array, into: Float64Array): Float64Array => {
    for (let i = 0, start = row * cases.graph.size; i < nodes.length; i++) into[i] = values[start + nodes[i]];
    return into.subarray(0, nodes.length);
  };
  const positives = new Float64Array(truth.items.length);
  yield* visitRows(cases.size, 1, (row) => scoresAt(row, truth.at(row), positives.subarray(truth.starts[row])));
  const tally = new ScoreTally(positives.slice());
  yield;
  const truePlaces = new IndexLists(truth.starts, placesOf(tally, positives));
  const [scores, seen] = [new Float64Array(cases.judged.length), new Int32Array(tally.placeCount)];
  const rows: Int32Array[] = [];
  yield* visitRows(cases.size, scores.length, (row) =>
    rows.push(countedPlaces(placesOf(tally, scoresAt(row, cases.judged, scores)), seen)),
  );

  return function* (counts) {
    const all = new Float64Array(tally.placeCount);
    yield* visitRows(cases.size, scores.length, (row) => {
      const pairs = rows[row];
      const count = counts[row];
      if (count > 0) for (let k = 0; k < pairs.length; k += 2) all[pairs[k]] += count * pairs[k + 1];
    });
    return averagePrecisionOf(rowsByNode(truePlaces, tally.placeCount, counts), all);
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
