import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { loadModel } from "../../src";
import { nearestMean } from "./examples";

// These files stand for those that users have stored. Never write them again: if one fails, mend or migrate the reader.
const root = join(__dirname, "..", "fixtures", "models");

describe.each(readdirSync(root))("in %s", (name) => {
  const folder = join(root, name);
  const { rows, models } = JSON.parse(readFileSync(join(folder, "expected.json"), "utf8"));

  test.each(readdirSync(folder).filter((file) => file.endsWith(".hierlab")))("%s opens whole", async (file) => {
    const model = await loadModel(join(folder, file), { learners: [nearestMean] });
    const { edges, names, summary, scores, predicted, suggested } = models[file];
    expect(model.hierarchy.toEdges()).toEqual(edges);
    expect(model.hierarchy.nodes.map((id) => model.hierarchy.name(id))).toEqual(names);
    expect(String(model)).toBe(summary);
    expect(model.score(rows).toArray()).toEqual(scores.map((row) => row.map((score) => expect.closeTo(score, 5))));
    expect(model.predict(rows).toArray()).toEqual(predicted);
    if (!suggested) return;
    const near = (one) => ({ ...one, confidence: expect.closeTo(one.confidence, 5) });
    expect(model.suggest(rows, { top: 2 })).toEqual(suggested.map((best) => best.map(near)));
  });
});
