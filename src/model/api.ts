// The types of "hierlab/predict". They import nothing, so this file is also that module's whole declaration.

/** "auto" is safe to accept, "review" needs a person, and "unknown" is for input unlike the training rows. */
export type Status = "auto" | "review" | "unknown";

/** One of a row's likeliest labels. */
export interface Suggestion {
  /** The node's id. */
  code: string;
  name: string;
  /** The chance that the row's label is this very node. */
  confidence: number;
  /** Only from a model that `autocode` made. Of a row's suggestions, only the accepted code is "auto". */
  status?: Status;
}

export interface SuggestOptions {
  /** How many labels to give for each row, 5 by default. */
  top?: number;
  /** Keeps to this node and the nodes below it. The confidences stay as they are in the whole hierarchy. */
  under?: string | number;
}

/** What is left of a model when all that trains and judges is taken away. */
export interface Predictor {
  /** The columns that a row must have. */
  readonly features: readonly { name: string; role: "numeric" | "categorical" | "text" | "vector" }[];
  /** For each row the likeliest labels, best first. A row is an object with a member for each column. */
  suggest(rows: readonly object[], options?: SuggestOptions): Suggestion[][];
}

/** Opens the content of a `.hierlab` file. */
export declare function modelFromBytes(bytes: Uint8Array | ArrayBuffer): Promise<Predictor>;
