import type { Report } from "../analysis/evaluation/report";
import { cellOf } from "../columns/column";
import type { Dataset } from "../data/dataset";
import { specificSets } from "../measures/cases";
import { outcomes } from "../measures/sets/outcomes";
import type { Pick, Picks, Sample } from "./snapshot";

/** Rows for each node and kind of mistake. The first that keeps the sample within `MOST_CHARACTERS` is taken. */
const QUOTAS = [10, 5, 3, 2, 1];
const MOST_CHARACTERS = 2_000_000;
const MOST_RIGHT = 3;
const MOST_COLUMNS = 12;
const LONGEST_CELL = 400;

/** A few rows for each node: its most confident mistakes, and some that were right. Only features are kept. */
export function sampleOf(reports: readonly Report[], data: Dataset): Sample {
  const features = data.parts.features
    .filter(({ role }) => role !== "vector")
    .sort((a, b) => Number(b.role === "text") - Number(a.role === "text"))
    .slice(0, MOST_COLUMNS);
  const columns = features.map(({ name }) => data.parts.columns.find((column) => column.name === name)!);
  const rankings = reports.map(ranked);

  const sampleWith = (quota: number): Sample => {
    const rows: Sample["rows"] = {};
    const picks = reports.map(({ cases, origin }, result): Picks => {
      const { truth, predicted } = cases.once(specificSets);
      const answers: Picks["predicted"] = {};
      const keep = (list: Pick[], most: number = quota): Pick[] =>
        list.slice(0, most).map(([row, score]) => {
          const inData = origin.rows[row];
          // A reader can look a row up in the file, but not in a test set that was split from it.
          const position = data.parts.origins?.[inData] ?? inData;
          rows[position] ??= {
            cells: columns.map((column) => shortCell(cellOf(column, inData) as string | number | null)),
            truth: [...truth.at(row)],
          };
          answers[position] ??= [...predicted.at(row)];
          return [position, score === null ? null : Number(score.toPrecision(3))];
        });
      const { missed, extra, found, worst } = rankings[result];
      return {
        missed: missed.map((list) => keep(list)),
        extra: extra.map((list) => keep(list)),
        found: found.map((list) => keep(list, Math.ceil(quota / 3))),
        worst: keep(worst, QUOTAS[0]),
        predicted: answers,
      };
    });
    return { columns: features.map(({ name, role }) => ({ name, isText: role === "text" })), rows, picks, quota };
  };
  for (const quota of QUOTAS.slice(0, -1)) {
    const sample = sampleWith(quota);
    if (JSON.stringify(sample).length <= MOST_CHARACTERS) return sample;
  }
  return sampleWith(QUOTAS.at(-1)!);
}

/** The candidates, best first, by their position in the report. Scores are read once and in order, as they may be computed on demand. */
function ranked({ cases, scores }: Report): Omit<Picks, "predicted"> {
  const lists = cases.once(outcomes);
  const { predicted } = cases.once(specificSets);
  const byNode = (): Pick[][] => Array.from({ length: cases.graph.size }, () => []);
  const all = { missed: byNode(), extra: byNode(), found: byNode() };
  const worst: Pick[] = [];
  const read = scores?.reader();
  for (let row = 0; row < cases.size; row++) {
    const values = read?.(row).values;
    const pick = (node: number): Pick => [row, values?.[node] ?? null];
    for (const kind of ["missed", "extra", "found"] as const) {
      for (const node of lists[kind].at(row)) all[kind][node].push(pick(node));
    }
    const wrong = predicted.at(row).filter((node) => lists.extra.at(row).includes(node));
    if (wrong.length > 0) worst.push(Array.from(wrong, pick).sort(highestFirst)[0]);
  }
  return {
    missed: all.missed.map((picks) => picks.sort((a, b) => highestFirst(b, a)).slice(0, QUOTAS[0])),
    extra: all.extra.map((picks) => picks.sort(highestFirst).slice(0, QUOTAS[0])),
    found: all.found.map((picks) => spread(picks.sort(highestFirst))),
    worst: worst.sort(highestFirst).slice(0, QUOTAS[0]),
  };
}

function highestFirst(a: Pick, b: Pick): number {
  return (b[1] ?? 0) - (a[1] ?? 0);
}

/** Evenly spaced, so that the right rows run from a sure one to a doubtful one. */
function spread(sorted: Pick[]): Pick[] {
  if (sorted.length <= MOST_RIGHT) return sorted;
  return Array.from({ length: MOST_RIGHT }, (_, i) => sorted[Math.round((i * (sorted.length - 1)) / (MOST_RIGHT - 1))]);
}

export function shortCell(cell: string | number | null): string | number | null {
  if (typeof cell === "number") return Number.isInteger(cell) ? cell : Number(cell.toPrecision(6));
  if (cell === null || cell.length <= LONGEST_CELL) return cell;
  return `${cell.slice(0, LONGEST_CELL).replace(/[\uD800-\uDBFF]$/, "")}…`;
}
