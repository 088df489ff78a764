// What is worth trying on data of a given shape. Each list starts with what should go last if the effort is short.
import { MOST_CLASSES_IN_A_FORK } from "../training/approaches/many-class/trees";
import type { Recipe } from "./recipe";
import type { Shape } from "./shape";

export interface Effort {
  /** In the unit of cost.ts, for up to `ROWS_IN_BUDGET` rows. */
  budget: number;
  trees: number;
  /** Whether to try the approaches that seldom win. */
  wide: boolean;
}

export const EFFORTS = {
  quick: { budget: 6.5, trees: 100, wide: false },
  normal: { budget: 42, trees: 200, wide: false },
  thorough: { budget: 250, trees: 500, wide: true },
} satisfies Record<string, Effort>;

/** Past this many rows, the budget grows in step with them. */
const ROWS_IN_BUDGET = 50_000;

export function budgetFor({ budget }: Effort, rows: number): number {
  return budget * Math.max(1, rows / ROWS_IN_BUDGET);
}

export interface Wishes {
  effort: Effort;
  sentences: string | undefined;
  seed: number;
}

/** What the text columns become, and whether the taxonomy's own words join the rows. */
export type Reading = Pick<Recipe, "encoding" | "taxonomyRows">;

const WORDS_AND_PARTS = { charNgrams: [2, 5] };
const PAIRS_AND_PARTS = { wordNgrams: 2, charNgrams: [2, 4], minFrequency: 2 };

/** The ways to read text, each under the cheapest classifier. The best of them then serves all the others. */
export function readings(shape: Shape, sentences: string | undefined): Recipe[] {
  if (!shape.hasText && !sentences) return [];
  const named = shape.taxonomyTexts > 0 ? [{ taxonomyRows: true }] : [];
  const plain: Reading[] = [{ encoding: WORDS_AND_PARTS }, {}, { encoding: PAIRS_AND_PARTS }];
  const likeliest = sentences ? [{ encoding: { ...WORDS_AND_PARTS, sentences } }, ...plain] : plain;
  const ways = likeliest.toSpliced(1, 0, ...named.map((rows) => ({ ...likeliest[0], ...rows })));
  return ways.map((way) => ({ approach: "perNode", ...way }));
}

/** With fewer, `manyClass` is the same as `flat`. */
export function hasManyClasses({ classes }: Shape): boolean {
  return classes > MOST_CLASSES_IN_A_FORK;
}

/** Each entry lists the forms of one classifier, of which the first that the budget allows is tried. */
export function classifiers(shape: Shape, reading: Reading, { effort, seed, sentences }: Wishes): Recipe[][] {
  const { trees, wide } = effort;
  const { several, hasText } = shape;
  const global: Recipe = several ? { approach: "perNode", policy: "less-inclusive" } : { approach: "flat" };
  const other: Recipe = several ? { approach: "flat" } : { approach: "perNode", policy: "less-inclusive" };
  const local: Recipe = { approach: "perNode" };
  const exclusive: Recipe = { approach: "perNode", policy: "exclusive" };

  const inWords: Reading = reading.taxonomyRows ? { taxonomyRows: true } : {};
  const linear = (base: Recipe): Recipe[] => [reading, inWords].map((way) => ({ ...base, ...way }));
  const forests = (base: Recipe): Recipe[] =>
    [trees, 100, 30].map((count) => ({
      ...base,
      learner: "forest",
      settings: { trees: count, ...(seed === 1 ? {} : { seed }) },
    }));
  const kernels = (base: Recipe): Recipe[] =>
    [undefined, ...(hasText ? [] : [3000, 2000])].map((landmarks) => ({
      ...base,
      learner: "kernelLearner",
      ...(landmarks && { settings: { landmarks } }),
      ...reading,
    }));

  const routed = hasManyClasses(shape) ? [linear({ approach: "manyClass" })] : [];
  const extras = wide ? [kernels(other), kernels(local), linear({ approach: "perParent" })] : [];
  if (!hasText) {
    const rest = [forests(local), linear(exclusive), forests(other), ...routed, linear(global)];
    return [forests(global), linear(local), kernels(global), ...rest, ...extras];
  }
  const neighbours: Recipe = { approach: "nearest", ...inWords, ...(sentences && { encoding: { sentences } }) };
  const first = [[neighbours], ...routed, linear(local), linear({ approach: "flat" })];
  const rest = [kernels(global), linear({ approach: "perNode", policy: "less-inclusive" }), linear(exclusive)];
  // Trees do poorly on words alone.
  if (shape.numbers > 0) return [forests(global), ...first, ...rest, ...extras];
  return [...first, ...rest, ...(wide || shape.categories > 1 ? [forests(global)] : []), ...extras];
}
