// Learn then Test (Angelopoulos et al., 2021): each threshold is a hypothesis, "its answers are right too seldom".
// They are tested from the strictest down by Wiens's (2003) fallback procedure, so the search itself costs no validity.

/** One held-back row's answer. */
export interface Outcome {
  sureness: number;
  isRight: boolean;
  weight: number;
  /** Its group or, without groups, the row. */
  unit: number;
}

export interface Target {
  precision: number;
  confidence: number;
}

/** The answers that a threshold accepts. */
export interface Step {
  threshold: number;
  weight: number;
  right: number;
  /** How many independent rows they are worth. */
  worth: number;
}

/** More thresholds than about this many would code no more rows. */
const STEPS = 200;
/** Testing starts afresh each time the rows have grown about this much. */
const GROWTH = 3;

/** From the strictest threshold down. The answers `given` are accepted at every step. */
export function stepsOf(outcomes: readonly Outcome[], given: readonly Outcome[] = []): Step[] {
  const byUnit = new Map<number, number>();
  let [weight, right, squares] = [0, 0, 0];
  const accept = (outcome: Outcome): void => {
    const before = byUnit.get(outcome.unit) ?? 0;
    byUnit.set(outcome.unit, before + outcome.weight);
    squares += outcome.weight * (2 * before + outcome.weight);
    weight += outcome.weight;
    if (outcome.isRight) right += outcome.weight;
  };
  given.forEach(accept);
  const sorted = outcomes.toSorted((a, b) => b.sureness - a.sureness);
  const steps: Step[] = [];
  for (let count = 1, last = 0; count <= sorted.length; count++) {
    accept(sorted[count - 1]);
    const threshold = sorted[count - 1].sureness;
    if (count < sorted.length && (sorted[count].sureness === threshold || count - last < sorted.length / STEPS))
      continue;
    last = count;
    // Kish's effective size. It takes the worst case, that the rows of a group are all right or all wrong together.
    steps.push({ threshold, weight, right, worth: weight ** 2 / squares });
  }
  return steps;
}

/** The fewest independent rows that can show the precision, if every one of them is right. */
export function fewestRows({ precision, confidence }: Target): number {
  return Math.ceil(Math.log(1 - confidence) / Math.log(precision));
}

/** The steps that pass. The chance that any of them falls short of the precision is at most 1 − confidence. */
export function safeSteps(steps: readonly Step[], target: Target): Step[] {
  const starts = startsOf(steps.at(-1)?.worth ?? 0, target);
  const allowance = (1 - target.confidence) / starts.length;
  let level = 0;
  return steps.filter((step) => {
    for (; starts[0] <= step.worth + 1e-6; starts.shift()) level += allowance;
    // A test that passes hands its level on to the next, and one that fails has spent it.
    if (level > 0 && pValue(step, target.precision) > level) level = 0;
    return level > 0;
  });
}

/** The sizes at which testing gets a share of the allowed error. They never depend on which answers are right. */
function startsOf(worth: number, target: Target): number[] {
  const count = Math.max(1, Math.ceil(Math.log(worth / fewestRows(target)) / Math.log(GROWTH)));
  const first = fewestRows({ ...target, confidence: 1 - (1 - target.confidence) / count });
  const last = 0.6 * worth;
  return Array.from({ length: count }, (_, i) => (i === 0 ? first : first * (last / first) ** (i / (count - 1))));
}

/** The binomial chance of so many right answers if only `precision` of all are right, for counts that need not be whole. */
function pValue({ weight, right, worth }: Step, precision: number): number {
  const { ibeta }: { ibeta(x: number, a: number, b: number): number } = require("jstat");
  const share = right / weight;
  return share <= precision ? 1 : ibeta(precision, share * worth, (1 - share) * worth + 1);
}
