import { expect, test } from "vitest";
import { decoders, Hierarchy, labels, scores } from "../../src";
import { randomCases } from "../support/random-cases";
import { captureWarnings } from "../support/warnings";
import { coherentScores } from "./random-scores";

const tree = Hierarchy.fromPaths(["a/b", "a/c", "d"]);
/** Nine rows whose best leaf is b. It is wrong in the last three, where it scores .6, .7 and .8. */
const heldBack = scores(
  tree,
  [0.9, 0.9, 0.9, 0.9, 0.9, 0.9, 0.6, 0.7, 0.8].map((b) => ({ a: 1, b, c: 1 - b })),
);
const trueNodes = ["b", "b", "b", "b", "b", "b", "c", "c", "a"];
const truth = labels(tree, trueNodes);
const unseen = scores(tree, [
  { a: 1, b: 0.75 },
  { a: 1, b: 0.7 },
  { a: 0.6, b: 0.5, d: 0.4 },
]);

test("the answer is the first node up from the best leaf that passes the score of rank ⌈rate·(n + 1)⌉", () => {
  expect(decoders.conformal(truth, heldBack, { rate: 0.8 })(unseen).toArray()).toEqual([["a/b"], ["a"], []]);
  expect(decoders.conformal(truth, heldBack, { rate: 0.9 })(unseen).toArray()).toEqual([["a"], ["a"], []]);
});

test("it never climbs when the best leaf is right often enough", () => {
  expect(decoders.conformal(truth, heldBack, { rate: 0.6 })(unseen).toArray().flat()).toEqual(["a/b", "a/b", "a/b"]);
});

test("labels over another hierarchy are matched by id", () => {
  const other = labels(
    Hierarchy.fromPaths(["z", "a/new", "a/b"]),
    trueNodes.map((node) => node.replace("c", "new")),
  );
  expect(decoders.conformal(other, heldBack, { rate: 0.8 })(unseen).toArray()).toEqual([["a/b"], ["a"], []]);
});

test("rows without a label are left out, with a count", () => {
  const warnings = captureWarnings();
  const partly = labels(tree, [...trueNodes.slice(0, 7), null, null]);
  expect(decoders.conformal(partly, heldBack, { rate: 0.8 })(unseen).toArray()[1]).toEqual(["a/b"]);
  expect(warnings).toEqual([expect.stringContaining("2 rows without a label")]);
});

test.each([false, true])("over many draws it is right at the stated rate, and hardly more (DAG: %s)", (dag) => {
  const cases = randomCases(4);
  const h = cases.hierarchy({ size: 12, dag });
  const draw = (rows) => [cases.labels(h, { rows }), coherentScores(h, cases.random, rows).scores];
  let right = 0;
  for (let trial = 0; trial < 300; trial++) {
    const [truth, scores] = draw(20);
    const trueNodes = truth.toArray().map(([node]) => [node, ...h.ancestors(node)]);
    const answers = decoders
      .conformal(...draw(19), { rate: 0.8 })(scores)
      .toArray();
    right += answers.filter((answer, row) => answer.every((node) => trueNodes[row].includes(node))).length;
  }
  // One rank higher or lower would give .85 or .75.
  expect(Math.abs(right / 6000 - 0.8)).toBeLessThan(0.025);
});

test("too few rows, unequal rows, swapped arguments and a rate in per cent are refused", () => {
  expect(() => decoders.conformal(truth, heldBack, { rate: 0.95 })).toThrow(
    /at least 19 labelled held-back rows, but got 9/,
  );
  expect(() => decoders.conformal(truth, unseen, { rate: 0.5 })).toThrow(/9 rows and scores for 3/);
  expect(() => decoders.conformal(heldBack, truth, { rate: 0.5 })).toThrow(/needs Labels first/);
  expect(() => decoders.conformal(truth, heldBack, { rate: 95 })).toThrow(/rate must be .* below 1/);
});
