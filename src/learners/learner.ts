import type { State } from "../basics/state";
import type { Checkpoint } from "../basics/work";
import type { Matrix } from "../matrix/matrix";
import type { Job, Task, TrainingSet } from "./task";

/** A way to fit binary or multiclass outputs: the name of its steps in the registry, and their options. */
export interface Learner {
  readonly kind: string;
  readonly options: object;
}

/** All that a learner keeps of a fit. Its outputs are those of the tasks that it was given, in order. */
export type FittedLearner<Prepared extends State = State, Part extends State = State> = {
  kind: string;
  prepared: Prepared;
  /** One for each task that `prepare` gave back. */
  parts: Part[];
};

export interface PrepareContext {
  /** For trial fits, such as those that choose C. `share` is the job's part of the work that the fit has left. */
  run(job: Job, message: string, share?: number): Promise<State[]>;
  checkpoint: Checkpoint;
}

export interface Preparation<Prepared extends State> {
  prepared: Prepared;
  /** The set that was given, or one with mapped features. */
  training: TrainingSet;
  /** The tasks that were given, or the same outputs in the same order, cut into batches. */
  tasks: Task[];
}

/** One output's logit: the intercept, plus each weight times the value in its column of the matrix. */
export interface LinearWeights {
  intercept: number;
  columns: Int32Array;
  weights: Float32Array | Float64Array;
}

export interface LearnerSteps<Options = object, Prepared extends State = State, Part extends State = State> {
  /** Once a fit, in the calling thread. */
  prepare(
    options: Options,
    training: TrainingSet,
    tasks: Task[],
    context: PrepareContext,
  ): Promise<Preparation<Prepared>>;
  /** Once a task, in any thread or process. */
  fit(prepared: Prepared, training: TrainingSet, task: Task, checkpoint: Checkpoint): Promise<Part>;
  /** Probabilities, row after row, of every output. A row's values never depend on the other rows. */
  predict(fitted: FittedLearner<Prepared, Part>, matrix: Matrix): Float32Array | Float64Array;
  /** The most rows to give `predict` at once, where a row costs far more than its features and outputs suggest. */
  blockRows?: number;
  /** In words that a paper can use: "L2-regularised logistic regression with C = 10". */
  describe(fitted: FittedLearner<Prepared, Part>): string;
  /** The outputs whose fit stopped before it converged. */
  unconverged?(fitted: FittedLearner<Prepared, Part>): number[];
  /** Present where the outputs are linear in the features, which is what explanations need. */
  weights?(fitted: FittedLearner<Prepared, Part>, output: number): LinearWeights;
}
