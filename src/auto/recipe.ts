import type { Encoding } from "../features/options";
import { forest } from "../learners/forest/forest";
import { kernelLearner } from "../learners/kernel/kernel-learner";
import { logistic } from "../learners/logistic/logistic";
import type { KernelShared } from "../model/forms/kernel/state";
import { flat } from "../training/approaches/flat";
import { manyClass } from "../training/approaches/many-class/many-class";
import { perNode } from "../training/approaches/per-node";
import { perParent } from "../training/approaches/per-parent";
import type { Classifier } from "../training/classifier";
import type { Model } from "../training/model";
import { nearest } from "../training/nearest/nearest";

const APPROACHES = { flat, perNode, perParent, nearest, manyClass };
const LEARNERS = { logistic, forest, kernelLearner };

/** A classifier as data, so that it can be costed, made, and written out as the call that makes it. */
export interface Recipe {
  approach: keyof typeof APPROACHES;
  policy?: "exclusive" | "less-inclusive";
  /** Without one, the approach has its default. */
  learner?: keyof typeof LEARNERS;
  /** The learner's options. */
  settings?: Record<string, number>;
  encoding?: Encoding;
  taxonomyRows?: boolean;
}

export function classifierOf({ approach, learner = "logistic", settings, ...options }: Recipe): Classifier {
  if (approach === "nearest" || approach === "manyClass") return APPROACHES[approach](options);
  return APPROACHES[approach]({ ...options, learner: LEARNERS[learner](settings) });
}

/** A word for the progress bar. */
export function nameOf({ approach, learner }: Recipe): string {
  return learner ?? approach;
}

export function callOf({ approach, policy, learner, settings, encoding, taxonomyRows }: Recipe): string {
  const call = (name: string, options: string): string => `${name}(${options === "{}" ? "" : options})`;
  const members = [
    ...(learner || settings ? [`learner: ${call(learner ?? "logistic", objectLiteral(settings ?? {}))}`] : []),
    ...(encoding ? [`encoding: ${objectLiteral(encoding)}`] : []),
    ...(taxonomyRows ? ["taxonomyRows: true"] : []),
  ];
  return call(approach, objectLiteral({ policy }, members));
}

/** The recipe with the settings that its learner chose in this fit, so that later fits need not search again. */
export function settled(recipe: Recipe, { state: { fitted } }: Model): Recipe {
  if (recipe.approach === "manyClass") return recipe;
  const { C, bandwidth, ridge } = (fitted?.prepared ?? {}) as Partial<KernelShared & { C: number }>;
  const chosen: Recipe["settings"] = C
    ? { C }
    : ridge && { bandwidth: bandwidth!, penalty: Number(ridge.penalty.toPrecision(3)) };
  return chosen ? { ...recipe, settings: { ...chosen, ...recipe.settings } } : recipe;
}

/** The keys are option names, never the user's text. `written` are members that are code already. */
export function objectLiteral(options: object, written: string[] = []): string {
  const given = Object.entries(options).filter(([, value]) => value !== undefined);
  const members = [...given.map(([key, value]) => `${key}: ${literal(value)}`), ...written];
  return members.length === 0 ? "{}" : `{ ${members.join(", ")} }`;
}

/** The one way in which a user's text enters generated code. TypeScript ends a line at the two characters escaped here. */
export function literal(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(literal).join(", ")}]`;
  return JSON.stringify(value).replaceAll("\u2028", "\\u2028").replaceAll("\u2029", "\\u2029");
}
