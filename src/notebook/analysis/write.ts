import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { withoutWarnings } from "../../basics/warn";
import { split } from "../../data";
import { readDataset, readHierarchy } from "../../files";
import type { Hierarchy } from "../../hierarchy";
import { joined, readNotebook, saveNotebook, type Cell } from "../document";
import { KERNEL } from "../kernel/spec";
import { analysisCells, type AnalysisInput } from "./cells";

/** Writes nothing if the data cannot be read, or if the path holds a notebook with the user's own work in it. */
export async function writeAnalysis(path: string, input: AnalysisInput): Promise<void> {
  if (existsSync(path)) await checkUnedited(path);
  const hierarchy = await withoutWarnings(() => trialReading(input));
  const cells = analysisCells(input, tellingNode(hierarchy)).map((cell, i) => ({ ...cell, id: `cell-${i + 1}` }));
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

async function trialReading({ data, options, test, hierarchy }: AnalysisInput): Promise<Hierarchy> {
  const all = { ...options, hierarchy: hierarchy && (await readHierarchy(hierarchy.path, hierarchy.options)) };
  const rows = await readDataset(data, all);
  if (rows.parts.features.length === 0) {
    throw new Error(`${data} has no column to learn from. Name some with --features, --text or --vectors.`);
  }
  if (test === undefined) split(rows);
  else await readDataset(test, all);
  return rows.hierarchy;
}

/** The policies differ most at a node that has a parent, children and siblings. */
function tellingNode(hierarchy: Hierarchy): string {
  const hasChildren = (node: string): boolean => hierarchy.children(node).length > 0;
  const hasSiblings = (node: string): boolean => hierarchy.siblings(node).length > 0;
  const inner = hierarchy.nodes.filter(hasChildren);
  const middle = inner.find((node) => hierarchy.depth(node) > 1 && hasSiblings(node));
  return middle ?? inner.find(hasSiblings) ?? hierarchy.nodes[0];
}
