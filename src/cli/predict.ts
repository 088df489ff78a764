import { extname } from "node:path";
import type { Row } from "../basics/row";
import { counted, grouped } from "../basics/wording";
import { decoders } from "../decoders";
import { asOneTable } from "../features/unfamiliar";
import type { FileOptions } from "../files/file-options";
import { openExamples } from "../files/read-examples";
import { asRegularFile } from "../files/pipes";
import { checkNoCorrections } from "../files/review/read-corrections";
import { saveReviewBlocks } from "../files/review/save-review";
import type { Status } from "../model/api";
import { saveBlocks } from "../tables/formats/blocks";
import { checkSheetSize } from "../tables/formats/workbook";
import type { Records } from "../tables/records";
import { loadModel } from "../training/load";
import { checkExtension, ANSWER_FILES, checkNotAnInput } from "./flags";

interface PredictOptions extends FileOptions {
  out: string;
  keep?: string[];
  top?: number;
  threshold?: number;
}

export async function predict(modelPath: string, dataPath: string, options: PredictOptions): Promise<void> {
  checkExtension("--out", options.out, ANSWER_FILES);
  checkNotAnInput(options.out, [modelPath, dataPath]);
  await asRegularFile(dataPath, (path) => predictFile(modelPath, path, options));
}

async function predictFile(modelPath: string, dataPath: string, options: PredictOptions): Promise<void> {
  const { out, keep, top, threshold, ...fileOptions } = options;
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
