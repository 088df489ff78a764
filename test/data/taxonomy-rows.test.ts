import { describe, expect, test } from "vitest";
import { compare, dataset, evaluate, flat, Hierarchy, modelFromBytes, nearest } from "../../src";
import { perLevel, perNode, perParent, taxonomyRows } from "../../src";
import { withTaxonomyRows } from "../../src/data/taxonomy-rows";
import { HierarchyBuilder } from "../../src/hierarchy/builder";
import { captureWarnings } from "../support/warnings";

const builder = new HierarchyBuilder();
for (const path of ["food/baker/pastry chef", "food/butcher", "metal/welder", "metal/smith/farrier"]) {
  builder.addPath(path.split("/"), "/");
}
builder.addGloss("metal/welder", { synonyms: ["brazer", "welder"], description: "Joins steel with heat." });
const hierarchy = Hierarchy.of(builder.build());

const jobs = (rows, options = {}) =>
  dataset(
    rows.map(([label, title, weight]) => ({ label, title, weight })),
    { labels: "label", text: ["title"], features: [], hierarchy, ...options },
  );
const titlesOf = (data) => data.parts.columns.find(({ name }) => name === "title").values;
const pairs = (data) => data.labels.toArray().map(([id], row) => `${hierarchy.name(id)}: ${titlesOf(data)[row]}`);
const atLeaves = [
  ["pastry chef", "cake maker", 1],
  ["pastry chef", "cake decorator", 2],
  ["butcher", "meat cutter", 3],
  ["butcher", "meat boner", 6],
];

describe("the function", () => {
  test("gives a row for each name, synonym and description, once each", () => {
    const rows = pairs(taxonomyRows(hierarchy, { text: "title" }));
    expect(rows).toHaveLength(hierarchy.nodes.length + 2);
    expect(rows).toEqual(expect.arrayContaining(["food: food", "welder: brazer", "welder: Joins steel with heat."]));
  });

  test("says what it lacks", () => {
    expect(() => taxonomyRows(hierarchy)).toThrow('as in { text: "title" }');
    expect(() => taxonomyRows(Hierarchy.fromPaths(["1/1.1"]), { text: "title" })).toThrow("only codes");
  });
});

describe("the option", () => {
  const added = (rows) => pairs(withTaxonomyRows(jobs(rows))).slice(rows.length);

  test("adds an inner node's words only if labelled rows end there", () => {
    expect(added(atLeaves).join()).not.toMatch(/food|metal|baker|smith/);
    expect(added([...atLeaves, ["baker", "bread"]]).filter((row) => /food|metal|baker|smith/.test(row))).toEqual([
      "baker: baker",
    ]);
  });

  test("moves words up to the depth at which the labelled rows stop", () => {
    const rows = added([
      ["baker", "bread"],
      ["butcher", "meat"],
    ]);
    expect(rows).toEqual(expect.arrayContaining(["baker: pastry chef", "smith: farrier", "smith: smith"]));
    expect(rows.filter((row) => /^(pastry chef|farrier|metal):/.test(row))).toEqual([]);
  });

  test("weighs each text as an average row, and makes it a group of its own", () => {
    const { weights, groups } = withTaxonomyRows(jobs(atLeaves, { weight: "weight", group: "label" })).parts;
    expect([...weights]).toEqual([1, 2, 3, 6, 3, 3, 3, 3, 3, 3]);
    expect(new Set(groups).size).toBe(2 + 6);
  });

  test.each(Object.entries({ flat, perNode, perParent, perLevel, nearest }))(
    "lets %s suggest a leaf without rows, and counts only the labelled ones",
    async (_, approach) => {
      const warnings = captureWarnings();
      const model = await modelFromBytes((await approach({ taxonomyRows: true }).fit(jobs(atLeaves))).toBytes());
      const [suggested] = model.suggest([{ title: "joins steel" }], { top: 9 });
      expect(suggested[0].name).toBe("welder");
      expect(suggested.map(({ name }) => name).sort()).toEqual(["butcher", "farrier", "pastry chef", "welder"]);
      const positives = (name) => model.nodeTraining[hierarchy.indexOf(name)].positives;
      expect([positives("butcher"), positives("welder")]).toEqual([2, 0]);
      expect(String(model)).toContain("Trained on 4 rows, and on 6 texts from the taxonomy");
      expect(model.hierarchy.synonyms("welder")).toEqual(["brazer", "welder"]);
      expect(evaluate(model, jobs([["welder", "brazer"]])).size).toBe(1);
      expect(warnings).toEqual([]);
    },
  );

  test("keeps the taxonomy out of the test folds, and out of the classifiers that did not ask for it", async () => {
    captureWarnings();
    const data = jobs([...atLeaves, ["welder", "brazer"]]);
    const comparison = await compare(data, { with: nearest({ taxonomyRows: true }), without: nearest() }, { folds: 2 });
    const answers = (name) => comparison.reports[name].predicted.toArray().flat();
    expect(answers("with")).toHaveLength(5);
    expect(answers("with")).toContain("metal/welder");
    expect(answers("without")).not.toContain("metal/welder");
  });

  test("needs no labelled row, but a text column", async () => {
    const model = await nearest({ taxonomyRows: true }).fit(jobs(atLeaves).take([]));
    expect(model.predict([{ title: "Farrier" }]).toArray()).toEqual([["metal/smith/farrier"]]);
    const numbers = jobs(atLeaves, { text: [], features: ["weight"] });
    await expect(flat({ taxonomyRows: true }).fit(numbers)).rejects.toThrow("has no text column");
    expect(() => flat({ taxonomyRows: "yes" })).toThrow("true or false");
  });
});
