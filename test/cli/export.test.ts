import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { loadModel, perNode } from "../../src";
import { packagePath } from "../../src/platform/package";
import { hierlab } from "../support/notebooks";
import { scratchFolder } from "../support/scratch";
import { nearestMean, randomRows } from "../training/examples";

const script = packagePath("dist", "predict", "predict.mjs");
const standalone = await import(pathToFileURL(script).href);
const old = packagePath("test", "fixtures", "models", "v1");
const { rows } = JSON.parse(readFileSync(join(old, "expected.json"), "utf8"));

test("the script is at most 200 kB, and imports nothing", () => {
  const code = readFileSync(script);
  expect(code.length).toBeLessThanOrEqual(200_000);
  expect(String(code)).not.toMatch(/\bimport\s*[({*"`]|\brequire\(|["`]node:|\bBuffer\b|\bprocess\./);
});

test.each(readdirSync(old).filter((file) => file.endsWith(".hierlab") && file !== "custom.hierlab"))(
  "the script gives hierlab's suggestions for the version 1 file %s",
  async (file) => {
    const predictor = await standalone.modelFromBytes(readFileSync(join(old, file)));
    expect(predictor.suggest(rows)).toEqual((await loadModel(join(old, file))).suggest(rows));
  },
);

test("export writes the model as it was, the script, its types and a page", async () => {
  const cwd = scratchFolder();
  expect(await hierlab(["export", join(old, "flat.hierlab"), "--out", "site/model"], { cwd })).toMatchObject({
    status: 0,
  });
  expect(readdirSync(join(cwd, "site/model")).sort()).toEqual([
    "index.html",
    "model.hierlab",
    "predict.d.mts",
    "predict.mjs",
  ]);
  expect(readFileSync(join(cwd, "site/model/model.hierlab"))).toEqual(readFileSync(join(old, "flat.hierlab")));
});

test("a model that the script cannot run is refused, and nothing is written", async () => {
  const cwd = scratchFolder();
  await (await perNode({ learner: nearestMean }).fit(randomRows(1).data)).save(join(cwd, "own.hierlab"));
  writeFileSync(join(cwd, "cut.hierlab"), readFileSync(join(old, "flat.hierlab")).subarray(0, 100));
  for (const [file, cause] of [
    ["own.hierlab", /custom learner "nearest mean"/],
    ["cut.hierlab", /cut short/],
    ["absent.hierlab", /no such file/],
  ]) {
    const { status, stderr } = await hierlab(["export", file, "--out", "site"], { cwd });
    expect([status, stderr]).toEqual([1, expect.stringContaining(`Cannot export ${file}: `)]);
    expect(stderr).toMatch(cause);
  }
  expect(readdirSync(cwd)).not.toContain("site");
});
