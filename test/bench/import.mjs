// How long require("hierlab") takes in a fresh process.
import { createRequire } from "node:module";
import { inFreshProcess, median, printTable, timed } from "./support/measure.mjs";

const RUNS = 9;

const measure = await inFreshProcess(async () => {
  const { seconds, cpu } = await timed(() => createRequire(import.meta.url)("hierlab"));
  return { seconds, cpu };
});
const runs = Array.from({ length: RUNS }, () => measure(null));
const [clock, cpu] = ["seconds", "cpu"].map((key) => 1000 * median(runs.map((run) => run[key])));
const Figure = `${clock.toFixed(0)} ms (${cpu.toFixed(0)} ms of CPU)`;
printTable([{ What: 'require("hierlab")', Figure }]);
