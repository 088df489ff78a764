import { checkNumber, checkOptions } from "../../basics/checks";

export interface KernelOptions {
  /**
   * The distance at which two rows have a similarity of ½, as a share of the root mean square distance between
   * training rows. Left out, it is picked on held-back training rows.
   */
  bandwidth?: number;
  /** The ridge penalty, as `alpha` in scikit-learn's KernelRidge. Left out, it is picked likewise. */
  penalty?: number;
  /**
   * A node with more training rows than this is fitted on this many landmarks. Left out, nodes with up to 12,000 rows
   * are fitted exactly, and larger ones on 4,000 landmarks.
   */
  landmarks?: number;
}

/** The factor of this many rows takes 290 MB. */
export const MOST_EXACT_ROWS = 12_000;
export const LANDMARKS = 4000;
/** Landmarks need two factors, which at this number take 1.6 GB. */
const MOST_LANDMARKS = 20_000;

export function checkKernelOptions(options: KernelOptions): void {
  checkOptions("kernelLearner", options, ["bandwidth", "penalty", "landmarks"]);
  const { bandwidth, penalty, landmarks } = options;
  if (bandwidth !== undefined) checkNumber("bandwidth", bandwidth, { min: 0.05, max: 100 });
  if (penalty !== undefined) checkNumber("penalty", penalty, { above: 0 });
  if (landmarks !== undefined) checkNumber("landmarks", landmarks, { whole: true, min: 1, max: MOST_LANDMARKS });
}
