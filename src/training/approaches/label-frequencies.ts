import { refuseOptions } from "../../basics/checks";
import { sum } from "../../basics/numbers";
import type { Dataset } from "../../data/dataset";
import { Classifier } from "../classifier";
import { PlanBuilder, type Plan } from "../plan";

/** The baseline to beat: it ignores the features, and gives every row each node's share of the training rows. */
export function labelFrequencies(): Classifier {
  refuseOptions("labelFrequencies", arguments[0]);
  const summary = "The training frequency of each node, whatever the features.";
  return new Classifier({ summary, details: [], plan }, null);
}

function plan({ labels, parts: { weights } }: Dataset): Plan {
  const { size } = labels.hierarchy.graph;
  const rowsAtOrBelow = labels.closed.transposed(size);
  const total = weights ? sum(weights) : labels.size;
  const builder = new PlanBuilder(labels, "marginal");
  for (let node = 0; node < size; node++) {
    const rows = rowsAtOrBelow.at(node);
    builder.count(node, { positives: rows.length, negatives: labels.size - rows.length });
    builder.setConstant(node, (weights ? rows.reduce((weight, row) => weight + weights[row], 0) : rows.length) / total);
  }
  return builder.build();
}
