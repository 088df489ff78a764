import { describe, expect, it } from "vitest";
import { dataset, Hierarchy, readDataset } from "../../../src";
import { fileWith, labelTexts } from "../../support/files";
import { captureWarnings } from "../../support/warnings";

const of = (cells, options = {}) =>
  dataset(
    cells.map((label) => ({ label })),
    { labels: "label", ...options },
  );
const read = (cells, options = {}) => labelTexts(of(cells, options));

describe("a lineage", () => {
  it("ends before its bare rank markers", () => {
    const cells = ["k__Alpha; p__Zeta; c__; g__; s__", "D_0__B;D_1__;__;", "k__; p__", "k__A; p__; c__C", "__proto__"];
    expect(read(cells, { separator: ";" })).toEqual(["k__Alpha;p__Zeta", "D_0__B", "", "k__A;p__;c__C", "__proto__"]);
    expect(labelTexts(dataset([{ a: "k__A", b: "p__" }], { labels: ["a", "b"] }))).toEqual(["k__A"]);
  });

  it("gets a hint without `separator`", () => {
    const warnings = captureWarnings();
    read(["k__Alpha; p__Zeta; c__", "k__Alpha; p__Eta; c__"]);
    expect(warnings).toEqual([expect.stringContaining('`separator: ";"`')]);
  });
});

describe("a URI", () => {
  const [p, q] = ["http://example.org/voc/p11", "https://example.org/voc#q"];

  it("is one class, with or without its brackets", () => {
    const warnings = captureWarnings();
    expect(of([`<${p}>`, p, `<${q}>`, "<urn:x:1>"]).hierarchy.nodes).toEqual([p, q, "urn:x:1"]);
    expect(warnings).toEqual([]);
  });

  it("may share its cell with others, or be a level of a path", () => {
    expect(read([`<${p}> <${q}>`, `${p}, ${q}`])).toEqual([`${p} + ${q}`, `${p} + ${q}`]);
    expect(read([`${p} > ${q}`], { separator: " > " })).toEqual([`${p} > ${q}`]);
    expect(() => read([`Topic (${p})`])).toThrow(/belongs to a link.*`separator`/);
  });

  it("is found in a declared hierarchy", () => {
    const hierarchy = Hierarchy.fromEdges([[p, q]]);
    expect(read([`<${q}>`, p], { hierarchy })).toEqual([q, p]);
    expect(() => read([`<${p}2>`], { hierarchy })).toThrow(`no node "${p}2"`);
  });
});

describe("whole numbers that pandas wrote as floats", () => {
  it("lose their .0, in a code or in a level", async () => {
    const path = fileWith("codes.csv", "code,top,sub\n2142.0,1,11.0\n21.0,1,\n,2,21.0\n311.0,2,22.0\n");
    const codes = await readDataset(path, { labels: "code", prefixes: [1, 2, 3, 4] });
    expect(labelTexts(codes)).toEqual(["2142", "21", "", "311"]);
    expect(labelTexts(await readDataset(path, { labels: ["top", "sub"] }))).toEqual(["1/11", "1", "2/21", "2/22"]);
    expect(read(["2142.00", "21.00"], { prefixes: [1, 2, 3, 4] })).toEqual(["2142", "21"]);
    expect(read(["21.0"], { hierarchy: Hierarchy.fromPaths(["21"]) })).toEqual(["21"]);
  });

  it("keep it where it is part of the code", () => {
    captureWarnings();
    expect(read(["1.0", "1.1", "1.10"])).toEqual(["1.0", "1.1", "1.10"]);
    expect(read(["1.0", "1.00"])).toEqual(["1.0", "1.00"]);
    expect(read(["1.0", "2.0"], { separator: "." })).toEqual(["1.0", "2.0"]);
    expect(read(["1.0"], { hierarchy: Hierarchy.fromEdges([["1", "1.0"]]) })).toEqual(["1.0"]);
  });
});

describe("indicator flags", () => {
  it.each([
    [[1, 0, 1]],
    ["[1, 0, 1]"],
    ["[1. 0. 1.]"],
    ["(1, 0, 1)"],
    ["[True, False, True]"],
    [Uint8Array.of(1, 0, 1)],
  ])("are refused as %j", (cell) => {
    expect(() => read([cell, null, "[0, 0, 1]"])).toThrow(/indicator \(multi-hot\) flags.*`multiple/);
  });

  it("get a warning as level columns, and are not seen in other lists of numbers", () => {
    const warnings = captureWarnings();
    expect(read(["[1, 0]", "[1, 2]"])).toEqual(["1/0", "1/2"]);
    expect(warnings).toEqual([]);
    dataset([{ a: 1, b: 0 }], { labels: ["a", "b"] });
    expect(warnings).toEqual([expect.stringContaining("multi-hot")]);
  });
});

describe("codes that are cut at `prefixes`", () => {
  const nameOf = (titles, prefixes, id) =>
    dataset(
      Object.entries(titles).map(([code, title]) => ({ code, title })),
      { labels: "code", prefixes, names: "title" },
    ).hierarchy.name(id);

  it("keep the name of the code that only adds zeros, or that loses only a check digit", () => {
    const titles = { "11-1011.03": "Green Chiefs", "11-1011.00": "Chiefs", "11-1021.01": "Some Managers" };
    expect(nameOf(titles, [2, 4, 7], "11-1011")).toBe("Chiefs");
    expect(nameOf(titles, [2, 4, 7], "11-1021")).toBe("11-1021");
    expect(nameOf({ "0311-2": "Crops", "0312-5": "Plants" }, [2, 4], "0312")).toBe("Plants");
  });

  it.each(["----", "XXXX", "21xx", "21??", "9999", "n.a.", "2100", "2000"])("get a warning that names %s", (code) => {
    const warnings = captureWarnings();
    read(["2142", "2143", "3111", code], { prefixes: [1, 2, 3, 4] });
    expect(warnings).toEqual([expect.stringContaining(`"${code}"`)]);
  });

  it("get none for an only child that ends in zero, or for letters", () => {
    const warnings = captureWarnings();
    read(["2310", "0110", "2142"], { prefixes: [1, 2, 3, 4] });
    read(["010100", "010210"], { prefixes: [2, 4, 6] });
    read(["A", "A01", "B02"], { prefixes: [1, 3] });
    expect(warnings).toEqual([]);
  });
});

describe("breadcrumbs of objects", () => {
  it.each([
    [[{ name: "A", url: "https://s/a" }, { name: "B" }]],
    ['[{"name":"A","url":"https://s/a"},{"name":"B","id":-1}]'],
    ["[{'Title': 'A', 'last': False}, {'Title': 'B', 'url': None}]"],
    ['[{"position":1,"item":{"name":"A"}},{"position":2,"name":"B","item":"https://s/b"}]'],
  ])("give their names: %j", (cell) => {
    expect(read([cell])).toEqual(["A/B"]);
  });

  it("are refused if they have none", () => {
    expect(() => read(['[{"url":"https://s/a"}]'])).toThrow(/Row 0: .*object with no "name", only "url"/);
  });
});

describe("a label of 200 KB", () => {
  it.each([
    `[${"1, ".repeat(70_000)}x`,
    `${"[".repeat(200_000)}x`,
    `${"[".repeat(100_000)}${"]".repeat(100_000)}`,
    `('${"',".repeat(100_000)}`,
    `["${'\\"'.repeat(100_000)}`,
    `a${" ".repeat(200_000)}b`,
  ])("is refused with its row (%#)", (cell) => {
    expect(() => read([cell])).toThrow(/^Row 0: .{20,400}$/);
  });
});
