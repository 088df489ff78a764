import { customLearner, dataset, flat, perLevel, perNode, perParent } from "../../src";
import { randomCases } from "../support/random-cases";

export const approaches = { perNode, perParent, perLevel, flat };

export const shapes = {
  "a tree": {},
  "a tree with several labels a row": { most: 3 },
  "a DAG": { dag: true },
  "a DAG with several labels a row": { dag: true, most: 2 },
};

/** Rows of every kind of feature, each of which says something about the labels. */
export function randomRows(seed, { dag = false, most = 1, size = 80, nodes = 9 } = {}) {
  const cases = randomCases(seed);
  const hierarchy = cases.hierarchy({ size: nodes, dag });
  const rows = cases
    .labels(hierarchy, { rows: size, most })
    .toArray()
    .map((ids) => {
      const index = hierarchy.nodes.indexOf(ids[0]);
      return {
        label: ids.join("|"),
        x: index + 2 * cases.random(),
        y: cases.random() < 0.1 ? null : 100 * cases.random(),
        colour: ["red", "green", "blue"][(index + cases.below(2)) % 3],
        words: `${cases.random() < 0.7 ? ids.join(" ") : "none"} word${cases.below(5)}`,
      };
    });
  const options = { labels: "label", multiple: "|", hierarchy, features: ["x", "y", "colour"], text: ["words"] };
  return { rows, options, data: dataset(rows, options) };
}

/** Each class's chance falls with the distance to its mean. */
export const nearestMean = customLearner({
  name: "nearest mean",
  fit: (x, y) =>
    Array.from({ length: Math.max(...y) + 1 }, (_, label) => {
      const own = x.filter((_, row) => y[row] === label);
      return own[0].map((_, column) => own.reduce((sum, row) => sum + row[column], 0) / own.length);
    }),
  predict: (means, x) =>
    x.map((row) => {
      const nearness = means.map((mean) => Math.exp(-Math.hypot(...mean.map((value, i) => value - row[i]))));
      return nearness.map((near) => near / nearness.reduce((a, b) => a + b));
    }),
});
