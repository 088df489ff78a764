import { checkOptions } from "../../../basics/checks";
import { upTo } from "../../../basics/numbers";
import { seededRandom } from "../../../basics/random";
import { counted, grouped } from "../../../basics/wording";
import { finish } from "../../../basics/work";
import { numbersInARow, type Dataset } from "../../../data/dataset";
import { holdBack } from "../../../learners/hold-back";
import type { Learner } from "../../../learners/learner";
import { pruned } from "../../../learners/pruned/pruned";
import type { TrainingSet } from "../../../learners/task";
import { columnCount } from "../../../matrix/matrix";
import { LABEL_TREE, labelTreeForm, type FittedTree } from "../../../model/forms/label-tree";
import { Classifier, CLASSIFIER_OPTIONS, type ClassifierOptions } from "../../classifier";
import type { Learnt, Lesson, Plan } from "../../plan";
import { planFlat } from "../flat";
import { neighbours } from "./clusters";
import { fitSearch } from "./link";
import { grow, MOST_CLASSES_IN_A_FORK, planForks, type TreeRows } from "./trees";

const MOST_CLASSES = 100_000;
const MOST_VALUES = 500_000_000;
const MOST_COLUMNS = 16_000_000;

const BEAMS = {
  softmax: { forks: 10, share: 0.1, classes: 32 },
  sigmoid: { forks: 20, share: 0.01, classes: 200 },
};
const MOST_HELD_ROWS = 1500;
/** A tree that lacks a larger share of the rows is fitted again with them. */
const SHARE_TO_SPARE = 0.02;

/**
 * For hundreds to thousands of classes. It groups the classes whose rows look alike into a shallow tree, whatever the
 * hierarchy says, and follows only the likeliest branches. The scores are still probabilities over your hierarchy.
 * Its default learner is a fast linear one that keeps only its larger weights. Up to 64 labels need no tree, and are
 * fitted as by `flat()`.
 */
export function manyClass(options: ClassifierOptions = {}): Classifier {
  checkOptions("manyClass", options, CLASSIFIER_OPTIONS);
  const { learner } = options;
  const summary = "Classifiers along a tree of the most specific labels, learnt from the data.";
  const details = [
    "The labels are grouped by spherical k-means on their centroids, and each branch is set against the others of its fork.",
    "A label's output comes from the product of the outputs on its way, found by beam search and calibrated on held-back training rows.",
  ];
  return new Classifier({ summary, details, plan, learn: (lesson) => learn(lesson, learner) }, options);
}

/** It refuses what it can before any column is encoded. How many terms a text has is known only afterwards. */
function plan(data: Dataset, labelled: number): Plan {
  const classes = new Set(data.labels.specific.items).size;
  checkLimit(classes, MOST_CLASSES, "different labels", "Cut them to a higher level.");
  const numbers = numbersInARow(data);
  if (classes > MOST_CLASSES_IN_A_FORK)
    checkFeatures(numbers, data.size * numbers, "Use fewer rows, or shorter vectors.");
  return planFlat(data, labelled);
}

function checkFeatures(columns: number, values: number, wayOut: string): void {
  checkLimit(columns, MOST_COLUMNS, "features", wayOut);
  checkLimit(values, MOST_VALUES, "feature values", wayOut);
}

function checkLimit(count: number, most: number, things: string, wayOut: string): void {
  if (count <= most) return;
  throw new Error(`manyClass takes at most ${grouped(most)} ${things}, but the rows have ${grouped(count)}. ${wayOut}`);
}

async function learn({ encoded: { training }, plan, checkpoint, fit }: Lesson, given?: Learner): Promise<Learnt> {
  const [{ link: kind, outputs }] = plan.tasks;
  if (outputs.length <= MOST_CLASSES_IN_A_FORK) {
    const learnt = await fit(plan.tasks, 1);
    return { ...learnt, learner: `${learnt.learner}, as one flat classifier, since so few labels need no tree` };
  }
  const { matrix } = training;
  const wayOut = "Use fewer rows, or fewer terms with encoding: { maxVocabulary }.";
  checkFeatures(columnCount(matrix), matrix.dense.values.length + matrix.sparse.values.length, wayOut);
  const rowsOf = outputs.map(({ positive }) => positive);
  const near = await finish(neighbours(training, rowsOf), checkpoint);
  const tree = await finish(grow(near, upTo(rowsOf.length), seededRandom(0)), checkpoint);
  const fitTree = async (rows: TreeRows, share: number): Promise<{ learnt: Learnt; fitted: FittedTree }> => {
    const { forks, tasks } = await finish(planForks(tree, rows), checkpoint);
    const learnt = await fit(tasks, share, given ?? pruned);
    const { parts, ...learner } = learnt.fitted;
    const link = { kind, slope: 1, offset: 0 };
    const prepared = { ...forks, classes: rowsOf.length, beam: BEAMS[kind], link, learner };
    return { learnt, fitted: { kind: LABEL_TREE, prepared, parts } };
  };

  const every = { all: upTo(matrix.rows), byClass: rowsOf };
  const { held, rest } = heldBack(training, every);
  const isFinal = held.length <= SHARE_TO_SPARE * matrix.rows;
  const trial = await fitTree(rest, isFinal ? 1 : 0.5);
  const search = await finish(fitSearch(trial.learnt.form, trial.fitted, training, held, rowsOf), checkpoint);
  const { learnt, fitted } = isFinal ? trial : await fitTree(every, 1);
  const spared =
    isFinal && held.length > 0 ? `, fitted without the ${counted(held.length, "row")} that calibrate it` : "";
  const searched = search.beam.share > 0 ? "" : ", searched in full since a beam missed too many held-back labels";
  return {
    ...learnt,
    fitted: { ...fitted, prepared: { ...fitted.prepared, ...search } },
    form: labelTreeForm(learnt.form),
    learner: `${learnt.learner}, in a tree of ${counted(rowsOf.length, "label")}${spared}${searched}`,
    unconverged: [],
  };
}

/** The rows that set the link, and the others. Every class keeps a row that has it and one that lacks it. */
function heldBack(training: TrainingSet, { all, byClass }: TreeRows): { held: Int32Array; rest: TreeRows } {
  const isHeld = holdBack(training, MOST_HELD_ROWS);
  for (const rows of byClass) {
    if (rows.every((row) => isHeld[row])) isHeld[rows[0]] = 0;
    const gap = rows.findIndex((row, i) => row !== i);
    isHeld[gap < 0 ? rows.length : gap] = 0;
  }
  const rest = (rows: Int32Array): Int32Array => rows.filter((row) => !isHeld[row]);
  return { held: all.filter((row) => isHeld[row]), rest: { all: rest(all), byClass: byClass.map(rest) } };
}
