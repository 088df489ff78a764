import type { Matrix } from "../../../matrix/matrix";
import type { FittedLearner } from "../form";

// Saved models hold these shapes, so a change in them or in their meaning needs a new kind.
export const KERNEL = "cauchy-kernel-ridge";

/** A dense value x becomes asinh(x) times its column's scale. Sparse values are only scaled, so zeros stay zeros. */
export type FeatureMap = { denseScales: Float64Array; sparseScale: number };

/** A task with more than `mostRows` rows is fitted on `landmarks` of them. */
export type RidgeSettings = { penalty: number; mostRows: number; landmarks: number };

/** One coefficient for each of `calibrationTerms`. */
export type Calibration = Float64Array;

/** What all the outputs of a fit share. */
export type KernelShared = {
  ridge: RidgeSettings;
  /** For the description: the map's scales already hold both. */
  bandwidth: number;
  weighted: boolean;
  /** Which of "bandwidth" and "penalty" were picked on held-back rows. */
  chosen: string[];
  map: FeatureMap;
  /** The training rows that are a centre of some part, ascending, and their mapped features. */
  centres: { rows: Int32Array; matrix: Matrix };
  calibration: Calibration;
};

/** An output's estimate is its rate plus a shift: the sum over the centres of coefficient times similarity. */
export type KernelPart = {
  link: "sigmoid" | "softmax";
  /** Training rows, ascending. */
  centres: Int32Array;
  /** Whether the centres are only some of the task's rows. */
  landmarks: boolean;
  /** Each output's share of positives among its rows. */
  rates: Float64Array;
  /** Centre after centre, one for each output. */
  coefficients: Float32Array;
  /** The outputs whose unused rows still had some influence when the solver stopped. */
  unconverged: Int32Array;
};

export type FittedKernel = FittedLearner<KernelShared, KernelPart>;
