import type { Estimates } from "../model/wiring";
import { sets, type SetExpression } from "./sets";

/** The six that Silla and Freitas (2011) collected, in their order, then `parent`. */
export const policies = Object.freeze([
  "exclusive",
  "less-exclusive",
  "less-inclusive",
  "inclusive",
  "siblings",
  "exclusive-siblings",
  "parent",
] as const);

export type Policy = (typeof policies)[number] | (string & {}) | PolicyDefinition;

export interface PolicyDefinition {
  name: string;
  positive: SetExpression;
  /** A positive row is never also negative, whatever this says. */
  negative: SetExpression;
  estimates: Estimates | (string & {});
  /** For a node that this policy leaves without positives or without negatives. */
  fallback?: Policy;
}

const { self, parents, ancestors, descendants, siblings, below, belowEvery, union, minus, allExcept } = sets;

/** The rows at or below the node. */
export const subtree: SetExpression = union(self, descendants);

export const definitions: readonly PolicyDefinition[] = [
  { name: "exclusive", positive: self, negative: allExcept(self), estimates: "exact" },
  { name: "less-exclusive", positive: self, negative: allExcept(self, descendants), estimates: "exact" },
  { name: "less-inclusive", positive: subtree, negative: allExcept(self, descendants), estimates: "marginal" },
  { name: "inclusive", positive: subtree, negative: allExcept(self, descendants, ancestors), estimates: "marginal" },
  { name: "siblings", positive: subtree, negative: union(siblings, below(siblings)), estimates: "conditional" },
  // Without the fallback, data that is labelled only at the leaves could not be used.
  { name: "exclusive-siblings", positive: self, negative: siblings, estimates: "conditional", fallback: "siblings" },
  // Unlike siblings, it has the rows that stop at the parent as negatives, so a model learns to stop there too.
  { name: "parent", positive: subtree, negative: minus(belowEvery(parents), subtree), estimates: "conditional" },
];
