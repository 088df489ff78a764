import { basename } from "node:path";
import type { Row } from "../../basics/row";
import { lineEnds, linePlace } from "../text";

const STRING = /"[^"\\]*(?:\\.[^"\\]*)*"/.source;

export function isRecord(value: unknown): value is Row {
  return typeof value === "object" && value !== null && Object.getPrototypeOf(value) === Object.prototype;
}

/** The same JSON with every number in quotes, so that the codes 1.1 and 1.10 stay apart. */
export function withNumbersAsText(json: string): string {
  return json.replace(new RegExp(`${STRING}|-?\\d[\\d.eE+-]*`, "g"), (token) =>
    token[0] === '"' ? token : `"${token}"`,
  );
}

/** One value; or, for JSON Lines, an array of them. `place` names an item of the array. */
export function parseJson(text: string, path: string): { value: unknown; place(item: number): string } {
  if (text.trim() === "") throw new Error(`${basename(path)} is empty.`);
  const isLines = /\.(jsonl|ndjson)$/i.test(path) ? !/^\s*\[/.test(text) : /^\s*\{.*\}[^\S\n]*\n\s*\{/.test(text);
  if (!isLines) return { value: parseAt(text, path, 1), place: (item) => `${basename(path)}, item ${item + 1}` };
  const lines = text.split("\n").flatMap((json, i) => (json.trim() === "" ? [] : [{ json, line: i + 1 }]));
  return {
    value: lines.map(({ json, line }) => parseAt(json, path, line)),
    place: (item) => linePlace(path, lines[item].line),
  };
}

function parseAt(text: string, path: string, firstLine: number): unknown {
  // Python writes NaN and Infinity, which JSON does not have.
  const standard = (token: string): string => ({ NaN: "null", Infinity: "1e999" })[token] ?? token;
  const json = /NaN|Infinity/.test(text) ? text.replace(new RegExp(`${STRING}|NaN|Infinity`, "g"), standard) : text;
  try {
    return JSON.parse(json);
  } catch (cause) {
    const { message } = cause as Error;
    const line = firstLine + lineEnds(json.trimEnd().slice(0, faultPosition(json, message)));
    throw new Error(`${linePlace(path, line)}: This is not valid JSON. ${message.replace(/\s+/g, " ")}`, { cause });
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
