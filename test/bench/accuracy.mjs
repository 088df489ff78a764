// What the approach, C and the encoding change on clinc150, and what ignoring groups does on anuran. The n-grams and
// C = 100 were chosen on a quarter of the training file. Accuracy is the share of test rows that are exactly right.
import { evaluate, flat, gridSearch, logistic, perLevel, perNode, perParent, readDataset, split } from "hierlab";
import { dataPath, printTable, timed } from "./support/measure.mjs";

const clinc = (part) =>
  readDataset(dataPath("clinc150", `${part}.csv`), { labels: ["domain", "intent"], text: ["text"] });
const frogs = (options) =>
  readDataset(dataPath("anuran", "Frogs_MFCCs.csv"), { labels: ["Family", "Genus", "Species"], ...options });

const data = {
  clinc150: { train: await clinc("train"), test: await clinc("test") },
  "anuran, shuffled rows": split(await frogs({ ignore: ["RecordID"] })),
};

const encoding = { wordNgrams: 2, charNgrams: [2, 4], minFrequency: 2 };
const withC = ({ C }) => perParent({ learner: logistic({ C }) });
const { best } = await gridSearch(data.clinc150.train, { C: [3, 10, 30, 100, 300, 1000] }, withC, {
  measure: "subsetAccuracy",
});

const runs = [
  ["clinc150", "perParent()", perParent()],
  ["clinc150", "perLevel()", perLevel()],
  ["clinc150", "flat()", flat()],
  ["clinc150", `perParent, C = ${best.C} by grid search`, withC(best)],
  ["clinc150", "perParent, with n-grams", perParent({ encoding })],
  ["clinc150", "flat, with n-grams and C = 100", flat({ encoding, learner: logistic({ C: 100 }) })],
  ["anuran, shuffled rows", "perNode()", perNode()],
];

const rows = [];
for (const [name, title, classifier] of runs) {
  const { result: model, seconds } = await timed(() => classifier.fit(data[name].train));
  const { summary } = evaluate(model, data[name].test);
  rows.push({
    Data: name,
    Classifier: title,
    Accuracy: summary.subsetAccuracy.toFixed(3),
    "Hierarchical F": summary.hierarchicalF.toFixed(3),
    "Fit, s": seconds.toFixed(2),
  });
}
printTable(rows);
