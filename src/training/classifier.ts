import { checkOptions } from "../basics/checks";
import { Displayable } from "../basics/displayable";
import { warn } from "../basics/warn";
import { counted, quoted } from "../basics/wording";
import { finish } from "../basics/work";
import { checkDataset, type Dataset } from "../data/dataset";
import { textSettings, type Encoding, type TextSettings } from "../features/options";
import type { Learner, LearnerSteps } from "../learners/learner";
import { logistic } from "../learners/logistic/logistic";
import { stepsOf } from "../learners/registry";
import type { Task, TrainingSet } from "../learners/task";
import type { FittedLearner } from "../model/forms/form";
import { FIT_OPTIONS, withSession, type FitOptions, type Session } from "../runners/session";
import { termlessWarnings, nodesReading, unconvergedWarnings, withUnconvergedNotes } from "./fit-warnings";
import { describeFit } from "./method";
import { Model } from "./model";
import type { Approach } from "./plan";
import { trainableRows, TrainingData } from "./training-data";

export interface ClassifierOptions {
  /** `logistic()` by default. */
  learner?: Learner;
  /** How text columns become features: words by default. */
  encoding?: Encoding;
}

/** @internal */
export interface FitResult {
  model: Model;
  warnings: string[];
  /** Whether an earlier fit on this training data had the same tasks. The two models then share `state.fitted`. */
  reused: boolean;
}

/** A description of how to train. It never changes: `fit` gives a new model each time. */
export class Classifier extends Displayable {
  readonly #approach: Approach;
  readonly #learning: { learner: Learner; steps: LearnerSteps; settings: TextSettings } | null;

  /** @internal The options are null for an approach that learns nothing from the features. */
  constructor(approach: Approach, options: ClassifierOptions | null) {
    super();
    this.#approach = approach;
    const learner = options?.learner ?? logistic();
    this.#learning = options && { learner, steps: checkedSteps(learner), settings: textSettings(options.encoding) };
  }

  /** Trains on the rows of `train`, and resolves to a new model. Put `await` before it. */
  async fit(train: Dataset, options: FitOptions = {}): Promise<Model> {
    checkOptions("fit", options, FIT_OPTIONS);
    checkDataset("fit", train);
    const { model, warnings } = await withSession(options, async (session) => {
      const rows = await finish(trainableRows(train, "training"), session.checkpoint);
      return this.fitIn(session, new TrainingData(rows));
    });
    warnings.forEach(warn);
    return model;
  }

  /** @internal One fit of a session that may hold many. */
  async fitIn(given: Session, data: TrainingData): Promise<FitResult> {
    const learning = this.#learning;
    const session = learning?.learner.steps ? given.withSteps(learning.steps) : given;
    const { hierarchy, labels, parts } = data.rows;
    const { tasks, wiring, nodeTraining, warnings } = await finish(
      this.#approach.plan(labels, parts.weights),
      session.checkpoint,
    );
    if (learning) session.warmUp(tasks);
    const encoded = learning && (await data.encoded(learning.settings, session.checkpoint));
    await session.checkpoint();
    const fit =
      learning && encoded && tasks.length > 0
        ? data.fitOnce(encoded, learning.learner, tasks, () => train(session, learning, encoded.training, tasks))
        : null;
    const fitted = fit && (await fit.fitted);
    const steps = fitted && learning!.steps;
    const encoder = encoded?.encoder ?? { features: [], dense: [], sparse: [] };
    const learner = fitted && steps!.describe(fitted);
    const method = describeFit(this.#approach, data.rows, { encoder, wiring, nodeTraining, learner });
    const unconverged = nodesReading(wiring, (fitted && steps?.unconverged?.(fitted)) ?? []);
    const noted = withUnconvergedNotes(nodeTraining, unconverged);
    const state = { encoder, fitted, wiring, nodeTraining: noted, method, calibration: null };
    return {
      model: new Model(hierarchy, state, steps && steps.form, data.rows),
      warnings: [...warnings, ...termlessWarnings(encoder), ...unconvergedWarnings(hierarchy, unconverged)],
      reused: fit?.reused ?? false,
    };
  }

  override toString(): string {
    const learner = this.#learning?.learner;
    const lines = learner ? [`Learner: ${learner.kind}, with the options ${JSON.stringify(learner.options)}.`] : [];
    return ["Classifier, not yet fitted", this.#approach.summary, ...lines].join("\n  ");
  }
}

async function train(
  session: Session,
  { learner, steps }: { learner: Learner; steps: LearnerSteps },
  training: TrainingSet,
  tasks: Task[],
): Promise<FittedLearner> {
  const job = { kind: learner.kind, ...(await steps.prepare(learner.options, training, tasks, session.preparing)) };
  const outputs = tasks.reduce((count, task) => count + task.outputs.length, 0);
  const parts = await session.run(job, `Fitting ${counted(outputs, "output")}`);
  return { kind: steps.form.kind, prepared: job.prepared, parts };
}

function checkedSteps(learner: Learner): LearnerSteps {
  if (typeof learner?.kind === "string") return learner.steps ?? stepsOf(learner.kind);
  const hint = typeof learner === "function" ? " Call it." : "";
  throw new Error(`learner must be a learner, such as logistic({ C: 1 }), but is ${quoted(learner)}.${hint}`);
}
