import { checkReport, type Report } from "../../analysis/evaluation/report";
import { checkOptions } from "../../basics/checks";
import { groupBy } from "../../basics/collections";
import { counted, grouped } from "../../basics/wording";
import { Table } from "../../tables/table";
import type { Figure } from "../figure";
import { AXES_ROOM, countAxis, valueAxis } from "../style/axes";
import { BLUE, INK, PAPER, RED } from "../style/colours";
import { chartArea, compose } from "../style/compose";
import { captionOf, captionsOf } from "../style/names";
import { scaleOf } from "../style/node-measures";
import { alongLine, areaOf, pointLabels } from "../style/point-labels";
import { hoverText, numberText } from "../style/text";
import { linesTrace, markersTrace, type Point } from "../style/traces";
import { MeasuredNodes, NODE_CHOICE, type NodeChoice } from "./node-metrics/measured-nodes";

const [WIDTH, HEIGHT, MOST_LABELS, LEAST_FOR_MEDIAN] = [720, 400, 12, 5];
const SERIES = [
  {
    name: "leaf",
    isLeaf: true,
    marker: { color: BLUE, symbol: "circle", opacity: 0.75, line: { color: PAPER, width: 0.5 } },
  },
  // Hollow, so that a leaf on the same spot shows through.
  {
    name: "inner node",
    isLeaf: false,
    marker: { color: RED, symbol: "diamond-open", opacity: 0.85, line: { width: 1.2 } },
  },
];

type NodePoint = Point & { node: number };

/** A per-node measure against the node's true rows: are the bad nodes merely the rare ones? */
export function support(report: Report, options: NodeChoice = {}): Figure {
  checkReport("plot.support", report);
  checkOptions("plot.support", options, NODE_CHOICE);
  const measured = new MeasuredNodes(report, options);
  const { hierarchy, measure, nodes } = measured;
  const supported = nodes.filter((node) => measured.support(node) > 0);
  const points = supported.flatMap((node): NodePoint[] => {
    const y = measured.value(node);
    return y === null ? [] : [{ node, x: measured.support(node), y }];
  });
  const values = points.map(({ y }) => y);
  const top = scaleOf(measure, values).range[1];
  const xaxis = countAxis("True rows (logarithmic)", points.at(-1)?.x ?? 1, points[0]?.x ?? 10);
  const least = Math.min(0.9 * top, ...values);
  const margin = 0.05 * (top - least);
  const yaxis = valueAxis(measure.title, { range: [least - margin, top + margin] });

  const size = points.length > 500 ? 5 : 8;
  const stacks = SERIES.map(({ isLeaf }) =>
    stacked(points.filter(({ node }) => hierarchy.graph.isLeaf(node) === isLeaf)),
  );
  const marks = SERIES.map(({ name, isLeaf, marker }, i) => {
    const spots = stacks[i].map((stack) => ({ ...stack[0], hover: stackHover(measured, stack) }));
    const sizes = stacks[i].map((stack) => (size + 2 * Math.log2(stack.length)) * (isLeaf ? 1 : 1.15));
    return { ...markersTrace(spots, { ...marker, size: sizes }), name };
  });
  const trend = medians(points);
  const line = trend.length > 1 ? [{ ...linesTrace([trend], { color: INK, width: 1.5 }), name: "median" }] : [];

  // A shortfall counts for more the more rows it rests on.
  const badness = ({ x, y }: Point): number =>
    (measure.better === "higher" ? 1 - y : y) * (measure.isShare ? Math.sqrt(x) : 1);
  const worst = points.filter((point) => badness(point) > 0).sort((a, b) => badness(b) - badness(a));
  const named = (points.length <= 2 * MOST_LABELS ? stacked(points) : stacked(worst).slice(0, MOST_LABELS)).map(
    ([point, ...others]) => ({
      ...point,
      text: captionOf(hierarchy, point.node) + (others.length > 0 ? ` +${others.length}` : ""),
    }),
  );
  const [unsupported, blank] = [nodes.length - supported.length, supported.length - points.length];
  const area = chartArea(WIDTH, HEIGHT, AXES_ROOM);
  return compose({
    title: `${measure.title} against support${measured.focus.where}`,
    notes: [
      `Each point is a node${stacks.flat().some((stack) => stack.length > 1) ? "; a larger one is several that coincide" : ""}.`,
      measured.note,
      unsupported > 0 ? `Not drawn: ${counted(unsupported, "node")} with no true rows.` : "",
      blank > 0 ? `Undefined, and so not drawn: ${counted(blank, "node")} with ${measure.undefinedFor}.` : "",
    ],
    ...area,
    data: [
      ...marks,
      ...line,
      pointLabels(
        named,
        [...points, ...alongLine(trend)],
        areaOf(area.width, area.height, xaxis.range, yaxis.range, true),
      ),
    ],
    layout: { xaxis, yaxis },
    text: new Table(
      worst
        .slice(0, MOST_LABELS)
        .map(({ node, x, y }) => ({ node: captionOf(hierarchy, node), support: x, [measure.name]: y })),
    ),
  });
}

/** The points that share each spot. */
function stacked(points: readonly NodePoint[]): NodePoint[][] {
  return [...groupBy(points, ({ x, y }) => `${x} ${y}`).values()];
}

function stackHover(measured: MeasuredNodes, stack: readonly NodePoint[]): string {
  const [{ node, x, y }] = stack;
  if (stack.length === 1) return measured.hover(node);
  const nodes = stack.map((point) => point.node);
  const details = [`${measured.measure.title}: ${numberText(y)}`, `${counted(x, "true row")} each`];
  return hoverText(`${grouped(stack.length)} nodes`, captionsOf(measured.hierarchy, nodes), ...details);
}

/** The median point of each doubling of support that holds enough nodes. */
function medians(points: readonly Point[]): Point[] {
  const median = (values: number[]): number => {
    const sorted = values.sort((a, b) => a - b);
    return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
  };
  return [...groupBy(points, ({ x }) => Math.floor(Math.log2(x))).values()]
    .filter((bin) => bin.length >= LEAST_FOR_MEDIAN)
    .map((bin) => ({ x: median(bin.map(({ x }) => x)), y: median(bin.map(({ y }) => y)) }));
}
