import { checkOptions } from "../basics/checks";
import type { State } from "../basics/state";
import { counted, grouped, quoted } from "../basics/wording";
import { atOnce, finish, visitRows, type Work } from "../basics/work";
import { columnCount, fullRow, type Matrix } from "../matrix/matrix";
import type { FittedLearner, Learner, LearnerSteps } from "./learner";
import type { Output, Task } from "./task";

export interface CustomLearnerSpec<S> {
  /** Saved models find their learner again by this name. */
  name: string;
  /** `y` holds classes from 0 up: for a binary classifier, 1 is positive. Every class has a row. */
  fit(x: number[][], y: number[]): S | Promise<S>;
  /** For each row, the probability of each class, in the order of the classes. */
  predict(state: S, x: number[][]): number[][];
}

const CUSTOM = "custom";
/** A custom learner gets its rows written out in full, as arrays of 8 bytes a number. */
const MOST_CELLS = 100_000_000;

type Named = { name: string };
/** One call of the user's `fit`. A binary one gives one output, its class 1; otherwise each class is an output. */
type Part = { binary: boolean; classes: number; state: State };

const stepsByLearner = new WeakMap<Learner, LearnerSteps>();

/** Wraps any classifier. It runs in the calling thread, and a model with it can be saved if `S` is JSON. */
export function customLearner<S>(spec: CustomLearnerSpec<S>): Learner {
  checkOptions("customLearner", spec, ["name", "fit", "predict"]);
  const { name, fit, predict } = spec;
  if (typeof name !== "string" || name === "" || typeof fit !== "function" || typeof predict !== "function") {
    throw new Error("customLearner needs a `name`, a function `fit(x, y)` and a function `predict(state, x)`.");
  }
  const learner = Object.freeze({ kind: CUSTOM, options: Object.freeze({ name }) });
  stepsByLearner.set(learner, stepsFor({ name, fit, predict }));
  return learner;
}

/** Undefined for hierlab's own learners, whose steps are in the registry. */
export function customSteps(learner: Learner): LearnerSteps | undefined {
  return stepsByLearner.get(learner);
}

export function stepsToLoad({ kind, prepared }: FittedLearner, learners: readonly Learner[]): LearnerSteps | undefined {
  if (kind !== CUSTOM) return undefined;
  const { name } = prepared as Named;
  const learner = learners.find((given) => customSteps(given) && (given.options as Named).name === name);
  if (learner) return customSteps(learner);
  throw new Error(
    `It uses the custom learner ${quoted(name)}. Pass that in: loadModel(path, { learners: [learner] }).`,
  );
}

export function checkSavable({ kind, prepared, parts }: FittedLearner): void {
  if (kind !== CUSTOM || (parts as Part[]).every(({ state }) => isJson(state, []))) return;
  throw new Error(
    `The model cannot be saved, because the state of the learner ${quoted((prepared as Named).name)} is not plain JSON. ` +
      "Have its `fit` return only objects, arrays, text and finite numbers, as JSON.parse(JSON.stringify(…)) does.",
  );
}

function isJson(value: unknown, within: readonly unknown[]): boolean {
  if (value === null || typeof value === "string" || typeof value === "boolean") return true;
  if (typeof value !== "object") return Number.isFinite(value);
  if (within.includes(value)) return false;
  const trail = [...within, value];
  if (Array.isArray(value)) return Array.from(value).every((item) => isJson(item, trail));
  // By the length of the chain, since a notebook cell may have an Object of its own.
  const isPlain = Object.getPrototypeOf(Object.getPrototypeOf(value) ?? Object.prototype) === null;
  return isPlain && Object.values(value).every((item) => item === undefined || isJson(item, trail));
}

function stepsFor<S>(spec: CustomLearnerSpec<S>): LearnerSteps<Named, Named, Part> {
  const who = `The learner ${quoted(spec.name)}`;
  return {
    async prepare(options, training, tasks) {
      if (training.weights) throw new Error(`${who} takes no row weights. Leave out \`weight\`, or use logistic().`);
      const [{ rows }, columns] = [training.matrix, columnCount(training.matrix)];
      if (rows * columns > MOST_CELLS) {
        throw new Error(
          `${who} would get ${counted(rows, "row")} × ${counted(columns, "column")}, past the limit of ` +
            `${grouped(MOST_CELLS)} cells. Use fewer rows, or cap the words with encoding: { maxVocabulary }.`,
        );
      }
      const oneByOne = (task: Task): Task[] =>
        task.link === "softmax" ? [task] : task.outputs.map((output) => ({ ...task, outputs: [output] }));
      return { prepared: options, training, tasks: tasks.flatMap(oneByOne) };
    },

    async fit(_, { matrix }, { rows, link, outputs }, checkpoint) {
      const binary = link === "sigmoid";
      const unused = new Set(outputs[0].unused);
      const used = Array.from(rows).filter((row) => !unused.has(row));
      const classOf = classesOf(outputs, binary ? 1 : 0);
      const y = used.map((row) => classOf.get(row) ?? 0);
      const state = await spec.fit(await finish(plainRows(matrix, used), checkpoint), y);
      return { binary, classes: binary ? 2 : outputs.length, state: state as State };
    },

    predict({ parts }, matrix) {
      const x = atOnce(plainRows(matrix, [...new Array(matrix.rows).keys()]));
      const width = parts.reduce((count, { binary, classes }) => count + (binary ? 1 : classes), 0);
      const outputs = new Float64Array(matrix.rows * width);
      let first = 0;
      for (const { binary, classes, state } of parts) {
        const chances = checkedChances(who, spec.predict(state as S, x), matrix.rows, classes);
        chances.forEach((row, i) => outputs.set(binary ? [row[1]] : row, i * width + first));
        first += binary ? 1 : classes;
      }
      return outputs.map((chance) => Math.min(chance, 1));
    },

    describe: () => `the custom learner ${quoted(spec.name)}`,
  };
}

function classesOf(outputs: readonly Output[], first: number): Map<number, number> {
  return new Map(outputs.flatMap(({ positive }, i) => Array.from(positive, (row) => [row, first + i] as const)));
}

function* plainRows(matrix: Matrix, rows: readonly number[]): Work<number[][]> {
  const x: number[][] = [];
  yield* visitRows(rows.length, columnCount(matrix), (i) => x.push(Array.from(fullRow(matrix, rows[i]))));
  return x;
}

function checkedChances(who: string, chances: number[][], rows: number, classes: number): number[][] {
  const isChance = (p: number): boolean => typeof p === "number" && p >= 0 && p <= 1 + 1e-6;
  const isRow = (row: number[]): boolean => row?.length === classes && Array.from(row).every(isChance);
  if (Array.isArray(chances) && chances.length === rows && chances.every(isRow)) return chances;
  const bad = Array.isArray(chances) && chances.length === rows ? chances.find((row) => !isRow(row)) : chances;
  throw new Error(
    `${who} must predict, for each of ${counted(rows, "row")}, an array of ${classes} probabilities, one for each ` +
      `class. It gave ${Array.isArray(bad) ? `[${bad.slice(0, 5).map(quoted).join(", ")}]` : quoted(bad)}.`,
  );
}
