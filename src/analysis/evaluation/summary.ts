import { inspect } from "node:util";
import type { Cases } from "../../measures/cases";
import { MEASURES, statisticOf } from "../../measures/catalogue";
import type { MeasureName } from "../../measures/metrics";
import { orNull } from "../../measures/statistic";

/** Every measure by name. Null where it is undefined, or needs scores or probabilities that were not given. */
export type Summary = Record<MeasureName, number | null>;

/** Each value is computed when first read, so a search that wants one measure pays for one. */
export function lazySummary(cases: Cases): Summary {
  const summary = {} as Summary;
  for (const measure of MEASURES) {
    const valueOf = (): number | null => orNull(statisticOf(cases, measure)?.over() ?? NaN);
    Object.defineProperty(summary, measure.name, { enumerable: true, get: () => cases.once(valueOf) });
  }
  // Otherwise it would print as a list of getters.
  return Object.defineProperty(summary, inspect.custom, { value: () => ({ ...summary }) });
}
