import { expect, test } from "vitest";
import { stateFromBytes, stateToBytes } from "../../src/basics/state-bytes";

const state = {
  text: "naïve \ud800",
  nested: [{ bytes: Uint8Array.of(1, 2, 3), doubles: Float64Array.of(0.1, NaN, -Infinity) }, null, 1 / 3],
  view: Int32Array.of(1, 2, 3, 4).subarray(1, 3),
  empty: new Float32Array(0),
};

test("a state comes back exactly, typed arrays and views included", () => {
  expect(stateFromBytes(stateToBytes(state))).toEqual(state);
});

test("cut bytes are refused", () => {
  expect(() => stateFromBytes(stateToBytes(state).subarray(0, -1))).toThrow(/past the end/);
});
