import { createReadStream, existsSync, readdirSync } from "node:fs";
import { readFile, stat } from "node:fs/promises";
import { basename, dirname, resolve } from "node:path";
import { nearestHint } from "../basics/spelling";
import { grouped, quoted } from "../basics/wording";
import { checkBytes, MAX_ROW_LENGTH, MAX_STREAMED_BYTES, MAX_WHOLE_BYTES } from "./limits";

const PIECE_BYTES = 1 << 16;
const HAS_NUL =
  'There is a NUL character here. If the file is UTF-16, give `encoding: "utf-16le"`. If it is a workbook or ' +
  "Parquet, give it its proper extension. Otherwise remove the character.";
const NOT_UTF_8 =
  "This is not UTF-8 text. Give the file's `encoding`, such as \"windows-1252\" for Excel's CSV. " +
  'With `encoding: "utf-8"`, a damaged character is read as \uFFFD.';

export function linePlace(path: string, line: number): string {
  return `${basename(path)}, line ${line}`;
}

export async function readBytes(path: string): Promise<Buffer> {
  await checkFile(path, MAX_WHOLE_BYTES);
  return readFile(path);
}

export async function readText(path: string, encoding: string | undefined): Promise<string> {
  await checkFile(path, MAX_WHOLE_BYTES);
  const pieces: string[] = [];
  // JSON is often one line.
  for await (const piece of textPieces(path, encoding, Infinity)) pieces.push(piece);
  return pieces.join("");
}

/** Calls `visit` with each line, and puts the file and line in front of its errors. Returns the last line's number. */
export async function eachLine(
  path: string,
  encoding: string | undefined,
  visit: (text: string, line: number) => void,
): Promise<number> {
  let line = 0;
  for await (const piece of textPieces(path, encoding)) {
    try {
      for (const text of piece.slice(0, -1).split("\n")) visit(text, ++line);
    } catch (cause) {
      throw new Error(`${linePlace(path, line)}: ${(cause as Error).message}`, { cause });
    }
  }
  return Math.max(line, 1);
}

/** The file in pieces of whole lines. Every line ends in "\n", whatever it ended in. */
export async function* textPieces(
  path: string,
  given: string | undefined,
  longestLine: number = MAX_ROW_LENGTH,
): AsyncGenerator<string> {
  const encoding = given ?? "utf-8";
  await checkFile(path, MAX_STREAMED_BYTES);
  const { TextDecoder, getBOMEncoding, normalizeEncoding } =
    require("@exodus/bytes/encoding.js") as typeof import("@exodus/bytes/encoding.js");
  if (!normalizeEncoding(String(encoding))) {
    throw new Error(
      `There is no encoding ${quoted(encoding)}. Common ones are "utf-8", "windows-1252" and "utf-16le".`,
    );
  }
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  let [line, rest] = [1, ""];
  const checked = (text: string): string => {
    const piece = text.includes("\r") ? text.replace(/\r+\n|\r+/g, asNewlines) : text;
    const refuse = (character: string, problem: string): void => {
      const at = piece.indexOf(character);
      if (at >= 0) throw new Error(`${linePlace(path, line + lineEnds(piece.slice(0, at)))}: ${problem}`);
    };
    refuse("\0", HAS_NUL);
    if (given === undefined) refuse("\uFFFD", NOT_UTF_8);
    line += lineEnds(piece);
    return piece;
  };
  for await (const bytes of createReadStream(path, { highWaterMark: PIECE_BYTES })) {
    decoder ??= new TextDecoder(getBOMEncoding(bytes) ?? encoding);
    const text = decoder.decode(bytes, { stream: true });
    // A carriage return at the very end may be half of a line ending.
    const end = 1 + (text.includes("\n") ? text.lastIndexOf("\n") : text.replace(/\r{1,2}$/, "").lastIndexOf("\r"));
    if (end > 0) yield checked(rest + text.slice(0, end));
    rest = (end > 0 ? "" : rest) + text.slice(end);
    if (rest.length > longestLine) {
      throw new Error(`${linePlace(path, line)}: A line can have at most ${grouped(longestLine)} characters.`);
    }
  }
  rest += decoder?.decode() ?? "";
  if (rest !== "") yield checked(`${rest}\n`);
}

function asNewlines(ends: string): string {
  return ends.endsWith("\n") ? "\n" : "\n".repeat(ends.length);
}

export function lineEnds(text: string): number {
  let count = 0;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) count++;
  return count;
}

async function checkFile(path: string, limit: number): Promise<void> {
  if (!existsSync(path)) {
    const neighbours = existsSync(`${dirname(path)}/.`) ? readdirSync(dirname(path)) : [];
    throw new Error(`There is no file ${resolve(path)}.${nearestHint(basename(path), neighbours)}`);
  }
  const status = await stat(path);
  if (status.isDirectory()) throw new Error(`${path} is a folder. Give a file in it.`);
  checkBytes(`${basename(path)} has`, status.size, limit);
}
