import { extname } from "node:path";
import { checkOptions } from "../../basics/checks";
import type { Row } from "../../basics/row";
import { quoted } from "../../basics/wording";
import { cellOf } from "../../columns/column";
import { inputColumns, type Examples } from "../../data/examples";
import type { Decoder } from "../../decoders/decoder";
import { asOneTable } from "../../features/unfamiliar";
import type { Hierarchy } from "../../hierarchy/hierarchy";
import { saveFile } from "../../platform/save";
import { workbookChunks } from "../../tables/formats/workbook";
import type { Field, Records } from "../../tables/records";
import { checkModel, type Model } from "../../training/model";
import { choicesOf, CONFIRMED, CORRECTED, headingOf, labelsIn } from "./columns";
import { checkNoCorrections } from "./read-corrections";

export interface ReviewOptions {
  /** How many suggestions each row gets, 3 by default. */
  top?: number;
  /** The input columns to copy, all by default. The model's features are always copied, since corrections need them. */
  keep?: readonly string[];
}

const PROMPT = `Type "${CONFIRMED}" if the first suggestion (top1) is right. Otherwise type or pick the right code or name. Empty rows are not learnt from.`;
/** With more input columns than this, only the text stands before the status. */
const MOST_LEADING = 4;

/**
 * Writes a workbook in which a person checks the answers of a model from `autocode`, and fills in the column `corrected`.
 * `withCorrections` reads it back. A workbook that already has corrections is not written over.
 */
export async function saveReview(
  model: Model,
  data: Examples,
  path: string,
  options: ReviewOptions = {},
): Promise<void> {
  checkModel("saveReview", model);
  checkOptions("saveReview", options, ["top", "keep"]);
  if (!model.state.coding) throw new Error("saveReview needs a model from autocode(), which gives each row a status.");
  if (typeof path !== "string" || extname(path).toLowerCase() !== ".xlsx") {
    throw new Error(`saveReview needs the path of an .xlsx file, but got ${quoted(path)}.`);
  }
  await checkNoCorrections(path);
  await saveReviewBlocks(model, [data], path, options);
}

/** @internal */
export async function saveReviewBlocks(
  model: Model,
  blocks: Iterable<Examples> | AsyncIterable<Examples>,
  path: string,
  options: ReviewOptions & { decoder?: Decoder; onAnswers?(rows: readonly Row[]): void },
): Promise<void> {
  async function* records(): AsyncGenerator<Records> {
    for await (const block of blocks) {
      const { rows, columns } = model.predictions(block, { decoder: options.decoder, top: options.top || 3 });
      options.onAnswers?.(rows);
      yield reviewRecords(model, block, rows, columns, options.keep);
    }
  }
  const choices = [CONFIRMED, ...choicesOf(model.hierarchy).sort()];
  await asOneTable(() => saveFile(path, workbookChunks(records(), { column: CORRECTED, prompt: PROMPT, choices })));
}

type SheetColumn = { name: string; at(row: number): Field };

/** What a person reads and types comes first: the text, the status, the correction and the suggestions. */
function reviewRecords(
  model: Model,
  data: Examples,
  rows: Row[],
  columns: readonly string[],
  keep?: readonly string[],
): Records {
  const featureNames = model.features.map(({ name }) => name);
  const given = [...inputColumns(data, keep), ...(keep ? inputColumns(data, featureNames) : [])];
  const inputs = [...new Map(given.map((column) => [headingOf(column.name), column]))].map(([name, column]) => ({
    name,
    at(row: number): Field {
      const cell = cellOf(column, row);
      return Array.isArray(cell) ? JSON.stringify(cell) : cell;
    },
  }));
  const texts = inputColumns(
    data,
    featureNames.filter((_, i) => model.features[i].role === "text"),
  ).map(({ name }) => headingOf(name));
  const leading =
    inputs.length <= MOST_LEADING ? inputs : inputs.filter(({ name }, i) => i === 0 || texts.includes(name));

  const own = (name: string): SheetColumn => ({
    name,
    at: (row) => (typeof rows[row][name] === "number" ? Number(rows[row][name].toFixed(3)) : rows[row][name]),
  });
  const levelCodes = rows.map(({ code }) => codesByLevel(model.hierarchy, code));
  const sheet: SheetColumn[] = [
    ...leading,
    own("status"),
    { name: CORRECTED, at: () => null },
    ...[...columns.filter((name) => name.startsWith("top")), "code", "name", "confidence"].map(own),
    ...columns
      .filter((name) => name.startsWith("level"))
      .flatMap((name, level) => [{ name: `${name}Code`, at: (row: number) => levelCodes[row][level] }, own(name)]),
    ...inputs.filter((column) => !leading.includes(column)),
  ];
  return { names: sheet.map(({ name }) => name), rows: rows.map((_, row) => sheet.map(({ at }) => at(row))) };
}

function codesByLevel(hierarchy: Hierarchy, code: string | null): (string | null)[] {
  const { graph } = hierarchy;
  const ids = labelsIn(code ?? "", (text) => hierarchy.indexOfId(text) !== undefined);
  const path = graph.withAncestors(ids.flatMap((id) => hierarchy.indexOfId(id) ?? []));
  const at = (depth: number): string[] => hierarchy.idsOf(path.filter((node) => graph.depths[node] === depth));
  return Array.from({ length: graph.height }, (_, level) => at(level + 1).join("; ") || null);
}
