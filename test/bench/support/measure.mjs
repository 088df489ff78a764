import { execFileSync } from "node:child_process";
import { join } from "node:path";

export function dataPath(...parts) {
  if (!process.env.HIERLAB_DATA) throw new Error(`Set HIERLAB_DATA to the folder that holds ${parts[0]}/.`);
  return join(process.env.HIERLAB_DATA, ...parts);
}

/** The work's result, with its seconds on the clock and of CPU in all threads. */
export async function timed(work) {
  const [cpu, start] = [process.cpuUsage(), performance.now()];
  const result = await work();
  const { user, system } = process.cpuUsage(cpu);
  return { result, seconds: (performance.now() - start) / 1000, cpu: (user + system) / 1e6 };
}

export function median(values) {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

/** The most that the process has held so far. */
export function peakMegabytes() {
  return (process.resourceUsage().maxRSS * 1024) / 1e6;
}

/**
 * Lets a benchmark measure each case in a fresh process, where nothing is compiled or allocated yet. In the parent this
 * gives a function that runs the script again; in that child it prints what `measure` gives, and ends the process.
 */
export async function inFreshProcess(measure) {
  const [flag, argument] = process.argv.slice(2);
  if (flag === "--case") {
    console.log(JSON.stringify(await measure(JSON.parse(argument))));
    process.exit(0);
  }
  return (given) => {
    const args = [process.argv[1], "--case", JSON.stringify(given)];
    return JSON.parse(execFileSync(process.execPath, args, { encoding: "utf8" }));
  };
}

/** Prints rows of like objects as a Markdown table. */
export function printTable(rows) {
  const headings = Object.keys(rows[0]);
  const lines = [headings, headings.map(() => "---"), ...rows.map((row) => headings.map((key) => row[key] ?? ""))];
  console.log(`${lines.map((cells) => `| ${cells.join(" | ")} |`).join("\n")}\n`);
}
