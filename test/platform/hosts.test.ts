import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { packagePath } from "../../src/platform/package";

const FIT = `const { dataset, perNode } = require("hierlab");
  const rows = Array.from({ length: 60 }, (_, i) => ({ x: Math.sin(i), label: i % 2 ? "a" : "b" }));
  perNode().fit(dataset(rows, { labels: "label" })).then(() => console.log("fitted"), (error) => console.log(error.message));`;

test.runIf(process.platform === "linux")("under ulimit -v, a fit works or names a setting with which it does", () => {
  const fit = (NODE_OPTIONS: string) =>
    spawnSync("sh", ["-c", 'ulimit -v 8000000; exec "$@"', "sh", process.execPath, "-e", FIT], {
      cwd: packagePath(),
      env: { ...process.env, NODE_OPTIONS },
      encoding: "utf8",
    }).stdout;
  expect(fit("")).toMatch(/^fitted|NODE_OPTIONS=--disable-wasm-trap-handler/);
  expect(fit("--disable-wasm-trap-handler")).toBe("fitted\n");
});
