import { cached } from "../../../basics/collections";
import { upTo } from "../../../basics/numbers";
import { atOnce } from "../../../basics/work";
import type { Matrix } from "../../../matrix/matrix";
import { positionsIn } from "../../../matrix/rows";
import { Workspace } from "../../../matrix/simd/workspace";
import type { Form } from "../form";
import { calibratedLogit } from "./calibration";
import { Expansion } from "./expansion";
import { scale, squash } from "./feature-map";
import { BLOCK, blocksOf, Similarities } from "./similarities";
import { KERNEL, type FittedKernel } from "./state";

type Predictor = (matrix: Matrix) => Float64Array;

/** Laying a model out costs more than scoring a row, so it is done once. */
const predictors = new WeakMap<FittedKernel, Predictor>();

export const kernelForm: Form<FittedKernel> = { kind: KERNEL, predict: predictKernel, blockRows: BLOCK };

function predictKernel(fitted: FittedKernel, matrix: Matrix): Float64Array {
  return cached(predictors, fitted, () => predictorOf(fitted))(matrix);
}

/** A row's similarities to the centres are computed once, and each part takes those that it needs. */
function predictorOf({ prepared: { map, centres, calibration }, parts }: FittedKernel): Predictor {
  const workspace = new Workspace();
  const similarities = new Similarities(workspace, centres.matrix, upTo(centres.rows.length));
  const taken = workspace.allocate(BLOCK * centres.rows.length);
  let outputs = 0;
  const laidOut = parts.map((part) => ({
    part,
    firstOutput: (outputs += part.rates.length) - part.rates.length,
    positions: workspace.put(positionsIn(centres.rows, part.centres)),
    expansion: new Expansion(workspace, part.coefficients, part.rates.length),
    logits: Array.from(part.rates, (rate) => calibratedLogit(calibration, rate)),
  }));

  return (matrix) => {
    const mapped = atOnce(scale(atOnce(squash(matrix)), map));
    const probabilities = new Float64Array(matrix.rows * outputs);
    for (const [block, first] of blocksOf(upTo(matrix.rows))) {
      similarities.compute(mapped, block);
      for (const { part, firstOutput, positions, expansion, logits } of laidOut) {
        const count = part.centres.length;
        workspace.kernels.takeColumns(similarities.values, similarities.width, block.length, positions, count, taken);
        const shifts = expansion.shifts(taken, count, block.length);
        for (let i = 0; i < block.length; i++) {
          const at = (first + i) * outputs + firstOutput;
          let total = 0;
          for (let j = 0; j < logits.length; j++)
            total += probabilities[at + j] = sigmoid(logits[j](shifts[i * expansion.stride + j]));
          if (part.link === "softmax") for (let j = 0; j < logits.length; j++) probabilities[at + j] /= total;
        }
      }
    }
    return probabilities;
  };
}

/** Never 0, so that a softmax task's outputs can always be scaled to sum to 1. */
function sigmoid(logit: number): number {
  return 1 / (1 + Math.exp(Math.min(-logit, 700)));
}
