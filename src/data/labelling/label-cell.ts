import { quoted } from "../../basics/wording";
import { isBlank, nodeText } from "../../hierarchy/node-text";

/** One label: text that may be an id, a name or a path; or a path that is already cut into its levels. */
export type WrittenLabel = string | string[];

/** A level or a code as text; empty where it is blank. */
export function codeText(cell: unknown): string {
  if (isBlank(cell)) return "";
  if (typeof cell === "boolean" || typeof cell === "bigint") return String(cell);
  if (typeof cell === "number" && Number.isFinite(cell) && !Number.isSafeInteger(cell)) {
    throw new Error(
      `The label ${cell} is held as a number, which loses digits: 1.1 and 1.10 become one. Read the column as text, ` +
        "with readDataset() or readFrame(path, { asText: [column] }). In rows and in JSON, put the labels in quotes.",
    );
  }
  return nodeText(cell as string);
}

/** A list is one path, unless it holds lists or `multiple` is given: then each item is a label. */
export function labelsInCell(cell: unknown, multiple: string | undefined): WrittenLabel[] {
  const list = Array.isArray(cell) ? cell : typeof cell === "string" ? listIn(cell.trim()) : null;
  if (!list) {
    const text = codeText(cell);
    return (multiple === undefined ? [text] : text.split(multiple).map(nodeText)).filter((label) => label !== "");
  }
  if (multiple === undefined && !list.some(Array.isArray)) return pathOf(list);
  return list.flatMap((item) => (Array.isArray(item) ? pathOf(item) : labelsInCell(item, multiple)));
}

/** The levels without the blank ones at the end: one label, or none. */
export function pathOf(cells: readonly unknown[]): string[][] {
  const levels = cells.map(codeText);
  while (levels.at(-1) === "") levels.pop();
  const gap = levels.indexOf("");
  if (gap >= 0) throw new Error(`Level ${gap + 1} is empty, but ${quoted(levels.at(-1))} comes after it. Fill it in.`);
  return levels.length === 0 ? [] : [levels];
}

export function splitPath(text: string, separator: string): string[] {
  return pathOf(writtenLevels(text, separator))[0] ?? [];
}

/** Not yet trimmed. A separator at the start, as in "/books/novels", adds no level. */
export function writtenLevels(text: string, separator: string): string[] {
  return (text.startsWith(separator) ? text.slice(separator.length) : text).split(separator);
}

const LIST_START = /^\[[\s[]*(?:["']|[\d\s,.[\]]*\]$)/;
const TUPLE = /^\((['"]).*\1,.*\)$/s;
const LIST_TOKEN = /"(?:[^"\\]|\\.)*"|'((?:[^'\\]|\\.)*)'|([\d.]+)|None|(?<=['"])\s+(?=['"])/g;

/** A list as JSON, Python or numpy writes it. A name such as "[Other]" is no list. */
function listIn(text: string): unknown[] | null {
  const list = TUPLE.test(text) ? `[${text.slice(1, -1).replace(/,\s*$/, "")}]` : text;
  if (!LIST_START.test(list)) return null;
  const json = list.replace(LIST_TOKEN, (token, single: string | undefined, digits: string | undefined) => {
    if (digits !== undefined) return `"${digits}"`;
    if (token.trim() === "") return ",";
    if (single === undefined) return token === "None" ? "null" : token;
    return `"${single.replace(/\\.|"/g, (part) => ({ "\\'": "'", '"': '\\"' })[part] ?? part)}"`;
  });
  try {
    return JSON.parse(json);
  } catch (cause) {
    throw new Error(`The label ${quoted(text)} starts like a list, but is not one. Write it as ["a", "b"].`, { cause });
  }
}
