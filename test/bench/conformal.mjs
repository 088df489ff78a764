// Whether conformal back-off is right as often as it says. A model scores rows that it did not train on. Many times
// over, a random half of them sets the cut-off and the other half is judged. docs/performance.md says where the data is from.
import { join } from "node:path";
import { decoders, perParent, readDataset, split, Table } from "hierlab";
import { permutation, seededRandom } from "../../dist/basics/random.js";

const RATES = [0.8, 0.9, 0.95, 0.99];
const HALVINGS = 400;

const folder = process.env.HIERLAB_DATA;
if (!folder) throw new Error("Set HIERLAB_DATA to the folder that holds clinc150/ and pgsb/.");

const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
const isTrue = (truth, row, id) => truth.closed.at(row).includes(truth.hierarchy.indexOfId(id));

async function clinc150() {
  const read = (file) => readDataset(join(folder, "clinc150", file), { labels: ["domain", "intent"], text: ["text"] });
  return { train: await read("train.csv"), test: await read("test.csv") };
}

async function pgsb() {
  const options = { labels: "classification", separator: ".", ignore: ["id"] };
  return split(await readDataset(join(folder, "pgsb", "PGSB_psednc.csv"), options), { test: 0.25, seed: 1 });
}

function halving(truth, scores, rate, random) {
  const order = permutation(truth.size, random);
  const [held, judged] = [order.subarray(0, truth.size >> 1), order.subarray(truth.size >> 1)];
  const decoder = decoders.conformal(truth.take(held), scores.take(held), { rate });
  const answers = decoder(scores.take(judged)).toArray();
  return {
    right: mean(answers.map((ids, row) => Number(ids.every((id) => isTrue(truth, judged[row], id))))),
    answered: mean(answers.map((ids) => ids.length)),
    leaf: mean(answers.map(([id]) => Number(id !== undefined && scores.hierarchy.children(id).length === 0))),
  };
}

function result(truth, scores, rate) {
  const random = seededRandom(1);
  const runs = Array.from({ length: HALVINGS }, () => halving(truth, scores, rate, random));
  const [right, answered, leaf] = ["right", "answered", "leaf"].map((key) => mean(runs.map((run) => run[key])));
  const spread = Math.sqrt(mean(runs.map((run) => (run.right - right) ** 2)));
  return { "Stated rate": rate, Right: right, "SD of one half": spread, Answered: answered, "At a leaf": leaf };
}

const rows = [];
for (const load of [clinc150, pgsb]) {
  const { train, test } = await load();
  const scores = (await perParent().fit(train)).score(test);
  rows.push(...RATES.map((rate) => ({ Data: load.name, ...result(test.labels, scores, rate) })));
}
const note = `Means of ${HALVINGS} halvings.`;
console.log(new Table(rows, { note }).toMarkdown());
