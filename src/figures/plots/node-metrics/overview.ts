import { colourOf } from "../../style/colours";
import type { Composition } from "../../style/compose";
import { scaleOf } from "../../style/node-measures";
import { numberText } from "../../style/text";
import { excerptText } from "../../tree/describe";
import { excerptOf, leftOutNote, type Excerpt } from "../../tree/excerpt";
import type { MeasuredNodes } from "./measured-nodes";

/** What the tree, the icicle and the sunburst have in common. */
export interface Overview extends Pick<Composition, "title" | "notes" | "colourKey" | "text"> {
  excerpt: Excerpt;
  fill: (node: number) => string;
}

/** Where not all nodes fit, it keeps those that matter most: the best supported, or the costliest in H-loss. */
export function overviewOf(measured: MeasuredNodes, limit: number): Overview {
  const { hierarchy, measure, focus, nodes } = measured;
  const [wanted, which] =
    measure.name === "hLoss"
      ? [measured.worstFirst(), "those charged most, with a path to each"]
      : [
          measured.worstFirst().sort((a, b) => measured.support(b) - measured.support(a)),
          "those with the most true rows, and of equals the worst",
        ];
  const excerpt = excerptOf(hierarchy.graph, wanted, limit, focus.under);
  const shown = excerpt.branches.map(({ node }) => node);
  const drawn = new Set(shown);
  const values = shown.map((node) => measured.value(node));
  const colourKey = scaleOf(measure, values);
  const detail = (node: number): string =>
    measured.isIgnored(node) ? "ignored" : `${numberText(measured.value(node))} (n=${measured.support(node)})`;
  return {
    excerpt,
    fill: (node) => colourOf(measured.value(node), colourKey),
    title: `${measure.title} by node${focus.where}`,
    notes: [
      measured.note,
      leftOutNote(nodes.filter((node) => drawn.has(node)).length, nodes.length, `${which}; focus with “under”`),
      measured.dashNote(shown),
    ],
    colourKey,
    text: excerptText(hierarchy, excerpt, detail),
  };
}
