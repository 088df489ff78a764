import { describe, expect, it } from "vitest";
import { dataset, readHierarchy, writeHierarchy } from "../../src";
import { fileWith, labelTexts } from "../support/files";
import { captureWarnings } from "../support/warnings";

const PATHS = [["Pets"], ["Pets", "Cats, big"], ["Pets", "Cats, big", "A/V"], ["Toys"]];
const IDS = ["01", "1.10", "1.1", "4"];
const NODES = IDS.map((id, i) => ({ id, name: PATHS[i].at(-1) }));
const GOOGLE = "# Version: 1\n01 - Pets\n1.10 - Pets > Cats, big\n1.1 - Pets > Cats, big > A/V\n4 - Toys\n";
const read = (name, content, options = {}) =>
  readHierarchy(fileWith(name, typeof content === "string" ? content : JSON.stringify(content)), options);

describe("readHierarchy", () => {
  it.each([
    ["lines of paths", "a.txt", "Pets > Cats, big > A/V\r\n\r\nToys"],
    ["lines pasted with no-break spaces", "a.txt", "Pets\u00A0>\u00A0Cats,\u00A0big > A/V\nToys"],
    ["lines with a given separator", "a.txt", "Pets|Cats, big|A/V\nToys", { separator: "|" }],
    ["an indented outline", "a.txt", "Pets\n\tCats, big\n\t\tA/V\nToys\n"],
    ["an outline drawn with lines", "a.txt", "Pets\n└── Cats, big\n    └── A/V\nToys\n"],
    ["lines with arrows", "a.txt", "Pets -> Cats, big -> A/V\nToys"],
    ["tiers", "a.csv", 'Tier 2,Tier 1,Tier 3\n"Cats, big",Pets,A/V\n,Toys,\n'],
    ["named tiers", "a.csv", "x;y;z\nPets;Cats, big;A/V\nToys;;\n", { levels: ["X", "Y", "Z"] }],
    ["tiers laid out as an outline", "a.tsv", "L1\tL2\tL3\nPets\t\t\n\tCats, big\t\n\t\tA/V\nToys\t\t\n"],
    ["a column of paths", "a.csv", 'path\n"Pets > Cats, big > A/V"\nToys\n'],
    [
      "nested names",
      "a.json",
      [{ name: "Pets", children: [{ name: "Cats, big", children: ["A/V"] }] }, { name: "Toys" }],
    ],
    ["nested keys", "a.json", { Pets: { "Cats, big": ["A/V"] }, Toys: null }],
    ["a JSON list of paths", "a.json", ["Pets > Cats, big > A/V", ["Toys"]]],
  ])("reads %s", async (_, name, content, options = {}) => {
    const warnings = captureWarnings();
    expect((await read(name, content, options)).toPaths()).toEqual(PATHS);
    expect(warnings).toEqual([]);
  });

  it.each([
    ["Google's lines", "a.txt", GOOGLE],
    ["Shopify's lines", "a.txt", GOOGLE.replaceAll(" - ", "   : ")],
    [
      "JSON nodes that list their children",
      "a.json",
      NODES.map((node, i) => ({ ...node, child_ids: i < 2 ? [IDS[i + 1]] : [] })),
    ],
    [
      "JSON nodes that list their parents",
      "a.json",
      NODES.map((node, i) => ({ ...node, parents: i % 3 ? [IDS[i - 1]] : [] })),
    ],
    [
      "ids and parents, children first",
      "a.csv",
      'ID,Parent ID,Name\n1.1,1.10,A/V\n1.10,01,"Cats, big"\n01,,Pets\n4,NULL,Toys\n',
    ],
    [
      "ids and parents under other headings",
      "a.txt",
      "depth;hs;description;parent\n1;01;Pets;01\n2;1.10;Cats, big;01\n3;1.1;A/V;1.10\n1;4;Toys;0\n",
    ],
    [
      "named columns",
      "a.csv",
      "k|up|n\n01||Pets\n1.10|01|Cats, big\n1.1|1.10|A/V\n4||Toys\n",
      { id: "k", parent: "up", name: "n" },
    ],
    [
      "tiers with ids, under a title",
      "a.tsv",
      "Ids\tTiers\t\t\nUnique ID\tTier 1\tTier 2\tTier 3\n01\tPets\t\t\n1.10\tPets\tCats, big\t\n1.1\tPets\tCats, big\tA/V\n4\tToys\t\t\n",
    ],
    [
      "nested JSON in a wrapper",
      "a.json",
      '{"version": 2, "categories": [{"id": "01", "title": "Pets", "sub": [{"id": 1.10, "title": "Cats, big", "sub": [{"id": 1.1, "title": "A/V"}]}]}, {"id": 4, "title": "Toys"}]}',
    ],
    [
      "JSON rows",
      "a.json",
      IDS.map((id, i) => ({ id, parentId: [null, "01", "1.10", null][i], name: PATHS[i].at(-1) })),
    ],
  ])("reads ids and names from %s", async (_, name, content, options = {}) => {
    const warnings = captureWarnings();
    const hierarchy = await read(name, content, options);
    expect(hierarchy.nodes).toEqual(IDS);
    expect(hierarchy.toPaths()).toEqual(PATHS);
    expect(warnings).toEqual([]);
  });

  it("lets a label give the id, the name or the path", async () => {
    const hierarchy = await read("a.txt", GOOGLE);
    const rows = ["1.1", "A/V", "Pets > Cats, big > A/V"].map((label) => ({ label }));
    expect(labelTexts(dataset(rows, { labels: "label", hierarchy }))).toEqual(["1.1", "1.1", "1.1"]);
  });

  it("reads a list of edges as a DAG, whose top nodes need no row", async () => {
    const hierarchy = await read("a.csv", "parent,child\nroot,a\nroot,b\na,c\nb,c\n");
    expect(hierarchy.toEdges()).toEqual([
      [null, "root"],
      ["root", "a"],
      ["root", "b"],
      ["a", "c"],
      ["b", "c"],
    ]);
  });

  it("matches the parents that pandas writes as 1.0", async () => {
    expect((await read("a.csv", "id,parent\n1,\n2,1.0\n")).parents("2")).toEqual(["1"]);
  });

  it("reads a hierarchy that is 100 levels deep", async () => {
    const hierarchy = await read("a.txt", Array.from({ length: 100 }, (_, i) => `n${i}`).join("/"));
    expect(hierarchy.depth("n99")).toBe(100);
  });

  it.each([
    ["a.csv", "id,parent\nb,a\nc,b\nx,c\na,c\ny,x\n", /a.csv, line 5: The hierarchy has a cycle: b → c → a → b/],
    ["a.csv", "id,parent\npets,\ncats,pest\n", /line 3: The parent "pest" has no row of its own.*"pets"/],
    ["a.csv", "id,parent,name\n1,,Pets\n1,,Toys\n", /line 3: The id "1" is both "Pets" and "Toys"/],
    ["a.csv", "id,parent,name\n1,,Pets\n,1,Cats\n", /line 3: The row has no id/],
    ["a.csv", "L1,L2,L3\na,b,\na,,c\n", /line 3: Level 2 is empty/],
    ["a.csv", "x,y\na,b\n", /Cannot tell how the nodes are linked.*`levels`.*"x", "y"/],
    ["a.txt", "1 - a\n2 - a > b\n2 - a > c\n", /line 3: The id "2" is given to both/],
    ["a.txt", "1 - a\n2 - a > b\na > c\n", /line 3: Other lines start with an id/],
    ["a.txt", "a\n    b\n  c\n", /line 3: This line is indented unlike/],
    ["a.txt", "# nothing\n", /a.txt has no nodes/],
    ["a.txt", "a/".repeat(501), /line 1: .*at most 500 levels/],
    ["a.json", `${'{"a":'.repeat(2000)}null${"}".repeat(2000)}`, /at most 500 levels/],
    ["a.json", '{"Pets": {"Cats": 12}}', /under "Pets > Cats": Expected a list or an object/],
  ])("refuses a faulty %s (%#)", async (name, content, message) => {
    await expect(read(name, content)).rejects.toThrow(message);
  });
});

describe("a taxonomy in a form that passes for another", () => {
  it("is read from JSON nodes that are keyed by id", async () => {
    for (const content of [
      { p: { name: "Pets", parent: null }, c: { name: "Cats", parent: "p" } },
      { p: { name: "Pets", children: ["c"] }, c: { name: "Cats", children: [] } },
      { p: { name: "Pets", children: { c: { name: "Cats" } } } },
      { Pets: { id: "p", children: { Cats: { id: "c" } } } },
    ]) {
      const hierarchy = await read("a.json", content);
      expect([hierarchy.parents("c"), hierarchy.toPaths()]).toEqual([["p"], [["Pets"], ["Pets", "Cats"]]]);
    }
  });

  it.each([
    ["a.json", { top: ["A", "B"], A: ["a1"], B: ["b1"] }, /lists edges/],
    ["a.txt", "a -> b\nb -> c\n", /lists edges/],
    ["a.txt", "1,Pets\n2,Pets > Cats\n3,Pets > Dogs\n", /line 1: The number that starts each line/],
    ["a.csv", "L1,L2\nA,NA\nA,b\nC,NA\n", /read as classes: "A\/NA"/],
  ])("gets a warning: %s %j", async (name, content, warning) => {
    const warnings = captureWarnings();
    await read(name, content);
    expect(warnings).toEqual([expect.stringMatching(warning)]);
  });
});

const edgesOf = (hierarchy) =>
  hierarchy
    .toEdges()
    .map((edge) => edge.filter(Boolean).join(">"))
    .sort();

describe("markup", () => {
  const YAML = "Food:\n  - Fruit\n  - Bread\nTools:\n  Saws:\n    - Jigsaw\n";
  it.each([
    ["a.yaml", "- Food\n- Tools\n", "YAML"],
    ["a.txt", YAML, "YAML"],
    ["a.txt", "- name: Food\n  children:\n  - name: Fruit\n", "YAML"],
    ["a.txt", "Food: [Fruit, Bread]\nTools: [Saw]\n", "YAML"],
    ["a.tre", "((Fruit:0.1,Bread)Food,\n\tTools)Root;\n", "Newick"],
    ["a.xml", '<?xml version="1.0"?>\n<node name="Food">\n\t<node name="Fruit"/>\n</node>', "XML"],
    ["a.txt", "<taxonomy>\n  <Food/>\n</taxonomy>", "XML"],
    ["a.txt", "<ul>\n  <li>Food</li>\n</ul>", "HTML"],
    ["a.owl", "Prefix(:=<http://a/>)\nOntology(\n  SubClassOf(:a :b)\n)", "OWL"],
    ["a.owl", '<?xml version="1.0"?>\n<Ontology xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"/>', "OWL"],
    ["a.ttl", "<http://a/b> <http://www.w3.org/2000/01/rdf-schema#subClassOf> <http://a/c> .", "an OWL or RDFS"],
    ["a.txt", "@prefix a: <http://a/> .\n", "Turtle. To read it, end its name with .ttl"],
    ["a.txt", '{\n  "Food": ["Fruit"]\n}', "JSON"],
    ["a.txt", "digraph {\n  Food -> Fruit\n}", "Graphviz"],
    ["a.txt", "graph TD\n  Food --> Fruit", "Mermaid"],
    ["a.md", "# Food\n- Fruit\n# Tools\n- Saw\n", "Markdown"],
    ["a.json", { "@graph": [{ "@id": "a" }] }, "JSON-LD"],
    ["a.json", { graphs: [{ nodes: [{ id: "a" }], edges: [{ sub: "a" }] }] }, "a JSON graph"],
  ])("is refused by name: %s %j", async (name, content, markup) => {
    await expect(read(name, content)).rejects.toThrow(`${name} is ${markup}`);
  });

  it.each([
    "Food {\n  Fruit\n  Bread\n}\n",
    "(Food\n  (Fruit)\n  (Bread))\n",
    "* Food\n** Fruit\n** Bread\n",
    "| a | b |\n|---|---|\n| Food | Fruit |\n",
  ])(
    "of no known kind is refused at its line: %j",
    async (content) => await expect(read("a.txt", content)).rejects.toThrow(/a.txt, line \d: .* is markup/),
  );

  it.each([
    ["a.md", "# Shop\n\n- Food\n  - [Other]\n  - <5 kg\n"],
    ["a.txt", "(1) Food; drink\n  a) Fruit\n  b) Bread (white)\n"],
    ["a.txt", "Topic: Food > Fruit\nTopic: Food > Bread\n"],
    ["a.txt", "Food\n  Horses:\n    (none)\n"],
  ])("is not seen in an outline with odd names: %s", async (name, content) => {
    expect((await read(name, content)).nodes).toHaveLength(3);
  });
});

describe("a parent and its children on each line", () => {
  it.each(["a.taxonomy", "a.txt", "a.tsv"])("is read from %s, where Root is no node", async (name) => {
    const hierarchy = await read(name, "Root\tFood\tTools\r\nFood\tFruit\tBread\tCheese\t\r\nTools\tCheese\r\n");
    expect(edgesOf(hierarchy)).toEqual(["Food", "Food>Bread", "Food>Cheese", "Food>Fruit", "Tools", "Tools>Cheese"]);
  });

  it.each(["Root\tFood\tFruit\nRoot\tFood\tBread\n", "seq1\tA;B;\nseq2\tA;C;\n"])(
    "is not seen in %j",
    async (content) => {
      await expect(read("a.taxonomy", content)).rejects.toThrow(/Cannot tell how the nodes are linked/);
    },
  );
});

describe("a list of codes and titles", () => {
  const LIST = [
    ["11", "Farming"],
    ["111", "Crops"],
    ["31-33", "Making"],
    ["311", "Food"],
    ["3111", "Feed"],
    ["331", "Metal"],
  ];
  it.each([
    ["a.csv", `Seq. No.,2022 NAICS Code,2022 NAICS Title\n,,\n${LIST.map((row, i) => `${i + 1},${row}`).join("\n")}`],
    ["a.tsv", `Schlüssel\tBezeichnung\n${LIST.map((row) => row.join("\t")).join("\n")}`],
    ["a.txt", LIST.map((row) => row.join("  ")).join("\n")],
    ["a.txt", LIST.map((row) => row.join("\t")).join("\n")],
    ["a.json", LIST.map(([code, title]) => ({ code, title }))],
  ])("is read from %s, with its ranges", async (name, content) => {
    const warnings = captureWarnings();
    const hierarchy = await read(name, content, { prefixes: [2, 3, 4, 5] });
    expect(edgesOf(hierarchy)).toEqual(["11", "11>111", "31-33", "31-33>311", "31-33>331", "311>3111"]);
    expect([hierarchy.name("33"), hierarchy.name("3111"), warnings]).toEqual(["Making", "Feed", []]);
  });

  it.each([
    [
      "A00-B99 A00-A09 A00 A00.1 B20",
      [3, 5],
      ["A00-A09>A00", "A00-B99", "A00-B99>A00-A09", "A00-B99>B20", "A00>A00.1"],
      [],
    ],
    ["01 0101 TOTAL", [2, 4], ["01", "01>0101"], [/line 4: .*left out: "TOTAL"/]],
    ["10 10-20", [2, 5], ["10", "10>10-20"], []],
    ["0101 0102 010121", [2, 4], ["01", "01>0101", "01>0102"], [/"010121" are cut to 4/]],
    ["01 0101 0201", [2, 4], ["01", "01>0101", "02", "02>0201"], [/no row in the list.*"02"/]],
    ["2000 2100 2111", [1, 2, 4], ["2000", "2000>2100", "2100>2111"], [/padded.*"2000" for "2"/]],
  ])("links %s by %j", async (codes, prefixes, edges, expected) => {
    const warnings = captureWarnings();
    expect(edgesOf(await read("a.csv", `code\n${codes.replaceAll(" ", "\n")}`, { prefixes }))).toEqual(edges);
    expect(warnings).toEqual(expected.map((pattern) => expect.stringMatching(pattern)));
  });

  it.each([
    ["code,title\n01,a\n101,b\n", /line 3: The code "101" has length 3.*leading zero/],
    ["code,title\n01,a\n----,b\n", /line 3: The row has no code/],
    ["01,a\n0101,b\n", /starts with the code "01".*`header`/],
    ["old code,new code,title\n01,02,a\n", /which column holds the codes.*`id`/],
  ])("is refused with the cause: %j", async (content, message) => {
    captureWarnings();
    await expect(read("a.csv", content, { prefixes: [2, 4] })).rejects.toThrow(message);
  });
});

describe("two columns that could be the ids", () => {
  const rows = "0,Pets,1,\n1,Cats,2,1\n2,Litter,3,2\n";
  it.each(["idx,name,external_id,parent_leaf_id", "id,name,code,parent", "a,name,b,parent"])(
    "are refused: %s",
    async (header) => {
      await expect(read("a.csv", `${header}\n${rows}`)).rejects.toThrow(/which column holds the ids.*`id`.*any of/);
      const hierarchy = await read("a.csv", `${header}\n${rows}`, { id: header.split(",")[2] });
      expect(hierarchy.toPaths().at(-1)).toEqual(["Pets", "Cats", "Litter"]);
    },
  );

  it.each([",name,node_id,parent_id", "idx,name,id,parent_id", "id,name,code,Parent Code"])(
    "are told apart by %s",
    async (header) => {
      expect((await read("a.csv", `${header}\n${rows}`)).toPaths().at(-1)).toEqual(["Pets", "Cats", "Litter"]);
    },
  );
});

describe("synonyms and descriptions", () => {
  const TABLE = 'id,parent,name,also,note\n1,,Pets,,\n2,1,Cats,"Felines| Kitties\r\n-cats","Small,\nand furry"\n';
  const OPTIONS = { synonyms: "also", description: "note" };
  const glossOf = (hierarchy) => [
    hierarchy.synonyms("Cats"),
    hierarchy.description("Cats"),
    hierarchy.synonyms("Pets"),
  ];
  const GLOSS = [["Felines", "Kitties", "-cats"], "Small,\nand furry", []];

  it("come from the named columns or keys", async () => {
    expect(glossOf(await read("a.csv", TABLE, OPTIONS))).toEqual(GLOSS);
    expect(
      glossOf(
        await read(
          "a.csv",
          TABLE.replace("id,parent,name", "x,L1,L2").replace(",,Pets", ",Pets,").replace("2,1", "2,Pets"),
          OPTIONS,
        ),
      ),
    ).toEqual(GLOSS);
    const nested = { name: "Pets", children: [{ name: "Cats", also: GLOSS[0], note: GLOSS[1] }] };
    expect(glossOf(await read("a.json", nested, OPTIONS))).toEqual(GLOSS);
    await expect(read("a.csv", TABLE, { synonyms: "aso" })).rejects.toThrow(/`synonyms`: There is no column "aso"/);
  });

  it.each(["b.csv", "b.tsv", "b.xlsx", "b.json"])("come back from %s", async (name) => {
    const path = fileWith(name, "");
    await writeHierarchy(await read("a.csv", TABLE, OPTIONS), path);
    expect(glossOf(await readHierarchy(path))).toEqual(GLOSS);
  });
});

describe("an option that names a key of nested JSON", () => {
  const tree = [{ name: "Pets", children: [{ name: "Cats", Alias: ["Kittens"] }] }];

  it("finds it in any case, though only some nodes have it", async () => {
    expect((await read("a.json", tree, { synonyms: "alias" })).synonyms("Cats")).toEqual(["Kittens"]);
  });

  it.each(["id", "name", "synonyms", "description"])("is refused if no node has it: %s", async (option) => {
    await expect(read("a.json", tree, { [option]: "Alais" })).rejects.toThrow(/No node .* "Alais".*"Alias"/);
  });
});
