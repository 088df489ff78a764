import { readFileSync } from "node:fs";
import { isAbsolute, resolve } from "node:path";

// Loading hundreds of files one by one takes several times as long as loading one. That counts where hierlab is
// imported and where a thread starts. The bundles lie two folders deep, as `packagePath` expects.
const bundle = (input, folder, inside = /^#kernels$/) => ({
  input,
  platform: "node",
  external: (id) => !id.startsWith(".") && !isAbsolute(id) && !id.startsWith("src/") && !inside.test(id),
  resolve: { alias: { "#kernels": resolve("src/platform/kernels.ts") } },
  output: { dir: `dist/${folder}`, format: "cjs", esModule: true, cleanDir: true },
});

/** "hierlab/predict" is one file, with its libraries and its WebAssembly inside. Its types and its page lie beside it. */
const predict = {
  input: "src/predict/index.ts",
  platform: "browser",
  plugins: [
    {
      name: "stand alone",
      resolveId: (id) => (id === "#kernels" ? "\0kernels" : null),
      load(id) {
        if (id !== "\0kernels") return null;
        const base64 = readFileSync("dist/matrix/simd/kernels.wasm", "base64");
        return `export const kernelBytes = () => Uint8Array.from(atob("${base64}"), (c) => c.charCodeAt(0));`;
      },
      generateBundle() {
        this.emitFile({ type: "asset", fileName: "predict.d.mts", source: readFileSync("src/model/api.ts") });
        this.emitFile({ type: "asset", fileName: "index.html", source: readFileSync("src/predict/index.html") });
      },
    },
  ],
  output: {
    dir: "dist/predict",
    entryFileNames: "predict.mjs",
    minify: true,
    comments: false,
    cleanDir: true,
    postBanner: `/*! hierlab, with @noble/hashes (© Paul Miller) and fastest-levenshtein (© Kasper Unn Weihe).\n\n${readFileSync("LICENSE")}*/`,
  },
};

/** The scripts that go inside notebook outputs and saved pages. */
const browser = (name, input, credit) => ({
  input,
  platform: "browser",
  moduleTypes: { ".css": "text" },
  output: { file: `dist/browser/${name}.js`, format: "iife", minify: true, comments: false, postBanner: credit },
});

export default [
  predict,
  browser("table", "src/tables/formats/browse.ts"),
  browser(
    "explorer",
    "src/explorer/view/main.tsx",
    "/*! With Preact (© Jason Miller) and Papa Parse (© Matthew Holt), MIT licence */",
  ),
  { ...bundle("src/index.ts", "bundle"), treeshake: false },
  // The registry is a file of its own, so that tests can put faults into a thread's learners.
  // Finding these two small packages would take a sixth of a thread's start.
  bundle(
    ["src/runners/threads/worker.ts", "src/learners/registry.ts"],
    "thread-bundle",
    /^(#kernels|pure-rand|fastest-levenshtein)/,
  ),
];
