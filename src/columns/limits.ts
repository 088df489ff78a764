import { grouped } from "../basics/wording";

export const MAX_ROWS = 5_000_000;
export const MAX_COLUMNS = 100_000;
/** Rows × columns: 1.6 GB as numbers. */
export const MAX_CELLS = 200_000_000;

export function checkTableSize(rows: number, columns: number): void {
  const refuse = (limit: number, things: string): never => {
    throw new Error(`A table can have at most ${grouped(limit)} ${things}, and this one has more. Use a part of it.`);
  };
  if (rows > MAX_ROWS) refuse(MAX_ROWS, "rows");
  if (columns > MAX_COLUMNS) refuse(MAX_COLUMNS, "columns");
  if (rows * columns > MAX_CELLS) refuse(MAX_CELLS, "cells");
}
