import { counted } from "../../basics/wording";
import { describeShape } from "../../hierarchy/outline";
import type { Cases } from "../../measures/cases";
import { canMeasure, measureNamed } from "../../measures/catalogue";
import type { Settings } from "../../measures/settings";
import type { NodeTraining } from "../../model/record";
import { version } from "../../platform/package";

/** Where a report's rows and predictions came from. */
export interface Origin {
  /** Sentences on how the predictions were made, for the report's method. */
  method: string;
  /** Each row's position in the data that was given, from which unlabelled rows may have been left out. */
  rows: Int32Array;
  /** Each row's group, as an integer. */
  groups: Int32Array | null;
  /** By node id, where one model made the predictions. */
  training: ReadonlyMap<string, NodeTraining> | null;
}

const AVERAGES: Record<Settings["average"], string> = {
  micro: "micro-averaged",
  samples: "averaged over rows",
};
const COSTS: Record<Settings["costs"], string> = {
  unit: "unit costs",
  siblings: "each node's cost shared equally among its children",
};
const CONVENTIONS: Record<Settings["convention"], string> = {
  textbook:
    "Tsoumakas et al. (2010): ties count against the true label, coverage starts at 0, " +
    "and rows on which a measure is undefined are left out of it",
  "scikit-learn":
    "scikit-learn: ties count against the true label, coverage starts at 1, " +
    "and a row with no true label has coverage 0, loss 0 and average precision 1",
  mulan:
    "Mulan: the later node wins a tie, coverage starts at 0, " +
    "and a row with no true label has coverage 0 and loss 0 and is left out of average precision",
};

export function describeMethod(cases: Cases, origin: Origin, ignored: readonly string[]): string {
  const { average, costs, convention } = cases.settings;
  const groups = origin.groups ? ` in ${counted(new Set(origin.groups).size, "group")}` : "";
  const sentences = [
    origin.method,
    `The measures were computed by hierlab ${version} on ${counted(cases.size, "row")}${groups}, each counted once, ` +
      `over ${describeShape(cases.graph)}, whose root is not a node.`,
    ignored.length > 0 && `These nodes were removed from both sides: ${ignored.join(", ")}.`,
    `Hierarchical and LCA precision, recall and F are ${AVERAGES[average]}, and H-loss has ${COSTS[costs]}.`,
    cases.scores && `Ranking measures follow ${CONVENTIONS[convention]}.`,
    cases.scores && describeProbabilities(cases),
  ];
  return sentences.filter(Boolean).join(" ");
}

function describeProbabilities(cases: Cases): string {
  return canMeasure(cases, measureNamed("brierScore"))
    ? "Brier score and log loss are means over (row, node) pairs; calibration error is that of each level's top node, " +
        "in 10 bins of equal width."
    : "Some scores lie outside [0, 1], so Brier score, log loss and calibration error are not given.";
}
