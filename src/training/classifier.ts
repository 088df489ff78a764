import { checkBoolean, checkOptions } from "../basics/checks";
import { Displayable } from "../basics/displayable";
import { warn } from "../basics/warn";
import { counted, quoted } from "../basics/wording";
import { finish } from "../basics/work";
import { checkDataset, type Dataset } from "../data/dataset";
import { textSettings, type Encoding } from "../features/options";
import type { Learner, LearnerSteps } from "../learners/learner";
import { logistic } from "../learners/logistic/logistic";
import { stepsOf } from "../learners/registry";
import type { Task, TrainingSet } from "../learners/task";
import type { FittedLearner } from "../model/forms/form";
import { FIT_OPTIONS, withSession, type FitOptions, type Session } from "../runners/session";
import { termlessWarnings, nodesReading, unconvergedWarnings, withUnconvergedNotes } from "./fit-warnings";
import { describeFit } from "./method";
import { Model } from "./model";
import type { Approach, Learnt, Plan } from "./plan";
import { trainableRows, TrainingData, type Encoded, type MatrixSettings } from "./training-data";

export interface ClassifierOptions {
  /** `logistic()` by default. */
  learner?: Learner;
  /** How text columns become features: words by default. */
  encoding?: Encoding;
  /** Also trains on the names, synonyms and descriptions in the hierarchy, so that a class needs no labelled row. */
  taxonomyRows?: boolean;
}

/** @internal */
export const CLASSIFIER_OPTIONS = ["learner", "encoding", "taxonomyRows"] as const;

/** @internal Where several fits give warnings of one `kind`, only the first is shown. */
export type FitWarning = { kind: string; message: string };

/** @internal */
export interface FitResult {
  model: Model;
  warnings: FitWarning[];
}

/** @internal What stands in for an approach in a classifier that picks its own, as `auto` does. */
export interface Chooser {
  summary: string;
  fitIn(session: Session, data: TrainingData): Promise<FitResult>;
}

/** A description of how to train. It never changes: `fit` gives a new model each time. */
export class Classifier extends Displayable {
  readonly #approach: Approach | Chooser;
  readonly #learning: { learner: Learner; steps: LearnerSteps; settings: MatrixSettings } | null;

  /** @internal The options are null for an approach that learns nothing from the features. */
  constructor(approach: Approach | Chooser, options: ClassifierOptions | null) {
    super();
    this.#approach = approach;
    const learner = options?.learner ?? logistic();
    this.#learning = options && { learner, steps: checkedSteps(learner), settings: settingsOf(options) };
  }

  /** Trains on the rows of `train`, and resolves to a new model. Put `await` before it. */
  async fit(train: Dataset, options: FitOptions = {}): Promise<Model> {
    checkOptions("fit", options, FIT_OPTIONS);
    checkDataset("fit", train);
    const { model, warnings } = await withSession(options, async (session) => {
      const isWordsOnly = this.#learning?.settings.taxonomyRows && train.labelledRows().length === 0;
      const rows = isWordsOnly ? train.take([]) : trainableRows(train, "training");
      return this.fitIn(session, new TrainingData(rows));
    });
    for (const { message } of warnings) warn(message);
    return model;
  }

  /** @internal One fit of a session that may hold many. */
  async fitIn(given: Session, data: TrainingData): Promise<FitResult> {
    const [approach, learning] = [this.#approach, this.#learning];
    if ("fitIn" in approach) return approach.fitIn(given, data);
    const session = learning?.learner.steps ? given.withSteps(learning.steps) : given;

    const rows = learning ? data.rowsFor(learning.settings) : data.rows;
    const planning = approach.plan(rows, data.rows.size);
    const plan = "tasks" in planning ? planning : await finish(planning, session.checkpoint);
    const { tasks, wiring } = plan;
    if (learning && !approach.learn) session.warmUp(tasks);
    const encoded = learning && (await data.encoded(learning.settings, session.checkpoint, session.track));
    await session.checkpoint();
    const learnt = encoded && tasks.length > 0 ? await this.#learn(approach, session, data, encoded, plan) : null;
    const encoder = (learnt ?? encoded)?.encoder ?? { features: [], dense: [], sparse: [] };
    const added = rows.size - data.rows.size;
    const method = describeFit(approach, data.rows, { ...plan, encoder, learner: learnt?.learner ?? null, added });
    const unconverged = nodesReading(wiring, learnt?.unconverged ?? []);
    const nodeTraining = withUnconvergedNotes(plan.nodeTraining, unconverged);
    const state = { encoder, fitted: learnt?.fitted ?? null, wiring, nodeTraining, method, calibration: null };
    return {
      model: new Model(rows.hierarchy, state, learnt?.form ?? null, data.rows),
      warnings: [
        ...plan.warnings.map((message) => ({ kind: approach.summary, message })),
        ...termlessWarnings(encoder).map((message) => ({ kind: message, message })),
        ...unconvergedWarnings(rows.hierarchy, unconverged).map((message) => ({ kind: "unconverged", message })),
      ],
    };
  }

  async #learn(
    approach: Approach,
    session: Session,
    data: TrainingData,
    encoded: Encoded,
    plan: Plan,
  ): Promise<Learnt> {
    const learning = this.#learning!;
    const fit = async (within: Session, tasks: Task[], learner = learning.learner): Promise<Learnt> => {
      const steps = checkedSteps(learner);
      const fitted = await data.fitOnce(encoded, learner, tasks, () =>
        train(within, { learner, steps }, encoded.training, tasks),
      );
      return {
        encoder: encoded.encoder,
        fitted,
        form: steps.form,
        learner: steps.describe(fitted),
        unconverged: steps.unconverged?.(fitted) ?? [],
      };
    };
    if (!approach.learn) return fit(session, plan.tasks);
    return approach.learn({
      rows: data.rowsFor(learning.settings),
      labelled: data.rows.size,
      encoded,
      plan,
      checkpoint: session.checkpoint,
      fit: (tasks, share, learner) =>
        session.share(share, share < 1 ? "Trial" : "Final fit", (part) => fit(part, tasks, learner)),
    });
  }

  override toString(): string {
    const learner = "learn" in this.#approach ? null : this.#learning?.learner;
    const lines = learner ? [`Learner: ${learner.kind}, with the options ${JSON.stringify(learner.options)}.`] : [];
    if (this.#learning?.settings.taxonomyRows) lines.push("It also trains on the taxonomy's own words.");
    return ["Classifier, not yet fitted", this.#approach.summary, ...lines].join("\n  ");
  }
}

function settingsOf({ encoding, taxonomyRows = false }: ClassifierOptions): MatrixSettings {
  return { ...textSettings(encoding), taxonomyRows: checkBoolean("taxonomyRows", taxonomyRows) };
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
