import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { executeNotebook } from "../../src/notebook/execute";
import { packagePath } from "../../src/platform/package";
import { executeOrThrow, markdown, notebookOf, STOCK_KERNEL } from "../support/notebooks";
import { scratchFolder } from "../support/scratch";

const stream = (name, text) => ({ output_type: "stream", name, text });
const formsOf = (outputs) => outputs.map((output) => Object.keys(output.data ?? {}).sort());

describe.each([
  ["hierlab's kernel", undefined],
  ["the stock kernel", STOCK_KERNEL],
])("under %s", (_, command) => {
  const cells = {
    direct: `import { Hierarchy, plot, surveys, show } from "hierlab";
      import { DataFrame } from "danfojs-node";
      const tree = Hierarchy.fromPaths(["a/b", "a/c"]);
      const frame = new DataFrame([[1, 2]], { columns: ["x", "y"] });
      frame`,
    series: `frame.column("x")`,
    table: `surveys.example(tree, "b")`,
    figure: `plot.hierarchy(tree)`,
    shown: `show("before", frame, "after")`,
    nested: `[frame]`,
    inspected: `import { inspect } from "util";\ninspect(frame).endsWith("2 columns")`,
    undrawable: `const broken = surveys.example(tree, "b");
      (broken as any).richForms = () => { throw new Error("no ink"); };
      broken`,
    updated: `const update = require(${JSON.stringify(packagePath("dist", "notebook", "host", "tslab.js"))}).updatableDisplay();
      for (const text of ["1", "2", "3"]) update({ "text/plain": text });`,
  };
  let outputs;

  beforeAll(async () => {
    const notebook = await executeOrThrow(notebookOf(Object.values(cells)), { folder: packagePath(), command });
    outputs = Object.fromEntries(Object.keys(cells).map((name, i) => [name, notebook.cells[i].outputs]));
  });

  test("a table, and a frame or series from the cell's own danfo, is one output with HTML and text", () => {
    for (const name of ["direct", "series", "table"]) {
      expect(formsOf(outputs[name])).toEqual([["text/html", "text/plain"]]);
    }
  });

  test("a figure is Plotly, a static SVG and text", () => {
    expect(formsOf(outputs.figure)).toEqual([["application/vnd.plotly.v1+json", "image/svg+xml", "text/plain"]]);
  });

  test("show keeps its values in order", () => {
    expect(outputs.shown).toEqual([stream("stdout", "before\n"), outputs.direct[0], stream("stdout", "after\n")]);
  });

  test("a value inside another, or one that is only inspected, stays text", () => {
    expect(outputs.nested).toEqual([stream("stdout", expect.stringContaining("1 row × 2 columns"))]);
    expect(outputs.inspected).toEqual([stream("stdout", "true\n")]);
  });

  test("a value that cannot be drawn says why, and falls back to text", () => {
    expect(outputs.undrawable).toEqual([
      stream("stderr", expect.stringMatching(/^Warning: .*no ink/)),
      stream("stdout", expect.stringContaining("exclusive")),
    ]);
  });

  test("an updated display ends as one output in its last state", () => {
    expect(outputs.updated.map(({ data }) => data)).toEqual([{ "text/plain": "3" }]);
  });
});

test("hierlab's kernel keeps thousands of messages, takes shorthand, and lends hierlab with its types", async () => {
  const source = notebookOf([
    `for (let i = 0; i < 3000; i++) console.log(i);`,
    `import { Hierarchy, labels } from "hierlab";
     const frame = labels(Hierarchy.fromPaths(["a/b"]), ["b"]).toFrame();
     const [count] = frame.shape;`,
    `const { length = 0 } = frame.columns;\nJSON.stringify({ count, length })`,
    `({ count }); frame.shape.noSuchMethod()`,
  ]);
  const { notebook, failure } = await executeNotebook(source, { folder: scratchFolder() });
  expect(notebook.cells[0].outputs[0].text.split("\n")).toHaveLength(3001);
  expect(notebook.cells[2].outputs).toEqual([stream("stdout", '{"count":1,"length":1}\n')]);
  expect(failure.error).toBe("1:26 - Property 'noSuchMethod' does not exist on type 'number[]'.");
});

test("where hierlab is a link, and as node_modules changes, cells can declare and use danfo's values", async () => {
  const folder = scratchFolder();
  mkdirSync(join(folder, "node_modules"));
  symlinkSync(packagePath(), join(folder, "node_modules", "hierlab"), "junction");
  const cell = `import { danfo } from "hierlab";
    const series = new (danfo().DataFrame)([[7]], { columns: ["x"] }).column("x");
    require("fs").mkdirSync("node_modules/new");
    await new Promise((resolve) => setTimeout(resolve, 1500));`;
  const { cells } = await executeOrThrow(notebookOf([cell, "series.sum()"]), { folder });
  expect(cells[1].outputs).toEqual([stream("stdout", "7\n")]);
});

test("a failing cell keeps its warnings, gets an error output, and ends the run", async () => {
  const stale = { ...notebookOf(["2"]).cells[0], execution_count: 9, outputs: [stream("stdout", "old")] };
  const source = notebookOf([markdown("# Title"), `console.warn("Warning: w"); throw new RangeError("far")`, stale]);
  const { notebook, failure } = await executeNotebook(source, { folder: scratchFolder() });
  expect(failure).toEqual({ cell: notebook.cells[1], error: "RangeError: far" });
  expect(failure.cell.outputs).toEqual([
    stream("stderr", "Warning: w\n"),
    expect.objectContaining({ output_type: "error", traceback: ["RangeError: far"] }),
  ]);
  expect(notebook.cells[2]).toMatchObject({ execution_count: null, outputs: [] });
});

test("a promise that was not awaited gets a warning, and fails the run if it is rejected", async () => {
  const source = notebookOf([
    `new Promise(() => {})`,
    `Promise.reject(new Error("disk full"));\nawait new Promise((resolve) => setTimeout(resolve));`,
  ]);
  const { notebook, failure } = await executeNotebook(source, { folder: scratchFolder() });
  expect(notebook.cells[0].outputs.at(-1)).toEqual(stream("stderr", expect.stringMatching(/^Warning: .*"await"/)));
  expect(failure).toEqual({ cell: notebook.cells[1], error: expect.stringMatching(/not await.*: Error: disk full$/) });
});

test("a kernel that dies in a cell, or at its start, fails the run and does not hang it", async () => {
  const folder = scratchFolder();
  const { failure } = await executeNotebook(notebookOf(["process.exit(0)"]), { folder });
  expect(failure.error).toBe("The kernel stopped (exit code 0).");
  const command = [process.execPath, "-e", "console.error('no zeromq'); process.exit(3)"];
  await expect(executeNotebook(notebookOf(["1"]), { folder, command })).rejects.toThrow(/exit code 3\).\nno zeromq/);
});

test("a notebook in another language is refused", async () => {
  const source = { ...notebookOf(["1"]), metadata: { kernelspec: { name: "python3", language: "python" } } };
  await expect(executeNotebook(source, { folder: "." })).rejects.toThrow(/"python".*TypeScript/);
});
