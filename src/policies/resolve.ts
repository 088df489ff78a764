import { atPlace } from "../basics/at-place";
import { checkChoice, checkOptions } from "../basics/checks";
import { quoted } from "../basics/wording";
import { ESTIMATES, type Estimates } from "../model/wiring";
import { definitions, policies, type Policy, type PolicyDefinition } from "./definitions";
import { checkedExpression } from "./sets";

/** A policy that has been checked, with its fallbacks written out. */
export interface ResolvedPolicy extends PolicyDefinition {
  estimates: Estimates;
  fallback?: ResolvedPolicy;
}

export function resolvePolicy(policy: Policy): ResolvedPolicy {
  return resolve(policy, []);
}

/** All seven by default. Tables and figures tell policies apart by name. */
export function resolvePolicies(chosen: readonly Policy[] = policies): ResolvedPolicy[] {
  if (!Array.isArray(chosen) || chosen.length === 0) {
    const got = Array.isArray(chosen) ? "empty" : quoted(chosen);
    throw new Error(`policies must list at least one policy, as in ["siblings"], but is ${got}.`);
  }
  const resolved = chosen.map(resolvePolicy);
  const twin = resolved.find(({ name }, i) => resolved.findIndex((other) => other.name === name) < i);
  if (twin) throw new Error(`Two policies are named ${quoted(twin.name)}. Rename one, or leave it out.`);
  return resolved;
}

function resolve(policy: Policy, trail: readonly Policy[]): ResolvedPolicy {
  if (trail.includes(policy)) throw new Error("Its fallbacks lead back to itself.");
  const definition = typeof policy === "object" && policy !== null ? policy : builtIn(policy);
  checkOptions("A policy", definition, ["name", "positive", "negative", "estimates", "fallback"]);
  const { name, positive, negative, estimates, fallback } = definition;
  if (typeof name !== "string" || name.trim() === "") throw new Error("A policy of your own needs a `name`.");
  const part = <T>(key: string, check: () => T): T => atPlace(() => `Policy ${quoted(name)}, ${key}`, check);
  return {
    name,
    positive: part("positive", () => checkedExpression(positive)),
    negative: part("negative", () => checkedExpression(negative)),
    estimates: checkChoice(`Policy ${quoted(name)}: estimates`, estimates, ESTIMATES),
    ...(fallback !== undefined && { fallback: part("fallback", () => resolve(fallback, [...trail, policy])) }),
  };
}

function builtIn(name: unknown): PolicyDefinition {
  // HiClass writes less_inclusive, and the survey Less inclusive.
  const spelling = typeof name === "string" ? name.trim().toLowerCase().replace(/[_ ]/g, "-") : name;
  const known = definitions.find((definition) => definition.name === spelling);
  if (known) return known;
  throw new Error(`There is no policy ${quoted(name)}. Choose from ${policies.join(", ")}, or define your own.`);
}
