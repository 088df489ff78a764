import { statSync } from "node:fs";
import { evaluate } from "../analysis";
import { auto, refit } from "../auto/auto";
import type { Row } from "../basics/row";
import { warn } from "../basics/warn";
import { counted, grouped } from "../basics/wording";
import { autocode } from "../coding";
import { corrected, untouchedBy } from "../coding/corrections";
import { readCorrections } from "../files/review/read-corrections";
import { readInput, type Reading } from "../notebook/analysis/input";
import { resultTable, resultOf } from "../notebook/analysis/result";
import { checkNotAnInput, inputOf } from "./flags";

export async function trainAndSave(paths: string[], options: Row): Promise<void> {
  const { out, precision, confidence, corrections = [], ...flags } = options;
  const input = inputOf(paths, flags);
  if (out === "" || statSync(out, { throwIfNoEntry: false })?.isDirectory()) {
    throw new Error("--out needs the name of a file, such as model.hierlab.");
  }
  if (confidence !== undefined && precision === undefined) throw new Error("--confidence needs --precision.");
  checkNotAnInput(out, [...input.data, ...corrections, input.test, input.hierarchy?.path]);

  const classifier = auto(input.search);
  const reading = await readInput(input);
  reading.notes.forEach(warn);
  const { data, train, test } = await learnCorrections(reading, corrections);
  const model = await classifier.fit(train);
  const report = evaluate(model, test);
  console.log(`${model.state.method.summary.join("\n  ")}\n`);
  console.log(`${resultTable(await resultOf(report, train), report.size)}\n`);
  const [all, trained] = [data, train].map((rows) => counted(rows.labelledRows().length, "row"));
  if (precision === undefined && input.test === undefined) {
    await (await refit(model, data)).save(out);
    console.log(`Wrote ${out}, trained again on all ${all}, with the ${grouped(report.size)} that tested it.`);
    return;
  }
  // Thresholds hold only for the model that they were chosen for, so it is not trained again.
  const saved = precision === undefined ? model : autocode(model, test, { precision, confidence });
  if (saved.automation) console.log(`${saved.automation}\n`);
  await saved.save(out);
  console.log(`Wrote ${out}, trained on ${trained}. ${grouped(report.size)} others tested it.`);
}

/** Corrections are mostly hard rows, and so no fair test. They all go to training, and leave the test rows. */
async function learnCorrections(
  reading: Reading,
  paths: readonly string[],
): Promise<Pick<Reading, "data" | "train" | "test">> {
  const { data, train, input } = reading;
  if (["status", "corrected", "top1Code"].every((own) => data.parts.columns.some(({ name }) => name === own))) {
    throw new Error(
      `${input.data[0]} is a review workbook, whose answers are the model's own. Give it in --corrections.`,
    );
  }
  const files = await readCorrections(paths, data, { decimal: input.options.decimal });
  files.forEach(({ size }, i) => console.log(`Read ${counted(size, "correction")} from ${paths[i]}.`));
  const test = files.reduce(untouchedBy, reading.test);
  if (test.size === 0)
    throw new Error("Every test row has a correction, so none is left to test on. Give other rows in --test.");
  if (test.size < 0.95 * reading.test.size) {
    warn(
      `${counted(reading.test.size - test.size, "test row")} of ${grouped(reading.test.size)} had corrections, and went to ` +
        "training. The rest may be easier than new rows, and flatter the model. Give other rows in --test.",
    );
  }
  return { data: files.reduce(corrected, data), train: files.reduce(corrected, train), test };
}
