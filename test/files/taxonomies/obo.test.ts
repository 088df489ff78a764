import { describe, expect, it } from "vitest";
import { dataset, readHierarchy } from "../../../src";
import { fileWith, labelTexts } from "../../support/files";
import { fuzzReader } from "../../support/fuzz";
import { captureWarnings } from "../../support/warnings";

const OBO = `format-version: 1.2
! A comment

[Term]
id: X:3
name: wall\\! {of a cell} ! not part of the name
alt_id: X:30
is_a: X:1 {source="a"} ! thing
is_a: X:20
relationship: part_of X:4 ! cell
relationship: regulates X:1

[Term]
id: X:1
name: thing

[Term]
id: X:2
alt_id: X:20

[Term]
id: X:4
name: cell

[Term]
id: X:5
is_obsolete: true
replaced_by: X:3

[Typedef]
id: part_of
is_a: overlaps
`;
const read = (content, options = {}) => readHierarchy(fileWith("a.obo", content), options);

describe("OBO", () => {
  it("gives the terms in use, linked by is_a", async () => {
    const hierarchy = await read(OBO);
    expect(hierarchy.nodes).toEqual(["X:1", "X:2", "X:3", "X:4"]);
    expect(hierarchy.names).toEqual(["thing", "X:2", "wall! {of a cell}", "cell"]);
    expect(hierarchy.parents("X:3")).toEqual(["X:1", "X:2"]);
  });

  it("follows part_of, and keeps obsolete terms, when asked", async () => {
    expect((await read(OBO, { partOf: true })).parents("X:3")).toEqual(["X:1", "X:2", "X:4"]);
    expect((await read(OBO, { obsolete: true })).nodes).toContain("X:5");
  });

  it("lets a label give an alternative id, a replaced term or a name", async () => {
    const rows = ["X:30", "X:5", "cell"].map((label) => ({ label }));
    expect(labelTexts(dataset(rows, { labels: "label", hierarchy: await read(OBO) }))).toEqual(["X:3", "X:3", "X:4"]);
  });

  it("leaves out an edge to a term that the file lacks, with a warning", async () => {
    const warnings = captureWarnings();
    expect((await read(OBO.replace("is_a: X:20", "is_a: Y:9"))).parents("X:3")).toEqual(["X:1"]);
    expect(warnings).toEqual([expect.stringMatching(/line 9: The parent "Y:9"/)]);
  });

  it.each([
    ["name: thing", "is_a: X:3", /line 15: The hierarchy has a cycle/],
    ["id: X:1\n", "", /line 13: This \[Term\] has no id/],
    ["[Term]\nid: X:1", "id: X:1", /line 13: "X:3" has a second id/],
    ["name: thing", "thing", /line 15: Expected "tag: value"/],
  ])("is refused when %j becomes %j", async (sound, faulty, message) => {
    await expect(read(OBO.replace(sound, faulty))).rejects.toThrow(message);
  });

  it("gives a result or an error with a line for any damage", async () => {
    const tokens = [
      ..."[]:!{}",
      "\n[Term]\n",
      "\nid: X:1\n",
      "\nis_a: X:3\n",
      "\nalt_id: X:1\n",
      "\nis_obsolete: true\n",
      "\nreplaced_by: X:5\n",
      "__proto__",
    ];
    await fuzzReader("a.obo", OBO, tokens, (path) => readHierarchy(path, { partOf: true }));
  });
});

it("makes no edge of a link that holds only in some context, and keeps synonyms and definitions", async () => {
  const text = `[Term]\nid: X:1\nis_a: X:2 {gci_filler="TAX:9", gci_relation="part_of"} ! b
relationship: part_of X:2 {source="a", gci_relation="part_of", gci_filler="TAX:9"}
def: "A \\"wall\\"! {Thick}" [REF:1]\nsynonym: "side" EXACT []\nexact_synonym: "face" []
[Term]\nid: X:2\nis_a: X:1 {source="gci"} ! {gci_filler=\n`;
  const hierarchy = await readHierarchy(fileWith("a.obo", text), { partOf: true });
  expect(hierarchy.toEdges()).toEqual([
    [null, "X:1"],
    ["X:1", "X:2"],
  ]);
  expect([hierarchy.synonyms("X:1"), hierarchy.description("X:1")]).toEqual([["side", "face"], 'A "wall"! {Thick}']);
});
