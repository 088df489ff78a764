#!/usr/bin/env node
import { Command, Option } from "commander";
import { join } from "node:path";
import { HEADLINE } from "../notebook/document";
import { installKernel, KERNEL, userDataFolder } from "../notebook/kernel/spec";
import { version } from "../platform/package";
import {
  addFileFlags,
  addInputFlags,
  ANSWER_FILES,
  nameList,
  score,
  shareAbove,
  threadCount,
  wholeNumber,
} from "./flags";
import { openLab } from "./lab";
import { runNotebook } from "./run";
import { serve } from "./worker";

const program = new Command("hierlab")
  .description("A workbench for hierarchical classification in TypeScript notebooks.")
  .version(version)
  .showHelpAfterError("Add --help to see how the command is used.");

// An action throws to fail. One that needs much of the library loads it only when it runs, to keep the others quick.
const analyse = program
  .command("analyse")
  .alias("analyze")
  .summary("find the best model for your own file, and report where it fails")
  .description(
    "Find the best model for a labelled table, compare the policies, and show where the model fails. " +
      "Write a page for readers (analysis.html), its notebook (analysis.ipynb) and the model (model.hierlab).",
  )
  .requiredOption("--out <folder>", "where the page, the notebook and the model go");
addInputFlags(analyse).action(async (paths, flags) => (await import("./analyse.js")).analyse(paths, flags));

const train = program
  .command("train")
  .summary("find the best model for your own file, and save it")
  .description("Find the best model for a labelled table, print how it does on rows that it never saw, and save it.")
  .requiredOption("--out <model>", "where the model goes, such as jobs.hierlab")
  .option(
    "--precision <share>",
    'give each row a status, so that "auto" codes are right this often: 0.95',
    shareAbove(0, 0.95),
  )
  .option("--confidence <share>", "how sure that promise is, 0.9 by default", shareAbove(0.5, 0.95))
  .option(
    "--corrections <file>",
    "a review workbook that a person has filled in; repeat the flag for several",
    (path, earlier: string[] = []) => [...earlier, path],
  );
addInputFlags(train).action(async (paths, flags) => (await import("./train.js")).trainAndSave(paths, flags));

program
  .command("run")
  .summary("run a notebook, without Jupyter or Python")
  .description(
    "Run a notebook in the tslab kernel, in the notebook's own folder. Print every cell's output as text or, " +
      `with --out or --html, that of the cells tagged "${HEADLINE}". A failing cell ends the run with exit code 1.`,
  )
  .argument("<notebook>", "an .ipynb file")
  .option("--out <file.ipynb>", "write the notebook with its outputs")
  .option("--html <file.html>", "write a page that works offline")
  .action(runNotebook);

const predict = program
  .command("predict")
  .summary("label the rows of a file with a saved model")
  .description(
    "Write each row of the data with its code, its name, a column for each level, and the confidence. " +
      "A model from train --precision adds a status, and makes an .xlsx file a workbook for review.",
  )
  .argument("<model>", "a file that model.save() wrote")
  .argument("<data>", "a table with the columns that the model was trained on")
  .requiredOption("--out <file>", `where to write: ${ANSWER_FILES.join(", ")}`)
  .option("--keep <columns>", "the input columns to copy (default: all)", nameList)
  .option("--top <k>", "add the k best paths", wholeNumber)
  .option("--threshold <score>", "answer only as deep as scores reach this, from 0 to 1", score);
addFileFlags(predict).action(async (model, data, flags) => (await import("./predict.js")).predict(model, data, flags));

program
  .command("export")
  .description("write a model with the small script that runs it in a browser, and a page on which to try it")
  .argument("<model>", "a file that model.save() wrote")
  .requiredOption("--out <folder>", "where to write model.hierlab, predict.mjs, its types and index.html")
  .action(async (model, flags) => (await import("./export.js")).exportModel(model, flags));

program
  .command("lab")
  .description("open JupyterLab with the kernel registered for as long as it runs")
  .argument("[path]", "a folder or a notebook", ".")
  .argument("[options...]", "JupyterLab's own options, such as --no-browser")
  .allowUnknownOption()
  .action(openLab);

program
  .command("kernel")
  .description("register the kernel with Jupyter")
  .command("install")
  .description(`register the kernel for this user as "${KERNEL.name}", in place of any kernel of that name`)
  .option("--prefix <folder>", "register it in a conda or virtual environment instead")
  .action(async ({ prefix }: { prefix?: string }) => {
    const path = await installKernel(prefix === undefined ? userDataFolder() : join(prefix, "share", "jupyter"));
    console.log(`Registered the kernel "${KERNEL.display_name}" in ${path}`);
  });

// Commander quotes an argument that it refuses, such as a misspelt --queue=URL, password and all.
program.configureOutput({ outputError: (text, write) => write(text.replace(/:\/\/.*@/g, "://***@")) });
program
  .command("worker")
  .description("fit the jobs of a queue on Redis or Valkey, until stopped")
  .addOption(new Option("--queue <url>", "the server, as redis://[USER:PASSWORD@]HOST:PORT").env("HIERLAB_QUEUE"))
  .option("--threads <count>", "how many jobs to fit at a time (default: all cores)", threadCount)
  .action(serve);

program.parseAsync().catch((error: Error) => {
  console.error(`error: ${error.message}`);
  process.exitCode = 1;
});
