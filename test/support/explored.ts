import { assess, dataset, Hierarchy, labels, scores } from "../../src";

export const MARKUP = `</script><img src=x onerror=alert(1)> $x$ %{y}`;

/** Seven rows whose mistakes can be counted by eye: [text, truth, prediction, the prediction's score]. */
const ROWS = [
  ["purrs on the sofa", "cat", "cat", 0.9],
  ["chases a ball", "cat", "dog", 0.6],
  ["guards the house", "cat", "dog", 0.8],
  [MARKUP, "cat", "טלפון 5G", 0.7],
  ["barks", "dog", "dog", 0.9],
  ["has whiskers", "dog", "pets", 0.5],
  ["rings", "טלפון 5G", "טלפון 5G", 0.9],
];

export function workedExample() {
  const hierarchy = Hierarchy.fromEdges([
    ["pets", "cat"],
    ["pets", "dog"],
    ["goods", "טלפון 5G"],
    ["goods", MARKUP],
    ["goods", "=Crème brûlée"],
  ]);
  const records = ROWS.map(([text, label]) => ({ text, label, secret: `private ${text}` }));
  const data = dataset(records, { labels: "label", text: ["text"], ignore: ["secret"], hierarchy });
  const predicted = labels(
    hierarchy,
    ROWS.map((row) => row[2]),
  );
  const given = scores(
    hierarchy,
    ROWS.map(([, truth, answer, score]) => ({ [truth]: (1 - score) / 2, [answer]: score })),
  );
  return { data, report: assess(data.labels, predicted, { scores: given }) };
}
