import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { withoutWarnings } from "../../basics/warn";
import { split } from "../../data";
import { chooseColumns } from "../../data/make-dataset";
import { readDataset, readHierarchy } from "../../files";
import type { Hierarchy } from "../../hierarchy";
import { joined, readNotebook, saveNotebook, type Cell } from "../document";
import { KERNEL } from "../kernel/spec";
import { analysisCells, type AnalysisInput } from "./cells";

/** Writes nothing if the data cannot be read, or if the path holds a notebook with the user's own work in it. */
export async function writeAnalysis(path: string, input: AnalysisInput): Promise<void> {
  if (existsSync(path)) await checkUnedited(path);
  const { hierarchy, chosen } = await withoutWarnings(() => trialReading(input));
  const cells = analysisCells(chosen, tellingNode(hierarchy)).map((cell, i) => ({ ...cell, id: `cell-${i + 1}` }));
  const metadata = { kernelspec: KERNEL, hierlab: { written: fingerprint(cells) } };
  await saveNotebook(path, { cells, metadata, nbformat: 4, nbformat_minor: 5 });
}

async function checkUnedited(path: string): Promise<void> {
  const { cells, metadata } = await readNotebook(path);
  if (metadata?.hierlab?.written !== fingerprint(cells)) {
    throw new Error(`${path} has changes of yours, which would be lost. Choose another --out, or move that file away.`);
  }
}

function fingerprint(cells: Cell[]): string {
  const sources = cells.map((cell) => joined(cell.source)).filter((source) => source.trim() !== "");
  return createHash("sha256").update(JSON.stringify(sources)).digest("hex");
}

/** Also settles the roles of the columns that the user has not named. */
async function trialReading(input: AnalysisInput): Promise<{ hierarchy: Hierarchy; chosen: AnalysisInput }> {
  const { data, test, hierarchy } = input;
  const declared = hierarchy && (await readHierarchy(hierarchy.path, hierarchy.options));
  const trial = await readDataset(data, { ...input.options, hierarchy: declared });
  const { options, notes } = chooseColumns(trial, input.options);
  if (trial.parts.features.length === 0 && options.text === undefined) {
    throw new Error(`${data} has no column to learn from. Name some with --features, --text or --vectors.`);
  }
  if (test === undefined) split(trial);
  else await readDataset(test, { ...options, hierarchy: declared });
  return { hierarchy: trial.hierarchy, chosen: { ...input, options, notes } };
}

/** The policies differ most at a node that has a parent, children and siblings. */
function tellingNode(hierarchy: Hierarchy): string {
  const hasChildren = (node: string): boolean => hierarchy.children(node).length > 0;
  const hasSiblings = (node: string): boolean => hierarchy.siblings(node).length > 0;
  const inner = hierarchy.nodes.filter(hasChildren);
  const middle = inner.find((node) => hierarchy.depth(node) > 1 && hasSiblings(node));
  return middle ?? inner.find(hasSiblings) ?? hierarchy.nodes[0];
}
