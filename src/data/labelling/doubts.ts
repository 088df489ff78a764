import { warn } from "../../basics/warn";
import { listed, quoted } from "../../basics/wording";
import type { Hierarchy } from "../../hierarchy/hierarchy";

const OTHER_SEPARATORS = [" > ", " -> ", " >> ", ">", "::", "|", "\\", "→", "»"];

/** "NA" may be a class, so it stays one. As a leaf under several parents it is more likely R's blank. */
export function warnOfMissingValueNames(hierarchy: Hierarchy): void {
  const { nodes, names, graph } = hierarchy;
  const suspects = nodes.filter((_, node) => /^(n\/?a|nan|null|none|\\n|-)$/i.test(names[node]) && graph.isLeaf(node));
  const wayOut = 'If they mean "no label", empty those cells.';
  if (suspects.length > 1) warn(`These are read as classes: ${listed(suspects.map(quoted), 4)}. ${wayOut}`);
  const split = nodes.find((id, node) => names[node].length === 1 && /(^|\/)#?n\/a$/i.test(id));
  if (split) warn(`Labels such as ${quoted(split)} are split at "/", like any path. ${wayOut}`);
}

/** For labels that were read without `multiple`: in "a/b;c/d" a top node follows the semicolon. */
export function warnOfJoinedLabels({ names, graph }: Hierarchy): void {
  const tops = new Set(Array.from(graph.top, (node) => names[node]));
  for (const name of names) {
    const [, mark, after] = /([;|])([^;|]+)$/.exec(name) ?? [];
    if (!mark || !tops.has(after.trim())) continue;
    return warn(
      `${quoted(name)} is read as one name. If "${mark}" stands between labels, give \`multiple: "${mark}"\`.`,
    );
  }
}

/** For paths that were split at the default separator. */
export function warnOfOtherSeparator({ nodes, graph }: Hierarchy): void {
  const leaves = nodes.filter((_, node) => graph.isLeaf(node));
  const mostLeaves = (test: (id: string) => boolean): boolean => leaves.filter(test).length > leaves.length / 2;
  const dotted = mostLeaves((id) => /^\d+\.\d[\d.]*$/.test(id)) ? "." : undefined;
  const likely = OTHER_SEPARATORS.find((separator) => mostLeaves((id) => id.includes(separator))) ?? dotted;
  if (mostLeaves((id) => /^[[{].*,.*[\]}]$/.test(id))) {
    warn('Most labels look like lists, but are read as names. Put their items in quotes, as in ["a", "b"].');
  }
  if (likely === undefined) return;
  warn(
    `Most labels contain ${quoted(likely)}, but are split at "/". Give \`separator: ${quoted(likely)}\` if it stands ` +
      "between levels, or `multiple` if it stands between labels.",
  );
}
