import { defineConfig } from "vitest/config";

/** These replace modules, count threads or depend on what has been imported, so each file needs a process of its own. */
const isolated = [
  "test/{platform,runners,notebook/host}/**/*.test.ts",
  "test/analysis/evaluation/past-the-limit.test.ts",
];
/** These need more than Node: a browser, JupyterLab, LaTeX or a Redis server. */
const integration = ["test/integration/**/*.test.ts"];

export default defineConfig({
  test: {
    testTimeout: 300_000,
    hookTimeout: 300_000,
    // By default one core is left idle, which on two cores doubles the time.
    maxWorkers: "100%",
    restoreMocks: true,
    projects: [
      // Loading the source and Plotly again for each file would take as long as the tests.
      {
        extends: true,
        test: { name: "unit", include: ["test/**/*.test.ts"], exclude: [...isolated, ...integration], isolate: false },
      },
      { extends: true, test: { name: "isolated", include: isolated } },
      { extends: true, test: { name: "integration", include: integration, fileParallelism: false } },
    ],
  },
});
