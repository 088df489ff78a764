import { InvalidArgumentError, type Command } from "commander";
import { extname } from "node:path";
import type { Row } from "../basics/row";
import { counted, grouped, quoted } from "../basics/wording";
import type { FileOptions } from "../files/file-options";
import type { Status } from "../model/api";
import type { Records } from "../tables/records";
import { addFileFlags, checkNotAnInput, nameList, wholeNumber } from "./flags";

interface PredictOptions extends FileOptions {
  out: string;
  keep?: string[];
  top?: number;
  threshold?: number;
}

const EXTENSIONS = [".csv", ".tsv", ".xlsx"];

export function register(program: Command): void {
  const command = program
    .command("predict")
    .summary("label the rows of a file with a saved model")
    .description(
      "Write each row of the data with its code, its name, a column for each level, and the confidence. " +
        "A model from train --precision adds a status, and makes an .xlsx file a workbook for review.",
    )
    .argument("<model>", "a file that model.save() wrote")
    .argument("<data>", "a table with the columns that the model was trained on")
    .requiredOption("--out <file>", `where to write: ${EXTENSIONS.join(", ")}`)
    .option("--keep <columns>", "the input columns to copy (default: all)", nameList)
    .option("--top <k>", "add the k best paths", wholeNumber)
    .option("--threshold <score>", "answer only as deep as scores reach this, from 0 to 1", score);
  addFileFlags(command).action(predict);
}

function score(text: string): number {
  if (text.trim() !== "" && Number(text) >= 0 && Number(text) <= 1) return Number(text);
  throw new InvalidArgumentError("Give a number from 0 to 1, such as 0.8.");
}

async function predict(modelPath: string, dataPath: string, options: PredictOptions): Promise<void> {
  const { out, keep, top, threshold, ...fileOptions } = options;
  checkOut(out, [modelPath, dataPath]);
  const { loadModel }: typeof import("../training/load") = require("../training/load");
  const { openExamples }: typeof import("../files/read-examples") = require("../files/read-examples");
  const { saveBlocks }: typeof import("../tables/formats/blocks") = require("../tables/formats/blocks");
  const { asOneTable }: typeof import("../features/unfamiliar") = require("../features/unfamiliar");
  const { checkSheetSize }: typeof import("../tables/formats/workbook") = require("../tables/formats/workbook");
  const { saveReviewBlocks }: typeof import("../files/review/save-review") = require("../files/review/save-review");
  const {
    checkNoCorrections,
  }: typeof import("../files/review/read-corrections") = require("../files/review/read-corrections");
  const { decoders }: typeof import("../decoders") = require("../decoders");

  const isWorkbook = extname(out).toLowerCase() === ".xlsx";
  if (isWorkbook) await checkNoCorrections(out);
  const decoder = threshold === undefined ? undefined : decoders.threshold(threshold);
  const model = await loadModel(modelPath);
  const file = await openExamples(dataPath, model.state.encoder.features, fileOptions);
  const request = { decoder, top, keep: keep ?? file.columns };
  const statuses = { auto: 0, review: 0, unknown: 0 };
  const count = (status: unknown): void => void statuses[status as Status]++;
  async function* records(): AsyncGenerator<Records> {
    Object.assign(statuses, { auto: 0, review: 0, unknown: 0 });
    for await (const block of file.blocks()) {
      // A file's lists are copied as text, so every cell is a field.
      const answers = model.predictedCells(block, request) as Records;
      const at = answers.names.indexOf("status");
      if (model.state.coding) for (const cells of answers.rows) count(cells[at]);
      yield answers;
    }
  }
  const isReview = model.state.coding && isWorkbook;
  if (isReview) {
    checkSheetSize(file.size, 0);
    const onAnswers = (rows: readonly Row[]): void => rows.forEach(({ status }) => count(status));
    await saveReviewBlocks(model, file.blocks(), out, { ...request, onAnswers });
  } else await saveBlocks(out, file.size, records, asOneTable);

  const counts = Object.entries(statuses).map(([status, rows]) => `${grouped(rows)} ${status}`);
  console.log(`Wrote ${counted(file.size, "row")} to ${out}${model.state.coding ? `: ${counts.join(", ")}` : ""}`);
  if (isReview) console.log('Fill in its column "corrected", and give it to hierlab train in --corrections.');
}

function checkOut(out: string, inputs: readonly string[]): void {
  if (!EXTENSIONS.includes(extname(out).toLowerCase())) {
    throw new Error(`--out must end in one of ${EXTENSIONS.join(", ")}, but is ${quoted(out)}.`);
  }
  checkNotAnInput(out, inputs);
}
