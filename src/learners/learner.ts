import type { State } from "../basics/state";
import type { Checkpoint } from "../basics/work";
import type { FittedLearner, Form } from "../model/forms/form";
import type { Job, Task, TrainingSet } from "./task";

/** A way to fit binary or multiclass outputs, such as `logistic()`. */
export interface Learner {
  readonly kind: string;
  readonly options: object;
  /** @internal A user's learner carries its steps. The registry has the others, by kind. */
  readonly steps?: LearnerSteps;
}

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

/** The contract of every learner, built in or the user's. It knows matrices and tasks, and no hierarchy. */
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
  /** Present where several threads can `fit` one task together, each with a `seat`, to the same result as one. */
  team?: {
    /** The most threads that the task has work for. */
    most(training: TrainingSet, task: Task): number;
    /** The length of a seat's `shared`. */
    sharedInts: number;
    /** The task's part, from those of its members in order. */
    join(prepared: Prepared, parts: Part[]): Part;
  };
  /** What predicts from the fitted state, with none of the code that trains. */
  form: Form<FittedLearner<Prepared, Part>>;
  /** In words that a paper can use: "L2-regularised logistic regression with C = 10". */
  describe(fitted: FittedLearner<Prepared, Part>): string;
  /** The outputs whose fit stopped before it converged. */
  unconverged?(fitted: FittedLearner<Prepared, Part>): number[];
}

/** For parts that each number their own outputs from 0: the unconverged ones, numbered over all the parts. */
export function unconvergedOutputs<Part extends { unconverged: Iterable<number> }>(
  parts: readonly Part[],
  outputsIn: (part: Part) => number,
): number[] {
  let end = 0;
  return parts.flatMap((part) => {
    const first = end;
    end += outputsIn(part);
    return Array.from(part.unconverged, (output) => first + output);
  });
}
