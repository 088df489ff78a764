#!/usr/bin/env node
import { Command } from "commander";
import { version } from "../platform/package";
import * as analyse from "./analyse";
import * as exporting from "./export";
import * as kernel from "./kernel";
import * as lab from "./lab";
import * as predict from "./predict";
import * as run from "./run";
import * as train from "./train";
import * as worker from "./worker";

const program = new Command("hierlab")
  .description("A workbench for hierarchical classification in TypeScript notebooks.")
  .version(version)
  .showHelpAfterError("Add --help to see how the command is used.");

// A command's action throws to fail. It imports its heavy parts when it runs, which keeps the other commands quick.
analyse.register(program);
train.register(program);
run.register(program);
predict.register(program);
exporting.register(program);
lab.register(program);
kernel.register(program);
worker.register(program);

program.parseAsync().catch((error: Error) => {
  console.error(`error: ${error.message}`);
  process.exitCode = 1;
});
