import type { State } from "../basics/state";
import type { Column, Feature } from "../columns/column";
import type { DenseBlock, SparseBlock } from "../matrix/matrix";

/** Saved models hold it, so a kind keeps its meaning for ever. A changed rule gets a new kind. */
export type StepState = State & { kind: string };

/** One feature, given by its position, made into a block of the matrix's columns. The block is multiplied by `scale`. */
export type Step<S extends StepState = StepState> = { feature: number; state: S; scale?: number };

/** The contract of every feature step. Fitting is apart from it, since a prediction needs none. */
interface FeatureStep<S> {
  /** What each of its columns stands for: `weight`, `embedding[3]`, `colour = red`, `text: "wolf"`. */
  names(state: S, feature: Feature): string[];
  /** All the steps of this kind, in words that a paper can use. */
  describe(states: S[], role: Feature["role"]): string;
  /** Throws if a saved state cannot be used here. */
  check?(state: S): void;
}

export interface DenseStep<S = StepState> extends FeatureStep<S> {
  width(state: S): number;
  /** Writes the column's rows from `from` up to `to` into the block's columns from `first` on. */
  write(state: S, column: Column, from: number, to: number, block: DenseBlock, first: number): void;
}

export interface SparseStep<S = StepState> extends FeatureStep<S> {
  /** The column's rows from `from` up to `to`. */
  block(state: S, column: Column, from: number, to: number): SparseBlock;
}
