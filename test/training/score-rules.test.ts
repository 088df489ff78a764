import { beforeEach, expect, test } from "vitest";
import { exampleSets, perNode, policies } from "../../src";
import { scoresById } from "../support/labelled";
import { captureWarnings } from "../support/warnings";
import { nearestMean, randomRows, shapes } from "./examples";

const ESTIMATES = {
  exclusive: "exact",
  "less-exclusive": "exact",
  "less-inclusive": "marginal",
  inclusive: "marginal",
};

/** The rules of docs/policies.md, by node id, with no thought for speed. */
function obviousScores(data, policy, outputs) {
  const { hierarchy } = data;
  const labelled = data.labels.toArray();
  const several = labelled.some((ids) => ids.length > 1);
  const sum = (ids, values) => ids.reduce((total, id) => total + values[id], 0);
  const together = (ids) => (several ? 1 - ids.reduce((none, id) => none * (1 - outputs[id]), 1) : sum(ids, outputs));
  const hasNegatives = (id, under) => exampleSets(data, id, under).negative.length > 0;
  const fellBack = (id) =>
    hierarchy.parents(id).length > 1 &&
    !hasNegatives(id, policy === "parent" ? policy : "siblings") &&
    hasNegatives(id, "less-inclusive");

  const scores = {};
  const own = (id) => {
    const lowest = Math.min(1, ...hierarchy.parents(id).map((parent) => scores[parent]));
    const estimates = ESTIMATES[policy] ?? (fellBack(id) ? "marginal" : "conditional");
    if (estimates === "exact") return together([id, ...hierarchy.descendants(id)]) / together(hierarchy.nodes);
    return estimates === "marginal" ? Math.min(outputs[id], lowest) : outputs[id] * lowest;
  };
  const share = (family, whole, mayStop) => {
    for (const id of family) scores[id] = own(id);
    const total = sum(family, scores);
    if (total > 0 && (!mayStop || total > whole)) for (const id of family) scores[id] *= whole / total;
    for (const id of family) share(hierarchy.children(id), scores[id], labelled.flat().includes(id));
  };
  const top = hierarchy.nodes.filter((id) => hierarchy.depth(id) === 1);
  if (hierarchy.graph.isTree && !several) share(top, 1, false);
  else for (const id of hierarchy.nodes) scores[id] = own(id);
  return scores;
}

beforeEach(() => void captureWarnings());

test.each(policies.flatMap((policy) => Object.keys(shapes).map((shape) => [policy, shape])))(
  "scores under %s, on %s, follow the written rules",
  async (policy, shape) => {
    for (let seed = 1; seed <= 5; seed++) {
      const { data, rows } = randomRows(seed, { ...shapes[shape], size: 4 * seed });
      const model = await perNode({ policy, learner: nearestMean }).fit(data);
      const expected = obviousScores(data, policy, scoresById(model.score([rows[0]], { local: true })));
      const scores = scoresById(model.score([rows[0]]));
      for (const id of data.hierarchy.nodes) expect(scores[id]).toBeCloseTo(expected[id], 9);
    }
  },
);
