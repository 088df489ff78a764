// The layers of docs/architecture.md. A folder imports only from itself and from the rows above its own.
const predicting = [["basics"], ["hierarchy", "matrix", "columns"], ["features", "decoders"], ["model"], ["predict"]];
const layers = [
  ...predicting,
  ["platform"],
  ["tables(?!/formats/|/index)"],
  ["data"],
  ["policies", "measures"],
  ["learners"],
  ["runners"],
  ["training"],
  ["analysis"],
  ["auto"],
  ["coding"],
  ["tables/(?:formats|index)"],
  ["figures", "files", "datasets"],
  ["explorer", "surveys"],
  ["notebook"],
  ["cli", "index"],
];

const within = (folders) => `^src/(?:${folders.join("|")})[/.]`;
const rule = (name, from, to) => ({ name, severity: "error", from, to });

module.exports = {
  forbidden: [
    rule("no-circle", {}, { circular: true }),
    rule("in-a-layer", { pathNot: within(layers.flat()) }, {}),
    ...layers.flatMap((row, index) =>
      row.map((folder) =>
        rule(
          "upward-only",
          { path: within([folder]) },
          {
            path: "^src/",
            pathNot: within([...layers.slice(0, index).flat(), folder, ...(folder === "cli" ? ["index"] : [])]),
          },
        ),
      ),
    ),
    // These few packages are plain JavaScript too, and `#kernels` is bundled as bytes for browsers.
    rule(
      "language-only",
      { path: within(predicting.flat()) },
      { pathNot: "^src/|platform/kernels|#kernels|/(?:@noble/hashes|fastest-levenshtein|pure-rand)/" },
    ),
    rule(
      "knows-no-hierarchy",
      { path: within(["learners", "runners"]) },
      { path: within(["hierarchy", "policies", "measures", "decoders"]) },
    ),
    rule(
      "host-only",
      { pathNot: within(["notebook", "cli"]) },
      { path: "/(?:tslab|danfojs-node)/", dependencyTypesNot: ["type-only"] },
    ),
  ],
  options: {
    tsPreCompilationDeps: true,
    doNotFollow: "node_modules|^dist/",
    exclude: "^src/.*/assembly/",
    enhancedResolveOptions: { exportsFields: ["exports"], conditionNames: ["require", "import", "node", "default"] },
  },
};
