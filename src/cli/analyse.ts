import type { Command } from "commander";
import { join, resolve } from "node:path";
import type { Row } from "../basics/row";
import { addInputFlags, inputOf } from "./flags";
import { runNotebook } from "./run";

export function register(program: Command): void {
  const command = program
    .command("analyse")
    .alias("analyze")
    .summary("find the best model for your own file, and report where it fails")
    .description(
      "Find the best model for a labelled table, compare the policies, and show where the model fails. " +
        "Write a page for readers (analysis.html), its notebook (analysis.ipynb) and the model (model.hierlab).",
    )
    .requiredOption("--out <folder>", "where the page, the notebook and the model go");
  addInputFlags(command).action(analyse);
}

async function analyse(paths: string[], { out, ...flags }: Row): Promise<void> {
  const { writeAnalysis }: typeof import("../notebook/analysis/write") = require("../notebook/analysis/write");
  if (out === "") throw new Error("--out needs the name of a folder.");
  const notebook = join(out, "analysis.ipynb");
  await writeAnalysis(notebook, inputOf(paths, flags));
  await runNotebook(notebook, { out: notebook, html: join(out, "analysis.html") });
  console.log(`Model: ${resolve(out, "model.hierlab")}`);
  console.log(
    'To label new rows, give the model to "hierlab predict". To go on, open the notebook with "hierlab lab".',
  );
}
