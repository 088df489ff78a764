import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { chmodSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "vitest";
import { packagePath } from "../../src/platform/package";
import { saveFile } from "../../src/platform/save";
import { scratchFolder } from "../support/scratch";

const IMPORT = `const { saveFile } = require(${JSON.stringify(packagePath("dist", "platform", "save.js"))});`;
const text = (path: string) => readFileSync(path, "utf8");

function oldFile() {
  const folder = scratchFolder();
  const path = join(folder, "old.txt");
  writeFileSync(path, "old");
  const expectUntouched = () => expect([readdirSync(folder), text(path)]).toEqual([["old.txt"], "old"]);
  return { folder, path, expectUntouched };
}

/** Runs a script with `saveFile` in the shell command given, where it is "$@". */
function inShell(command: string, script: string, cwd: string) {
  return spawnSync("sh", ["-c", command, "sh", process.execPath, "-e", IMPORT + script], { cwd, encoding: "utf8" });
}

test.each(["'x'.repeat(1e5)", "new Uint8Array(1e5)", "Array(100).fill('x'.repeat(1e3))"])(
  "a write of %s that is cut short fails, and leaves the old file whole",
  (content) => {
    const { folder, expectUntouched } = oldFile();
    // A limit on the size of files cuts a write short as a full disk does, and needs no mount.
    const script = `saveFile("old.txt", ${content})`;
    const { status, stderr } = inShell('ulimit -f 8; exec "$@"', script, folder);
    expect(stderr).toContain("Cannot write old.txt: EFBIG");
    expect(status).toBe(1);
    expectUntouched();
  },
);

test("chunks are joined, in a new folder and under a name of the greatest length", async () => {
  const path = join(scratchFolder(), "new", "x".repeat(255));
  await saveFile(path, ["é", Uint8Array.of(33)]);
  expect(text(path)).toBe("é!");
});

test("an error in making the chunks is passed on, and leaves the old file whole", async () => {
  const { path, expectUntouched } = oldFile();
  const error = new Error("Row 7 is broken.");
  async function* chunks() {
    yield "new";
    throw error;
  }
  await expect(saveFile(path, chunks())).rejects.toBe(error);
  expectUntouched();
});

test.each(["SIGINT", "SIGTERM"] as const)("%s during a save leaves nothing behind", async (signal) => {
  const { folder, expectUntouched } = oldFile();
  const chunks = "async function* () { yield 'new'; console.log(); await new Promise((end) => setTimeout(end, 6e4)); }";
  const child = spawn(process.execPath, ["-e", `${IMPORT} saveFile("old.txt", (${chunks})())`], { cwd: folder });
  await once(child.stdout, "data");
  child.kill(signal);
  expect(await once(child, "exit")).toEqual([null, signal]);
  expectUntouched();
});

test("links stay links, even to a file that is not there yet, and a file keeps its mode", async () => {
  const { folder, path } = oldFile();
  chmodSync(path, 0o660);
  for (const target of ["old.txt", "absent.txt"]) {
    const link = join(folder, `to-${target}`);
    symlinkSync(target, link);
    await saveFile(link, "new");
    expect([lstatSync(link).isSymbolicLink(), text(join(folder, target))]).toEqual([true, "new"]);
  }
  expect(statSync(path).mode & 0o777).toBe(0o660);
});

test("of saves to one path, the last that was asked for stays", async () => {
  const { path } = oldFile();
  await Promise.all([saveFile(path, "x".repeat(5e6)), saveFile(path, "last")]);
  expect(text(path)).toBe("last");
});

test("a named pipe is written in place", async () => {
  const path = join(scratchFolder(), "pipe");
  execFileSync("mkfifo", [path]);
  const [read] = await Promise.all([readFile(path, "utf8"), saveFile(path, ["a", "b"])]);
  expect([read, statSync(path).isFIFO()]).toEqual(["ab", true]);
});

test("standard output is added to, wherever it leads", () => {
  const { folder, path } = oldFile();
  symlinkSync("/dev/stdout", join(folder, "out"));
  const script = 'saveFile("out", ["a", "b"]).then(() => console.log("c"))';
  expect(inShell('"$@"; "$@" >> old.txt', script, folder).stdout).toBe("abc\n");
  expect(text(path)).toBe("oldabc\n");
});

test.each([
  ["~/model.hierlab", /Only a shell reads "~" .* goes to .*\/~\/model.hierlab/],
  ["models/", /the file itself is .*\/models\./],
])("a save to %s says where the file went", (path, warning) => {
  expect(inShell('exec "$@"', `saveFile("${path}", "new")`, scratchFolder()).stderr).toMatch(warning);
});
