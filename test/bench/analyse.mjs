// `hierlab analyse` on clinc150, from the start of the command to the page on disk.
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { packagePath } from "../../dist/platform/package.js";
import { dataPath, printTable, timed, verdict } from "./support/measure.mjs";

const file = (part) => resolve(dataPath("clinc150", `${part}.csv`));
const command = [packagePath("dist", "cli", "main.js"), "analyse", file("train")];
const cases = {
  "a quarter of train.csv held back": [],
  "with --test test.csv": ["--test", file("test")],
  "the same, with --effort quick": ["--test", file("test"), "--effort", "quick"],
};

const rows = [];
for (const [name, extra] of Object.entries(cases)) {
  const cwd = mkdtempSync(join(tmpdir(), "hierlab-"));
  try {
    const args = [...command, "--labels", "domain,intent", "--text", "text", "--out", "out", ...extra];
    const { seconds } = await timed(() => execFileSync(process.execPath, args, { cwd, stdio: "pipe" }));
    rows.push({
      "analyse on clinc150": name,
      Seconds: seconds.toFixed(1),
      Target: verdict("under 60 s", seconds < 60),
    });
  } finally {
    rmSync(cwd, { recursive: true });
  }
}
printTable(rows);
