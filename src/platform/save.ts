import { randomUUID } from "node:crypto";
import { constants, fstatSync, rmSync, type Stats } from "node:fs";
import { access, mkdir, open, readlink, realpath, rename, rm, stat, writeFile } from "node:fs/promises";
import { homedir } from "node:os";
import { basename, dirname, join, resolve } from "node:path";
import { pipeline } from "node:stream/promises";
import { warn } from "../basics/warn";
import { throwIfStopped } from "../basics/work";

type Chunk = string | Uint8Array;

/** The latest save to each path. Saves to one path take turns, so that the last one asked for is the one that stays. */
const latestSaves = new Map<string, Promise<void>>();

/**
 * Writes the whole file or leaves the old one as it was, and makes its folder if need be. Chunks are written as they
 * come, and an error in making them is passed on unchanged. A pipe or a device, such as /dev/stdout, is written in place.
 */
export async function saveFile(path: string, content: Chunk | Iterable<Chunk> | AsyncIterable<Chunk>): Promise<void> {
  throwIfStopped();
  let contentError: unknown;
  async function* chunks(): AsyncGenerator<Chunk> {
    try {
      for await (const chunk of typeof content === "string" || content instanceof Uint8Array ? [content] : content) {
        throwIfStopped();
        yield chunk;
      }
    } catch (error) {
      // A stream that fails throws its own error into the generator that feeds it.
      if ((error as NodeJS.ErrnoException)?.syscall !== "write") contentError = error;
      throw error;
    }
  }

  const absolute = resolve(path);
  // A refusal would lose what may have taken hours to make.
  if (/^~[/\\]/.test(path)) warn(`Only a shell reads "~" as ${homedir()}, so the file goes to ${absolute}.`);
  if (/[/\\]$/.test(path)) warn(`${path} has no file name after the folder, so the file itself is ${absolute}.`);
  const start = (): Promise<void> => write(absolute, chunks());
  const saving = latestSaves.get(absolute)?.then(start, start) ?? start();
  latestSaves.set(absolute, saving);
  try {
    await saving;
  } catch (cause) {
    throwIfStopped();
    throw cause === contentError ? cause : new Error(`Cannot write ${path}: ${(cause as Error).message}`, { cause });
  } finally {
    if (latestSaves.get(absolute) === saving) latestSaves.delete(absolute);
  }
}

async function write(path: string, chunks: AsyncIterable<Chunk>): Promise<void> {
  const old = await stat(path).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== "ENOENT") throw error;
  });
  if (!old) return replace(await linkTarget(path), chunks);
  // Replacing the file that a shell has redirected our output to would lose what it already holds.
  const standard = [1, 2].find((descriptor) => isSameFile(old, fstatSync(descriptor)));
  if (standard) return pipeline(chunks, standard === 1 ? process.stdout : process.stderr, { end: false });
  if (!old.isFile()) return writeFile(path, chunks);
  await access(path, constants.W_OK);
  return replace(await realpath(path), chunks, old);
}

function isSameFile(a: Stats, b: Stats): boolean {
  return a.ino !== 0 && a.ino === b.ino && a.dev === b.dev;
}

/** Where a new file belongs: a symbolic link may point to a file that does not exist yet. */
async function linkTarget(path: string): Promise<string> {
  await mkdir(dirname(path), { recursive: true });
  const folder = await realpath(dirname(path));
  const link = await readlink(path).catch(() => undefined);
  return link === undefined ? join(folder, basename(path)) : linkTarget(resolve(folder, link));
}

/** Writes a draft beside the file, and renames it once all of it is on the disk. */
async function replace(path: string, chunks: AsyncIterable<Chunk>, old?: Stats): Promise<void> {
  const { onExit }: typeof import("signal-exit") = require("signal-exit");
  // Node ignores the signal of a limit on file sizes and reports EFBIG, but signal-exit would make that signal fatal.
  if (process.listenerCount("SIGXFSZ") === 0) process.on("SIGXFSZ", () => {});
  const draft = join(dirname(path), `.hierlab-${randomUUID()}.tmp`);
  const forgetDraft = onExit(() => rmSync(draft, { force: true }));
  try {
    const file = await open(draft, "wx", old?.mode);
    try {
      // Unlike `write`, this goes on after a short write, and so meets the error of a full disk.
      await writeFile(file, chunks);
      // Only root may give a file away, and some file systems have neither owners nor modes.
      if (old) await file.chown(old.uid, old.gid).catch(() => file.chown(-1, old.gid).catch(() => {}));
      if (old) await file.chmod(old.mode).catch(() => {});
      await file.sync();
    } finally {
      await file.close();
    }
    throwIfStopped();
    await rename(draft, path);
  } finally {
    await rm(draft, { force: true }).finally(forgetDraft);
  }
}
