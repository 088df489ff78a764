import { isDeepStrictEqual } from "node:util";
import { expect, test } from "vitest";
import { atOnce, finish, VALUES_IN_A_STEP } from "../../../src/basics/work";
import { inSharedMemory, memoryOf } from "../../../src/runners/threads/shared-memory";

test("a state keeps its values, with all its arrays in one shared block", () => {
  const state = {
    name: "x",
    list: [Uint8Array.of(1, 2, 3), null, { part: Float64Array.of(9, NaN, -0).subarray(1) }],
    none: new Int32Array(0),
  };
  const shared = atOnce(inSharedMemory(state));
  expect(shared).toEqual(state);
  expect([...memoryOf(shared)]).toEqual([expect.any(SharedArrayBuffer)]);
});

test("rows that tasks have in common are copied once, and shared arrays not at all", () => {
  const rows = new Int32Array(1000);
  const shared = atOnce(inSharedMemory([{ rows }, { rows }]));
  expect(shared[0].rows).toBe(shared[1].rows);
  expect(shared[0].rows.buffer.byteLength).toBe(4000);
  expect(atOnce(inSharedMemory(shared))[0].rows).toBe(shared[0].rows);
});

test.each([1, 70])("a large state in %d arrays is copied whole, with pauses", async (count) => {
  const state = Array.from({ length: count }, (_, k) =>
    new Int32Array((3.5 * VALUES_IN_A_STEP) / count).map((_, i) => i + k),
  );
  let pauses = 0;
  const shared = await finish(inSharedMemory(state), () => void pauses++);
  expect(pauses).toBe(3);
  expect(isDeepStrictEqual(shared, state)).toBe(true);
});
