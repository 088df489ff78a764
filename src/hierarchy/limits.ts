import { grouped } from "../basics/wording";

export const MAX_NODES = 1_000_000;
export const MAX_DEPTH = 500;
/** Rows × nodes in one `Scores`: 2 GB of doubles. */
export const MAX_SCORES = 250_000_000;

export function tooDeep(): Error {
  return new Error(`A hierarchy can be at most ${MAX_DEPTH} levels deep.`);
}

export function tooManyNodes(): Error {
  return new Error(`A hierarchy can have at most ${grouped(MAX_NODES)} nodes.`);
}
