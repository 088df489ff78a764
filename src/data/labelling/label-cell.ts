import { grouped, listed, quoted } from "../../basics/wording";
import { isList } from "../../columns/typed-columns";
import { isBlank, nodeText } from "../../hierarchy/node-text";

/** One label: text that may be an id, a name or a path; or a path that is already cut into its levels. */
export type WrittenLabel = string | string[];

const LONGEST_LABEL = 20_000;
const DEEPEST_LIST = 8;
/** A rank with no name after it, as lineages mark a level that is not assigned: "g__", "D_5__" or "__". */
const BARE_RANK = /^(?:[a-z]+(?:_\d+)?)?__$/i;
const URI = /^(?:<([a-z][a-z\d+.-]*:[^\s<>]+)>|([a-z][a-z\d+.-]*:\/\/[^\s<>]+))$/i;
const BETWEEN_URIS = /(?<![\s,;|])[\s,;|]+(?=<|[a-z][a-z\d+.-]*:\/\/)/i;
/** The members that may hold an object's name, best first. schema.org's breadcrumbs keep it inside `item`. */
const NAME_KEYS = ["name", "title", "label", "text", "item"];

/** A level or a code as text; empty where it is blank. */
export function codeText(cell: unknown): string {
  if (isBlank(cell)) return "";
  if (typeof cell === "boolean" || typeof cell === "bigint") return String(cell);
  if (typeof cell === "number" && Number.isFinite(cell) && !Number.isSafeInteger(cell)) {
    throw new Error(
      `The label ${cell} is held as a number, which loses digits: 1.1 and 1.10 become one. Read the column as text, ` +
        "with readDataset() or readFrame(path, { asText: [column] }). In rows and in JSON, put the labels in quotes. " +
        "In Parquet, save them as text.",
    );
  }
  return nodeText(cell as string);
}

/** A list is one path, unless it holds lists or `multiple` is given: then each item is a label. */
export function labelsInCell(
  cell: unknown,
  multiple: string | undefined,
  separator: string = "/",
  depth: number = 0,
): WrittenLabel[] {
  if (depth > DEEPEST_LIST) throw new Error("The label is a list of lists that goes too deep. Give a list of paths.");
  const value = typeof cell === "string" ? (structureIn(cell.trim()) ?? cell) : cell;
  if (!isList(value)) {
    const text = nameOf(value);
    const labels = multiple === undefined ? [text] : text.split(multiple).map(nodeText);
    return labels
      .flatMap((label) => (separator === "/" ? severalUris(label) : label))
      .filter((label) => isAssigned(checkLength(label), separator));
  }
  const list = Array.from(value);
  if (multiple === undefined && !list.some(isList)) return pathOf(list);
  return list.flatMap((item) =>
    isList(item) ? pathOf(Array.from(item)) : labelsInCell(item, multiple, separator, depth + 1),
  );
}

/** Not blank, and not just bare ranks. A label of nothing but separators is refused later. */
function isAssigned(label: string, separator: string): boolean {
  if (!label.includes("__")) return label !== "";
  return label.split(separator).some((level) => level.trim() !== "" && !BARE_RANK.test(level.trim()));
}

function checkLength(label: string): string {
  if (label.length <= LONGEST_LABEL) return label;
  throw new Error(
    `The label ${quoted(label)} has ${grouped(label.length)} characters, but at most ${grouped(LONGEST_LABEL)} are ` +
      "allowed. Check that `labels` names the right column, and give `multiple` if the cell holds several labels.",
  );
}

/** The URI that a label is, without the angle brackets that RDF puts round it. */
export function uriIn(label: string): string | undefined {
  const [, bracketed, bare] = URI.exec(label) ?? [];
  return bracketed ?? bare;
}

/** Subject indexes list a row's URIs in one cell, and nothing else can be meant by that. */
function severalUris(label: string): string[] {
  const pieces = label.split(BETWEEN_URIS);
  return pieces.every(uriIn) ? pieces : [label];
}

/** A level's text. A level that is an object, as in a web page's breadcrumbs, gives its name. */
function nameOf(level: unknown): string {
  for (let depth = 0; isRecord(level) && depth < DEEPEST_LIST; depth++) {
    const members = Object.entries(level);
    const [member] = NAME_KEYS.flatMap((wanted) => members.filter(([key]) => key.toLowerCase() === wanted));
    if (!member) {
      throw new Error(
        `The label holds an object with no "name", only ${listed(members.map(([key]) => quoted(key))) || "braces"}. ` +
          "Give `labels` a function that picks the names from the row.",
      );
    }
    level = member[1];
  }
  return codeText(level);
}

function isRecord(value: unknown): value is object {
  return Object.prototype.toString.call(value) === "[object Object]";
}

/** The levels without the blank or unassigned ones at the end: one label, or none. */
export function pathOf(cells: readonly unknown[]): string[][] {
  const levels = cells.map((cell) => checkLength(nameOf(cell)));
  levels.length = levels.findLastIndex((level) => level !== "" && !BARE_RANK.test(level)) + 1;
  const gap = levels.indexOf("");
  if (gap < 0) return levels.length === 0 ? [] : [levels];
  const wayOut = levels[gap - 1]?.endsWith(":")
    ? 'If "//" belongs to a link in the label, give a `separator` that the labels do not contain.'
    : "Fill it in.";
  throw new Error(`Level ${gap + 1} is empty, but ${quoted(levels.at(-1))} comes after it. ${wayOut}`);
}

/** A URI is one level, whatever slashes it has. */
export function splitPath(text: string, separator: string): string[] {
  const uri = separator === "/" || !text.includes(separator) ? uriIn(text) : undefined;
  return uri ? [uri] : (pathOf(writtenLevels(text, separator))[0] ?? []);
}

/** Not yet trimmed. A separator at the start, as in "/books/novels", adds no level. */
export function writtenLevels(text: string, separator: string): string[] {
  return (text.startsWith(separator) ? text.slice(separator.length) : text).split(separator);
}

const STRUCTURE = /^\[[\s[]*(?:["']|\{\s*["']|(?:None|nan|null),)|^\[[\d\s,.[\]]*\]$|^\{\s*(?:"[^"]*"|'[^']*')\s*:/;
const TUPLE = /^\((['"])(?=.*\)$).*\1,/s;
const TOKEN = /"(?:[^"\\]|\\.)*"?|'((?:[^'\\]|\\.)*)'?|(-?[\d.]+)|None|nan|True|False|(?<=['"}])\s+(?=['"{])/g;
const PYTHON_WORDS: Record<string, string> = { None: "null", nan: "null", True: "true", False: "false" };
const PYTHON_ESCAPES: Record<string, string> = { "\\'": "'", '"': '\\"', "\\x": "\\u00" };

/** Whether the text is in brackets like a list, but is read as a name: "[a, b]", a Python set or an R vector. */
export function isUnreadList(text: string): boolean {
  return /^(?:\[.*\]|\{.*\}|c\(".*\))$/.test(text) && !STRUCTURE.test(text);
}

/** A list or an object as JSON, Python or numpy writes it. A name such as "[Other]" is neither. */
function structureIn(text: string): unknown {
  const written = TUPLE.test(text) ? `[${text.slice(1, -1).trimEnd().replace(/,$/, "")}]` : text;
  if (!STRUCTURE.test(written)) return null;
  const json = written.replace(TOKEN, (token, single: string | undefined, digits: string | undefined) => {
    if (digits !== undefined) return `"${digits}"`;
    if (token.trim() === "") return ",";
    const inJson = (part: string): string => PYTHON_ESCAPES[part] ?? part;
    if (single === undefined) return PYTHON_WORDS[token] ?? token.replace(/\\./g, inJson);
    return `"${single.replace(/\\.|"/g, inJson)}"`;
  });
  try {
    return JSON.parse(json);
  } catch (cause) {
    throw new Error(`The label ${quoted(text)} starts like a list, but is not one. Write it as ["a", "b"].`, { cause });
  }
}
