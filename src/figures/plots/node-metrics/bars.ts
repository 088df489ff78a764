import { grouped } from "../../../basics/wording";
import { Table } from "../../../tables/table";
import type { Figure } from "../../figure";
import { AXES_ROOM, nameAxis, valueAxis } from "../../style/axes";
import { colourOf, MUTED } from "../../style/colours";
import { compose } from "../../style/compose";
import { captionOf } from "../../style/names";
import { briefValue, scaleOf } from "../../style/node-measures";
import { page, within } from "../../style/page";
import { coloured, literal } from "../../style/text";
import { markersTrace, textTrace } from "../../style/traces";
import { leftOutNote, nodeLimit } from "../../tree/excerpt";
import type { MeasuredNodes } from "./measured-nodes";

const [ROW_HEIGHT, BAR_ROOM, LABEL_ROOM, LONGEST_NAME] = [19, 460, 100, 540];

export function asBars(measured: MeasuredNodes, limit: number | undefined): Figure {
  const { hierarchy, measure, focus, nodes } = measured;
  const shown = measured.worstFirst().slice(0, nodeLimit(limit, nodes.length, 40, 30));
  const values = shown.map((node) => measured.value(node));
  const scale = scaleOf(measure, values);
  const names = nameAxis(
    shown.map((node) => captionOf(hierarchy, node)),
    LONGEST_NAME,
  );
  const points = shown.map((node, y) => {
    const support = measure.name === "support" ? "" : coloured(`n=${grouped(measured.support(node))}`, MUTED);
    const text = `  ${literal(briefValue(measure, values[y]))}  ${support}`;
    return { x: values[y] ?? 0, y, text, hover: measured.hover(node), fill: colourOf(values[y], scale) };
  });
  const defined = points.filter(({ y }) => values[y] !== null);
  const color = defined.map(({ fill }) => fill);
  const bars = {
    type: "bar",
    orientation: "h",
    x: defined.map(({ x }) => x),
    y: defined.map(({ y }) => y),
    width: 0.72,
  };
  const ends = markersTrace(defined, { symbol: "line-ns", size: 10, line: { color, width: 3 } });

  const rest = nodes.filter((node) => !shown.includes(node));
  const tied = rest.filter((node) => values.at(-1) !== null && measured.value(node) === values.at(-1)).length;
  const undefinedCount = rest.filter((node) => measured.value(node) === null).length;
  const order = measure.better ? "worst" : "largest";
  return compose({
    title: `${measure.title} by node${focus.where}, the ${order} first`,
    notes: [
      measure.name === "support" ? "" : "n is a node's true rows; among equal values the larger n comes first.",
      measured.note,
      leftOutNote(shown.length, nodes.length, `the ${order}`),
      tied > 0 ? `The last value is shared by ${grouped(tied)} more.` : "",
      undefinedCount > 0 ? `It is undefined for ${grouped(undefinedCount)} of the rest.` : "",
      measured.dashNote(shown),
    ],
    width: Math.min(BAR_ROOM, page().width - within(LABEL_ROOM, 0.25) - names.room),
    height: shown.length * ROW_HEIGHT,
    room: { left: names.room, right: within(LABEL_ROOM, 0.25), bottom: AXES_ROOM.bottom },
    data: [
      { ...bars, marker: { color }, hovertext: ends.hovertext, hoverinfo: "text" },
      // A bar of length 0 cannot be seen, so each has a cap.
      { ...ends, cliponaxis: false },
      textTrace(points),
    ],
    layout: { xaxis: valueAxis(measure.title, { range: [...scale.range] }), yaxis: names.axis },
    text: new Table(
      shown.map((node, i) => ({
        node: captionOf(hierarchy, node),
        [measure.name]: values[i],
        support: measured.support(node),
      })),
    ),
  });
}
