import type { Command } from "commander";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { packagePath } from "../platform/package";
import { saveFile } from "../platform/save";

const FILES = ["predict.mjs", "predict.d.mts", "index.html"];

export function register(program: Command): void {
  program
    .command("export")
    .description("write a model with the small script that runs it in a browser, and a page on which to try it")
    .argument("<model>", "a file that model.save() wrote")
    .requiredOption("--out <folder>", "where to write model.hierlab, predict.mjs, its types and index.html")
    .action(async (path: string, { out }: { out: string }) => {
      const bytes = await exportableBytes(path);
      await saveFile(join(out, "model.hierlab"), bytes);
      for (const file of FILES) await saveFile(join(out, file), await readFile(packagePath("dist", "predict", file)));
      console.log(
        `Wrote model.hierlab, ${FILES.join(", ")} in ${out}.\nServe that folder to try the model in a browser.`,
      );
    });
}

/** The script that will be shipped opens the model first, so whatever it cannot run is refused here. */
async function exportableBytes(path: string): Promise<Uint8Array> {
  const { withModelFile }: typeof import("../training/load") = require("../training/load");
  const script = pathToFileURL(packagePath("dist", "predict", "predict.mjs")).href;
  const { modelFromBytes }: typeof import("../model/api") = await import(script);
  return withModelFile("export", path, async (bytes) => {
    await modelFromBytes(bytes);
    return bytes;
  });
}
