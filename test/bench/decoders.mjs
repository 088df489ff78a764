// Every decoder on a large matrix of scores.
import { decoders, Hierarchy, Table } from "../../dist/index.js";
import { Scores } from "../../dist/hierarchy/scores.js";
import { seededRandom } from "../../dist/basics/random.js";

const [ROWS, NODES, BRANCHING] = [10_000, 1000, 6];
const RUNS = 3;

const parentOf = (node) => (node < BRANCHING ? null : Math.floor(node / BRANCHING) - 1);
const hierarchy = Hierarchy.fromEdges(Array.from({ length: NODES }, (_, node) => [parentOf(node), node]));
const scores = new Scores(hierarchy, ROWS);
const random = seededRandom(1);
for (let row = 0; row < ROWS; row++) {
  const values = scores.row(row);
  for (let node = 0; node < NODES; node++) values[node] = random() * (node < BRANCHING ? 1 : values[parentOf(node)]);
}

function milliseconds(decoder) {
  const start = process.cpuUsage();
  decoder(scores);
  const { user, system } = process.cpuUsage(start);
  return Math.round((user + system) / 1000);
}

const given = { threshold: [0.5], conformal: [decoders.topDown()(scores), scores, { rate: 0.95 }] };
const rows = Object.entries(decoders).map(([name, make]) => {
  const decoder = make(...(given[name] ?? []));
  const times = Array.from({ length: RUNS }, () => milliseconds(decoder)).sort((a, b) => a - b);
  return { "Decoding 10,000 rows × 1,000 nodes": name, [`CPU ms, median of ${RUNS}`]: times[RUNS >> 1] };
});
console.log(new Table(rows).toMarkdown());
