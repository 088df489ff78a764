// The real model is tested in test/integration/sentences.test.ts.
import Module from "node:module";
import { expect, test, vi } from "vitest";
import { dataset, flat } from "../../src";

const rows = [
  { label: "a", text: "one", size: 1 },
  { label: "b", text: "two", size: 2 },
];
const classifier = flat({ encoding: { sentences: "Xenova/all-MiniLM-L6-v2" } });

test("without the optional package, the error gives the command that installs it", async () => {
  const resolve = Module._resolveFilename;
  vi.spyOn(Module, "_resolveFilename").mockImplementation((id, ...rest) =>
    resolve.call(Module, id === "@huggingface/transformers" ? "./absent" : id, ...rest),
  );
  const data = dataset(rows, { labels: "label", text: ["text"] });
  await expect(classifier.fit(data)).rejects.toThrow("npm install @huggingface/transformers");
});

test("it needs a text column, and a folder needs the model's files", async () => {
  await expect(classifier.fit(dataset(rows, { labels: "label", features: ["size"] }))).rejects.toThrow(
    "no text column",
  );
  const fromFolder = flat({ encoding: { sentences: "./absent" } }).fit(
    dataset(rows, { labels: "label", text: ["text"] }),
  );
  await expect(fromFolder).rejects.toThrow("A sentence model's folder needs");
});
