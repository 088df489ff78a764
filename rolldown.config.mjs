import { isAbsolute } from "node:path";

// Loading hundreds of files one by one takes several times as long as loading one. That counts where hierlab is
// imported and where a thread starts. The bundles lie two folders deep, as `packagePath` expects.
const bundle = (input, folder) => ({
  input,
  platform: "node",
  external: (id) => !id.startsWith(".") && !isAbsolute(id) && !id.startsWith("src/"),
  output: { dir: `dist/${folder}`, format: "cjs", esModule: true, cleanDir: true },
});

export default [
  { ...bundle("src/index.ts", "bundle"), treeshake: false },
  // The registry is a file of its own, so that tests can put faults into a thread's learners.
  bundle(["src/runners/threads/worker.ts", "src/learners/registry.ts"], "thread-bundle"),
];
