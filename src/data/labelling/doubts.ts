import { warn } from "../../basics/warn";
import { listed, quoted } from "../../basics/wording";
import { cellText } from "../../columns/typed-columns";
import type { Hierarchy } from "../../hierarchy/hierarchy";
import type { DatasetOptions } from "../dataset-options";
import { isUnreadList } from "./label-cell";

const OTHER_SEPARATORS = [" > ", " -> ", " >> ", ">", "::", "|", "\\", "→", "»", "›", ";"];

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

/** One comma among them is enough, since a list of one item has none. */
export function warnOfUnreadLists(rows: readonly unknown[][]): void {
  const texts = rows.flatMap(([cell]) => (typeof cell === "string" ? cell.trim() : []));
  const lists = texts.filter(isUnreadList);
  if (lists.length <= texts.length / 2 || !lists.some((text) => text.includes(","))) return;
  warn('Most labels look like lists, but are read as names. Write them as in ["a", "b"].');
}

/** For paths that were split at the default separator. */
export function warnOfOtherSeparator({ nodes, graph }: Hierarchy): void {
  const leaves = nodes.filter((_, node) => graph.isLeaf(node));
  const mostLeaves = (test: (id: string) => boolean): boolean => leaves.filter(test).length > leaves.length / 2;
  const dotted = mostLeaves((id) => /^\d+\.\d[\d.]*$/.test(id)) ? "." : undefined;
  const likely = OTHER_SEPARATORS.find((separator) => mostLeaves((id) => id.includes(separator))) ?? dotted;
  if (likely === undefined) return;
  warn(
    `Most labels contain ${quoted(likely)}, but are split at "/". Give \`separator: ${quoted(likely)}\` if it stands ` +
      "between levels, or `multiple` if it stands between labels.",
  );
}

/** A spreadsheet shows a long code as 8.47130E+11, and saves it so in a CSV file. */
export function warnOfRoundedCodes(rows: readonly unknown[][]): void {
  const rounded = rows.flat().find((cell) => typeof cell === "string" && /^\d([.,]\d+)?E\+\d\d$/i.test(cell.trim()));
  if (rounded === undefined) return;
  warn(
    `Labels such as ${quoted(rounded)} look like long codes that a spreadsheet has rounded, so different codes may ` +
      "have become one. Export them again from their source, as text.",
  );
}

const FLAG = /^(?:[01](?:\.0*)?|true|false)$/i;

/**
 * Rows of 0s and 1s, all of one length, say which classes apply and are no paths. Lists of them are refused. Level
 * columns, a function's result and bare text could be the paths of a binary tree, so they get a warning.
 */
export function checkForFlags(rows: readonly unknown[][], { labels, separator, hierarchy }: DatasetOptions): void {
  if (hierarchy?.indicesNamed("0").length || hierarchy?.indexOfId("0") !== undefined) return;
  let [example, width] = ["", 0];
  for (const cells of rows) {
    const text = cells.map((cell) => cellText(cell) ?? "").join(" ");
    const items = text.match(/[^\s,;[\]()"']+/g) ?? [];
    if (items.length === 0) continue;
    if (items.length !== (width ||= items.length) || width < 2 || !items.every((item) => FLAG.test(item))) return;
    example ||= text.trim();
  }
  if (width === 0) return;
  const message =
    `Labels such as ${quoted(example)} look like indicator (multi-hot) flags, with a 0 or 1 for each class, and not ` +
    'like paths. Give the names of the classes that apply instead, as in "a/b; c" with `multiple: ";"`, or give ' +
    "`labels` a function that turns a row's flags into a list of paths.";
  if (/^[[(]/.test(example) && typeof labels !== "function")
    throw new Error(`${message} If they are paths, write them as "1/0/1".`);
  if (separator === undefined) warn(`${message} If they are paths, give a \`separator\`.`);
}

/** For the codes that were cut at `prefixes`: each prefix becomes a node, even if it is only filling. */
export function warnOfFilledCodes(codes: readonly string[], prefixes: readonly number[], hierarchy: Hierarchy): void {
  const hasDigit = (code: string): boolean => /\d/.test(code);
  const numeric = codes.filter(hasDigit).length >= codes.length / 2;
  const isPlaceholder = (code: string): boolean =>
    /^(?:9{3,}|0{3,}|[^\p{L}\p{N}]+)$|[-?*_]$|\dx+$/iu.test(code) || (numeric && !/^.$|\d/.test(code));
  const placeholders = codes.filter(isPlaceholder);
  if (placeholders.length > 0) {
    warn(
      `These codes look like placeholders, but are cut into levels like any other: ${listed(placeholders.map(quoted))}. ` +
        "Empty the cells that have no label, and shorten a code to the part that is known.",
    );
  }
  // Many schemes end an only child in one zero. Padding shows as a longer run, or as a zero among other children.
  const zeroLevels = (code: string): number[] => prefixes.filter((length) => /^0+$/.test(code.slice(length)));
  const { parents, children } = hierarchy.graph;
  const hasSiblings = (code: string): boolean =>
    parents.at(hierarchy.indexOf(code)).some((parent) => children.lengthOf(parent) > 1);
  const padded = codes.filter((code) => {
    const levels = zeroLevels(code).length;
    return !isPlaceholder(code) && (levels > 1 || (levels === 1 && hasSiblings(code)));
  });
  const plain = padded.find((code) => code.length - zeroLevels(code)[0] > 1);
  if (plain === undefined) return;
  warn(
    `These codes look padded with zeros: ${listed(padded.map(quoted))}. Each is read as a class of its own at the ` +
      `deepest level. If ${quoted(plain)} means ${quoted(plain.slice(0, zeroLevels(plain)[0]))}, write it that way.`,
  );
}
