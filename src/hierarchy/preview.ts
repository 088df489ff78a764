import { counted } from "../basics/wording";

const SHOWN_ROWS = 5;

/** A heading, the first rows, and a count of the rest. */
export function previewRows(heading: string, size: number, rowText: (row: number) => string): string {
  const lines = Array.from({ length: Math.min(size, SHOWN_ROWS) }, (_, row) => `  ${row}: ${rowText(row)}`);
  if (size > SHOWN_ROWS) lines.push(`  … and ${counted(size - SHOWN_ROWS, "more row")}`);
  return [heading, ...lines].join("\n");
}
