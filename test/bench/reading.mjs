// Time and peak memory to read large tables and taxonomies, and to refuse what is past a limit. Each file is written
// by one process and read by a fresh one, so the peak is the reader's alone, with Node's own 40 MB or so.
import { execFileSync } from "node:child_process";
import { appendFileSync, mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { readDataset, readHierarchy, Table } from "hierlab";
import { seededRandom } from "../../dist/basics/random.js";

const NODES = 200_000;
const random = seededRandom(1);
const range = (count) => Array.from({ length: count }, (_, i) => i);

function writeLines(path, head, count, lineAt) {
  writeFileSync(path, head);
  for (let start = 0; start < count; start += 10_000) {
    appendFileSync(
      path,
      range(Math.min(10_000, count - start))
        .map((i) => `${lineAt(start + i)}\n`)
        .join(""),
    );
  }
}

function table(rows, columns, spell, delimiter = ",") {
  const numeric = range(columns - 3);
  const head = `${[...numeric.map((i) => `x${i}`), "colour", "family", "genus"].join(delimiter)}\n`;
  const lineAt = (row) =>
    [...numeric.map(() => spell(random() * 100 - 50)), `c${row % 7}`, `f${row % 10}`, `g${row % 200}`].join(delimiter);
  return {
    write: (path) => writeLines(path, head, rows, lineAt),
    read: (path) => readDataset(path, { labels: ["family", "genus"] }),
  };
}

// Eight children a node, so six levels.
const parentOf = (node) => (node >> 3) - 1;
const pathOf = (node) => (node < 8 ? `Class ${node}` : `${pathOf(parentOf(node))} > Class ${node}`);
const nested = (node) => ({
  id: node,
  name: `Class ${node}`,
  children: range(8)
    .map((i) => 8 * (node + 1) + i)
    .filter((child) => child < NODES)
    .map(nested),
});
const taxonomy = (head, lineAt) => ({ write: (path) => writeLines(path, head, NODES, lineAt), read: readHierarchy });
const refused = ({ write, read }) => ({
  write,
  read: (path) =>
    read(path).then(
      () => Promise.reject(new Error(`${path} was not refused.`)),
      (error) => /at most|the limit/.test(error.message) || Promise.reject(error),
    ),
});

const fourPlaces = (value) => value.toFixed(4);
const CASES = [
  ["100,000 × 50, four decimal places", "a.csv", table(100_000, 50, fourPlaces)],
  ["100,000 × 50, every digit", "a.csv", table(100_000, 50, String)],
  ["100,000 × 50, decimal commas", "a.csv", table(100_000, 50, (v) => fourPlaces(v).replace(".", ","), ";")],
  ["200,000 × 50, four decimal places", "a.csv", table(200_000, 50, fourPlaces)],
  ["1,100,000 × 5", "a.csv", table(1_100_000, 5, fourPlaces)],
  ["200,000 nodes, lines of id - A > B", "a.txt", taxonomy("", (node) => `${node} - ${pathOf(node)}`)],
  [
    "200,000 nodes, id and parent",
    "a.csv",
    taxonomy("id,parent,name\n", (n) => `${n},${n < 8 ? "" : parentOf(n)},Class ${n}`),
  ],
  [
    "200,000 nodes, tiers",
    "a.csv",
    taxonomy("L1,L2,L3,L4,L5,L6\n", (n) => [...pathOf(n).split(" > "), ...Array(6)].slice(0, 6).join()),
  ],
  [
    "200,000 nodes, nested JSON",
    "a.json",
    { write: (path) => writeFileSync(path, JSON.stringify(range(8).map(nested))), read: readHierarchy },
  ],
  [
    "200,000 nodes, OBO",
    "a.obo",
    taxonomy("", (n) => `[Term]\nid: X:${n}\nname: Class ${n}\n${n < 8 ? "" : `is_a: X:${parentOf(n)}\n`}`),
  ],
  ["Refusing 6,000,000 rows", "a.csv", refused(table(6_000_000, 3, fourPlaces))],
];

const [step, index, path] = process.argv.slice(2);
if (step === "write") CASES[index][2].write(path);
else if (step === "read") {
  const [start, cpuStart] = [performance.now(), process.cpuUsage()];
  await CASES[index][2].read(path);
  const { user, system } = process.cpuUsage(cpuStart);
  const megabytes = Math.round((process.resourceUsage().maxRSS * 1024) / 1e6);
  console.log(JSON.stringify({ seconds: (performance.now() - start) / 1000, cpu: (user + system) / 1e6, megabytes }));
} else {
  const folder = mkdtempSync(join(tmpdir(), "hierlab-bench-"));
  const run = (...args) => execFileSync(process.execPath, [fileURLToPath(import.meta.url), ...args.map(String)]);
  try {
    const rows = CASES.map(([input, name], i) => {
      const file = join(folder, name);
      run("write", i, file);
      const { seconds, cpu, megabytes } = JSON.parse(run("read", i, file));
      return {
        input,
        "file MB": Math.round(statSync(file).size / 1e6),
        seconds: seconds.toFixed(2),
        "CPU seconds": cpu.toFixed(2),
        "peak MB": megabytes,
      };
    });
    console.log(new Table(rows).toMarkdown());
  } finally {
    rmSync(folder, { recursive: true });
  }
}
