// `hierlab analyse`, from the start of the command to the page on disk: on clinc150, and on large generated text.
// It needs GNU time, which also counts the kernel's process. To run a part, name clinc150 or generated.
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { Table, writeHierarchy } from "hierlab";
import { packagePath } from "../../dist/platform/package.js";
import { dataPath, printTable } from "./support/measure.mjs";
import { zipfRows } from "./support/zipf.mjs";

function clinc150(effort) {
  const [train, test] = ["train", "test"].map((part) => resolve(dataPath("clinc150", `${part}.csv`)));
  return [train, "--test", test, "--labels", "domain,intent", "--effort", effort];
}

async function generated(count, folder) {
  const { rows, hierarchy } = zipfRows(count, 3000);
  await new Table(rows).save(join(folder, "rows.csv"));
  await writeHierarchy(hierarchy, join(folder, "classes.csv"));
  return ["rows.csv", "--labels", "label", "--hierarchy", "classes.csv"];
}

/** Each case gives the command's arguments, after writing any files that they name into the folder. */
const cases = {
  "clinc150, --effort quick": () => clinc150("quick"),
  clinc150: () => clinc150("normal"),
  "generated, 100,000 rows and 3,000 nodes": (folder) => generated(100_000, folder),
  "generated, 300,000 rows and 3,000 nodes": (folder) => generated(300_000, folder),
};

const [part = ""] = process.argv.slice(2);
if (!["", "clinc150", "generated"].includes(part)) throw new Error(`Name clinc150 or generated, not "${part}".`);

const rows = [];
for (const [name, prepare] of Object.entries(cases).filter(([name]) => name.startsWith(part))) {
  const cwd = mkdtempSync(join(tmpdir(), "hierlab-"));
  try {
    const args = ["analyse", ...(await prepare(cwd)), "--text", "text", "--out", "out"];
    const command = [process.execPath, packagePath("dist", "cli", "main.js"), ...args];
    execFileSync("time", ["-o", "usage", "-f", "%e %U %S %M", ...command], { cwd, stdio: "pipe" });
    const [seconds, user, system, kibibytes] = readFileSync(join(cwd, "usage"), "utf8").split(" ").map(Number);
    rows.push({
      "hierlab analyse": name,
      "Time, s": seconds.toFixed(0),
      "CPU, s": (user + system).toFixed(0),
      "Peak of the largest process, MB": ((kibibytes * 1024) / 1e6).toFixed(0),
    });
  } finally {
    rmSync(cwd, { recursive: true });
  }
}
printTable(rows);
