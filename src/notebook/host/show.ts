import { danfo } from "./danfo";

/** Shows each value in turn: richly in a notebook, as plain text anywhere else. */
export function show(...values: unknown[]): void {
  for (const value of values) {
    // A frame from a script's own import of danfojs-node has no display until hierlab has loaded the library too.
    if (typeof value === "object" && value !== null && "$isSeries" in value) danfo();
    console.log(value);
  }
}
