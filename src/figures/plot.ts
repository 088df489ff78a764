import { automation } from "./plots/automation";
import { heatmap } from "./plots/comparison/heatmap";
import { comparison } from "./plots/comparison/intervals";
import { ranks } from "./plots/comparison/ranks";
import { confusion } from "./plots/confusion";
import { depthAccuracy } from "./plots/depth-accuracy";
import { exampleCounts } from "./plots/example-counts";
import { hLoss } from "./plots/h-loss";
import { hierarchy } from "./plots/hierarchy";
import { learningCurve } from "./plots/learning-curve";
import { levels } from "./plots/levels";
import { nodeMetrics } from "./plots/node-metrics";
import { path } from "./plots/path";
import { policies } from "./plots/policies";
import { precisionRecall } from "./plots/precision-recall";
import { reliability } from "./plots/reliability";
import { support } from "./plots/support";

/** Every figure. Each returns a `Figure`, which shows itself in a notebook and can be saved. */
export const plot = {
  hierarchy,
  policies,
  exampleCounts,
  nodeMetrics,
  support,
  levels,
  confusion,
  precisionRecall,
  reliability,
  depthAccuracy,
  automation,
  path,
  hLoss,
  comparison,
  heatmap,
  ranks,
  learningCurve,
};
