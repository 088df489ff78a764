import { expect, test } from "vitest";
import { atOnce } from "../../../src/basics/work";
import { shareJob, taskOf } from "../../../src/runners/threads/shared-job";
import { ascentJob } from "../../support/jobs.cjs";

test("tasks come back from shared memory as they were, and rows that they have in common are copied once", () => {
  const [rows, none] = [Int32Array.of(0, 2, 3, 7), new Int32Array(0)];
  const output = (positive, unused = none) => ({ positive: Int32Array.from(positive), unused });
  const tasks = [
    { rows, link: "sigmoid", outputs: [output([2]), output([0, 7], Int32Array.of(3))] },
    { rows: Int32Array.of(1, 2), link: "softmax", outputs: [output([1]), output([2])] },
    { rows, link: "sigmoid", outputs: [output([3])] },
  ];
  const shared = structuredClone(atOnce(shareJob({ ...ascentJob(1), tasks })));
  expect(tasks.map((_, index) => taskOf(shared, index))).toEqual(tasks);
  expect(taskOf(shared, 2).rows.byteOffset).toBe(taskOf(shared, 0).rows.byteOffset);
  expect(taskOf(shared, 0).rows.buffer).toBeInstanceOf(SharedArrayBuffer);
});
