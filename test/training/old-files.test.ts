import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { loadModel } from "../../src";
import { nearestMean } from "./examples";

// These files stand for those that users have stored. Never write them again: if one fails, mend or migrate the reader.
const folder = join(__dirname, "..", "fixtures", "models", "v1");
const { rows, models } = JSON.parse(readFileSync(join(folder, "expected.json"), "utf8"));

test.each(readdirSync(folder).filter((file) => file.endsWith(".hierlab")))(
  "version 1 file %s opens whole",
  async (file) => {
    const model = await loadModel(join(folder, file), { learners: [nearestMean] });
    const { edges, names, summary, scores, predicted } = models[file];
    expect(model.hierarchy.toEdges()).toEqual(edges);
    expect(model.hierarchy.nodes.map((id) => model.hierarchy.name(id))).toEqual(names);
    expect(String(model)).toBe(summary);
    expect(model.score(rows).toArray()).toEqual(scores.map((row) => row.map((score) => expect.closeTo(score, 5))));
    expect(model.predict(rows).toArray()).toEqual(predicted);
  },
);
