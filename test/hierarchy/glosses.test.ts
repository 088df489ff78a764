import { expect, test } from "vitest";
import { cut, Hierarchy } from "../../src";
import { HierarchyBuilder } from "../../src/hierarchy/builder";
import { unionOf } from "../../src/hierarchy/union";

const builder = new HierarchyBuilder();
builder.addEdge("food", "fruit");
builder.addGloss("food", { synonyms: [" fare ", "", "grub"], description: " What is eaten. " });
builder.addGloss("food", { synonyms: ["grub", "victuals"], description: "Later words." });
const foods = Hierarchy.of(builder.build());

test("synonyms add up without blanks or repeats, and the first description stays", () => {
  expect([foods.synonyms("food"), foods.description("food")]).toEqual([["fare", "grub", "victuals"], "What is eaten."]);
  expect([foods.synonyms("fruit"), foods.description("fruit")]).toEqual([[], ""]);
});

test("a cut and a union keep synonyms and descriptions", () => {
  for (const made of [cut(foods, { depth: 1 }), unionOf(Hierarchy.fromPaths(["drink"]), foods)]) {
    expect([made.synonyms("food"), made.description("food")]).toEqual([foods.synonyms("food"), "What is eaten."]);
  }
  expect(cut(foods, { under: "fruit" }).glosses.size).toBe(0);
});
