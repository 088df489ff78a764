/*
 * Work is estimated from the data's shape and never measured, so that `auto` decides alike on every machine. The unit is
 * about a second of one core, and the constants, in nanoseconds, were read off fits of public data: see docs/auto.md.
 */
import { sum } from "../basics/numbers";
import { textSettings } from "../features/options";
import { LANDMARKS, MOST_EXACT_ROWS } from "../learners/kernel/options";
import type { Recipe } from "./recipe";
import type { Shape } from "./shape";

const NANOSECONDS = 1e9;
const SENTENCE_WIDTH = 384;

/** The work of fitting the recipe on `rows` rows and scoring `scored` others. Infinite if the model would be too large. */
export function costOf(recipe: Recipe, given: Shape, rows: number, scored: number): number {
  // Embedding is not counted: the user asked for it, and each text is embedded only once.
  const shape = recipe.encoding?.sentences ? { ...given, numbers: given.numbers + SENTENCE_WIDTH } : given;
  const n = rows + (recipe.taxonomyRows ? shape.taxonomyTexts : 0);
  const problem = { recipe, shape, n, scored, entries: entriesOf(recipe, shape), outputs: outputsOf(recipe, shape) };
  const { approach, learner = "logistic" } = recipe;
  const way = approach === "nearest" || approach === "manyClass" ? approach : learner;
  const learning = { logistic, forest, kernelLearner, nearest, manyClass }[way](problem);
  // The terms of many rows outgrow the processor's caches.
  const slowdown = shape.hasText && way !== "nearest" ? Math.min(2, 1 + n / 100_000) : 1;
  const encoding = (n + scored) * (130 * problem.entries + 20 * shape.numbers);
  return (slowdown * learning + encoding + 200 * scored * shape.nodes) / NANOSECONDS;
}

interface Problem {
  recipe: Recipe;
  shape: Shape;
  n: number;
  scored: number;
  /** A row's cells in the sparse columns. */
  entries: number;
  /** How many outputs a row helps to train. */
  outputs: number;
}

function entriesOf({ approach, encoding }: Recipe, { words, letters, categories }: Shape): number {
  const settings = textSettings(approach === "nearest" ? { wordNgrams: 0, charNgrams: [3, 4] } : encoding);
  const lengths = (range: readonly number[] | null): number => (range ? range[1] - range[0] + 1 : 0);
  return categories + words * lengths(settings.words) + 0.9 * letters * lengths(settings.characters);
}

function isLocal({ approach, policy }: Recipe): boolean {
  return approach !== "flat" && policy === undefined;
}

function outputsOf(recipe: Recipe, shape: Shape): number {
  if (isLocal(recipe)) return shape.choices;
  return recipe.policy === "less-inclusive" ? shape.reached : shape.classes;
}

/** At four bytes each, they take 120 MB. */
const MOST_WEIGHTS = 3e7;

function logistic({ recipe, shape, n, entries, outputs }: Problem): number {
  // A vocabulary grows more slowly than its text does (Heaps' law).
  const terms = (rows: number): number => Math.min(rows * entries, 12 * (rows * entries) ** 0.6);
  const { families, reached } = shape;
  const weights = isLocal(recipe)
    ? (reached / families.length) * sum(families.map((share) => terms(share * n)))
    : outputs * terms(n);
  if (weights > MOST_WEIGHTS) return Infinity;
  const isSoftmax = recipe.approach !== "perNode" && !shape.several;
  // Sigmoids over numbers have a full Hessian to guide them. A softmax has none, and may take many more steps.
  // The numbers of a sentence vector are on one scale, and do not slow it so.
  const slowing = 5 * shape.numbers - (recipe.encoding?.sentences ? 4.3 * SENTENCE_WIDTH : 0);
  const cells = isSoftmax ? 2 * (8 + entries) + slowing : 8 + entries + 0.15 * shape.numbers;
  return (recipe.settings?.C ? 16 : 28) * n * (outputs + 4 * (isLocal(recipe) ? shape.labels : 1)) * cells;
}

function nearest({ shape, n, scored, entries }: Problem): number {
  const query = n * (4 + 0.1 * entries + shape.numbers / 4) + 60 * shape.nodes + 800 * entries;
  return 400 * n * entries + (scored + Math.min(n, 1500)) * query;
}

function manyClass({ shape, n, scored, entries }: Problem): number {
  // With fewer rows than this, it fits a further tree to calibrate by.
  const trees = n < 75_000 ? 2 : 1;
  return (500 * trees * n + 5000 * (scored + Math.min(n / 5, 1500))) * (10 + entries + shape.numbers / 2);
}

function forest({ recipe, shape, n, scored, entries }: Problem): number {
  const passes = shape.hasText ? 40 : Math.min(8, Math.ceil(Math.sqrt(shape.numbers + 10 * entries) / 8));
  const [visits, marks] = isLocal(recipe) ? [sum(shape.families) ** 0.6, 1] : [1, recipe.policy ? shape.labels : 1];
  const perLevel = n * visits * (passes * (35 + 8 * marks) + 10 * entries);
  const walks = scored * (20 + (isLocal(recipe) ? 4 * shape.families.length : 0));
  return (recipe.settings?.trees ?? 100) * Math.log2(n + 1) * (perLevel + walks);
}

function kernelLearner({ recipe, shape, n, scored, entries, outputs }: Problem): number {
  const { landmarks, bandwidth } = recipe.settings ?? {};
  const centresOf = (rows: number): number => (rows > (landmarks ?? MOST_EXACT_ROWS) ? (landmarks ?? LANDMARKS) : rows);
  const perPair = 32 + shape.numbers + 5 * entries;
  const fit = (all: number, width: number): number =>
    sum(
      (isLocal(recipe) ? shape.families : [1]).map((share) => {
        const [rows, centres] = [share * all, centresOf(share * all)];
        return rows * centres * (perPair + width + (centres < rows ? centres : rows / 6));
      }),
    );
  const width = isLocal(recipe) ? shape.choices / sum(shape.families) : outputs;
  // The learner holds back a fifth at a time until it has judged 1,000 rows: on 2,500 to search, and 6,000 to calibrate.
  const trial = (rows: number, some: number): number =>
    2e9 * Math.min(1, rows / 500) +
    Math.min(5, Math.ceil(5000 / rows)) * (fit(0.8 * rows, some) + 150 * rows * Math.min(outputs, some));
  const search = (bandwidth ? 2 : 11) * trial(Math.min(n, 2500), Math.min(width, 240));
  return (
    0.095 * (search + trial(Math.min(n, 6000), width) + fit(n, width) + scored * centresOf(n) * (perPair + outputs))
  );
}
