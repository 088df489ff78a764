import { isDeepStrictEqual } from "node:util";
import { finish, type Checkpoint, type Work } from "../../basics/work";
import type { Dataset } from "../../data/dataset";
import type { TextSettings } from "../../features/options";
import { measureInBlocks } from "../../measures/blocks";
import { Cases } from "../../measures/cases";
import { MEASURES } from "../../measures/catalogue";
import type { Session } from "../../runners/session";
import type { Classifier } from "../../training/classifier";
import type { Model } from "../../training/model";
import { TrainingData, trainableRows, type Encoded } from "../../training/training-data";
import { answer, originOf } from "../evaluation/evaluate";
import { Report } from "../evaluation/report";
import type { Summary } from "../evaluation/summary";
import type { Design } from "./design";
import type { FitClock } from "./fit-clock";

export interface Entrant {
  name: string;
  classifier: Classifier;
}

/** One classifier's result on one fold. It holds no model. */
export interface Trial {
  report: Report;
  summary: Summary;
  seconds: number;
  /** The same object for all the trials that one fit served. Null where there was nothing to fit. */
  fit: object | null;
  /** The ids of the nodes that were trained under another policy. */
  fellBack: string[];
  warnings: string[];
}

type Verdict = Pick<Trial, "report" | "summary">;

interface Turn {
  model: Model;
  cost: Pick<Trial, "seconds" | "fit">;
  verdict: Promise<Verdict>;
}

/** Some classifiers' turns on one fold. They share its matrices, and identical fits and scores, while it is kept. */
export class Fold {
  readonly #design: Design;
  readonly #clock: FitClock;
  readonly #keepScores: boolean;
  readonly #training: TrainingData;
  readonly #test: Dataset;
  readonly #turns: Turn[] = [];

  private constructor(design: Design, train: Dataset, test: Dataset, clock: FitClock, keepScores: boolean) {
    this.#design = design;
    this.#clock = clock;
    this.#keepScores = keepScores;
    this.#training = new UntimedEncoding(train, clock);
    this.#test = test;
  }

  static *of(design: Design, fold: number, clock: FitClock, keepScores: boolean): Work<Fold> {
    const train = yield* trainableRows(yield* design.data.takeInSteps(design.folds[fold].train()));
    const test = yield* design.tested.takeInSteps(design.folds[fold].test);
    return new Fold(design, train, test, clock, keepScores);
  }

  async try(classifier: Classifier, session: Session): Promise<Trial> {
    const { result, seconds } = await this.#clock.time(() => classifier.fitIn(session, this.#training));
    const { model, warnings } = result;
    const { fitted, wiring } = model.state;
    const twins = this.#turns.filter((earlier) => fitted !== null && earlier.model.state.fitted === fitted);
    const double = twins.find((earlier) => isDeepStrictEqual(earlier.model.state.wiring, wiring));
    const cost = twins[0]?.cost ?? { seconds, fit: fitted && {} };
    const verdict = double
      ? restated(double, model)
      : this.#clock.pausedBetween(session.checkpoint, (own) => finish(this.#judge(model), own));
    // Before the wait, as a twin may arrive during it.
    this.#turns.push({ model, cost, verdict });
    const fellBack = model.hierarchy.nodes.filter((_, node) => model.nodeTraining[node].fallback !== null);
    return { ...(await verdict), ...cost, fellBack, warnings };
  }

  *#judge(model: Model): Work<Verdict> {
    const { judging } = this.#design;
    const report = new Report(yield* answer(model, this.#test, judging), originOf(model, this.#test, judging));
    yield* measureInBlocks(report.cases, MEASURES);
    const summary = { ...report.summary };
    // New cases, so that the workings of the measures are let go.
    const { truth, predicted, scores, origin } = report;
    const cases = new Cases({ truth, predicted, scores: this.#keepScores ? scores! : undefined }, judging);
    return { report: new Report(cases, origin), summary };
  }
}

/** The results of a model that gives the same scores, told as this one's. */
async function restated(double: Turn, model: Model): Promise<Verdict> {
  const { report, summary } = await double.verdict;
  const method = model.method + report.origin.method.slice(double.model.method.length);
  const training = new Map(model.hierarchy.nodes.map((id, node) => [id, model.nodeTraining[node]]));
  return { report: new Report(report.cases, { ...report.origin, method, training }), summary };
}

/** The features are encoded once for all, and the classifier that happens to come first should not pay for it. */
class UntimedEncoding extends TrainingData {
  readonly #clock: FitClock;

  constructor(data: Dataset, clock: FitClock) {
    super(data);
    this.#clock = clock;
  }

  protected override encode(settings: TextSettings, checkpoint: Checkpoint): Promise<Encoded> {
    return this.#clock.pausedBetween(checkpoint, (own) => super.encode(settings, own));
  }
}
