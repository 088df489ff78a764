import { join, resolve } from "node:path";
import type { Row } from "../basics/row";
import { MODEL_FILE } from "../notebook/analysis/cells";
import { writeAnalysis } from "../notebook/analysis/write";
import { inputOf } from "./flags";
import { runNotebook } from "./run";

export async function analyse(paths: string[], { out, ...flags }: Row): Promise<void> {
  if (out === "") throw new Error("--out needs the name of a folder.");
  const notebook = join(out, "analysis.ipynb");
  await writeAnalysis(notebook, inputOf(paths, flags));
  await runNotebook(notebook, { out: notebook, html: join(out, "analysis.html") });
  console.log(`Model: ${resolve(out, MODEL_FILE)}`);
  console.log(
    'To label new rows, give the model to "hierlab predict". To go on, open the notebook with "hierlab lab".',
  );
}
