import { expect, test } from "vitest";
import { withWorkspace } from "../../../src/matrix/simd/workspace";

const workspaceFor = (megabytes) =>
  withWorkspace(async (workspace) => {
    workspace.allocate(megabytes * 2 ** 18);
    return workspace;
  });

test("a small memory is kept, and a large one only until a task has little use for it", async () => {
  const small = await workspaceFor(30);
  await workspaceFor(1);
  expect((await workspaceFor(1)) === small).toBe(true);

  const large = await workspaceFor(200);
  await workspaceFor(100);
  expect((await workspaceFor(1)) === large).toBe(true);
  expect((await workspaceFor(1)) === large).toBe(false);
});
