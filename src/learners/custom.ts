import { checkOptions } from "../basics/checks";
import { upTo } from "../basics/numbers";
import type { State } from "../basics/state";
import { counted, grouped, quoted } from "../basics/wording";
import { finish, visitRows } from "../basics/work";
import { columnCount, fullRow, type Matrix } from "../matrix/matrix";
import { CUSTOM } from "../model/forms";
import type { Learner, LearnerSteps } from "./learner";
import { inBatches, type Output } from "./task";

/** A row without its zeros: the value in `columns[k]` is `values[k]`. Columns ascend, and are below `width`. */
export interface SparseRow {
  width: number;
  columns: number[];
  values: number[];
}

export interface CustomLearnerSpec<S, X = number[]> {
  /** Saved models find their learner again by this name. */
  name: string;
  /**
   * `y` holds classes from 0 up: for a binary classifier, 1 is positive. Every class has a row. A `fit` that does not
   * declare `weights` is refused a data set that has them.
   */
  fit(x: X[], y: number[], weights: number[]): S | Promise<S>;
  /** For each row, the probability of each class, in the order of the classes. */
  predict(state: S, x: X[]): number[][];
}

/** Rows that are written out in full take 8 bytes a number. */
const MOST_CELLS = 100_000_000;

/** What a `fit` that returns nothing has learnt lives in its closure. This stands for it, and cannot be saved. */
const NOTHING = Symbol();

type Named = { name: string };
/** One call of the user's `fit`. A binary one gives one output, its class 1; otherwise each class is an output. */
type Part = { binary: boolean; classes: number; state: State };
type AnySpec = CustomLearnerSpec<unknown, unknown> & { sparse?: boolean };

/**
 * Wraps any classifier. It runs in the calling thread, and a model with it can be saved if `S` is JSON and typed arrays.
 * With `sparse`, rows come without their zeros, which suits text.
 */
export function customLearner<S>(spec: CustomLearnerSpec<S> & { sparse?: false }): Learner;
export function customLearner<S>(spec: CustomLearnerSpec<S, SparseRow> & { sparse: true }): Learner;
export function customLearner(spec: AnySpec): Learner {
  checkOptions("customLearner", spec, ["name", "fit", "predict", "sparse"]);
  const { name, fit, predict, sparse } = spec;
  if (typeof name !== "string" || name === "" || typeof fit !== "function" || typeof predict !== "function") {
    throw new Error("customLearner needs a `name`, a function `fit(x, y)` and a function `predict(state, x)`.");
  }
  const steps = stepsFor({ name, fit: fit.bind(spec), predict: predict.bind(spec), sparse });
  return Object.freeze({ kind: CUSTOM, options: Object.freeze({ name }), steps });
}

function stepsFor(spec: AnySpec): LearnerSteps<Named, Named, Part> {
  const who = `The learner ${quoted(spec.name)}`;
  const rowOf = spec.sparse ? sparseRow : (matrix: Matrix, row: number) => Array.from(fullRow(matrix, row));
  return {
    async prepare(options, training, tasks) {
      if (training.weights && spec.fit.length < 3) {
        throw new Error(
          `${who} takes no row weights. Declare them with no default, as in fit(x, y, weights), or leave out \`weight\`.`,
        );
      }
      const [{ rows }, columns] = [training.matrix, columnCount(training.matrix)];
      if (!spec.sparse && rows * columns > MOST_CELLS) {
        throw new Error(
          `${who} would get ${counted(rows, "row")} × ${counted(columns, "column")}, past the limit of ` +
            `${grouped(MOST_CELLS)} cells. Give it \`sparse: true\`, or cap the words with encoding: { maxVocabulary }.`,
        );
      }
      return { prepared: options, training, tasks: inBatches(tasks, () => 1) };
    },

    async fit(_, { matrix, weights }, { rows, link, outputs }, checkpoint) {
      const binary = link === "sigmoid";
      const unused = new Set(outputs[0].unused);
      const used = Array.from(rows).filter((row) => !unused.has(row));
      const classOf = classesOf(outputs, binary ? 1 : 0);
      const x: unknown[] = [];
      const width = spec.sparse ? matrix.dense.columns : columnCount(matrix);
      await finish(
        visitRows(used.length, width, (i) => x.push(rowOf(matrix, used[i]))),
        checkpoint,
      );
      const y = used.map((row) => classOf.get(row) ?? 0);
      const rowWeights = used.map((row) => weights?.[row] ?? 1);
      const state = await spec.fit(x, y, rowWeights);
      return { binary, classes: binary ? 2 : outputs.length, state: (state === undefined ? NOTHING : state) as State };
    },

    form: {
      kind: CUSTOM,
      predict({ parts }, matrix) {
        const x = Array.from(upTo(matrix.rows), (row) => rowOf(matrix, row));
        const width = parts.reduce((count, { binary, classes }) => count + (binary ? 1 : classes), 0);
        const outputs = new Float64Array(matrix.rows * width);
        let first = 0;
        for (const { binary, classes, state } of parts) {
          // Each call gets rows of its own, since it may change them, as by adding a 1 for the intercept.
          const given = spec.predict((state as unknown) === NOTHING ? undefined : state, x.map(copyOf));
          const chances = checkedChances(who, given, matrix.rows, classes);
          chances.forEach((row, i) => outputs.set(binary ? [row[1]] : row, i * width + first));
          first += binary ? 1 : classes;
        }
        return outputs.map((chance) => Math.min(chance, 1));
      },
    },

    describe: () => `the custom learner ${quoted(spec.name)}`,
  };
}

function classesOf(outputs: readonly Output[], first: number): Map<number, number> {
  return new Map(outputs.flatMap(({ positive }, i) => Array.from(positive, (row) => [row, first + i] as const)));
}

function sparseRow(matrix: Matrix, row: number): SparseRow {
  const { dense, sparse } = matrix;
  const result: SparseRow = { width: columnCount(matrix), columns: [], values: [] };
  const add = (column: number, value: number): unknown =>
    value !== 0 && result.columns.push(column) && result.values.push(value);
  for (let j = 0; j < dense.columns; j++) add(j, dense.values[row * dense.columns + j]);
  for (let k = sparse.starts[row]; k < sparse.starts[row + 1]; k++)
    add(dense.columns + sparse.indices[k], sparse.values[k]);
  return result;
}

function copyOf(row: number[] | SparseRow): number[] | SparseRow {
  return Array.isArray(row) ? row.slice() : { ...row, columns: row.columns.slice(), values: row.values.slice() };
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
