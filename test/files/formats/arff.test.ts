import { describe, expect, it } from "vitest";
import { readDataset, readHierarchy } from "../../../src";
import { featureCells, fileWith, labelTexts } from "../../support/files";
import { fuzzReader } from "../../support/fuzz";

const TREE = `% A comment
@RELATION 'small set'
@attribute 'leaf size' REAL % in cm
@ATTRIBUTE "it's" {0, 'a, b', '?'}
@attribute note string
@ATTRIBUTE class hierarchical 01/02,01,01/02,01/10,1

@DATA
1.5, 'a, b', 'it\\'s 50%', 01/02@1
% Another
?,0,50%,01/10 % at the end
{0 -2, 1 '?', 3 01}
{}
`;
const DAG =
  "@relation r\n@attribute x numeric\n@attribute class hierarchical root/A,root/B,A/C,B/C\n@data\n1,C\n2,A@B\n3,?\n";
const read = (content, options = {}) => readDataset(fileWith("a.arff", content), options);

describe("ARFF", () => {
  it("is read with comments, quoted names, missing values and sparse rows", async () => {
    const data = await read(TREE, { text: ["note"] });
    expect(featureCells(data)).toEqual({
      "leaf size": [1.5, null, -2, 0],
      "it's": ["a, b", "0", "?", "0"],
      note: ["it's 50%", "50%", null, null],
    });
    expect(labelTexts(data)).toEqual(["01/02 + 1", "01/10", "01", ""]);
    expect(data.hierarchy.nodes).toEqual(["01", "01/02", "01/10", "1"]);
  });

  it("takes edges from root for a DAG, whose root is no node", async () => {
    const data = await read(DAG);
    expect(data.hierarchy.toEdges()).toEqual([
      [null, "A"],
      [null, "B"],
      ["A", "C"],
      ["B", "C"],
    ]);
    expect(labelTexts(data)).toEqual(["C", "A + B", ""]);
    expect((await readHierarchy(fileWith("a.arff", DAG))).nodes).toEqual(["A", "B", "C"]);
  });

  it("joins several files over the union of their hierarchies", async () => {
    const other = DAG.replace("B/C", "B/C,C/D").replace("1,C", "1,D");
    const data = await readDataset([fileWith("a.arff", DAG), fileWith("b.arff", other)]);
    expect(labelTexts(data)).toEqual(["C", "A + B", "", "D", "A + B", ""]);
  });

  it("takes its labels from any attribute that is named", async () => {
    const plain = "@relation r\n@attribute x numeric\n@attribute kind {a/b,c}\n@data\n1,a/b\n";
    expect(labelTexts(await read(plain, { labels: "kind" }))).toEqual(["a/b"]);
    await expect(read(plain)).rejects.toThrow(/line 4: No attribute is hierarchical.*`labels`/);
  });

  it.each([
    ["1,C", "one,C", /line 5: The attribute "x" is numeric, but has "one"/],
    ["1,C", "1,2,C", /line 5: The row has 3 values, but the file declares 2/],
    ["1,C", "1,E", /line 5: The declared hierarchy has no node "E"/],
    ["1,C", "1,'C", /line 5: A quotation mark/],
    ["1,C", "{3 C}", /line 5: There is no attribute 3: they are 1 to 2/],
    ["1,C", "1,C,{5}", /line 5: A row's weight/],
    ["numeric", "{1,3}", /line 6: The attribute "x" does not declare "2"/],
    ["numeric", "relational", /line 2: Expected the type of "x"/],
    ["B/C", "C/A", /line 3: The hierarchy has a cycle/],
    ["@data\n", "", /line 4: Expected @RELATION, @ATTRIBUTE or @DATA/],
  ])("is refused when %j becomes %j", async (sound, faulty, message) => {
    await expect(read(DAG.replace(sound, faulty))).rejects.toThrow(message);
  });

  it.each([
    ["tree", TREE],
    ["DAG", DAG],
  ])("gives a result or an error with a line for any damage to a %s", async (_, sound) => {
    const tokens = [
      ..."{},'%?@/",
      "@data\n",
      "@attribute ",
      " hierarchical ",
      " numeric",
      "root/",
      "1e999",
      "__proto__",
    ];
    await fuzzReader("a.arff", sound, tokens, readDataset);
  });
});

describe("as Clus reads it", () => {
  const clus = (classes, rows) =>
    read(
      `@relation r\n@attribute x numeric\n@attribute class hierarchical ${classes}\n@attribute y numeric\n@data\n${rows}\n`,
    );

  it.each([
    ["from 1", "{1 5, 2 a}\n{2 b, 3 7}"],
    ["from 0, as Weka's tools write them", "{0 5, 1 a}\n{1 b, 2 7}"],
  ])("has sparse rows that count %s", async (_, rows) => {
    for (const lines of [rows.split("\n"), rows.split("\n").reverse()]) {
      const data = await clus("a,b", lines.join("\n"));
      const { x, y } = featureCells(data);
      expect(
        labelTexts(data)
          .map((label, i) => `${label} ${x[i]} ${y[i]}`)
          .sort(),
      ).toEqual(["a 5 0", "b 0 7"]);
    }
  });

  it("refuses sparse rows that change how they count", async () => {
    await expect(clus("a,b", "{1 5}\n{0 5, 1 a}")).rejects.toThrow(/line 7: This row counts attributes from 0/);
  });

  it.each([
    ["A/B,A/C,B/D", "D@C", ["A", "A>B", "A>C", "B>D"]],
    ["A/C,B/C", "C", ["A", "A>C", "B", "B>C"]],
    ["1/2,2/1", "1/2", ["1", "1>1/2", "2", "2>2/1"]],
    ["a/x,b/x", "a", ["a", "a>a/x", "b", "b>b/x"]],
    ["1/1,1/0,2/0/0", "2/0", ["1", "1>1/1", "2"]],
    ["2,2/0,2/1", "2/0", ["2", "2>2/0", "2>2/1"]],
  ])("takes %s with the label %s for the right hierarchy", async (classes, label, edges) => {
    const { hierarchy } = await clus(classes, `1,${label},2`);
    expect(
      hierarchy
        .toEdges()
        .map((edge) => edge.filter(Boolean).join(">"))
        .sort(),
    ).toEqual(edges);
  });

  it("takes zeros at the end of a label for padding", async () => {
    expect(labelTexts(await clus("1/1,2/1", "1,2/0,2\n1,1/1/0@2/0/0,2"))).toEqual(["2", "1/1 + 2"]);
  });
});

it.each([
  ["tabs", "{a\tb}", "1\ta\t'p q'\n?\tb\tr"],
  ["spaces", "{a b}", "1 a 'p q'\n?  b r"],
  ["commas at the ends of lines", "{a,b,}", "1,a,'p q',\n?,b,r,,"],
  ["a mixture", "{a, b}", "1 a, 'p q'\n?\tb,r,"],
  ["sparse rows with tabs and a last comma", "{a,b}", "{0\t1\t2 'p q',}\n{0 ?, 1 b, 2 r},"],
])("Weka's ARFF is read with %s", async (_, choices, rows) => {
  const text = `@relation r\n@attribute\tx\tnumeric\n@attribute k ${choices}\n@attribute t string\n@data\n${rows}\n`;
  const data = await read(text, { labels: "k", text: ["t"] });
  expect([labelTexts(data), featureCells(data)]).toEqual([["a", "b"], { x: [1, null], t: ["p q", "r"] }]);
});
