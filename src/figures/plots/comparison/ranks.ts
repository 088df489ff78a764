import { ALPHA } from "../../../analysis/comparison/intervals";
import type { RankTest } from "../../../analysis/comparison/rank-test";
import { refuseOptions } from "../../../basics/checks";
import { sum } from "../../../basics/numbers";
import { quoted } from "../../../basics/wording";
import { Table } from "../../../tables/table";
import type { Figure } from "../../figure";
import { pixelAxes } from "../../style/axes";
import { BLUE, INK, MUTED } from "../../style/colours";
import { compose } from "../../style/compose";
import { FONT_SIZE, textWidth } from "../../style/font";
import { leastWidth } from "../../style/page";
import { coloured, hoverText, literal, shortened, wrapped } from "../../style/text";
import { levelLine, linesTrace, markersTrace, textTrace, type Point } from "../../style/traces";

const [RULER_Y, AXIS_Y, BAR_STEP, GAP, ELBOW, TICK_ROOM] = [20, 52, 7, 18, 6, 18];
const [LINE_HEIGHT, MOST_LINES] = [12, 4];

/** Demšar's (2006) critical-difference diagram of a `rankTest`: mean ranks, and bars that join those not shown to differ. */
export function ranks(result: RankTest): Figure {
  refuseOptions("plot.ranks", arguments[1]);
  if (!result?.ranks || !result.friedman || !(result.criticalDifference > 0)) {
    throw new Error(`plot.ranks needs the result of rankTest(values), but got ${quoted(result)}.`);
  }
  const { friedman, criticalDifference } = result;
  const order = Object.entries(result.ranks)
    .map(([name, rank]) => ({ name, rank }))
    .sort((a, b) => a.rank - b.rank);
  const k = order.length;
  const differ = friedman.p < ALPHA;
  const groups = alikeRuns(
    order.map(({ rank }) => rank),
    differ ? criticalDifference : Infinity,
  );

  const width = leastWidth();
  const names = order.map(({ name }) => linesOf(name, width / 3));
  const half = Math.ceil(k / 2);
  const [left, right] = [names.slice(0, half), names.slice(half)].map(
    (side) => Math.max(...side.flat().map((line) => textWidth(line))) + 2 * ELBOW,
  );
  // With few data sets the critical difference can be longer than the scale of the ranks.
  const step = Math.min((width - left - right) / (k - 1), (width - left - 1) / criticalDifference);
  const xOf = (rank: number): number => left + (rank - 1) * step;

  const upright = (x: number, from: number, to: number): Point[] => [from, to].map((y) => ({ x, y }));

  const firstRow = AXIS_Y + BAR_STEP * groups.length + GAP;
  // Each name stands above its rank, so it takes one more line than it has.
  const below = (above: string[][]): number => firstRow + sum(above.map(({ length }) => (length + 1.25) * LINE_HEIGHT));
  const leaders = order.map(({ name, rank }, i) => {
    const [isLeft, x] = [i < half, xOf(rank)];
    const [end, y] = isLeft ? [xOf(1) - ELBOW, below(names.slice(0, i))] : [xOf(k) + ELBOW, below(names.slice(i + 1))];
    const lines = [...names[i].map(literal), coloured(rank.toFixed(2), MUTED)];
    return {
      line: [{ x, y: AXIS_Y }, ...levelLine(x, end, y)],
      texts: lines.map((text, line) => ({ x: end + (isLeft ? -3 : 3), y: y + line * LINE_HEIGHT, text })),
      point: { x, y: AXIS_Y, hover: hoverText(name, `mean rank ${rank.toFixed(2)}`) },
    };
  });
  const ticks = order.map((_, i) => i + 1).filter((rank) => (rank - 1) % Math.ceil(TICK_ROOM / step) === 0);
  const ruler = [xOf(1), xOf(1 + criticalDifference)];
  const axis = [levelLine(xOf(1), xOf(k), AXIS_Y), ...ticks.map((rank) => upright(xOf(rank), AXIS_Y - 5, AXIS_Y))];
  const tickLabels = ticks.map((rank) => ({ x: xOf(rank), y: AXIS_Y - 14, text: String(rank) }));
  const rulerLines = [
    levelLine(ruler[0], ruler[1], RULER_Y),
    ...ruler.map((x) => upright(x, RULER_Y - 3, RULER_Y + 3)),
  ];
  const rulerLabel = { x: (ruler[0] + ruler[1]) / 2, y: RULER_Y - 11, text: `CD = ${criticalDifference.toFixed(2)}` };
  const bars = groups.map(([from, to], i) =>
    levelLine(xOf(order[from].rank) - 3, xOf(order[to].rank) + 3, AXIS_Y + 3 + BAR_STEP * (i + 1)),
  );
  const [leaderLines, dots] = [leaders.map(({ line }) => line), leaders.map(({ point }) => point)];
  const [leftTexts, rightTexts] = [leaders.slice(0, half), leaders.slice(half)].map((side) =>
    side.flatMap(({ texts }) => texts),
  );
  const height = Math.max(below(names.slice(0, half)), below(names.slice(half))) - 6;
  const p = friedman.p < 0.001 ? "< 0.001" : `= ${friedman.p.toFixed(3)}`;
  return compose({
    title: "Mean ranks, the best on the left",
    notes: [
      `Friedman's χ² = ${friedman.statistic.toFixed(2)}, p ${p}${differ ? "" : ", so none is shown to differ from another"}.`,
      `A bar joins those that are not shown to differ. CD is Nemenyi's critical difference at the ${100 * ALPHA}% level.`,
    ],
    width,
    height,
    data: [
      linesTrace(leaderLines, { color: MUTED }),
      linesTrace([...axis, ...rulerLines], { color: INK }),
      linesTrace(bars, { color: BLUE, width: 3.5 }),
      markersTrace(dots, { color: INK, size: 5 }),
      textTrace([...tickLabels, rulerLabel], "centre"),
      textTrace(leftTexts, "end"),
      textTrace(rightTexts),
    ],
    layout: pixelAxes(width, height),
    text: new Table(
      order.map(({ name, rank }, i) => ({
        name,
        rank,
        beats: order
          .filter((_, j) => j > i && !groups.some(([from, to]) => from <= i && j <= to))
          .map((other) => other.name),
      })),
      {
        columns: [
          "name",
          { name: "rank", heading: "mean rank", digits: 2 },
          { name: "beats", heading: "shown to be better than" },
        ],
      },
    ),
  });
}

/** A name is wrapped before it is cut, since on paper there is no hover text to give the rest. */
function linesOf(name: string, width: number): string[] {
  const lines = wrapped(name, width, FONT_SIZE.label);
  return lines.length > MOST_LINES
    ? [...lines.slice(0, MOST_LINES - 1), shortened(lines.slice(MOST_LINES - 1).join(" "), width)]
    : lines;
}

/** The first and last places of each longest run of sorted ranks that spans less than `reach`. */
function alikeRuns(sorted: readonly number[], reach: number): [number, number][] {
  const ends = sorted.map((rank) => sorted.findLastIndex((other) => other - rank < reach));
  return ends.flatMap((end, start) => (end > start && end !== ends[start - 1] ? [[start, end]] : []));
}
