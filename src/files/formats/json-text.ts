import { basename } from "node:path";
import type { Row } from "../../basics/row";
import { grouped } from "../../basics/wording";
import { MAX_DEPTH } from "../../hierarchy/limits";
import { MAX_JSON_DEPTH } from "../limits";
import { lineEnds, linePlace } from "../text";

const STRING = /"[^"\\]*(?:\\.[^"\\]*)*"/.source;
const NUMBER = /-?\d[\d.eE+-]*/.source;

export function isRecord(value: unknown): value is Row {
  return typeof value === "object" && value !== null && Object.getPrototypeOf(value) === Object.prototype;
}

/** The same JSON with every number in quotes, so that the codes 1.1 and 1.10 stay apart. */
export function withNumbersAsText(json: string): string {
  return json.replace(new RegExp(`${STRING}|${NUMBER}`, "g"), (token) => (token[0] === '"' ? token : `"${token}"`));
}

export function hasLineExtension(path: string): boolean {
  return /\.(jsonl|ndjson)$/i.test(path);
}

/** One value; or, for JSON Lines, an array of them. `place` names an item of the array. */
export function parseJson(
  text: string,
  path: string,
  firstLine: number = 1,
): { value: unknown; place(item: number): string } {
  if (text.trim() === "") throw new Error(`${basename(path)} is empty.`);
  const isLines = hasLineExtension(path) ? !/^\s*\[/.test(text) : /^\s*\{.*\}[^\S\n]*\n\s*\{/.test(text);
  if (!isLines) return { value: parseAt(text, path, 1), place: (item) => `${basename(path)}, item ${item + 1}` };
  const lines = text.split("\n").flatMap((json, i) => (json.trim() === "" ? [] : [{ json, line: firstLine + i }]));
  return {
    value: lines.map(({ json, line }) => parseAt(json, path, line)),
    place: (item) => linePlace(path, lines[item].line),
  };
}

function parseAt(text: string, path: string, firstLine: number): unknown {
  checkDepth(text, path, firstLine);
  const json = /NaN|Infinity|[\s:,[]-?\d{16}/.test(text)
    ? text.replace(new RegExp(`${STRING}|NaN|Infinity|${NUMBER}`, "g"), readableToken)
    : text;
  try {
    return JSON.parse(json);
  } catch (cause) {
    const { message } = cause as Error;
    const line = firstLine + lineEnds(json.trimEnd().slice(0, faultPosition(json, message)));
    throw new Error(`${linePlace(path, line)}: This is not valid JSON. ${message.replace(/\s+/g, " ")}`, { cause });
  }
}

/** Python writes NaN and Infinity, which JSON does not have. An id past 2⁵³ keeps its digits only as text. */
function readableToken(token: string): string {
  if (token === "NaN") return "null";
  if (token === "Infinity") return "1e999";
  return /^-?\d{16,}$/.test(token) && !Number.isSafeInteger(Number(token)) ? `"${token}"` : token;
}

/** Whatever walks the value later may recurse. */
function checkDepth(json: string, path: string, firstLine: number): void {
  if (json.length <= MAX_JSON_DEPTH) return;
  for (let at = 0, depth = 0, isInString = false; at < json.length; at++) {
    const character = json[at];
    if (character === '"') isInString = !isInString;
    else if (isInString) at += character === "\\" ? 1 : 0;
    else if (character === "]" || character === "}") depth--;
    else if ((character === "[" || character === "{") && ++depth > MAX_JSON_DEPTH) {
      throw new Error(
        `${linePlace(path, firstLine + lineEnds(json.slice(0, at)))}: Lists and objects are nested more than ` +
          `${grouped(MAX_JSON_DEPTH)} deep. A table needs a few levels, and a hierarchy has at most ${MAX_DEPTH} levels.`,
      );
    }
  }
}

/** V8 gives either a position, or the ten characters on each side of it. */
function faultPosition(json: string, message: string): number {
  const position = /at position (\d+)/.exec(message)?.[1];
  if (position !== undefined) return Number(position);
  const [, token, isCut, around] = /^Unexpected token '(.+?)', (\.{3})?"(.*)"(?:\.{3})? is not/s.exec(message) ?? [];
  if (around === undefined) return json.length;
  return isCut ? json.indexOf(around) + 10 : around.indexOf(token);
}
