import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    testTimeout: 300_000,
    hookTimeout: 300_000,
    // By default one core is left idle, which on two cores doubles the time.
    maxWorkers: "100%",
    restoreMocks: true,
    projects: [
      { extends: true, test: { name: "unit", include: ["test/**/*.test.ts"], exclude: ["test/integration/**"] } },
      // These need more than Node: a browser, JupyterLab, LaTeX or a Redis server.
      {
        extends: true,
        test: { name: "integration", include: ["test/integration/**/*.test.ts"], fileParallelism: false },
      },
    ],
  },
});
