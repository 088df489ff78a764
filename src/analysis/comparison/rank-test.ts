import { checkBoolean, checkOptions } from "../../basics/checks";
import { sum, mean } from "../../basics/numbers";
import { quoted } from "../../basics/wording";
import { ALPHA } from "./intervals";

export interface RankTest {
  /** Each classifier's mean rank over the data sets, where 1 is the best. Equal values share their ranks. */
  ranks: Record<string, number>;
  /** Friedman's chi-squared test, corrected for ties. A p below 0.05 says that the classifiers are not all alike. */
  friedman: { statistic: number; p: number };
  /** Nemenyi's, at the 5% level. If Friedman's test finds a difference, two mean ranks this far apart differ. */
  criticalDifference: number;
}

/**
 * Compares classifiers across several data sets by their ranks, as in Demšar (2006). `plot.ranks` draws the result.
 * The values are by data set, then by classifier: `{ eisen: { flat: 0.25, local: 0.26 }, … }`.
 */
export function rankTest(
  values: Record<string, Record<string, number>>,
  options: { lowerIsBetter?: boolean } = {},
): RankTest {
  checkOptions("rankTest", options, ["lowerIsBetter"]);
  const { lowerIsBetter = false } = options;
  checkBoolean("lowerIsBetter", lowerIsBetter);
  const { names, rows } = valuesBySet(values);
  const [n, k] = [rows.length, names.length];
  const ranksBySet = rows.map((row) =>
    row.map((value) => {
      const ahead = row.filter((other) => (lowerIsBetter ? other < value : other > value)).length;
      return ahead + (row.filter((other) => other === value).length + 1) / 2;
    }),
  );
  const ranks = names.map((_, i) => mean(ranksBySet.map((row) => row[i])));

  // Ties narrow the spread of the ranks, so dividing by the spread that was seen is the usual correction for them.
  const spread = (some: number[]): number => sum(some.map((rank) => (rank - (k + 1) / 2) ** 2));
  const statistic = (n ** 2 * (k - 1) * spread(ranks)) / spread(ranksBySet.flat()) || 0;
  return {
    ranks: Object.fromEntries(names.map((name, i) => [name, ranks[i]])),
    friedman: { statistic, p: Math.max(0, 1 - require("jstat").chisquare.cdf(statistic, k - 1)) },
    criticalDifference: criticalRange(k) * Math.sqrt((k * (k + 1)) / (12 * n)),
  };
}

/** The range that k standard normal values pass 5% of the time. jStat's own inverse stops at four decimals. */
function criticalRange(k: number): number {
  let [low, high] = [0, 16];
  while (high - low > 1e-10) {
    const middle = (low + high) / 2;
    if (require("jstat").tukey.cdf(middle, k, Infinity) < 1 - ALPHA) low = middle;
    else high = middle;
  }
  return low;
}

function valuesBySet(values: Record<string, Record<string, number>>): { names: string[]; rows: number[][] } {
  const entriesOf = <T>(record: Record<string, T>): [string, T][] =>
    typeof record === "object" ? Object.entries(record ?? {}) : [];
  const sets = entriesOf(values).map(([set, own]) => ({ set, own: new Map(entriesOf(own)) }));
  const names = [...new Set(sets.flatMap(({ own }) => [...own.keys()]))];
  if (sets.length < 2 || names.length < 2) {
    throw new Error(
      "rankTest needs at least two data sets and two classifiers, as in { eisen: { flat: 0.25, local: 0.26 }, enron: { … } }. " +
        "For one data set, use comparison.tests().",
    );
  }
  const rows = sets.map(({ set, own }) =>
    names.map((name) => {
      if (Number.isFinite(own.get(name))) return own.get(name)!;
      throw new Error(
        `rankTest needs a number for ${quoted(name)} on ${quoted(set)}, but got ${quoted(own.get(name))}. Give it, or leave out that classifier or data set.`,
      );
    }),
  );
  return { names, rows };
}
