import { checkNumber } from "../../basics/checks";
import { groupBy } from "../../basics/collections";
import type { Row } from "../../basics/row";
import { counted } from "../../basics/wording";
import type { FeatureColumns } from "../../columns/feature-columns";
import type { Decoder } from "../../decoders/decoder";
import { columnNames, encode } from "../../features/encoder";
import type { Hierarchy, NodeRef } from "../../hierarchy/hierarchy";
import { decode } from "../../model/decode";
import { LABEL_TREE } from "../../model/forms/label-tree";
import { nearestForm } from "../../model/forms/nearest/predict";
import type { Scorer } from "../../model/scorer";
import { Table } from "../../tables/table";
import { neighboursOf, type Neighbour } from "../nearest/explain";
import { effectsFor, isTotal, outputsOf, type Effects } from "./effects";

export interface ExplainOptions {
  /** Which row of the data, counted from 0. The first by default. */
  row?: number;
  /** Explains the path to this node, in place of the predicted one. */
  node?: NodeRef;
  /** The model's own by default. */
  decoder?: Decoder;
  /** How many features to list for each decision, 5 by default. The rest are summed in one entry. */
  top?: number;
}

/** One term of one decision. Under a linear learner, a node's contributions sum to its logit. */
export interface Contribution {
  node: string;
  score: number;
  /** Null, like what follows, for a node with no classifier of its own. */
  logit: number | null;
  /** A feature, "(intercept)" or "(other features)". Under `nearest`, an example of the node. */
  feature: string | null;
  /** After scaling. Under `nearest`, the example's similarity to the row. */
  value: number | null;
  contribution: number | null;
}

type Term = Pick<Contribution, "feature" | "value" | "contribution">;

export function explainRow(
  scorer: Scorer,
  input: FeatureColumns,
  { row = 0, node, decoder, top = 5 }: ExplainOptions & { decoder: Decoder },
): Table<Contribution> {
  checkNumber(`With ${counted(input.size, "row")} of data, row`, row, { min: 0, below: input.size, whole: true });
  checkNumber("top", top, { min: 1, whole: true });
  const { hierarchy, state } = scorer;
  const { graph } = hierarchy;
  const matrix = encode(state.encoder, input.columns, row, row + 1);
  const scored = scorer.of(matrix);
  const scores = scored.row(0);
  if (scorer.form === nearestForm) {
    const neighbours = neighboursOf(scorer, matrix, top, node === undefined ? undefined : hierarchy.indexOf(node));
    return neighbourTable(hierarchy, scores, neighbours, row);
  }
  const highest = (nodes: Int32Array): number => nodes.reduce((a, b) => (scores[b] > scores[a] ? b : a), nodes[0]);
  const answer = node === undefined ? decode(decoder, scored).specific.at(0) : [hierarchy.indexOf(node)];
  const path = graph.withAncestors(answer.length > 0 ? answer : [highest(graph.top)]);

  const effectsOn = effectsFor(scorer, matrix);
  const names = columnNames(state.encoder);
  const rows = Array.from(path).flatMap((step): Contribution[] => {
    const [outputs, parents] = [outputsOf(scorer, step), graph.parents.at(step)];
    const output = outputs[outputs.length > 1 ? parents.indexOf(highest(parents)) : 0] ?? null;
    const decision = { node: hierarchy.nodes[step], score: scores[step] };
    if (output === null) return [{ ...decision, logit: null, feature: null, value: null, contribution: null }];
    const effects = effectsOn(output);
    return termsOf(effects, names, top).map((term) => ({ ...decision, logit: effects.logit, ...term }));
  });
  return new Table(rows, {
    title: answer.length > 0 ? `The decisions for row ${row}` : `Row ${row} gets no label; its best top node is`,
    note: noteOn(scorer, path),
    shownAs: (shown) => byDecision(hierarchy, shown),
  });
}

function noteOn(scorer: Scorer, path: Int32Array): string {
  const { form } = scorer;
  const notes = [
    form?.weights
      ? "Each number is what the feature adds to the node's logit."
      : "Each number is how far the node's logit falls without the feature.",
    form?.weights && form.kind === LABEL_TREE && "A logit sets a class only against those most like it.",
    path.some((node) => isTotal(scorer, node)) &&
      "An inner node's logit is for ending exactly there, whereas its score also counts the classes below it.",
  ];
  return notes.filter(Boolean).join(" ");
}

function neighbourTable(
  hierarchy: Hierarchy,
  scores: Float64Array,
  neighbours: Neighbour[],
  row: number,
): Table<Contribution> {
  const rows = neighbours.map(({ node, example, similarity }) => ({
    node: hierarchy.nodes[node],
    score: scores[node],
    logit: null,
    feature: example,
    value: similarity,
    contribution: null,
  }));
  const shown = ({ node, score, feature, value }: Contribution): Row => ({
    example: feature,
    similarity: value,
    label: hierarchy.caption(hierarchy.indexOf(node)),
    score,
  });
  return new Table<Contribution>(rows, {
    title: rows.length > 0 ? `The nearest examples to row ${row}` : `No example has anything in common with row ${row}`,
    shownAs: (all) => new Table(all.map(shown)),
  });
}

function termsOf({ intercept, features }: Effects, names: readonly string[], top: number): Term[] {
  const ranked = features.toSorted((a, b) => Math.abs(b.contribution) - Math.abs(a.contribution));
  const terms: Term[] = ranked.slice(0, top).map(({ column, ...effect }) => ({ feature: names[column], ...effect }));
  if (intercept === null) return terms.length > 0 ? terms : [{ feature: null, value: null, contribution: null }];
  const rest = ranked.slice(top).reduce((sum, { contribution }) => sum + contribution, 0);
  if (ranked.length > top) terms.push({ feature: "(other features)", value: null, contribution: rest });
  return [...terms, { feature: "(intercept)", value: null, contribution: intercept }];
}

function byDecision(hierarchy: Hierarchy, rows: Contribution[]): Table {
  const decisions = Array.from(groupBy(rows, ({ node }) => node).values(), (terms): Row => {
    const [{ node, score, logit }] = terms;
    const features = terms.flatMap(({ feature, contribution }) =>
      contribution === null ? [] : `${feature} ${contribution < 0 ? "−" : "+"}${Math.abs(contribution).toFixed(2)}`,
    );
    return { node: hierarchy.caption(hierarchy.indexOf(node)), score, logit, features };
  });
  return new Table(decisions);
}
