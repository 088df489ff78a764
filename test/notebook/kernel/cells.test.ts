import { existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { liveKernel } from "../../support/notebooks";

// One kernel serves all the tests, since starting one takes longer than any of them.
const folder = mkdtempSync(join(tmpdir(), "hierlab-"));
let kernel;

beforeAll(async () => {
  writeFileSync(join(folder, "a.csv"), "x,label\n1,a/b\n,a/c\n3,a/c\n");
  kernel = await liveKernel(folder);
  await kernel.value(`
    import { danfo, dataset, evaluate, mlLogistic, perNode, plot, readDataset, readFrame } from "hierlab";
    import { setTimeout as sleep } from "node:timers/promises";
    const rows = Array.from({ length: 2000 }, (_, i) => ({ x: Math.sin(i), y: i % 7, label: i % 5 + "/" + (i % 3) }));
    const train = dataset(rows, { labels: "label" });
    const endless = perNode({ learner: mlLogistic({ numSteps: 1e12 }) });
    const model = await perNode().fit(train);`);
});

afterAll(() => {
  kernel?.client.stop();
  rmSync(folder, { recursive: true, force: true });
});

describe("valid TypeScript runs", () => {
  test.each([
    ["await of a bracket", ["const q = await (Promise.resolve(1))", "await (q + 1)"], "2"],
    [
      "await of an await",
      ['await (await perNode().fit(train)).save("m.hierlab")', 'require("fs").existsSync("m.hierlab")'],
      "true",
    ],
    [
      "await before other marks",
      ["[await [1], await `a`, await -1, await /b/.source, await <number>2].join()"],
      "1,a,-1,b,2",
    ],
    ["await of an object, in a cell that declares nothing", ["(await { a: 1 }).a"], "1"],
    [
      "await in patterns and keys",
      [
        'const { [await "k"]: v = await 3 } = {} as any; class K { [await "m"]() { return v } }',
        "(new K() as any).m()",
      ],
      "3",
    ],
    [
      "for await",
      ["async function* xs() { yield 1; yield 2 }\nlet sum = 0", "for await (const x of xs()) sum += x", "sum"],
      "3",
    ],
    [
      "destructuring",
      [
        "const { a, b: [c = a, , ...d], ...e } = { a: 1, b: [undefined, 2, 3], f: 4 }",
        "JSON.stringify({ a, c, d, e })",
      ],
      '{"a":1,"c":1,"d":[3],"e":{"f":4}}',
    ],
    [
      "assignment to earlier names",
      ["let a = 1, b = 2", "[a, b] = [b, a]; ({ a = 0 } = { a: a * 10 }); b++; for (b of [b + 1]);", "[a, b].join()"],
      "20,3",
    ],
    [
      "var in a block",
      ["for (var i = 0; i < 3; i++) { var last = i }\nfor (var k in { z: 1 });", "[i, last, k].join()"],
      "3,2,z",
    ],
    [
      "names that hide earlier ones",
      [
        "const a = 1",
        "((a) => { try { throw 3 } catch (a) { return a } })(2) + { a: 10 }.a + a + (() => { a: for (;;) break a; return 0 })()",
      ],
      "14",
    ],
    [
      "classes",
      [
        "abstract class A { static all = [A]; #n = 1; constructor(protected m: number) {} get n() { return this.#n + this.m } }",
        "class B extends A {}",
        "const b: A = new B(2); [b.n, b instanceof A, A.all[0] === A].join()",
      ],
      "3,true,true",
    ],
    ["a class that has no name", ["const made = new (class { private p = 1; q = 2 })()", "made.q"], "2"],
    [
      "enums",
      [
        "enum E { A, B }",
        "enum E { C = 5 }\nconst enum F { D = 7 }",
        "const e: E = E.C; [Object.keys(E), e, F.D].join()",
      ],
      "5,C,5,7",
    ],
    [
      "namespaces",
      [
        "namespace N { export const x = 1; export type T = number }\nnamespace N { export const y = x + 1 }",
        "const t: N.T = N.y; t",
      ],
      "2",
    ],
    [
      "a type and a value of one name",
      [
        "type P = { x: number }",
        "const P = (x: number): P => ({ x })",
        "const Q = P(1)",
        "interface Q { y: P }",
        "const r: Q = { y: Q }; const p: P = P(2); r.y.x + p.x",
      ],
      "3",
    ],
    [
      "a name declared again",
      [
        "const a = 1; interface I { x: 1 }",
        'function a() { return "f" }\ninterface I { y: 2 }',
        "const i: I = { y: 2 }; a()",
      ],
      "f",
    ],
    [
      "a value whose class is declared again",
      ["class C { old = 1 }\nconst c = new C()", "class C { young = 2 }", "c.old + new C().young"],
      "3",
    ],
    [
      "closures that see later values",
      ["let n = 1; function g() { return 1 }\nconst f = () => n + g()", "n = 10", "const g = () => 5", "f()"],
      "15",
    ],
    ["a literal that widens", ["const five = 5", "let six = five; six = 6"], "6"],
    [
      "hoisting, names and this",
      [
        "const h = hoisted(); function hoisted() { return this }\nconst arrow = () => 1",
        "[h, hoisted(), arrow.name].join()",
      ],
      ",,arrow",
    ],
    [
      "overloads and generics",
      ["function id(x: string): string; function id<T>(x: T): T; function id(x) { return x }", "id(1).toFixed(1)"],
      "1.0",
    ],
    [
      "every form of import",
      [
        'import path, * as all from "node:path"; import { sep as s, type ParsedPath } from "path"; import os = require("os")',
        'let p: ParsedPath; [path.sep, all.sep, s, typeof os.EOL, (await import("path")).sep, import.meta.url.slice(0, 4)].join()',
      ],
      "/,/,/,string,/,file",
    ],
    [
      "exports",
      ["export const a = 1; export function b() { return 2 }\nexport default class { }\nexport { a as z }", "a + b()"],
      "3",
    ],
    [
      "using",
      [
        "const log = []",
        "using u = { [Symbol.dispose]() { log.push(2) } }; const w = 3; class U {}\nfunction z() { return w }\nlog.push(1)",
        "[log, z(), U.name].join()",
      ],
      "1,2,3,U",
    ],
    [
      "standard decorators",
      [
        "const twice = (f: () => number, _: ClassMethodDecoratorContext) => () => 2 * f()",
        "class D { @twice m() { return 2 } }",
        "new D().m()",
      ],
      "4",
    ],
    [
      "experimental decorators",
      [
        "const mark = (_: object, key: string, d: PropertyDescriptor) => { d.value = () => key }",
        "class D { @mark m() { return '' } }",
        "new D().m()",
      ],
      "m",
    ],
    [
      "declared globals",
      [
        "declare global { var shared: number }\nglobalThis.shared = 4; declare const process: any",
        "shared + process.argv.length * 0",
      ],
      "4",
    ],
    [
      "names of Node's globals",
      ["const fetch = 1, crypto = 2, require2 = 3, exports = 4", "fetch + crypto + exports + typeof globalThis.fetch"],
      "7function",
    ],
    ["ES2023", ["[2, 1].toSorted().join() satisfies string // the end"], "1,2"],
    ["a lone string", ['"text"'], "text"],
    [
      "a function that is sent elsewhere as text",
      ["require('vm').runInNewContext(`(${() => { let t = 0; for (const x of [1, 2]) t += x; return t }})()`)"],
      "3",
    ],
    [
      "a module in a cell",
      ["/** @module kept */\nexport const one: number = 1", 'import { one } from "./kept"; one'],
      "1",
    ],
    ["tslab's own module", ['import * as tslab from "tslab"; typeof tslab.display.html'], "function"],
  ])("%s", async (_, cells, printed) => {
    expect(await kernel.value(...cells)).toBe(printed);
  });

  test("a frame can be replaced by what its methods give", async () => {
    const cells = [
      'let f = await readFrame("a.csv"); f = f.dropNa()',
      'f = f.loc({ columns: ["x"] }).copy(); let s = new (danfo().Series)([1]); s = s.abs(); f.toCSV()',
    ];
    expect(await kernel.value(...cells)).toBe("x\n1\n3");
  });

  test("the user's own files and new packages can be imported once they are there, and again after a change", async () => {
    const cell = 'import { n } from "./own"; import late from "late"; n + late';
    expect(await kernel.error(cell)).toMatch(/Cannot find module '.\/own'/);
    mkdirSync(join(folder, "node_modules", "late"), { recursive: true });
    writeFileSync(join(folder, "node_modules", "late", "index.js"), "module.exports = 10");
    writeFileSync(join(folder, "own.ts"), 'export { n } from "./deeper.js"');
    for (const n of [1, 2]) {
      writeFileSync(join(folder, "deeper.ts"), `export const n: number = ${n}`);
      expect(await kernel.value(cell)).toBe(`1${n}`);
    }
    writeFileSync(join(folder, "deeper.ts"), '\nexport const n: number = ""');
    expect(await kernel.error(cell)).toMatch(/^deeper.ts 2:14 - Type 'string'/);
  });
});

describe("a mistake gets a message that says what to do", () => {
  test.each([
    ["const m = perNode().fit(train); evaluate(m, train)", /^1:42 - `m` is a promise.*"await"[^\n]*$/],
    ["perNode().fit(train).predict(train)", /`perNode\(\).fit\(train\)` is a promise.*"await"/],
    ['await perNode().fit(readDataset("a.csv", { labels: "label" }))', /is a promise.*"await"/],
    ['const { size } = readDataset("a.csv", { labels: "label" })', /is a promise.*"await"/],
    ["for (const x of Promise.resolve([1]));", /is a promise.*"await"/],
    ["Promise.resolve(1) * 2", /"await"/],
    [
      "plot.nodeMetrics(model)",
      /^1:18 - plot.nodeMetrics takes a report, but `model` is of type Model. Get one with `evaluate\(model, test\)`.$/,
    ],
    ["evaluate(perNode(), train)", /evaluate takes a model.*`await classifier.fit\(train\)`/],
    ['import { scores } from "hierlab"; const s: ReturnType<typeof scores> = model', /`model.score\(data\)`/],
    ["model = null", /'model' because it is a constant/],
    ["1;\nconst x = (", /^2:12 - Expression expected.$/],
    ['await readDataset("a.csv", { labels: "lable" })', /^Error: [^\n]*"lable"[^\n]*$/],
    ['1;\ntype T = 1;\ndataset(rows, { labels: "lable" })', /^Error: [^\n]*"lable"[^\n]*\n +in cell \[\d+\], line 3$/],
    ['throw new Error("outer", { cause: new Error("inner") })', /^Error: outer\nCaused by: inner$/],
    ["throw null", /^Uncaught null$/],
  ])("%s", async (cell, message) => {
    expect(await kernel.error(cell)).toMatch(message);
  });

  test("a promise as the last value, or given to show", async () => {
    for (const cell of ["sleep(1)", "[1, 2].map((n) => sleep(n))", 'require("hierlab").show(sleep(1))'])
      expect(await kernel.run(cell)).toEqual({
        status: "ok",
        stdout: "",
        stderr: expect.stringMatching(/^Warning: .*"await\b/),
      });
  });
});

describe("a cell that is stopped", () => {
  // Node's own threads go on optimising and collecting for a while.
  const isResting = `let resting = false;
    for (let tries = 0; tries < 200 && !resting; tries++) {
      const used = process.cpuUsage();
      await sleep(150);
      resting = process.cpuUsage(used).user < 10_000;
    }
    resting`;

  test("by an error leaves every earlier value and type as it was", async () => {
    await kernel.value("let count = 1; const kept = 2; function bump() { count++ }\nclass Kept { a = 3 }");
    await kernel.error(`const model = "", kept = "", fresh = 1; count = 7; bump(); function bump2() {}\nclass Kept {}
      setTimeout(() => { count = 9 }, 10); await sleep(1); throw new Error("no")`);
    expect(
      await kernel.value("await sleep(20); [count, kept.toFixed(), new Kept().a, model.predict(train).size].join()"),
    ).toBe("1,2,3,2000");
    expect(await kernel.error("fresh")).toMatch(/Cannot find name 'fresh'/);
  });

  test("by an error ends its fits, and cannot begin others, save, read or evaluate", async () => {
    await kernel.value("const outcomes = []");
    const calls =
      'perNode().fit(train), model.save("late.hierlab"), readFrame("a.csv"), (async () => evaluate(model, train))()';
    await kernel.error(`endless.fit(train); await sleep(50); setTimeout(() => { for (;;); }, 5);
      sleep(10).then(() => Promise.allSettled([${calls}])).then((all) => outcomes.push(...all.map((one: any) => one.reason?.name)));
      throw new Error("no")`);
    expect(await kernel.value("await sleep(300); outcomes.join()")).toBe("AbortError,AbortError,AbortError,AbortError");
    expect(await kernel.value(isResting)).toBe("true");
    expect(existsSync(join(folder, "late.hierlab"))).toBe(false);
  });

  test("by an interrupt goes no further than its next await, though that is of a bracket", async () => {
    await kernel.value("const steps = []");
    await kernel.error('setTimeout(() => process.emit("SIGINT"), 0); await (sleep(100)); steps.push(1)');
    expect(await kernel.value("await sleep(200); steps.length")).toBe("0");
  });

  test.each([
    ["a loop", "for (;;);"],
    ["a loop after an await", "await sleep(1); while (true) try { for (;;); } catch {}"],
    ["a loop of awaits that never lets the event loop turn", "for (;;) await 0"],
    ["a loop in a callback", "await new Promise(() => setTimeout(() => { for (;;); }))"],
    ["a library's own work", "/(a+)+b/.test('a'.repeat(99))"],
    ["a wait that never ends", "await new Promise(() => {})"],
    [
      "reading",
      'await Promise.all([sleep(1).then(async () => { for (;;) await readFrame("a.csv").catch(() => {}) })])',
    ],
    ["a fit", "const model = await endless.fit(train)"],
    [
      "evaluate and predict",
      "await sleep(1); Array(1e6).fill(0).forEach(() => evaluate(model, train) && model.predict(train))",
    ],
    [
      "fits and saves that catch their errors",
      "for (let i = 0; ; i++) try { await (await perNode().fit(train)).save(`loop/${i}`) } catch {}",
    ],
  ])("by an interrupt of %s ends its work, and leaves the earlier values", async (_, work) => {
    await kernel.value("let count = 1");
    const { status, stderr } = await kernel.interrupt(`count++; console.log("begun"); ${work}`);
    expect([status, stderr]).toEqual(["error", "The cell was interrupted. The variables are as they were before it."]);
    const saved = () =>
      existsSync(join(folder, "loop")) ? readdirSync(join(folder, "loop")).filter((name) => name[0] !== ".") : [];
    const before = saved();
    expect(await kernel.value("[count, model.predict(train).size].join()")).toBe("1,2000");
    expect(await kernel.value(isResting)).toBe("true");
    expect(saved()).toEqual(before);
  });

  test("keeps the cells that wait behind it from running, and no later one", async () => {
    const send = async (code) => (await kernel.client.request("execute_request", { code })).status;
    const failing = send("await sleep(200); throw 1");
    await new Promise((resolve) => setTimeout(resolve, 20));
    expect([await send("1"), await failing, await send("1")]).toEqual(["abort", "error", "ok"]);
  });

  test("leaves a kernel that fits and saves, and that shrugs off interrupts while it is idle", async () => {
    for (let i = 0; i < 50_000; i++) kernel.client.interrupt();
    // The last of them may still be on its way, and would rightly stop a cell.
    while ((await kernel.run("await sleep(200)")).status !== "ok");
    await kernel.value('await (await perNode().fit(train, { threads: 2 })).save("after.hierlab")');
    expect(existsSync(join(folder, "after.hierlab"))).toBe(true);
  });
});

describe("help", () => {
  /** The cursor is at the bar, and Jupyter counts in characters. */
  const ask = (type, cell) =>
    kernel.client.request(type, { code: cell.replace("|", ""), cursor_pos: [...cell].indexOf("|") });

  test.each([
    ['perNode({ policy: "less-ex|', 'perNode({ policy: "less-exclusive'],
    ['perNode({ policy: "less-ex|" })', 'perNode({ policy: "less-exclusive" })'],
    ["perNode({ poli|", "perNode({ policy"],
    ['"😀😀"; plot.nodeMet|(1)', '"😀😀"; plot.nodeMetrics(1)'],
    ["(await perNode().fit(train)).sav|", "(await perNode().fit(train)).save"],
    ['import { readHier| } from "hierlab"', 'import { readHierarchy } from "hierlab"'],
    [
      'plot.nodeMetrics(evaluate(model, train), { metric: "prec|',
      'plot.nodeMetrics(evaluate(model, train), { metric: "precision',
    ],
  ])("Tab completes %s", async (cell, completed) => {
    const { matches, cursor_start, cursor_end } = await ask("complete_request", cell);
    const characters = [...cell.replace("|", "")];
    expect(
      matches.map((match) => characters.toSpliced(cursor_start, cursor_end - cursor_start, match).join("")),
    ).toEqual([completed]);
  });

  test("Tab offers the choices after an opening quote", async () => {
    expect((await ask("complete_request", 'plot.nodeMetrics(evaluate(model, train), { metric: "|')).matches).toContain(
      "recall",
    );
  });

  test.each([
    ["perNode(|", /^perNode.*\n\n\w.*\n\nOptions:[^]*policy\?: [^]*"less-exclusive"/],
    ['"😀"; perNode({ |})', /Options:[^]*learner\?/],
    ["plot.nodeMet|rics", /\n\n\w.*[^]*Options:[^]*metric\?/],
    ["perNode().fit|", /Options:[^]*threads\?: number\n +The most threads/],
    ["perNode().fit(train, { thre|ads: 2 })", /^threads: number\n\nThe most threads/],
    ['perNode({ policy: "|', /^policy: .*"siblings".*\n\n\w/],
  ])("Shift-Tab describes %s", async (cell, text) => {
    expect((await ask("inspect_request", cell)).data["text/plain"]).toMatch(text);
  });
});
