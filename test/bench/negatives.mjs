// What keeping only the nearest negatives does to accuracy, size and time, on ESCO's English job titles.
import { decoders, logistic, metrics, perNode } from "hierlab";
import { printTable, timed } from "./support/measure.mjs";
import { escoTitles, everyNth } from "./support/workloads.mjs";

const { train, test } = everyNth(await escoTitles(["en.csv"]), 10);

const rows = [];
for (const policy of ["parent", "less-inclusive"]) {
  for (const negatives of ["all", "nearest"]) {
    const classifier = perNode({ policy, negatives, learner: logistic({ C: 30 }) });
    const { result: model, cpu } = await timed(() => classifier.fit(train, { threads: 1, onProgress() {} }));
    const predicted = model.predict(test, { decoder: decoders.likeliest() });
    rows.push({
      Policy: policy,
      Negatives: negatives,
      "Top 1": metrics.subsetAccuracy(test.labels, predicted).toFixed(3),
      "Model, MB": (model.toBytes().length / 1e6).toFixed(1),
      "CPU of the fit, s": cpu.toFixed(1),
    });
  }
}
printTable(rows);
