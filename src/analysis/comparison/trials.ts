import { isDeepStrictEqual } from "node:util";
import { quoted } from "../../basics/wording";
import { finish, type Checkpoint } from "../../basics/work";
import type { Dataset } from "../../data/dataset";
import type { TextSettings } from "../../features/options";
import { measureInBlocks } from "../../measures/blocks";
import { Cases } from "../../measures/cases";
import { MEASURES } from "../../measures/catalogue";
import { orNull } from "../../measures/statistic";
import type { Track } from "../../platform/progress";
import { inFlight, type Session } from "../../runners/session";
import type { Classifier, FitWarning } from "../../training/classifier";
import type { Model } from "../../training/model";
import { TrainingData, trainableRows, type Encoded } from "../../training/training-data";
import { hasLearnt, answer, originOf } from "../evaluation/evaluate";
import { Report } from "../evaluation/report";
import type { Summary } from "../evaluation/summary";
import type { Design } from "./design";
import { FitClock } from "./fit-clock";

/** A fold holds its models, to share them. It is made anew after this many, so that a long grid does not pile them up. */
const MOST_SHARING = 10;
/** 800 MB, over all the reports. Past it they keep only the labels, once every measure has been taken. */
const MOST_KEPT_SCORES = 100_000_000;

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
  /** The ids of the test rows' classes that the model had nothing to learn from. */
  unlearnt: string[];
  warnings: FitWarning[];
}

/** Every classifier on every fold, with as many fits in flight as the session can use. By classifier, then by fold. */
export async function runTrials(session: Session, design: Design, entrants: readonly Entrant[]): Promise<Trial[][]> {
  const { folds, hierarchy } = design;
  const rows = folds.reduce((sum, { test }) => sum + test.length, 0);
  const keepScores = entrants.length * rows * hierarchy.nodes.length <= MOST_KEPT_SCORES;
  const clock = new FitClock();
  const trials = entrants.map((): Trial[] => []);
  let latest: Promise<Fold>;

  const turns = folds.flatMap((_, number) => entrants.map((_, entrant) => ({ entrant, number })));
  await inFlight(session, turns, async ({ entrant, number }) => {
    const { name, classifier } = entrants[entrant];
    const ofFolds = folds.length > 1 ? `, fold ${number + 1} of ${folds.length}` : "";
    try {
      if (entrant % MOST_SHARING === 0) {
        latest = clock.pausedBetween(session.checkpoint, async () => {
          const train = trainableRows(design.data.take(folds[number].train()));
          return new Fold(design, train, design.tested.take(folds[number].test), clock, keepScores);
        });
      }
      const fold = await latest;
      const fraction = 1 / (entrants.length * folds.length);
      trials[entrant][number] = await session.share(fraction, name + ofFolds, (part) => fold.try(classifier, part));
    } catch (cause) {
      throw new Error(`${quoted(name)}${ofFolds}: ${cause instanceof Error ? cause.message : cause}`, { cause });
    }
  });
  return trials;
}

/** A model's answers to a fold's test rows, and their measures. */
interface Verdict {
  cases: Cases;
  summary: Summary;
}

/** What the models that came of one fit have in common. Those that also score alike share a verdict. */
interface SharedFit {
  cost: Pick<Trial, "seconds" | "fit">;
  verdicts: { scoring: object; verdict: Promise<Verdict> }[];
}

/** Some classifiers' turns on one fold. Its `TrainingData` gives them the same matrices and, where it can, the same fit. */
class Fold {
  readonly #training: TrainingData;
  /** By the learner's fitted state. */
  readonly #fits = new Map<object, SharedFit>();

  constructor(
    private readonly design: Design,
    train: Dataset,
    private readonly test: Dataset,
    private readonly clock: FitClock,
    private readonly keepScores: boolean,
  ) {
    this.#training = new UntimedEncoding(train, clock);
  }

  /** It needs no more of a classifier than `fitIn`, which may make any number of fits on the way to its model. */
  async try(classifier: Classifier, session: Session): Promise<Trial> {
    const { result, seconds } = await this.clock.time(() => classifier.fitIn(session, this.#training));
    const { model, warnings } = result;
    const { fitted, wiring, calibration } = model.state;
    const shared = (fitted && this.#fits.get(fitted)) ?? { cost: { seconds, fit: fitted && {} }, verdicts: [] };
    if (fitted) this.#fits.set(fitted, shared);

    const scoring = { wiring, calibration };
    let verdict = shared.verdicts.find((earlier) => isDeepStrictEqual(earlier.scoring, scoring))?.verdict;
    verdict ??= this.clock.pausedBetween(session.checkpoint, (own) => this.#judge(model, own));
    shared.verdicts.push({ scoring, verdict });
    const { cases, summary } = await verdict;
    const report = new Report(cases, originOf(model, this.test, this.design.judging));
    const fellBack = model.hierarchy.nodes.filter((_, node) => model.nodeTraining[node].fallback !== null);
    const { hierarchy, labels } = this.test;
    const unlearnt = hierarchy.idsOf([...new Set(labels.closed.items)]).filter((id) => !hasLearnt(model, id));
    return { report, summary, ...shared.cost, fellBack, unlearnt, warnings };
  }

  async #judge(model: Model, checkpoint: Checkpoint): Promise<Verdict> {
    const cases = await finish(answer(model, this.test, this.design.judging), checkpoint);
    const values = await finish(measureInBlocks(cases, MEASURES), checkpoint);
    const summary = Object.fromEntries(MEASURES.map(({ name }, i) => [name, orNull(values[i])])) as Summary;
    // New cases, so that the workings of the measures are let go.
    const { truth, predicted, scores } = cases;
    return { cases: new Cases({ truth, predicted, scores: this.keepScores ? scores : undefined }, cases), summary };
  }
}

/** The features are encoded once for all, and the classifier that happens to come first should not pay for it. */
class UntimedEncoding extends TrainingData {
  readonly #clock: FitClock;

  constructor(data: Dataset, clock: FitClock) {
    super(data);
    this.#clock = clock;
  }

  protected override encode(settings: TextSettings, checkpoint: Checkpoint, track?: Track): Promise<Encoded> {
    return this.#clock.pausedBetween(checkpoint, (own) => super.encode(settings, own, track));
  }
}
