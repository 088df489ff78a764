import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { loadModel } from "../../src";
import { hierlab } from "../support/notebooks";
import { scratchFolder } from "../support/scratch";

function folderWith(files) {
  const cwd = scratchFolder();
  for (const [name, lines] of Object.entries(files)) writeFileSync(join(cwd, name), lines.join("\n"));
  return cwd;
}

const train = (cwd, ...args) => hierlab(["train", "--effort", "quick", "--out", "m.hierlab", ...args], { cwd });

test("it reads free text, leaves a leak out, says both, and tests on a file that lacks the leak", async () => {
  const rows = Array.from({ length: 200 }, (_, i) => {
    const kind = ((i >> 1) + (i % 40 === 1 ? 1 : 0)) % 4;
    return [["a/b", "a/c", "d/e", "d/f"][kind], `order ${i} of thing${kind}`, `https://example.org/${i >> 1}`];
  });
  const cwd = folderWith({
    "one.csv": ["label,request,link", ...rows.slice(0, 100)],
    "two.csv": ["label,request,link", ...rows.slice(100), ",not yet labelled,https://example.org/0"],
    "test.csv": ["label,request", "a/b,a thing0", "a/b,the thing0", "d/f,a thing3", "d/e,not thing1"],
  });
  const { status, stdout, stderr } = await train(cwd, "one.csv", "two.csv", "--labels", "label", "--test", "test.csv");
  expect({ status, stderr }).toEqual({
    status: 0,
    stderr: expect.stringMatching(/"request".*read as text.*\n.*"link" is left out/),
  });
  expect(stdout).toMatch(/4 test rows[^]*baseline[^]*exactly right +0\.750[^]*trained on 200 rows/);
  const model = await loadModel(join(cwd, "m.hierlab"));
  expect(model.suggest([{ request: "thing2" }])[0][0].code).toBe("d/e");
});

test("codes are looked up in a taxonomy, whose own words teach a class that has no row", async () => {
  const names = { "011": "baker", "012": "butcher", "021": "pilot", "022": "sailor" };
  const cwd = folderWith({
    "tree.csv": [
      "code,up,title,also",
      "01,,food,",
      "02,,travel,",
      "011,01,baker,bread maker",
      "012,01,butcher,",
    ].concat(["021,02,pilot,aviator", "022,02,sailor,deckhand|mariner"]),
    "jobs.csv": ["code,job", ...["011", "012", "021"].map((code) => `${code},senior ${names[code]}`), "011,baker"],
  });
  const taxonomy = "--hierarchy tree.csv --hierarchy-id code --hierarchy-parent up --hierarchy-name title".split(" ");
  const flags = ["--labels", "code", "--text", "job", "--hierarchy-synonyms", "also", "--seed", "2"];
  expect((await train(cwd, "jobs.csv", ...taxonomy, ...flags)).status).toBe(0);
  const model = await loadModel(join(cwd, "m.hierlab"));
  expect(model.suggest([{ job: "mariner" }])[0][0]).toMatchObject({ code: "022", name: "sailor" });
});

test.each([
  [["--test-share", "25"], /between 0 and 1/],
  [["--test-share", "0.5", "--test", "d.csv"], /cannot be used with/],
  [["--effort", "hard"], /quick, normal, thorough/],
  [["--out", "./d.csv"], /would write over/],
  [["--out", "."], /name of a file/],
])("train %j fails with its cause, and writes nothing", async (args, cause) => {
  const lines = ["label,x", "a,1", "b,2", "a,1", "b,2"];
  const cwd = folderWith({ "d.csv": lines });
  const result = await train(cwd, "d.csv", "--labels", "label", ...args);
  expect(result).toEqual({ status: 1, stdout: "", stderr: expect.stringMatching(cause) });
  expect(existsSync(join(cwd, "m.hierlab"))).toBe(false);
  expect(readFileSync(join(cwd, "d.csv"), "utf8")).toBe(lines.join("\n"));
});
