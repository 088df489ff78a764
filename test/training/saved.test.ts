import { sha256 } from "../../src/training/model";
import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { loadModel, perNode } from "../../src";
import { modelBytes } from "../../src/model/bytes";
import { packagePath } from "../../src/platform/package";
import { scratchFolder } from "../support/scratch";
import { nearestMean, randomRows } from "./examples";

describe("a saved model", async () => {
  const { data, rows } = randomRows(1);
  const model = await perNode().fit(data);
  async function saved(fitted = model) {
    const path = join(scratchFolder(), "shop.hierlab");
    await fitted.save(path);
    return path;
  }
  const withByte = (bytes, at, value) => Buffer.from(bytes).fill(value, at, at + 1);

  test.each([
    ["empty", () => "", /is empty/],
    ["cut in its header", (bytes) => bytes.subarray(0, 5), /cut short/],
    ["cut at its end", (bytes) => bytes.subarray(0, -1), /cut short: it has [\d,]+ of its/],
    ["changed", (bytes) => withByte(bytes, 300, bytes[300] ^ 1), /damaged: its checksum/],
    ["longer", (bytes) => Buffer.concat([bytes, bytes]), /damaged/],
    ["foreign", () => "label,x\na,1\n", /not a hierlab model/],
    ["newer", (bytes) => withByte(bytes, 8, 99), /format 99, which is newer.*Upgrade/],
  ])("that is %s gets an error that names the file and the cause", async (_, spoil, cause) => {
    const path = await saved();
    writeFileSync(path, spoil(readFileSync(path)));
    await expect(loadModel(path)).rejects.toThrow(cause);
    await expect(loadModel(path)).rejects.toThrow(path);
  });

  test.each([
    ["encoding", ({ encoder }) => (encoder.dense[0].state.kind = "newer")],
    ["encoding", ({ encoder }) => (encoder.sparse[0].state.kind = "newer")],
    ["tokeniser", ({ encoder }) => (encoder.sparse[1].state.tokeniser = "newer")],
    ["score rule", ({ wiring }) => (wiring.estimates[2] = 3)],
    ["calibration", (state) => (state.calibration = { curves: [{ kind: "newer" }] })],
    ["learner", ({ fitted }) => (fitted.kind = "newer")],
  ])("with a kind of %s that only a newer hierlab has is refused (%#)", async (part, renew) => {
    const [path, state] = [await saved(), structuredClone(model.state)];
    renew(state);
    writeFileSync(path, modelBytes(model.hierarchy, state, "0", sha256));
    await expect(loadModel(path)).rejects.toThrow(`Cannot load ${path}: This version of hierlab has no ${part} of`);
  });

  test("that is missing, or a folder, is named", async () => {
    await expect(loadModel(scratchFolder())).rejects.toThrow("It is a folder.");
    await expect(loadModel("no-such.hierlab")).rejects.toThrow("Cannot load no-such.hierlab: There is no such file.");
  });

  test("leaves nothing behind when it cannot be written", async () => {
    const folder = scratchFolder();
    mkdirSync(join(folder, "taken"));
    await expect(model.save(join(folder, "taken"))).rejects.toThrow(/Cannot write .*taken/);
    expect(readdirSync(folder)).toEqual(["taken"]);
  });

  test("holds no code, so it asks for its custom learner by name", async () => {
    const path = await saved(await perNode({ learner: nearestMean }).fit(data));
    expect(readFileSync(path, "latin1")).not.toContain("Math.");
    await expect(loadModel(path)).rejects.toThrow(/custom learner "nearest mean".*learners/);
  });

  test("is loaded and used with neither danfo, Plotly nor tslab", async () => {
    const script = `
      require(${JSON.stringify(packagePath())}).loadModel(process.argv[1]).then((model) => {
        const answer = model.predictions([${JSON.stringify(rows[0])}]).rows[0].code;
        console.log(JSON.stringify({ answer, modules: Object.keys(require.cache) }));
      });`;
    const { answer, modules } = JSON.parse(
      execFileSync(process.execPath, ["-e", script, await saved()], { encoding: "utf8" }),
    );
    expect(answer).toBe(model.predict(data).toArray()[0][0]);
    expect(modules.filter((path) => /node_modules.(danfojs|plotly|tslab|@tensorflow|jsdom|bullmq)/.test(path))).toEqual(
      [],
    );
  });
});
