import { sum } from "../../basics/numbers";
import { Buckets } from "./buckets";

/** The most scores that one call of `add` or `place` takes. Columns whose length is a power of two would collide in the cache. */
export const BATCH = 520;

// A threshold's record: its score, the number of scores equal to it, and the number between it and the next.
const EQUAL = 1;
const BETWEEN = 2;
const RECORD = 3;

// Scratch for one batch. The first two are the same bytes.
const singles = new Float32Array(BATCH);
const magnitudes = new Int32Array(singles.buffer);
const places = new Int32Array(BATCH);

/**
 * The precision-recall and ROC curves of a list of scores, without sorting the list. Both curves turn only at the scores
 * of positives, so it is enough to sort those and count the scores that fall on and between them.
 */
export class ScoreTally {
  /** A record for each distinct score of a positive, ascending, between one for −∞ and one for +∞. */
  readonly #records: Float64Array;
  readonly #positives: number[] = [0];
  /** For each bucket, the last threshold below it, which is seldom more than one short of a score's own. */
  readonly #lastBelow: Int32Array;
  readonly #buckets: Buckets;

  /** Sorts `positives` in place. */
  constructor(positives: Float64Array) {
    const thresholds = [-Infinity];
    for (const score of positives.sort()) {
      if (score === thresholds[thresholds.length - 1]) this.#positives[thresholds.length - 1]++;
      else this.#positives[thresholds.push(score) - 1] = 1;
    }
    this.#records = new Float64Array(RECORD * (thresholds.length + 1));
    thresholds.forEach((score, i) => (this.#records[RECORD * i] = score));
    this.#records[RECORD * thresholds.length] = Infinity;

    const finite = new Int32Array(new Float32Array(thresholds).buffer).subarray(1);
    this.#buckets = new Buckets(finite);
    const lastBelow = (this.#lastBelow = new Int32Array(this.#buckets.count + 1));
    for (const magnitude of finite) lastBelow[this.#buckets.of(magnitude) + 1]++;
    for (let bucket = 1; bucket < lastBelow.length; bucket++) lastBelow[bucket] += lastBelow[bucket - 1];
  }

  get placeCount(): number {
    return this.#positives.length;
  }

  /** Every score of the list is to be added, the positives' too. Each counts `times` times. */
  add(scores: Float64Array, times: number = 1): void {
    const records = this.#records;
    this.place(scores);
    for (let i = 0; i < scores.length; i++) {
      records[RECORD * places[i] + (records[RECORD * places[i]] === scores[i] ? EQUAL : BETWEEN)] += times;
    }
  }

  /**
   * For each score, the number of distinct positives at or below it; good until the next call. The first two loops
   * only look up, so that the processor can wait for many reads at once when the tables outgrow its cache.
   */
  place(scores: Float64Array): Int32Array {
    const [records, lastBelow, buckets, count] = [this.#records, this.#lastBelow, this.#buckets, scores.length];
    singles.set(scores);
    for (let i = 0; i < count; i++) places[i] = lastBelow[buckets.of(magnitudes[i])];
    for (let i = 0; i < count; i++) places[i] += +(records[RECORD * (places[i] + 1)] <= scores[i]);
    for (let i = 0; i < count; i++) {
      const score = scores[i];
      let low = places[i];
      if (records[RECORD * (low + 1)] <= score) {
        for (let high = lastBelow[buckets.of(magnitudes[i]) + 1]; low < high;) {
          const middle = (low + high + 1) >> 1;
          if (records[RECORD * middle] <= score) low = middle;
          else high = middle - 1;
        }
      }
      places[i] = low;
    }
    return places.subarray(0, count);
  }

  /** Both as in scikit-learn: no interpolation for the first, and half credit for a tie in the second. NaN if undefined. */
  areas(): { averagePrecision: number; rocAuc: number } {
    let [positives, negatives, precisions, misordered] = [0, 0, 0, 0];
    for (let i = this.#positives.length - 1; i > 0; i--) {
      const here = this.#positives[i];
      const tied = this.#records[RECORD * i + EQUAL] - here;
      positives += here;
      negatives += this.#records[RECORD * i + BETWEEN] + tied;
      precisions += (here * positives) / (positives + negatives);
      misordered += here * (negatives - tied / 2);
    }
    negatives += this.#records[BETWEEN];
    return { averagePrecision: precisions / positives, rocAuc: 1 - misordered / (positives * negatives) };
  }

  /** A point for each distinct score of a positive, highest first. */
  curve(): { threshold: number; precision: number; recall: number }[] {
    const all = sum(this.#positives);
    const points: ReturnType<ScoreTally["curve"]> = [];
    for (let i = this.#positives.length - 1, positives = 0, listed = 0; i > 0; i--) {
      positives += this.#positives[i];
      listed += this.#records[RECORD * i + EQUAL] + this.#records[RECORD * i + BETWEEN];
      points.push({ threshold: this.#records[RECORD * i], precision: positives / listed, recall: positives / all });
    }
    return points;
  }
}
