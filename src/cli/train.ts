import type { Command } from "commander";
import { statSync } from "node:fs";
import type { Row } from "../basics/row";
import { warn } from "../basics/warn";
import { counted, grouped } from "../basics/wording";
import { addInputFlags, checkNotAnInput, inputOf } from "./flags";

export function register(program: Command): void {
  const command = program
    .command("train")
    .summary("find the best model for your own file, and save it")
    .description("Find the best model for a labelled table, print how it does on rows that it never saw, and save it.")
    .requiredOption("--out <model>", "where the model goes, such as jobs.hierlab");
  addInputFlags(command).action(trainAndSave);
}

async function trainAndSave(paths: string[], { out, ...flags }: Row): Promise<void> {
  const input = inputOf(paths, flags);
  if (out === "" || statSync(out, { throwIfNoEntry: false })?.isDirectory()) {
    throw new Error("--out needs the name of a file, such as model.hierlab.");
  }
  checkNotAnInput(out, [...input.data, input.test, input.hierarchy?.path]);
  const { readInput }: typeof import("../notebook/analysis/input") = require("../notebook/analysis/input");
  const {
    resultTable,
    resultOf,
  }: typeof import("../notebook/analysis/result") = require("../notebook/analysis/result");
  const { evaluate }: typeof import("../analysis") = require("../analysis");
  const { auto }: typeof import("../auto") = require("../auto");

  const classifier = auto(input.search);
  const { train, test, notes } = await readInput(input);
  notes.forEach(warn);
  const model = await classifier.fit(train);
  const report = evaluate(model, test);
  console.log(`${model.state.method.summary.join("\n  ")}\n`);
  console.log(`${resultTable(await resultOf(report, train), report.size)}\n`);
  await model.save(out);
  console.log(`Wrote ${out}, trained on ${counted(train.size, "row")}. ${grouped(test.size)} others tested it.`);
}
