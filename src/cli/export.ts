import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { packagePath } from "../platform/package";
import { saveFile } from "../platform/save";
import { withModelFile } from "../training/load";

const FILES = ["predict.mjs", "predict.d.mts", "index.html"];

export async function exportModel(path: string, { out }: { out: string }): Promise<void> {
  const bytes = await exportableBytes(path);
  await saveFile(join(out, "model.hierlab"), bytes);
  for (const file of FILES) await saveFile(join(out, file), await readFile(packagePath("dist", "predict", file)));
  console.log(`Wrote model.hierlab, ${FILES.join(", ")} in ${out}.\nServe that folder to try the model in a browser.`);
}

/** The script that will be shipped opens the model first, so whatever it cannot run is refused here. */
async function exportableBytes(path: string): Promise<Uint8Array> {
  const script = pathToFileURL(packagePath("dist", "predict", "predict.mjs")).href;
  const { modelFromBytes }: typeof import("../model/api") = await import(script);
  return withModelFile("export", path, async (bytes) => {
    await modelFromBytes(bytes);
    return bytes;
  });
}
