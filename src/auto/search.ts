/*
 * Text is first read in several ways under one cheap classifier. Every kind of classifier then meets on a sample, and the
 * best few go on to as many rows and folds as the budget allows. The winner is one of them, or an average of some.
 */
import { cached } from "../basics/collections";
import { concatenated, sum } from "../basics/numbers";
import { finish, type Work } from "../basics/work";
import type { Dataset } from "../data/dataset";
import type { Measure } from "../measures/catalogue";
import type { Calibration } from "../model/calibration";
import type { DecoderChoice } from "../model/record";
import type { Session } from "../runners/session";
import { reachOf } from "./assemble";
import { costOf } from "./cost";
import { holdBack } from "./held-back";
import { Judge, type Verdict } from "./judge";
import { budgetFor, classifiers, hasManyClasses, readings, type Reading, type Wishes } from "./menu";
import { callOf, type Recipe } from "./recipe";
import { shapeOf, type Shape } from "./shape";
import { Trials, type Candidate, type Round } from "./trials";

export interface SearchSettings extends Wishes {
  measure: Measure;
}

/** Candidates with their shares, which sum to 1. The largest comes first. */
export type Blend = { candidate: Candidate; share: number }[];

export interface Outcome {
  candidates: Candidate[];
  blend: Blend;
  /** Null where the rows were too few to hold any back. */
  finish: { calibration: Calibration | null; decoder: DecoderChoice; verdict: Verdict; judged: number } | null;
}

/** Shares of the budget: the most that is spent by the end of each of the first two rounds, and on one final fit. */
const FOR_READINGS = 0.12;
const FOR_SAMPLE = 0.42;
const FOR_FINAL_FIT = 0.62;
const MOST_MEMBERS = 3;
/** A candidate whose loss is within this share of the best one's goes on to the last round. */
const CLOSE = 0.06;
/** What another member must take off the Brier score to be worth having. */
const LEAST_GAIN = 0.001;

const TOO_COSTLY = "left out: too large or too slow for this effort";

export class Search {
  readonly #shape: Shape;
  readonly #budget: number;
  /** Keyed by the call that each had before a trial settled its learner's options. */
  readonly #candidates = new Map<string, Candidate>();
  #decoder: DecoderChoice | undefined;

  constructor(
    private readonly data: Dataset,
    private readonly settings: SearchSettings,
  ) {
    this.#shape = shapeOf(data);
    this.#budget = budgetFor(settings.effort, data.size);
  }

  /** The work of fitting on all rows, and of scoring as many as a user is likely to test on. */
  finalCost(recipe: Recipe): number {
    return costOf(recipe, this.#shape, this.data.size, Math.min(this.data.size / 4, 5000));
  }

  async run(session: Session): Promise<Outcome> {
    const { hasText, taxonomyTexts } = this.#shape;
    const hasNames = hasText && taxonomyTexts > 0;
    const folds = await finish(holdBack(this.data, this.settings.seed, hasNames), session.checkpoint);
    if (folds.length === 0) return this.#guess({ taxonomyRows: hasNames });
    const trials = new Trials(this.data, this.#shape, folds);
    const reading = await session.share(0.15, "Trying encodings", (part) => this.#chooseReading(part, trials));

    const entrants = this.#admit(this.#menu(reading), trials, FOR_SAMPLE);
    const first = this.#roundFor(entrants, trials, FOR_SAMPLE);
    let judge = await session.share(0.5, "First round", (part) => this.#hold(part, trials, entrants, first));
    const [best] = byLoss(entrants);
    const blended = members(await finish(this.#bestBlend(judge, entrants, trials), session.checkpoint));
    const close = byLoss(entrants).filter(({ verdict }) => verdict!.loss <= (1 + CLOSE) * best.verdict!.loss);
    const finalists = [...new Set([best, ...blended, ...close])].slice(0, MOST_MEMBERS + 1);
    for (const loser of entrants) if (!finalists.includes(loser)) drop(loser, "dropped after the first round");

    const reserved = Math.max(...[blended, ...finalists.map((one) => [one])].map((some) => this.#finalCosts(some)));
    const last = trials.affordable(finalists, Math.max(0, this.#budget - trials.spent - reserved));
    if (last && trials.rounds.indexOf(last) < trials.rounds.indexOf(first)) {
      judge = await session.share(0.35, "Last round", (part) => this.#hold(part, trials, finalists, last));
    }
    const ending = await finish(this.#conclude(judge, finalists, trials), session.checkpoint);
    return { candidates: [...this.#candidates.values()], ...ending };
  }

  #guess(reading: Reading): Outcome {
    const recipes = this.#menu(reading).flat();
    const recipe = recipes.find((one) => this.#isAffordable(one)) ?? this.#cheapest(recipes);
    const candidate = { recipe, note: "taken without a trial: too few rows or groups to hold any back" };
    return { candidates: [candidate], blend: [{ candidate, share: 1 }], finish: null };
  }

  #menu({ encoding, taxonomyRows }: Reading): Recipe[][] {
    const reading = { ...(encoding && { encoding }), ...(taxonomyRows && { taxonomyRows }) };
    return classifiers(this.#shape, reading, this.settings);
  }

  async #chooseReading(session: Session, trials: Trials): Promise<Reading> {
    const ways = readings(this.#shape, this.settings.sentences);
    if (ways.length === 0) return {};
    // With very many rows and classes, perNode is too large to try with characters.
    const approach = this.#isAffordable(ways[0]) || !hasManyClasses(this.#shape) ? "perNode" : "manyClass";
    const menu = ways.map((recipe): Recipe[] => [{ ...recipe, approach }]);
    const entrants = this.#admit(menu, trials, FOR_READINGS);
    await this.#hold(session, trials, entrants, this.#roundFor(entrants, trials, FOR_READINGS));
    const [best, ...others] = byLoss(entrants);
    for (const other of others) drop(other, "dropped: another encoding did better");
    return best.recipe;
  }

  /** Enters the first form of each entry that the budget allows or, if it allows none at all, the cheapest form. */
  #admit(menu: Recipe[][], trials: Trials, share: number): Candidate[] {
    const candidateOf = (recipe: Recipe): Candidate => this.#candidates.get(callOf(recipe)) ?? { recipe, note: null };
    const entrants: Candidate[] = [];
    const enter = (recipe: Recipe): void => {
      const candidate = Object.assign(candidateOf(recipe), { note: null });
      this.#candidates.set(callOf(recipe), candidate);
      if (!entrants.includes(candidate)) entrants.push(candidate);
    };
    for (const forms of menu) {
      const fits = (recipe: Recipe): boolean =>
        this.#isAffordable(recipe) &&
        trials.cost([...entrants, candidateOf(recipe)], trials.rounds.at(-1)!) <= share * this.#budget - trials.spent;
      const recipe = forms.find(fits);
      if (recipe) enter(recipe);
      const [fullest] = forms;
      cached(this.#candidates, callOf(fullest), () => ({ recipe: fullest, note: TOO_COSTLY }));
    }
    if (entrants.length === 0) enter(this.#cheapest(menu.flat()));
    return entrants;
  }

  #roundFor(entrants: Candidate[], trials: Trials, share: number): Round {
    return trials.affordable(entrants, share * this.#budget - trials.spent) ?? trials.rounds.at(-1)!;
  }

  #cheapest(recipes: Recipe[]): Recipe {
    return recipes.reduce((a, b) => (this.finalCost(b) < this.finalCost(a) ? b : a));
  }

  /** Whether the final fit is within the budget. A kernel's own search is not counted, since a trial will have done it. */
  #isAffordable(recipe: Recipe): boolean {
    const settings = recipe.learner === "kernelLearner" ? { ...recipe.settings, bandwidth: 1 } : recipe.settings;
    return this.finalCost({ ...recipe, settings }) <= FOR_FINAL_FIT * this.#budget;
  }

  #finalCosts(candidates: readonly Candidate[]): number {
    return sum(candidates.map(({ recipe }) => this.finalCost(recipe)));
  }

  /** Holds a round, and gives each entrant its verdict. */
  async #hold(session: Session, trials: Trials, entrants: Candidate[], round: Round): Promise<Judge> {
    await trials.run(session, entrants, round);
    const rows = trials.judgedRows(round);
    const truth = this.data.labels.take(rows);
    const weights = Float64Array.from(rows, (row) => this.data.parts.weights?.[row] ?? 1);
    const wirings = entrants.map(({ tried }) => tried!.wiring);
    const wiring = { ...wirings[0], ...reachOf(wirings) };
    // The final fits will reach the nodes that a sample missed.
    for (const node of this.data.labels.closed.items) wiring.reached[node] = 1;
    const judge = new Judge(truth, weights, this.settings.measure, wiring);
    for (const candidate of entrants) {
      const byFold = candidate.tried!.scores;
      const raw = round.folds > 1 ? concatenated(byFold.slice(0, round.folds)) : byFold[0];
      // manyClass calibrates itself, and a second calibration would cost it its sparse scores.
      const { scores, calibration } =
        candidate.recipe.approach === "manyClass"
          ? { scores: raw, calibration: null }
          : await finish(judge.calibrated(raw), session.checkpoint);
      // One decoder ranks them all. The winner then gets its own.
      this.#decoder ??= await finish(judge.bestDecoder(scores), session.checkpoint);
      const verdict = await finish(judge.verdict(scores, this.#decoder), session.checkpoint);
      candidate.verdict = { ...verdict, scores, calibration, judged: truth.size };
    }
    return judge;
  }

  /** The average, in tenths, with the least Brier score among those whose members can still be fitted. */
  *#bestBlend(judge: Judge, entrants: Candidate[], trials: Trials): Work<Blend> {
    const scores = entrants.map(({ verdict }) => verdict!.scores);
    const products = scores.map((): number[] => []);
    for (const i of scores.keys()) {
      for (let j = 0; j <= i; j++) products[i][j] = products[j][i] = yield* judge.errorProduct(scores[i], scores[j]);
    }
    const costs = entrants.map(({ recipe }) => this.finalCost(recipe));
    let best = { tenths: [] as number[], brier: Infinity };
    for (const tenths of shareOut(10, entrants.length, MOST_MEMBERS)) {
      const taken = tenths.map(Math.sign);
      if (sum(taken) > 1 && sum(costs.filter((_, i) => taken[i])) > this.#budget - trials.spent) continue;
      const byEntrant = products.map((row) => sum(row, tenths));
      const brier = sum(byEntrant, tenths) * (1 + LEAST_GAIN) ** sum(taken);
      if (brier < best.brier) best = { tenths, brier };
    }
    const blend = entrants.map((candidate, i) => ({ candidate, share: best.tenths[i] / 10 }));
    return blend.filter(({ share }) => share > 0).sort((a, b) => b.share - a.share);
  }

  /** The best average, unless the best single candidate beats it. */
  *#conclude(judge: Judge, finalists: Candidate[], trials: Trials): Work<Omit<Outcome, "candidates">> {
    const [best] = byLoss(finalists);
    let { scores, calibration } = best.verdict!;
    let blend = [{ candidate: best, share: 1 }];
    const average = yield* this.#bestBlend(judge, finalists, trials);
    if (average.length > 1) {
      const mean = yield* judge.calibrated(meanOf(average));
      const { loss } = yield* judge.verdict(mean.scores, this.#decoder!);
      if (loss < best.verdict!.loss) [blend, { scores, calibration }] = [average, mean];
    }
    const decoder = yield* judge.bestDecoder(scores);
    const verdict = yield* judge.verdict(scores, decoder);
    return { blend, finish: { calibration, decoder, verdict, judged: judge.truth.size } };
  }
}

/** Lets go of its scores, which may take a hundred megabytes. */
function drop(candidate: Candidate, note: string): void {
  candidate.note = note;
  candidate.tried!.scores = [];
  candidate.verdict!.scores = new Float64Array(0);
}

function meanOf(blend: Blend): Float64Array {
  const mean = new Float64Array(blend[0].candidate.verdict!.scores.length);
  for (const { candidate, share } of blend) {
    const { scores } = candidate.verdict!;
    for (let at = 0; at < mean.length; at++) mean[at] += share * scores[at];
  }
  return mean;
}

function members(blend: Blend): Candidate[] {
  return blend.map(({ candidate }) => candidate);
}

/** A tie goes to the earlier. */
function byLoss(candidates: readonly Candidate[]): Candidate[] {
  return candidates.toSorted((a, b) => a.verdict!.loss - b.verdict!.loss);
}

/** Every way to give `total` to `count` takers, of which at most `most` get anything. */
function* shareOut(total: number, count: number, most: number): Generator<number[]> {
  if (total === 0) return yield new Array<number>(count).fill(0);
  if (count === 0 || most === 0) return;
  for (let first = total; first >= 0; first--) {
    for (const rest of shareOut(total - first, count - 1, most - Math.sign(first))) yield [first, ...rest];
  }
}
