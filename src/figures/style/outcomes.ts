import type { Row } from "../../basics/row";
import { givenSets, type Cases } from "../../measures/cases";
import { BLUE, GRID, LINE, MUTED, ORANGE, PAPER, PURPLE } from "./colours";
import { markersTrace, type Point } from "./traces";

/** What became of a node in one row, and how that looks. */
export interface Outcome {
  name: string;
  colour: string;
  marker: Row;
}

const bold = (name: string, colour: string, symbol: string): Outcome => ({
  name,
  colour,
  marker: { color: colour, symbol, size: 11 },
});

const OUTCOMES = {
  found: bold("true and predicted", BLUE, "circle"),
  missed: bold("true, but missed", ORANGE, "diamond"),
  extra: bold("predicted, but wrong", PURPLE, "x"),
  neither: { name: "neither", colour: LINE, marker: { color: PAPER, size: 7, line: { color: LINE, width: 1.2 } } },
  ignored: { name: "ignored", colour: GRID, marker: { symbol: "line-ew", size: 7, line: { color: MUTED, width: 2 } } },
};

/** One row's true and predicted nodes, and the outcome at any node. */
export function rowOutcomes(
  cases: Cases,
  row: number,
): { truth: Int32Array; predicted: Int32Array; outcome: (node: number) => Outcome } {
  const sets = cases.once(givenSets);
  const [truth, predicted] = [sets.truth.at(row), sets.predicted.at(row)];
  const outcome = (node: number): Outcome => {
    if (cases.isIgnored[node]) return OUTCOMES.ignored;
    if (truth.includes(node)) return predicted.includes(node) ? OUTCOMES.found : OUTCOMES.missed;
    return predicted.includes(node) ? OUTCOMES.extra : OUTCOMES.neither;
  };
  return { truth, predicted, outcome };
}

/** A trace, and so an entry in the legend, for each outcome that occurs. */
export function outcomeMarks(
  points: readonly (Point & { node: number; hover: string })[],
  outcome: (node: number) => Outcome,
): Row[] {
  return Object.values(OUTCOMES).flatMap((kind) => {
    const own = points.filter(({ node }) => outcome(node) === kind);
    return own.length > 0 ? [{ ...markersTrace(own, kind.marker), name: kind.name }] : [];
  });
}
