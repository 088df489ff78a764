import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { dataset, logistic, perNode, readFrame } from "../../src";
import { packagePath } from "../../src/platform/package";
import { hierlab } from "../support/notebooks";
import { scratchFolder } from "../support/scratch";

const INPUT = "ref;job\r\n007;bakes bread\r\n1.10;=drives a bus\r\n";

async function workplace() {
  const cwd = scratchFolder();
  const rows = [
    { code: "0110", title: "Baker", job: "bakes bread" },
    { code: "0120", title: "Cook", job: "cooks soup" },
    { code: "0210", title: "Driver", job: "drives a bus" },
  ];
  const data = dataset(rows, { labels: "code", prefixes: [2, 4], names: "title", text: ["job"] });
  await (await perNode({ learner: logistic({ C: 10 }) }).fit(data)).save(join(cwd, "jobs.hierlab"));
  writeFileSync(join(cwd, "new.csv"), INPUT);
  return { cwd, predict: (...args) => hierlab(["predict", "jobs.hierlab", ...args], { cwd }) };
}

test("writes every input column as it was, then the answer, and no formula", async () => {
  const { cwd, predict } = await workplace();
  expect(await predict("new.csv", "--out", "out.csv")).toMatchObject({
    status: 0,
    stdout: "Wrote 2 rows to out.csv\n",
  });
  const [header, first, second] = readFileSync(join(cwd, "out.csv"), "utf8").trim().split(/\r?\n/);
  expect(header).toBe("ref,job,code,name,level1,level2,confidence");
  expect(first).toMatch(/^007,bakes bread,0110,Baker,01,Baker,0\.\d+$/);
  expect(second).toMatch(/^1\.10,"?'=drives a bus"?,0210,Driver/);
});

test("writes a workbook with codes as text, the chosen columns and the best paths", async () => {
  const { cwd, predict } = await workplace();
  await predict("new.csv", "--out", "out.xlsx", "--keep", "ref", "--top", "2", "--threshold", "0.999");
  const frame = await readFrame(join(cwd, "out.xlsx"));
  expect(frame.columns).not.toContain("job");
  const cells = (name) => frame.values.map((row) => row[frame.columns.indexOf(name)]);
  expect([cells("ref"), cells("top1Code")]).toEqual([
    ["007", "1.10"],
    ["0110", "0210"],
  ]);
  expect(cells("code").filter(Boolean)).toEqual([]);
});

test.each([
  [["new.csv", "--out", "./new.csv"], /would write over new.csv/],
  [["new.csv", "--out", "out.pdf"], /--out needs a path that ends in .csv or .tsv or .xlsx/],
  [["new.csv", "--out", "out.csv", "--threshold", "80"], /from 0 to 1/],
  [["other.csv", "--out", "out.csv"], /no column "job"/],
])("fails with the cause, and loses nothing: %j", async (args, cause) => {
  const { cwd, predict } = await workplace();
  writeFileSync(join(cwd, "other.csv"), "ref,work\n1,bakes\n");
  expect(await predict(...args)).toMatchObject({ status: 1, stderr: expect.stringMatching(cause) });
  expect([readFileSync(join(cwd, "new.csv"), "utf8"), existsSync(join(cwd, "out.csv"))]).toEqual([INPUT, false]);
});

test.each(['exec "$@"', 'cat | "$@"'])(
  "reads all of a long stream that has to be read twice, under %s",
  async (shell) => {
    const [{ cwd }, TMPDIR] = [await workplace(), scratchFolder()];
    const command = [
      packagePath("dist", "cli", "main.js"),
      "predict",
      "jobs.hierlab",
      "/dev/stdin",
      "--out",
      "out.csv",
    ];
    const input = `ref\tjob\n"5 in\tcooks soup\n${"2\tbakes bread\n".repeat(9999)}`;
    const options = { cwd, input, encoding: "utf8", env: { ...process.env, TMPDIR } };
    const { stdout } = spawnSync("sh", ["-c", shell, "sh", process.execPath, ...command], options);
    expect([stdout, readdirSync(TMPDIR)]).toEqual(["Wrote 10,000 rows to out.csv\n", []]);
  },
);
