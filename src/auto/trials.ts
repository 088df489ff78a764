import { sum } from "../basics/numbers";
import { withoutWarnings } from "../basics/warn";
import type { Dataset } from "../data/dataset";
import type { Scores } from "../hierarchy/scores";
import type { Wiring } from "../model/wiring";
import { inFlight, type Session } from "../runners/session";
import type { Model } from "../training/model";
import { TrainingData } from "../training/training-data";
import { costOf } from "./cost";
import type { Fold } from "./held-back";
import type { Calibrated, Verdict } from "./judge";
import { classifierOf, nameOf, settled, type Recipe } from "./recipe";
import type { Shape } from "./shape";

/** How hard some candidates are tried: on at most this many rows of each of the first folds. */
export interface Round {
  rows: number;
  folds: number;
}

export interface Candidate {
  recipe: Recipe;
  /** Why it went no further. */
  note: string | null;
  /** The outcome of its latest round. The scores are those of each fold's judged rows. */
  tried?: { rows: number; scores: Float64Array[]; wiring: Wiring };
  /** How good those scores are. It holds them in one array, calibrated if that helps. */
  verdict?: Verdict & Calibrated & { judged: number };
}

/** A sample has at least this many rows, and this many for each class. */
const LEAST_SAMPLE = 2000;
const LEAST_ROWS_A_CLASS = 4;
/** The best C moves with the number of rows, so one that was chosen on a smaller share of them is not kept. */
const SHARE_THAT_SETTLES_C = 1 / 3;

/** Fits candidates on the folds, and keeps the account of the work. */
export class Trials {
  spent = 0;
  /** From the largest to the smallest. */
  readonly rounds: Round[];

  constructor(
    private readonly data: Dataset,
    private readonly shape: Shape,
    private readonly folds: readonly Fold[],
  ) {
    this.rounds = folds.map((_, i) => ({ rows: data.size, folds: folds.length - i }));
    const least = Math.max(LEAST_SAMPLE, LEAST_ROWS_A_CLASS * shape.classes);
    for (let rows = folds[0].train.length; rows > least;) {
      rows = Math.max(least, Math.round(0.7 * rows));
      this.rounds.push({ rows, folds: 1 });
    }
  }

  /** The work of the round, less the fits that the candidates have had already. */
  cost(candidates: readonly Candidate[], round: Round): number {
    const costs = this.#turns(candidates, round).flatMap(({ waiting, fold, rows }) =>
      waiting.map(({ recipe }) => costOf(recipe, this.shape, rows, fold.judged.length)),
    );
    return sum(costs);
  }

  /** The largest round that the allowance pays for. */
  affordable(candidates: readonly Candidate[], allowance: number): Round | undefined {
    return this.rounds.find((round) => this.cost(candidates, round) <= allowance);
  }

  judgedRows({ folds }: Round): number[] {
    return this.folds.slice(0, folds).flatMap(({ judged }) => [...judged]);
  }

  /** The candidates of one fold share its encodings. */
  async run(session: Session, candidates: readonly Candidate[], round: Round): Promise<void> {
    const whole = this.cost(candidates, round);
    for (const { waiting, fold, number, rows } of this.#turns(candidates, round)) {
      if (waiting.length === 0) continue;
      const training = new TrainingData(this.data.take(fold.train.slice(0, rows).sort()));
      const judged = this.data.take(fold.judged);
      const costs = waiting.map(({ recipe }) => costOf(recipe, this.shape, rows, judged.size));
      this.spent += sum(costs);
      await inFlight(session, waiting, async (candidate, i) => {
        const { recipe } = candidate;
        const { model } = await session.share(costs[i] / whole, nameOf(recipe), (part) =>
          classifierOf(recipe).fitIn(part, training),
        );
        if (recipe.learner || rows >= SHARE_THAT_SETTLES_C * this.data.size) candidate.recipe = settled(recipe, model);
        if (number === 0) candidate.tried = { rows, scores: [], wiring: model.state.wiring };
        candidate.tried!.scores[number] = await scoresOf(model, judged, session);
      });
    }
  }

  #turns(
    candidates: readonly Candidate[],
    round: Round,
  ): { waiting: Candidate[]; fold: Fold; number: number; rows: number }[] {
    const rowsOf = ({ train }: Fold): number => Math.min(round.rows, train.length);
    return this.folds.slice(0, round.folds).map((fold, number) => {
      const isDone = ({ tried }: Candidate): boolean =>
        tried?.rows === rowsOf(this.folds[0]) && number < tried.scores.length;
      return { waiting: candidates.filter((candidate) => !isDone(candidate)), fold, number, rows: rowsOf(fold) };
    });
  }
}

async function scoresOf(model: Model, rows: Dataset, { checkpoint }: Session): Promise<Float64Array> {
  const scores = new Float64Array(rows.size * model.hierarchy.nodes.length);
  const blocks = model.scorer.blocks(model.input(rows));
  for (let at = 0; at < scores.length; await checkpoint()) {
    // A warning that these rows are unlike a sample of the others is of no use to anybody.
    const { values } = await withoutWarnings(async (): Promise<Scores> => blocks.next().value);
    scores.set(values, at);
    at += values.length;
  }
  return scores;
}
