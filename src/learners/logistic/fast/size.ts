import { counted } from "../../../basics/wording";
import type { Matrix } from "../../../matrix/matrix";
import type { Task, TrainingSet } from "../../task";

/** The floats in 4 GB, which is all that WebAssembly can address. */
const MOST_FLOATS = 2 ** 30;
/** What a class of a softmax holds during the fit, for each column and for each row: see assembly/output.ts. */
const [FLOATS_A_COLUMN, FLOATS_A_ROW] = [8, 4];

/** Refuses a fit that would run out of memory part way. The limit is the same for any number of threads. */
export function checkSize({ matrix }: TrainingSet, tasks: readonly Task[]): void {
  const allColumns = matrix.dense.columns + matrix.sparse.columns;
  const refuse = (what: string, floats: number): never => {
    throw new Error(
      `${what} would need ${((4 * floats) / 2 ** 30).toFixed(1)} GB, and the limit is 4 GB. ` +
        "Use manyClass(), which is made for this many classes, or fewer rows or features.",
    );
  };
  let outputsOfAllRows = 0;
  for (const { link, rows, outputs } of tasks) {
    if (rows.length === matrix.rows) outputsOfAllRows += outputs.length;
    const floatsFor = (columns: number): number =>
      outputs.length * (FLOATS_A_COLUMN * columns + FLOATS_A_ROW * rows.length);
    if (link !== "softmax" || floatsFor(allColumns) <= MOST_FLOATS) continue;
    const columns = usedColumns(matrix, rows);
    if (floatsFor(columns) <= MOST_FLOATS) continue;
    const sizes = `${counted(rows.length, "row")} and ${counted(columns, "feature")}`;
    refuse(`Fitting one classifier of ${counted(outputs.length, "class", "classes")} on ${sizes}`, floatsFor(columns));
  }
  if (outputsOfAllRows * allColumns > MOST_FLOATS) {
    const sizes = `${counted(outputsOfAllRows, "class", "classes")} over ${counted(allColumns, "feature")}`;
    refuse(`The weights of ${sizes}`, outputsOfAllRows * allColumns);
  }
}

function usedColumns({ dense, sparse }: Matrix, rows: Int32Array): number {
  const isUsed = new Uint8Array(sparse.columns);
  for (const row of rows)
    for (let k = sparse.starts[row]; k < sparse.starts[row + 1]; k++) isUsed[sparse.indices[k]] = 1;
  return isUsed.reduce((count, used) => count + used, dense.columns);
}
