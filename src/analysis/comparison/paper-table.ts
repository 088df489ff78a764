import { checkOptions } from "../../basics/checks";
import type { Row } from "../../basics/row";
import { quoted } from "../../basics/wording";
import { measureNamed, type Measure } from "../../measures/catalogue";
import type { MeasureName } from "../../measures/metrics";
import type { TableColumn } from "../../tables/column";
import { Table } from "../../tables/table";
import { HEADLINE_MEASURES, type Compared } from "./overview";

export interface PaperTableOptions {
  /** A column each. By default three: the one that picked the best, then hierarchical F, H-loss and macro F1. */
  measures?: readonly (MeasureName | (string & {}))[];
  /** By default it says what was measured, and on which rows. */
  caption?: string;
  /** For `\ref` in LaTeX. "tab:comparison" by default. */
  label?: string;
}

/** As wide as a digit. */
const FIGURE_SPACE = "\u2007";

/** Readers get "mean ± SD" in one cell. Programs get the two as numbers, as `hLoss` and `hLossSD`. */
export function paperTable(compared: Compared, options: PaperTableOptions): Table {
  checkOptions("table", options, ["measures", "caption", "label"]);
  const { measures: names = [...new Set([compared.measure, ...HEADLINE_MEASURES])].slice(0, 3) } = options;
  if (!Array.isArray(names) || names.length === 0) {
    throw new Error(`measures must list at least one measure, as in ["hierarchicalF"], but is ${quoted(names)}.`);
  }
  const measures = [...new Set(names)].map(measureNamed);
  const isFolded = compared.results[0].folds.length > 1;
  const rows = compared.summary.rows.map((means, i) => {
    const row: Row = { classifier: means.classifier };
    for (const { name } of measures) {
      row[name] = means[name];
      if (isFolded) row[`${name}SD`] = compared.spread.rows[i][name];
    }
    return row;
  });
  const what = isFolded ? "Mean ± standard deviation over" : "Results on";
  const { caption = `${what} ${compared.description}. The best of each column is in bold.`, label = "tab:comparison" } =
    options;
  const columns = [
    { name: "classifier", heading: "Classifier" },
    ...measures.map((measure) => measureColumn(measure, rows)),
  ];
  return new Table(rows, { title: caption, label, shownAs: (kept) => new Table(kept, { columns }) });
}

function measureColumn({ name, title, better }: Measure, rows: readonly Row[]): TableColumn {
  const means: number[] = rows.flatMap((row) => row[name] ?? []);
  const largest = Math.max(...means.map(Math.abs));
  // Three decimals, but fewer for large values, and more for small ones such as a Hamming loss over many nodes.
  const magnitude = largest > 0 ? Math.floor(Math.log10(largest)) : 0;
  const digits = magnitude < -1 ? Math.min(6, 2 - magnitude) : Math.max(0, Math.min(3, 3 - magnitude));
  const fixed = (value: number): string => value.toFixed(digits).replace("-", "−");
  const spreads = new Map(rows.map((row) => [row, row[`${name}SD`] == null ? "" : fixed(row[`${name}SD`])]));
  const widest = Math.max(...Array.from(spreads.values(), ({ length }) => length));
  const best = fixed((better === "higher" ? Math.max : Math.min)(...means));
  return {
    name,
    heading: `${title[0].toUpperCase()}${title.slice(1)} ${better === "higher" ? "↑" : "↓"}`,
    show: (row) =>
      row[name] === null
        ? null
        : fixed(row[name]) + (spreads.get(row) && ` ± ${spreads.get(row)!.padStart(widest, FIGURE_SPACE)}`),
    isBest: (row) => row[name] !== null && fixed(row[name]) === best,
  };
}
