// Needs `npm install --no-save --save-prod @huggingface/transformers`, as in .ci/run, and downloads a model of 90 MB once.
import { execFile } from "node:child_process";
import { appendFileSync, cpSync, readFileSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { homedir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, onTestFinished, test, vi } from "vitest";
import { compare, dataset, flat, loadModel, nearest } from "../../src";
import { packagePath } from "../../src/platform/package";
import { worker } from "../../src/training/sentences/sentence-model";
import { hierlab } from "../support/notebooks";
import { scratchFolder } from "../support/scratch";
import { captureWarnings } from "../support/warnings";

const NAME = "Xenova/all-MiniLM-L6-v2";
const downloaded = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "hierlab", "sentence-models", NAME);
const examples = {
  "outdoors/weather": ["will it rain", "what is the forecast", "how cold is it"],
  "home/cooking": ["recipe for soup", "how to bake bread", "what goes in an omelette"],
  "home/money": ["my account balance", "transfer some cash", "pay the invoice"],
};
const rows = Object.entries(examples).flatMap(([label, texts]) => texts.map((text) => ({ label, text })));
const labelled = (given) => dataset(given, { labels: "label", text: ["text"] });
/** They share no word with the examples. */
const paraphrases = ["thunderstorms expected", "roasting potatoes", "bank overdraft"].map((text) => ({ text }));
const answers = (model) => model.suggest(paraphrases, { top: 1 }).map(([{ code }]) => code);
const fit = (sentences, data = labelled(rows), options = {}) => flat({ encoding: { sentences } }).fit(data, options);

test("a sentence model matches paraphrases, and a saved model takes raw text here and in the command", async () => {
  const folder = scratchFolder();
  for (const approach of [nearest, flat]) {
    const model = await approach({ encoding: { sentences: NAME } }).fit(labelled(rows));
    expect(answers(model)).toEqual(Object.keys(examples));
    await model.save(join(folder, "model.hierlab"));
    const loaded = await loadModel(join(folder, "model.hierlab"));
    expect(loaded.score([...paraphrases, { text: null }]).toArray()).toEqual(
      model.score([...paraphrases, { text: "" }]).toArray(),
    );
    expect(loaded.explain(paraphrases).rows.length).toBeGreaterThan(0);
  }
  writeFileSync(join(folder, "new.csv"), ["text", ...paraphrases.map(({ text }) => text)].join("\n"));
  await hierlab(["predict", "model.hierlab", "new.csv", "--out", "out.csv"], { cwd: folder });
  expect(readFileSync(join(folder, "out.csv"), "utf8")).toMatch(/thunder.*weather.*\r?\n.*cooking.*\r?\n.*money/);
  const { status, stderr } = await hierlab(["export", "model.hierlab", "--out", "web"], { cwd: folder });
  expect([status, stderr]).toEqual([1, expect.stringContaining("cannot run in a browser")]);
});

test("each text is embedded once over all folds and classifiers, in batches of one length", async () => {
  const call = vi.spyOn(worker, "call");
  const encoding = { sentences: NAME };
  const data = labelled([...rows, ...rows].map(({ label, text }) => ({ label, text: `${text} today` })));
  captureWarnings();
  await compare(data, { flat: flat({ encoding }), nearest: nearest({ encoding }) }, { folds: 3 });
  const batches = call.mock.calls.filter(([name]) => name === "embed").map(([, , batch]) => batch);
  expect(batches.flat()).toHaveLength(rows.length);
  expect(batches.filter((batch) => batch.some(({ length }) => length !== batch[0].length))).toEqual([]);
});

test("it says when texts are cut, shows progress, and can be stopped", async () => {
  const warnings = captureWarnings();
  await fit(NAME, labelled([...rows, { label: "home/money", text: "coins ".repeat(2000) }]));
  expect(warnings).toEqual([expect.stringMatching(/1 text in "text" had to be cut .* 512 tokens/)]);

  const controller = new AbortController();
  const seen = [];
  const onProgress = ({ done, message }) => {
    if (message === "Embedding 2,700 texts" && seen.push(done) === 3) controller.abort(new Error("Enough."));
  };
  const many = Array.from({ length: 2700 }, (_, i) => ({ ...rows[i % 9], text: `${rows[i % 9].text} ${i}` }));
  await expect(fit(NAME, labelled(many), { signal: controller.signal, onProgress })).rejects.toThrow("Enough.");
  expect(seen[2]).toBeGreaterThan(seen[0]);
});

test("a folder and the cache need no network, and other weights are refused", async () => {
  await fit(NAME);
  const folder = scratchFolder();
  cpSync(downloaded, join(folder, "minilm"), { recursive: true });
  await (await fit(join(folder, "minilm"))).save(join(folder, "folder.hierlab"));
  await (await fit(NAME)).save(join(folder, "named.hierlab"));

  const requests = [];
  const hub = createServer(({ url }, response) => response.writeHead(404).end(String(requests.push(url))));
  await new Promise((resolve) => hub.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => hub.close());
  const env = { ...process.env, HF_ENDPOINT: `http://127.0.0.1:${hub.address().port}` };
  const run = (code) =>
    promisify(execFile)(process.execPath, ["-e", `const h = require(${JSON.stringify(packagePath())}); ${code}`], {
      cwd: folder,
      env,
    });
  for (const file of ["folder", "named"]) {
    const { stdout } = await run(
      `h.loadModel("${file}.hierlab").then((m) => console.log(m.suggest([{ text: "hail" }])[0][0].name))`,
    );
    expect(stdout).toBe("weather\n");
  }
  expect(requests).toEqual([]);
  const data = `h.dataset(${JSON.stringify(rows)}, { labels: "label", text: ["text"] })`;
  await expect(run(`h.flat({ encoding: { sentences: "no/model" } }).fit(${data})`)).rejects.toThrow(
    'Cannot open the sentence model "no/model"',
  );

  // A field that ONNX does not know leaves the file readable.
  appendFileSync(join(folder, "minilm", "onnx", "model.onnx"), Uint8Array.of(0xf8, 0x07, 0x01));
  await expect(loadModel(join(folder, "folder.hierlab"))).rejects.toThrow("has other weights");
  await expect(fit(join(folder, "absent"))).rejects.toThrow("A sentence model's folder needs");
});
