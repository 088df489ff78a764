// A full report (every measure, and the tables by node, level and row) on 1,000 nodes, and on ten times the rows.
import { assess, decoders, Hierarchy, labels } from "../../dist/index.js";
import { Scores } from "../../dist/hierarchy/scores.js";
import { seededRandom } from "../../dist/basics/random.js";

const NODES = 1000;
const BRANCHING = 6;
const RUNS = 3;

const hierarchy = Hierarchy.fromEdges(
  Array.from({ length: NODES }, (_, node) => [node < BRANCHING ? null : Math.floor(node / BRANCHING) - 1, node]),
);

/** One to three labels a row. True and false scores overlap and hardly ever tie, which is the costly case for ranking. */
function workload(rows) {
  const random = seededRandom(1);
  const draw = () => Array.from({ length: 1 + Math.floor(3 * random()) }, () => Math.floor(NODES * random()));
  const truth = labels(hierarchy, Array.from({ length: rows }, draw));
  const scores = new Scores(hierarchy, rows);
  for (let row = 0; row < rows; row++) {
    const values = scores.row(row);
    for (let node = 0; node < NODES; node++) values[node] = 0.7 * random() * random() * random() * random();
    for (const node of truth.closed.at(row)) values[node] = Math.sqrt(random());
  }
  return { truth, predicted: decoders.threshold(0.5)(scores), scores };
}

/** The median CPU seconds. Each run has fresh labels, so that none finds their ancestors already listed. */
function seconds(rows) {
  const { truth, predicted, scores } = workload(rows);
  const times = Array.from({ length: RUNS }, () => {
    const sides = [truth, predicted].map((side) => labels(hierarchy, side.toArray()));
    const start = process.cpuUsage();
    const report = assess(...sides, { scores });
    const parts = [...Object.values(report.summary), report.nodes, report.levels, report.examples, report.method];
    const { user, system } = process.cpuUsage(start);
    if (parts.includes(null)) throw new Error("The workload left a measure out.");
    return (user + system) / 1e6;
  });
  return times.sort((a, b) => a - b)[RUNS >> 1];
}

/** The CPU seconds of the default bootstrap. */
function intervalSeconds(rows) {
  const { truth, predicted, scores } = workload(rows);
  const start = process.cpuUsage();
  assess(truth, predicted, { scores }).intervals();
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1e6;
}

const [small, large] = [seconds(10_000), seconds(100_000)];
console.log(`| Full report on 1,000 nodes | CPU time, median of ${RUNS} |
|---|---|
| 10,000 rows | ${small.toFixed(2)} s |
| 100,000 rows | ${large.toFixed(2)} s, ${(large / small).toFixed(1)}× |
| 10,000 rows, intervals of every measure from 1,000 resamples | ${intervalSeconds(10_000).toFixed(1)} s, one run |`);
