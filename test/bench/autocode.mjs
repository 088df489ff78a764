// Whether autocode keeps its promise. A model is fitted once and scores its test rows, which then stand for all future rows.
// Each resample draws held-back rows from them with replacement, and its thresholds are judged on them all, which is exact.
// Arguments choose among: clinc150, onet, pgsb.
import { auto, autocode, flat, forest, modelFromBytes, perNode, readDataset, readFrame, split } from "hierlab";
import { seededRandom } from "../../dist/basics/random.js";
import { checkedCases } from "../../dist/coding/autocode.js";
import { chooseThresholds, fullOutcomes } from "../../dist/coding/cases.js";
import { stepsOf } from "../../dist/coding/thresholds.js";
import { verdictOf } from "../../dist/model/coder.js";
import { checkedAgainst, termsOf } from "../../dist/model/wording.js";
import { dataPath, printTable } from "./support/measure.mjs";

const RESAMPLES = 200;
const CONFIDENCE = 0.9;

const requests = (file) => readDataset(dataPath("clinc150", file), { labels: ["domain", "intent"], text: ["text"] });
const sets = {
  clinc150: {
    load: async () => ({
      train: await requests("train.csv"),
      test: await requests("test.csv"),
      foreign: await readFrame(dataPath("clinc150", "out-of-scope.csv")),
    }),
    classifiers: { "perNode()": perNode(), "auto()": auto() },
    precisions: [0.95, 0.98],
  },
  onet: {
    async load() {
      const title = "Alternate Title";
      const options = {
        labels: "O*NET-SOC Code",
        prefixes: [2, 4, 6, 7, 10],
        text: [title],
        features: [],
        group: title,
      };
      return split(await readDataset(dataPath("onet", "Alternate Titles.xlsx"), options), { test: 0.2 });
    },
    classifiers: { "perNode()": perNode() },
    precisions: [0.7, 0.8],
  },
  pgsb: {
    async load() {
      const options = { labels: "classification", separator: ".", ignore: ["id"] };
      return split(await readDataset(dataPath("pgsb", "PGSB_psednc.csv"), options));
    },
    classifiers: { "forest()": flat({ learner: forest() }) },
    precisions: [0.9, 0.95],
  },
};

const mean = (values) => values.reduce((sum, value) => sum + Number(value), 0) / values.length;
const shown = (share) => (Number.isNaN(share) ? "" : `${(100 * share).toFixed(1)}%`);
/** What picking a threshold by eye does: the lowest at which these rows are right often enough. */
const byEye = (cases, precision) =>
  stepsOf(fullOutcomes(cases)).findLast((step) => step.right >= precision * step.weight);

function resampled(model, test, precision, foreign) {
  const { hierarchy, state } = model;
  // Which rows are unknown does not depend on any label, so it is settled once.
  const coded = autocode(model, test, { precision });
  const statuses = coded.suggest(test, { top: 1 });
  const { wording } = coded.state.coding;
  const input = foreign && model.input(foreign);
  const strays = (foreign ? coded.suggest(foreign, { top: 1 }) : []).map(([{ status, code, confidence }], row) => {
    const answer = { nodes: [hierarchy.indexOf(code)], sureness: confidence };
    return { status, ...(wording ? checkedAgainst(wording, termsOf(state.encoder, input, row), answer) : answer) };
  });
  const all = checkedCases(model, wording, test);
  const known = all.filter((_, row) => statuses[row][0].status !== "unknown");
  const byUnit = new Map(all.map(({ unit }) => [unit, []]));
  for (const one of known) byUnit.get(one.unit).push(one);
  const units = [...byUnit.values()];
  const random = seededRandom(1);
  const runs = Array.from({ length: RESAMPLES }, () => {
    const draw = (_, unit) => units[Math.floor(random() * units.length)].map((one) => ({ ...one, unit }));
    const held = Array.from({ length: units.length >> 1 }, draw).flat();
    const rule = chooseThresholds(held, hierarchy.graph.height, { precision, confidence: CONFIDENCE });
    const rightAbove = (threshold) =>
      known.filter(({ full }) => full.sureness >= (threshold ?? Infinity)).map((one) => one.isRight);
    const partial = known.flatMap((one) => {
      const { status, nodes } = verdictOf(rule, one);
      return status === "review" && nodes.length > 0 ? [one.isRightTo[hierarchy.graph.depths[nodes[0]] - 1]] : [];
    });
    const accepted = rightAbove(rule.threshold);
    const strayed = mean(
      strays.map(({ status, sureness }) => status !== "unknown" && sureness >= (rule.threshold ?? Infinity)),
    );
    return {
      strayed,
      coded: accepted.length / all.length,
      right: mean(accepted),
      byEye: mean(rightAbove(byEye(held, precision)?.threshold)),
      partial,
    };
  });
  const partial = runs.flatMap((run) => run.partial);
  const missed = mean(runs.map(({ right }) => right < precision));
  return {
    Precision: precision,
    "Held back": test.size >> 1,
    Missed: shown(missed),
    "Missed by eye": shown(mean(runs.map((run) => run.byEye < precision))),
    Coded: shown(mean(runs.map(({ coded }) => coded))),
    "Most possible": shown((byEye(known, precision)?.weight ?? 0) / all.length),
    Right: shown(mean(runs.map(({ right }) => right).filter(Number.isFinite))),
    "Part of a code": shown(partial.length / RESAMPLES / all.length),
    "Parts right": shown(mean(partial)),
    Unknown: shown(1 - known.length / all.length),
    "Out of scope: auto": shown(mean(runs.map(({ strayed }) => strayed))),
    "Out of scope: unknown": shown(mean(strays.map(({ status }) => status === "unknown"))),
  };
}

const rows = [];
for (const Data of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(sets)) {
  const { train, test, foreign } = await sets[Data].load();
  for (const [Model, classifier] of Object.entries(sets[Data].classifiers)) {
    const model = await classifier.fit(train);
    rows.push(
      ...sets[Data].precisions.map((precision) => ({ Data, Model, ...resampled(model, test, precision, foreign) })),
    );
    if (!foreign) continue;
    // A model from a file has no training rows, and so shows what the check of the wording adds.
    rows.push({
      Data,
      Model: `${Model}, from a file`,
      ...resampled(await modelFromBytes(model.toBytes()), test, 0.98, foreign),
    });
  }
}
printTable(rows);
