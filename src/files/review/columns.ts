// What writing a review workbook and reading it back must agree on.
import { foldedName } from "../../columns/source";
import type { Hierarchy } from "../../hierarchy/hierarchy";

export const CORRECTED = "corrected";
export const CONFIRMED = "ok";

const OWN_COLUMN = /^(?:status|corrected|code|name|confidence|level\d+(?:code)?|top\d+(?:code|name|confidence))$/;

/** An input column gives way to the model's own, so that no answer can be taken for a feature. */
export function headingOf(input: string): string {
  return OWN_COLUMN.test(foldedName(input)) ? `${input} (input)` : input;
}

/** What the drop-down list calls each node. */
export function choicesOf({ nodes, names }: Hierarchy): string[] {
  return nodes.map((id, node) => (id.endsWith(names[node]) ? id : `${id} ${names[node]}`));
}

/** The labels in a cell, where a semicolon parts several, unless `isOne` knows it as part of a label. */
export function labelsIn(cell: string, isOne: (text: string) => boolean): string[] {
  if (isOne(cell)) return [cell];
  const parts = cell.split(";");
  const firstOf = (count: number): string => parts.slice(0, count).join(";").trim();
  const labels: string[] = [];
  while (parts.length > 0) {
    const count = parts.findLastIndex((_, last) => last === 0 || isOne(firstOf(last + 1))) + 1;
    labels.push(firstOf(count));
    parts.splice(0, count);
  }
  return labels.filter(Boolean);
}
