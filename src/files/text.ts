import { createReadStream, existsSync, readdirSync, type Stats } from "node:fs";
import { readFile, stat } from "node:fs/promises";
import { basename, dirname, resolve } from "node:path";
import { atPlace } from "../basics/at-place";
import { nearestHint } from "../basics/spelling";
import { grouped, quoted } from "../basics/wording";
import { throwIfStopped } from "../basics/work";
import type { TableRequest } from "./file-options";
import { checkBytes, MAX_ROW_LENGTH, MAX_STREAMED_BYTES, MAX_WHOLE_BYTES } from "./limits";

const PIECE_BYTES = 1 << 16;
const HAS_NUL =
  'There is a NUL character here. If the file is UTF-16, give `encoding: "utf-16le"`. If it is a workbook or ' +
  "Parquet, give it its proper extension. Otherwise remove the character.";
const OTHER_ENCODING =
  'Give the file\'s `encoding`, such as "windows-1252" for Excel\'s CSV, or "utf-16le". ' +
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
  for await (const piece of textPieces(path, { encoding }, Infinity)) pieces.push(piece);
  return pieces.join("");
}

/** Calls `visit` with each line, and puts the file and line in front of its errors. Returns the last line's number. */
export async function eachLine(
  path: string,
  encoding: string | undefined,
  visit: (text: string, line: number) => void,
): Promise<number> {
  let line = 0;
  for await (const piece of textPieces(path, { encoding })) {
    atPlace(
      () => linePlace(path, line),
      () => linesOf(piece).forEach((text) => visit(text, ++line)),
    );
  }
  return Math.max(line, 1);
}

export function linesOf(piece: string): string[] {
  return piece.slice(0, -1).split("\n");
}

/** The file in pieces of whole lines. Every line ends in "\n", whatever it ended in. */
export async function* textPieces(
  path: string,
  { encoding: given, inBlocks }: Pick<TableRequest, "encoding" | "inBlocks">,
  longestLine: number = MAX_ROW_LENGTH,
): AsyncGenerator<string> {
  const encoding = given ?? "utf-8";
  await checkFile(path, inBlocks ? Infinity : MAX_STREAMED_BYTES);
  const { TextDecoder, getBOMEncoding, normalizeEncoding } =
    require("@exodus/bytes/encoding.js") as typeof import("@exodus/bytes/encoding.js");
  if (!normalizeEncoding(String(encoding))) {
    throw new Error(
      `There is no encoding ${quoted(encoding)}. Common ones are "utf-8", "windows-1252" and "utf-16le".`,
    );
  }
  // Naming UTF-8 is the way to read a damaged file.
  const fatal = given === undefined || normalizeEncoding(given) !== "utf-8";
  let decoder: InstanceType<typeof TextDecoder>;
  let [line, rest, isStart] = [1, "", true];
  const decode = (bytes?: Buffer): string => {
    try {
      return decoder.decode(bytes, { stream: bytes !== undefined });
    } catch (cause) {
      const place = linePlace(path, line + (bytes ? linesBeforeFault(bytes, decoder.encoding, isStart) : 0));
      throw new Error(`${place}: This is not ${decoder.encoding.toUpperCase()} text. ${OTHER_ENCODING}`, { cause });
    }
  };
  const checked = (text: string): string => {
    const piece = text.includes("\r") ? text.replace(/\r+\n|\r+/g, asNewlines) : text;
    const nul = piece.indexOf("\0");
    if (nul >= 0) throw new Error(`${linePlace(path, line + lineEnds(piece.slice(0, nul)))}: ${HAS_NUL}`);
    line += lineEnds(piece);
    return piece;
  };
  for await (const bytes of createReadStream(path, { highWaterMark: PIECE_BYTES })) {
    throwIfStopped();
    decoder ??= new TextDecoder(getBOMEncoding(bytes) ?? encoding, { fatal });
    const text = decode(bytes);
    isStart = false;
    // A carriage return at the very end may be half of a line ending.
    const end = 1 + (text.includes("\n") ? text.lastIndexOf("\n") : text.replace(/\r{1,2}$/, "").lastIndexOf("\r"));
    if (end > 0) yield checked(rest + text.slice(0, end));
    rest = (end > 0 ? "" : rest) + text.slice(end);
    if (rest.length > longestLine) {
      throw new Error(`${linePlace(path, line)}: A line can have at most ${grouped(longestLine)} characters.`);
    }
  }
  if (!isStart) rest += decode();
  if (rest !== "") yield checked(`${rest}\n`);
}

/** A decoder does not say where it failed. The first line of a later piece may start inside a character. */
function linesBeforeFault(bytes: Buffer, encoding: string, isStart: boolean): number {
  const { TextDecoder } = require("@exodus/bytes/encoding.js") as typeof import("@exodus/bytes/encoding.js");
  const lines = bytes.toString("latin1").split(/\r\n?|\n/);
  for (let i = isStart ? 0 : 1; i < lines.length; i++) {
    try {
      new TextDecoder(encoding, { fatal: true }).decode(Buffer.from(lines[i], "latin1"), {
        stream: i === lines.length - 1,
      });
    } catch {
      return i;
    }
  }
  return 0;
}

function asNewlines(ends: string): string {
  return ends.endsWith("\n") ? "\n" : "\n".repeat(ends.length);
}

export function lineEnds(text: string): number {
  let count = 0;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) count++;
  return count;
}

export async function checkFile(path: string, limit: number): Promise<Stats> {
  throwIfStopped();
  if (!existsSync(path)) {
    if (path === "-") throw new Error('There is no file "-". To read standard input, give /dev/stdin.');
    const neighbours = existsSync(`${dirname(path)}/.`) ? readdirSync(dirname(path)) : [];
    throw new Error(`There is no file ${resolve(path)}.${nearestHint(basename(path), neighbours)}`);
  }
  const status = await stat(path);
  if (status.isDirectory()) throw new Error(`${path} is a folder. Give a file in it.`);
  checkBytes(`${basename(path)} has`, status.size, limit);
  return status;
}
