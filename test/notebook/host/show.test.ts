import { format, inspect } from "node:util";
import { expect, test, vi } from "vitest";
import { danfo, show } from "../../../src/notebook/host";
import { Displayable } from "../../../src/basics/displayable";

class Greeting extends Displayable {
  toString() {
    return "hello";
  }
}

test("outside a notebook each value prints as text", () => {
  const printed = [];
  vi.spyOn(console, "log").mockImplementation((value) => printed.push(format(value)));
  show(new Greeting(), "100%s", null, new (require("danfojs-node").Series)([7], { columns: ["n"] }));
  expect(printed).toEqual(["hello", "100%s", "null", "   n\n0  7\n1 row"]);
});

test("a frame prints its cells, and not its internals", () => {
  const frame = new (danfo().DataFrame)([["01.10", 1 / 3]], { columns: ["code", "x"], dtypes: ["string", "float32"] });
  expect(inspect(frame)).toBe("   code         x\n0  01.10  0.33333\n1 row × 2 columns");
});
