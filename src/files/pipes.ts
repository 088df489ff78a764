import { createReadStream, rmSync } from "node:fs";
import { mkdtemp, stat, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, join } from "node:path";

/** Readers may go through a file twice, and a pipe gives its bytes once. So `read` gets a copy of a pipe, under its name. */
export async function asRegularFile<T>(path: string, read: (path: string) => Promise<T>): Promise<T> {
  const status = await stat(path).catch(() => undefined);
  if (!status || status.isFile() || status.isDirectory()) return read(path);
  const { onExit }: typeof import("signal-exit") = require("signal-exit");
  const folder = await mkdtemp(join(tmpdir(), "hierlab-"));
  const remove = (): void => rmSync(folder, { recursive: true, force: true });
  const forget = onExit(remove);
  try {
    const copy = join(folder, basename(path));
    // The input that Node gives to a child process is a socket, which cannot be opened by name.
    await writeFile(copy, path === "/dev/stdin" ? process.stdin : createReadStream(path)).catch((cause) => {
      throw new Error(`Cannot copy ${path} into ${tmpdir()}: ${cause.message}`, { cause });
    });
    return await read(copy);
  } finally {
    remove();
    forget();
  }
}
