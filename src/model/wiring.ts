export const ESTIMATES = ["exact", "marginal", "conditional"] as const;

/** The chance that a row stops at the node; is at or below it; or is so, given that it reaches the node's parents. */
export type Estimates = (typeof ESTIMATES)[number];

/** A reading that is always 1, where every training row was positive. */
export const CERTAIN = -1;

/** How a learner's outputs become each node's score. Arrays are by node. */
export type Wiring = {
  /** Positions in `ESTIMATES`. */
  estimates: Uint8Array;
  /** Node n reads the outputs `readings[starts[n]]` up to `readings[starts[n + 1]]`: one, or one for each parent. */
  starts: Int32Array;
  readings: Int32Array;
  /** The output of a node that reads none. */
  constants: Float64Array;
  /** 1 where some training row is at or below the node. */
  reached: Uint8Array;
  /** 1 where the node is the most specific label of some training row. */
  stops: Uint8Array;
  /** Whether some training row had several labels. */
  several: boolean;
  /** How far the training rows keep a node's children apart: see `sharesApart`. Not in older models, nor in a tree with one label a row. */
  apart?: Float32Array;
};
