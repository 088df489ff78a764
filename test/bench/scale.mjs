// How a fit's time and memory grow with rows and nodes, a large real taxonomy, and the wait for one prediction.
import { dataset, logistic, perNode, readDataset } from "hierlab";
import { seededRandom } from "../../dist/basics/random.js";
import { dataPath, inFreshProcess, median, peakMegabytes, printTable, timed } from "./support/measure.mjs";

const COLUMNS = 50;
const BRANCHING = 10;
const LATER_FITS = 5;
const PREDICTIONS = 2000;

/** A full tree in which each node moves its rows' features a little. Two levels give 110 nodes, and three 1,110. */
function synthetic(rows, levels) {
  const random = seededRandom(1);
  const draw = () => Float32Array.from({ length: COLUMNS }, () => random() - 0.5);
  const shifts = new Map();
  return Array.from({ length: rows }, (_, row) => {
    const path = Array.from({ length: levels }, (_, level) => Math.floor(row / BRANCHING ** level) % BRANCHING);
    const vector = draw();
    path.forEach((_, level) => {
      const node = path.slice(0, level + 1).join("/");
      if (!shifts.has(node)) shifts.set(node, draw());
      shifts.get(node).forEach((shift, j) => (vector[j] += shift / 2));
    });
    return { label: path.join("/"), vector };
  });
}

function jobTitles() {
  const options = { labels: "O*NET-SOC Code", prefixes: [2, 4, 6, 7, 10], names: "Title" };
  return readDataset(dataPath("onet", "Sample of Reported Titles.txt"), {
    ...options,
    text: ["Reported Job Title"],
    features: [],
  });
}

const measure = await inFreshProcess(async ({ rows, levels, policy, C = 1 }) => {
  const examples = rows && synthetic(rows, levels);
  const data = examples ? dataset(examples, { labels: "label", vectors: ["vector"] }) : await jobTitles();
  const fit = () => perNode({ policy, learner: logistic({ C }) }).fit(data, { onProgress() {} });
  const { result: model, seconds } = await timed(fit);
  const megabytes = peakMegabytes();
  const later = [];
  for (let run = 0; run < LATER_FITS; run++) later.push((await timed(fit)).seconds);
  const waits = Array.from({ length: PREDICTIONS }, (_, i) => {
    const row = examples ? examples[i] : { "Reported Job Title": "Senior Software Engineer" };
    const start = performance.now();
    model.predict([row]);
    return performance.now() - start;
  });
  return { nodes: data.hierarchy.nodes.length, seconds, again: median(later), megabytes, wait: median(waits) };
});

const lines = [];
const add = (What, Figure) => lines.push({ What, Figure });
const cost = ({ seconds, again, megabytes }) =>
  `${seconds.toFixed(2)} s, then ${again.toFixed(2)} s, ${megabytes.toFixed(0)} MB`;

for (const policy of ["parent", "less-inclusive"]) {
  const base = measure({ rows: 10_000, levels: 2, policy });
  add(`${policy}: 10,000 × ${COLUMNS}, ${base.nodes} nodes`, cost(base));
  const grown = {
    rows: measure({ rows: 100_000, levels: 2, policy }),
    nodes: measure({ rows: 10_000, levels: 3, policy }),
  };
  for (const [what, large] of Object.entries(grown)) {
    // Later fits are compared, since start-up would flatter the ratio of the first.
    const [time, memory] = [large.again / base.again, large.megabytes / base.megabytes];
    const figure = `${cost(large)}: ${time.toFixed(1)}× the time, ${memory.toFixed(1)}× the memory`;
    add(`${policy}: ten times the ${what}`, figure);
  }
  const { nodes, wait } = grown.nodes;
  add(`${policy}: predicting one row, ${nodes} nodes`, `${wait.toFixed(3)} ms`);
}

const titles = measure({ C: 10 });
add(`O*NET job titles, ${titles.nodes} nodes`, cost(titles));
add("Predicting one job title", `${titles.wait.toFixed(3)} ms`);
printTable(lines);
