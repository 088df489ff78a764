// Labelled rows as autocoding sees them, and the thresholds that they support.
import { sum } from "../basics/numbers";
import type { Ends } from "../decoders/one-node";
import type { Hierarchy } from "../hierarchy/hierarchy";
import type { Labels } from "../hierarchy/labels";
import type { Scores } from "../hierarchy/scores";
import { proposalOf, reaches, verdictOf, type Proposal } from "../model/coder";
import type { Answer, AutomationCurve, CodingRule } from "../model/record";
import { safeSteps, stepsOf, type Outcome, type Target } from "./thresholds";

/** What a row could be given, and whether that would be right. */
export interface Case extends Proposal {
  isRight: boolean;
  /** By level, from the top: whether the full code is right down to there. Null below its end. */
  isRightTo: (boolean | null)[];
  weight: number;
  unit: number;
}

type Thresholds = Pick<CodingRule, "threshold" | "levels">;

export interface Truth {
  labels: Labels;
  weights: Float64Array | null;
  groups: Int32Array | null;
}

/** `blocks` has the rows' scores in order. The truth may have nodes that the scores lack, and these are never answered. */
export function casesOf(hierarchy: Hierarchy, ends: Ends, blocks: Iterable<Scores>, truth: Truth): Case[] {
  const { graph } = hierarchy;
  const { labels, weights, groups } = truth;
  const inTruth = hierarchy.nodes.map((id) => labels.hierarchy.indexOfId(id));
  const cases: Case[] = [];
  for (const scores of blocks) {
    const read = scores.reader();
    for (let i = 0; i < scores.size; i++) {
      const row = cases.length;
      const proposal = proposalOf(graph, ends, read(i));
      const [specific, closed, { nodes }] = [labels.specific.at(row), labels.closed.at(row), proposal.full];
      const path = graph.withAncestors(nodes);
      const isRightTo = proposal.partial.map((_, index) =>
        path.some((node) => graph.depths[node] > index)
          ? path.every((node) => graph.depths[node] > index + 1 || closed.includes(inTruth[node]!))
          : null,
      );
      const isRight =
        nodes.every((node) => specific.includes(inTruth[node]!)) && (!ends.several || nodes.length === specific.length);
      cases.push({ ...proposal, isRight, isRightTo, weight: weights?.[row] ?? 1, unit: groups?.[row] ?? row });
    }
  }
  return cases;
}

const outcome = ({ weight, unit }: Case, { sureness }: Answer, isRight: boolean | null): Outcome => ({
  sureness,
  isRight: isRight === true,
  weight,
  unit,
});

export const fullOutcomes = (cases: readonly Case[]): Outcome[] =>
  cases.map((one) => outcome(one, one.full, one.isRight));

/** The lowest thresholds that pass: for full codes, and then for each level, from the deepest up. */
export function chooseThresholds(cases: readonly Case[], height: number, target: Target): Thresholds {
  const threshold = safeSteps(stepsOf(fullOutcomes(cases)), target).at(-1)?.threshold ?? null;
  const levels = new Array<number | null>(height - 1).fill(null);
  for (let index = height - 2; index >= 0; index--) {
    const [given, open]: Outcome[][] = [[], []];
    for (const one of cases) {
      const [cut, isRight] = [one.partial[index], one.isRightTo[index]];
      if (isRight === null) continue;
      if (isCodedTo(index, one, { threshold, levels })) given.push(outcome(one, one.full, isRight));
      else if (cut) open.push(outcome(one, cut, isRight));
    }
    // The easy rows must not carry the others: the codes that this level adds have to reach the precision by themselves.
    const [weight, right] = [weightOf(given), weightOf(given.filter(({ isRight }) => isRight))];
    const passed = safeSteps(stepsOf(open, given), target);
    levels[index] =
      passed.findLast((s) => s.right - right >= target.precision * (s.weight - weight))?.threshold ?? null;
  }
  return { threshold, levels };
}

function isCodedTo(index: number, { full, partial }: Proposal, { threshold, levels }: Thresholds): boolean {
  return reaches(full, threshold) || partial.some((cut, i) => i >= index && reaches(cut, levels[i]));
}

export const weightOf = (rows: readonly { weight: number }[]): number => sum(rows.map(({ weight }) => weight));

/**
 * A curve for each level but the last, and then one for full codes. Shares are of `total`, which is a weight. With
 * `chosen`, each curve also says what those thresholds code.
 */
export function curvesOf(
  cases: readonly Case[],
  height: number,
  total: number,
  chosen?: Thresholds,
): AutomationCurve[] {
  const curve = (all: Outcome[], coded: Outcome[]): AutomationCurve => {
    const steps = stepsOf(all);
    const right = weightOf(coded.filter(({ isRight }) => isRight));
    return {
      thresholds: steps.map(({ threshold }) => threshold),
      shares: steps.map(({ weight }) => weight / total),
      precisions: steps.map(({ weight, right }) => right / weight),
      coded: weightOf(coded) / total,
      right: coded.length > 0 ? right / weightOf(coded) : null,
    };
  };
  const levels = Array.from({ length: height - 1 }, (_, index) => {
    const deep = cases.filter((one) => one.isRightTo[index] !== null);
    const at = (one: Case): Outcome => outcome(one, one.partial[index] ?? one.full, one.isRightTo[index]);
    return curve(deep.map(at), deep.filter((one) => chosen && isCodedTo(index, one, chosen)).map(at));
  });
  const auto = cases.filter((one) => chosen && verdictOf(chosen, one).status === "auto");
  return [...levels, curve(fullOutcomes(cases), fullOutcomes(auto))];
}
