import { checkComparison, type Comparison } from "../../../analysis/comparison/comparison";
import { checkBoolean, checkOptions } from "../../../basics/checks";
import { counted, grouped, listed } from "../../../basics/wording";
import { Table } from "../../../tables/table";
import type { Figure } from "../../figure";
import { HARM } from "../../style/colours";
import { compose } from "../../style/compose";
import { heatMap, mostColumns, type HeatCell } from "../../style/heat-map";
import { captionOf } from "../../style/names";
import { briefValue, scaleOf } from "../../style/node-measures";
import { mentioned, numberText } from "../../style/text";
import { nodeHover } from "../../tree/describe";
import { leftOutNote, nodeLimit } from "../../tree/excerpt";
import { MeasuredNodes, NODE_CHOICE, type NodeChoice } from "../node-metrics/measured-nodes";
import { contenders, identicalNote } from "./contenders";

export interface HeatmapOptions extends NodeChoice {
  /** Colours each cell by how far it is behind its node's best, which shows small differences. */
  relative?: boolean;
  /** The most nodes to draw. */
  limit?: number;
}

const MOST_COLUMNS = 20;

/** A per-node measure, with a row for each node and a column for each classifier, the best on the left. */
export function heatmap(comparison: Comparison, options: HeatmapOptions = {}): Figure {
  checkComparison("plot.heatmap", comparison);
  checkOptions("plot.heatmap", options, [...NODE_CHOICE, "relative", "limit"]);
  const { relative = false } = options;
  checkBoolean("relative", relative);
  const ranking = comparison.differences().rows.slice(0, mostColumns(MOST_COLUMNS));
  const columns = ranking.map(({ classifier: name }) => {
    const { report, folds } = comparison.results.find((result) => result.name === name)!;
    const fellBack = new Set(folds.flatMap((fold) => fold.fellBack));
    return { name, measured: new MeasuredNodes(report, options), fellBack };
  });
  const [{ measured: first }] = columns;
  const { hierarchy, measure, focus, nodes } = first;
  if (relative && !measure.better)
    throw new Error(`${measure.name} is a count, so none is best. Leave out \`relative\`.`);

  const near = columns.slice(0, contenders(ranking).length || columns.length);
  const valuesAt = (node: number, among = columns): number[] =>
    among.flatMap(({ measured }) => measured.value(node) ?? []);
  const span = (node: number): number => {
    const values = valuesAt(node, near);
    return values.length === 0 ? 0 : Math.max(...values) - Math.min(...values);
  };
  // A share of few rows varies by chance, by about 1/√rows.
  const interest = new Map(
    nodes.map((node) => [node, span(node) * (measure.isShare ? Math.sqrt(first.support(node)) : 1)]),
  );
  const count = nodeLimit(options.limit, nodes.length, 40, 30);
  const shown = nodes.toSorted((a, b) => interest.get(b)! - interest.get(a)!).slice(0, count);

  const best = measure.better === "lower" ? Math.min : Math.max;
  const cells = shown.map((node) =>
    columns.map(({ name, measured, fellBack }): HeatCell => {
      const [value, fell] = [measured.value(node), fellBack.has(hierarchy.nodes[node])];
      const lines = [name, `${measure.title}: ${numberText(value)}`, counted(first.support(node), "true row")];
      return {
        value: relative && value !== null ? Math.abs(value - best(...valuesAt(node))) : value,
        label: briefValue(measure, value) + (fell ? "*" : ""),
        hover: nodeHover(hierarchy, node, ...lines, fell ? "trained under a fallback policy" : ""),
      };
    }),
  );
  const values = cells.flat().map(({ value }) => value);
  const widest = Math.max(...shown.map(span)) || 1;
  const trailing = columns.slice(near.length).map(({ name }) => mentioned(name));
  const weighed = measure.isShare ? ", allowing for their number of rows" : "";
  const leftOut = leftOutNote(shown.length, nodes.length, "the first in that order");
  return compose({
    ...heatMap({
      rows: {
        title: "Node (true rows)",
        names: shown.map((node) => `${captionOf(hierarchy, node)} (${grouped(first.support(node))})`),
      },
      columns: { title: "Classifier, the best first", names: columns.map(({ name }) => name) },
      cells,
      colourKey: relative
        ? { title: "Behind the node's best", ramp: HARM, range: [0, widest] }
        : scaleOf(measure, values),
    }),
    title: `${measure.title} by node and classifier${focus.where}`,
    notes: [
      `On ${comparison.description}.`,
      `The nodes on which the classifiers differ most come first${weighed}.`,
      leftOut,
      trailing.length > 0
        ? `Too far behind to count in the order${relative ? " or the scale" : ""}: ${listed(trailing, 3)}.`
        : "",
      first.note,
      columns.length < comparison.results.length
        ? `Showing the best ${columns.length} of ${counted(comparison.results.length, "classifier")}.`
        : "",
      identicalNote(comparison),
      cells.flat().some(({ label }) => label.endsWith("*"))
        ? "A star marks a node that fell back to another policy."
        : "",
      columns.map(({ measured }) => measured.dashNote(shown)).find(Boolean) ?? "",
    ],
    text: new Table(
      shown.map((node) => ({
        node: captionOf(hierarchy, node),
        ...columns.map(({ measured }) => measured.value(node)),
      })),
      { columns: ["node", ...columns.map(({ name }, i) => ({ name: String(i), heading: name }))] },
    ),
  });
}
