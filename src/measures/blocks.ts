import { IndexLists } from "../basics/index-lists";
import { concatenated, upTo } from "../basics/numbers";
import type { NumberArray } from "../basics/state";
import { rowsInAStep, type Work } from "../basics/work";
import { Scores } from "../hierarchy/scores";
import { Cases, type Derivation } from "./cases";
import { MEASURES, statisticOf, type Measure } from "./catalogue";
import { oddNodes } from "./scores/scored-rows";
import type { RowCounts } from "./statistic";

/** Gathers some measures' workings a block of rows at a time, so that no more than a block's scores need exist at once. */
export class Workings {
  readonly #blocks: Map<Derivation<object>, object[]>;

  constructor(derivations: readonly Derivation<object>[]) {
    this.#blocks = new Map(derivations.map((derive) => [derive, []]));
  }

  add(block: Cases): void {
    for (const [derive, blocks] of this.#blocks) blocks.push(block.once(derive));
  }

  /** `cases` has the rows of all the blocks, in order. Its measures then have only to add up. */
  handTo(cases: Cases): void {
    for (const [derive, blocks] of this.#blocks) cases.derived.set(derive, joined(blocks));
  }
}

function joined(blocks: object[]): object {
  const [first] = blocks;
  if (first instanceof IndexLists) return IndexLists.concat(blocks as IndexLists[]);
  if (ArrayBuffer.isView(first)) return concatenated(blocks as NumberArray[]);
  const members = Object.keys(first).map((key) => [key, joined(blocks.map((block) => Reflect.get(block, key)))]);
  return Object.fromEntries(members);
}

/** What those of the measures that judge scores need to know of each row. */
export function workingsOfScores(measures: readonly Measure[] = MEASURES): Derivation<object>[] {
  const workings = measures.filter(({ needs }) => needs !== "labels").map((measure) => measure.workings);
  return workings.length > 0 ? [oddNodes, ...workings] : [];
}

/** The measures' values, with a pause after each block of rows. NaN where one is undefined, or cannot be taken. */
export function* measureInBlocks(cases: Cases, measures: readonly Measure[], counts?: RowCounts): Work<number[]> {
  const { scores } = cases;
  const ofLabels = measures.filter(({ needs }) => needs === "labels").map((measure) => measure.workings);
  yield* workOut(cases, ofLabels, rowsInAStep(1));
  if (scores) yield* workOut(cases, workingsOfScores(measures), rowsInAStep(scores.entries(0).values.length));
  const values: number[] = [];
  for (const measure of measures) {
    const statistic = statisticOf(cases, measure);
    values.push(statistic?.overInSteps ? yield* statistic.overInSteps(counts) : (statistic?.over(counts) ?? NaN));
    yield;
  }
  return values;
}

function* workOut(cases: Cases, derivations: readonly Derivation<object>[], blockRows: number): Work {
  const missing = derivations.filter((derive) => !cases.derived.has(derive));
  if (missing.length === 0 || cases.size <= blockRows) return;
  const workings = new Workings(missing);
  const { hierarchy, truth, predicted, scores } = cases;
  for (let first = 0; first < cases.size; first += blockRows) {
    const rows = upTo(Math.min(blockRows, cases.size - first), first);
    const view = scores && new Scores(hierarchy, rows.length, (row) => scores.entries(first + row));
    workings.add(new Cases({ truth: truth.take(rows), predicted: predicted?.take(rows), scores: view }, cases));
    yield;
  }
  workings.handTo(cases);
}
