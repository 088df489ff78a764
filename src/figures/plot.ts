import type { Figure } from "./figure";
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
export const plot = remakable({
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
});

/** Each figure remembers the call that made it, so that it can be laid out again when it is saved at another width. */
function remakable<Makers extends Record<string, (...args: never[]) => Figure>>(makers: Makers): Makers {
  const apply = (make: (...args: never[]) => Figure, _: unknown, args: unknown[]): Figure => {
    // The caller may change its options before it saves.
    const kept = args.map((arg) => (Array.isArray(arg) ? [...arg] : arg?.constructor === Object ? { ...arg } : arg));
    const remake = (): Figure => make(...(kept as never[]));
    return Object.defineProperty(remake(), "remake", { value: remake, enumerable: false });
  };
  return Object.fromEntries(Object.entries(makers).map(([name, make]) => [name, new Proxy(make, { apply })])) as Makers;
}
