import { expect, test } from "vitest";
import { atOnce } from "../../../src/basics/work";
import { withThread } from "../../../src/runners/threads/pool";
import { shareJob } from "../../../src/runners/threads/shared-job";
import { lineUp } from "../../../src/runners/threads/task-line";
import { ascentJob } from "../../support/jobs.cjs";

const largeArray = () => new Uint8Array(new SharedArrayBuffer(150 * 2 ** 20));

async function threadFor(large) {
  const job = atOnce(shareJob({ ...ascentJob(1), prepared: { large } }));
  let used;
  await withThread((thread) => (used = thread).work({ job, line: lineUp([]) }, new AbortController().signal, () => {}));
  return used;
}

test("a thread is kept while it sees the same large block, and replaced once it holds one that is out of use", async () => {
  const large = largeArray();
  const first = await threadFor(large);
  expect(await threadFor(large)).toBe(first);
  expect(await threadFor(largeArray())).toBe(first);
  expect(await threadFor(large)).not.toBe(first);
});
