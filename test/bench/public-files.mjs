// Every public file loads with its published counts, and the O*NET workbook trains with no column leaking the label.
// docs/performance.md says where the files are from.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { evaluate, perParent, readDataset, readHierarchy, split, Table } from "hierlab";

const folder = process.env.HIERLAB_DATA;
if (!folder) throw new Error("Set HIERLAB_DATA to the folder that holds the public files: see docs/performance.md.");

const ONET = { labels: "O*NET-SOC Code", prefixes: [2, 4, 6, 7, 10], names: "Title" };
const CLINC = { labels: ["domain", "intent"], text: ["text"] };
const TABLES = [
  ["anuran/Frogs_MFCCs.csv", { labels: ["Family", "Genus", "Species"], group: "RecordID" }, { rows: 7195, nodes: 22 }],
  ["clinc150/train.csv", CLINC, { rows: 15_000, nodes: 160 }],
  ["clinc150/test.csv", CLINC, { rows: 4500, nodes: 160 }],
  ["pgsb/PGSB_psednc.csv", { labels: "classification", separator: ".", ignore: ["id"] }, { rows: 18_678, nodes: 14 }],
  ["onet/Sample of Reported Titles.txt", { ...ONET, text: ["Reported Job Title"] }, { rows: 7796, nodes: 2234 }],
  ["onet/Alternate Titles.xlsx", { ...ONET, text: ["Alternate Title"] }, { rows: 56_560 }],
];
const TAXONOMIES = [
  ["taxonomy-with-ids.en-US.txt", { nodes: 5595, depth: 7 }],
  ["Content Taxonomy 3.1.tsv", { nodes: 704 }],
  ["harmonized-system.csv", { nodes: 6940 }],
  ["goslim_generic.obo", { nodes: 149 }],
];
// The GO sets have three top nodes besides those that are scored.
const CLUS_NODES = {
  cellcycle_FUN: 499,
  derisi_FUN: 499,
  eisen_FUN: 461,
  cellcycle_GO: 4122 + 3,
  derisi_GO: 4116 + 3,
  eisen_GO: 3570 + 3,
  Diatoms: 398,
  Enron: 56,
  ImCLEF07A: 96,
};

const results = [];
function record(file, hierarchy, rows, expected) {
  const found = { rows, nodes: hierarchy.nodes.length, depth: hierarchy.graph.height };
  for (const [count, value] of Object.entries(expected))
    if (found[count] !== value) throw new Error(`${file}: ${count} is ${found[count]}, but should be ${value}.`);
  results.push({ file, ...found });
}

let workbook;
for (const [file, options, expected] of TABLES) {
  const data = await readDataset(join(folder, file), options);
  record(file, data.hierarchy, data.size, expected);
  if (file.endsWith(".xlsx")) workbook = data;
}
for (const [file, expected] of TAXONOMIES)
  record(file, await readHierarchy(join(folder, "taxonomies", file)), null, expected);
for (const file of readdirSync(join(folder, "hmc"))) {
  const path = join(folder, "hmc", file);
  const data = await readDataset(path);
  const rows = readFileSync(path, "utf8").split(/@data/i)[1].trim().split("\n").length;
  const [, nodes] = Object.entries(CLUS_NODES).find(([set]) => file.startsWith(set));
  record(file, data.hierarchy, data.size, { rows, nodes });
}
console.log(new Table(results).toMarkdown());

// A third of the titles belong to more than one code, so a nearly perfect score would mean a leak.
const { train, test } = split(workbook, { test: 0.2, seed: 1 });
const { summary } = evaluate(await perParent().fit(train), test);
const features = workbook.parts.features.map(({ name }) => name);
const leaks = features.includes("Title") || features.includes(ONET.labels) || summary.subsetAccuracy > 0.8;
if (leaks) throw new Error("A column of the O*NET workbook gives the label away.");
const { hierarchicalF, subsetAccuracy } = summary;
const trained = { "O*NET workbook, features": features.join(", "), hierarchicalF, subsetAccuracy };
console.log(new Table([trained]).toMarkdown());
