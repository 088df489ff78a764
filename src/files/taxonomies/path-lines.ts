import { warn } from "../../basics/warn";
import { listed, quoted } from "../../basics/wording";
import { warnOfOtherSeparator } from "../../data/labelling/doubts";
import { writtenLevels } from "../../data/labelling/label-cell";
import type { Hierarchy } from "../../hierarchy/hierarchy";
import { nodeText } from "../../hierarchy/node-text";
import { linePlace } from "../text";
import { hierarchyOfLinks, type Link } from "./from-links";
import { hierarchyOfPaths, usualSeparator, type PathEntry } from "./from-paths";
import { refuseMarkup, refuseSyntax } from "./markup";

const WITH_ID = /^(\S+)\s+[-–:]\s+(?=\S)/;

const BULLET = /^\s*[-*+•]\s/;

/** The lines that are neither empty nor a comment, and where each is in the file. */
export function filledLines(text: string): { lines: string[]; numbers: number[] } {
  const [lines, numbers]: [string[], number[]] = [[], []];
  text.split("\n").forEach((line, i) => {
    if (/^\s*(#|$)/.test(line)) return;
    lines.push(line.replaceAll("\u00A0", " "));
    numbers.push(i + 1);
  });
  return { lines, numbers };
}

/**
 * A parent and its children on each line, between tabs, as the text benchmarks have them. "Root" stands above the top
 * nodes. Null if the file is not like that: under another extension than .taxonomy, it has to start from "Root".
 */
export function hierarchyOfFamilies(text: string, path: string): Hierarchy | null {
  const isNamed = /\.taxonomy$/i.test(path);
  if (!isNamed && !/^\s*Root\t/m.test(text.slice(0, 1000))) return null;
  const { lines, numbers } = filledLines(text);
  const families = lines.map((line) => line.split("\t").map(nodeText).filter(Boolean));
  const heads = families.map(([head]) => head);
  const children = new Set(families.flatMap((family) => family.slice(1)));
  const root = heads.find((head) => /^root$/i.test(head) && !children.has(head));
  const isLinked = (head: string): boolean => head === root || children.has(head);
  const arePairs = families.every(({ length }) => length <= 2);
  // Paths between tabs repeat their first level, and a table of two columns does not link its rows.
  const isPlausible = arePairs ? heads.some(isLinked) : new Set(heads).size === heads.length;
  if (children.size === 0 || !isPlausible || !(isNamed || heads.every(isLinked))) return null;
  const links = families.flatMap(([head, ...below], at): Link[] => [
    ...(head === root ? [] : [{ id: head, at }]),
    ...below.filter((id) => id !== head).map((id) => ({ id, parent: head === root ? undefined : head, at })),
  ]);
  return hierarchyOfLinks(links, (at) => linePlace(path, numbers[at]));
}

/** A path on each line, with or without "id - " before it; or an indented outline. "#" starts a comment line. */
export function hierarchyOfLines(text: string, path: string, given: string | undefined): Hierarchy {
  refuseMarkup(path, text);
  const { lines, numbers } = filledLines(
    text.replace(/^[ \u00A0│]*[├└]─*[ \u00A0]/gm, (branch) => " ".repeat(branch.length)),
  );
  refuseSyntax(path, given === undefined ? lines : lines.map((line) => line.replaceAll(given, " ")), numbers);
  const separator = given ?? usualSeparator(lines);
  const isOutline = lines.some((line) => /^\s/.test(line)) && !hasPaths(lines, separator);
  const hasIds = !isOutline && !/^\s*[-:]\s*$/.test(separator) && startWithIds(lines);
  const pathAt = (i: number): PathEntry => {
    const line = lines[i].replace(BULLET, "").trim();
    const start = hasIds ? WITH_ID.exec(line) : null;
    if (hasIds && !start) throw new Error(`Other lines start with an id, as in "12 - A > B", but this one does not.`);
    return { id: start?.[1], levels: writtenLevels(line.slice(start?.[0].length), separator) };
  };
  const entryAt = isOutline ? outlineReader(lines) : pathAt;
  const hierarchy = hierarchyOfPaths(lines.length, entryAt, separator, (i) => linePlace(path, numbers[i]));
  if (given === undefined && separator === "/" && !isOutline && !hasIds) warnOfOtherSeparator(hierarchy);
  if (given === undefined && separator === " > ") warnOfUnspaced(hierarchy);
  const { top, height } = hierarchy.graph;
  if (
    !hasIds &&
    height > 1 &&
    lines.length > 2 &&
    top.length === lines.length &&
    lines.every((line) => /^\d+[\s,;:|]/.test(line))
  ) {
    warn(
      `${linePlace(path, numbers[0])}: The number that starts each line is read as part of a name. Write ids as in "12 - A > B".`,
    );
  }
  return hierarchy;
}

/** In an outline a name may hold the separator, as "Audio/Video" does, but most names do not. */
function hasPaths(lines: readonly string[], separator: string): boolean {
  return lines.filter((line) => line.includes(separator)).length >= lines.length / 2;
}

function startWithIds(lines: readonly string[]): boolean {
  const ids = lines.map((line) => WITH_ID.exec(line.trimStart())?.[1]);
  const numeric = ids.filter((id) => id !== undefined && /^\d+$/.test(id)).length;
  return numeric > lines.length / 2 || (!ids.includes(undefined) && new Set(ids).size === ids.length);
}

function outlineReader(lines: readonly string[]): (i: number) => PathEntry {
  const open: { indent: number; name: string }[] = [];
  return (i) => {
    const indent = lines[i].length - lines[i].trimStart().length;
    const closed = open.splice(open.findLastIndex((above) => above.indent < indent) + 1);
    if (closed.length > 0 && closed[0].indent !== indent) {
      throw new Error("This line is indented unlike any line above it that it could stand beside. Line it up.");
    }
    open.push({ indent, name: nodeText(lines[i].replace(BULLET, "")) });
    return { levels: open.map(({ name }) => name) };
  };
}

function warnOfUnspaced({ names }: Hierarchy): void {
  const suspects = names.filter((name) => name.includes(">"));
  if (suspects.length === 0) return;
  warn(
    `Lines are split at " > ", so ${listed(suspects.map(quoted), 3)} stay whole. To split them, give \`separator: ">"\`.`,
  );
}
