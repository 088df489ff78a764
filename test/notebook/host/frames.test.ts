import { describe, expect, it } from "vitest";
import { buildFrame } from "../../../src/notebook/host/frames";
import { captureWarnings } from "../../support/warnings";

describe("buildFrame", () => {
  it("keeps text as text, and holds a missing number as NaN", () => {
    const frame = buildFrame([
      { name: "code", cells: ["01.10", null] },
      { name: "x", cells: [null, 0.5] },
      { name: "n", cells: [1, 2] },
    ]);
    expect(frame.values).toEqual([
      ["01.10", NaN, 1],
      [null, 0.5, 2],
    ]);
    expect(frame.dtypes).toEqual(["string", "float32", "int32"]);
  });

  it("gives a working frame whatever a column is called", () => {
    captureWarnings();
    const plain = buildFrame([{ name: "x", cells: [1] }]);
    const names = new Set(["__proto__", "x_", "$ spent"]);
    for (let owner = plain; owner; owner = Object.getPrototypeOf(owner))
      for (const key of Object.getOwnPropertyNames(owner)) names.add(key);
    for (const name of names) {
      const frame = buildFrame([
        { name, cells: [1, 2] },
        { name: "x", cells: [3, 4] },
      ]);
      expect(frame.iloc({ rows: [1] }).values, name).toEqual([[2, 4]]);
      expect(frame.column(frame.columns[0]).values, name).toEqual([1, 2]);
    }
  });

  it("says which names it has changed, and takes none that is in use", () => {
    const warnings = captureWarnings();
    const frame = buildFrame(["index", "index_", "size"].map((name) => ({ name, cells: [1] })));
    expect(frame.columns).toEqual(["index__", "index_", "size"]);
    expect(warnings).toEqual([expect.stringContaining('"index" is "index__"')]);
  });
});
