// Finds the few rows that would rule a model, while their place in the file is still known.
import { cached } from "../basics/collections";
import { sum } from "../basics/numbers";
import { warn } from "../basics/warn";
import { counted, listed, quoted } from "../basics/wording";
import type { NumberColumn, VectorColumn } from "../columns/column";
import { mainSpan, usualSpan, type Span } from "../features/wild-values";

type PlaceOf = (row: number) => string;

/** A row is heavy if it weighs as much as this many typical rows. */
const HEAVY = 20;

/** One warning for all the columns, which starts with the row that has the most wild values. */
export function warnOfWildValues(columns: readonly (NumberColumn | VectorColumn)[], place: PlaceOf): void {
  const found = new Map<number, { names: Set<string>; value: number; usual: Span }>();
  const split: { column: NumberColumn; main: Span }[] = [];
  for (const column of columns) {
    const { name, values } = column;
    const width = column.type === "vector" ? column.width : 1;
    spansOf(values, width).forEach((all, at) => {
      const main = mainSpan({ values, width, place: at }, all);
      const usual = main && usualSpan({ values, width, place: at }, all);
      if (main && !usual && column.type === "number") split.push({ column, main });
      for (let row = 0; usual && row * width < values.length; row++) {
        const value = values[row * width + at];
        if (!(value < usual.least || value > usual.most)) continue;
        cached(found, row, () => ({ names: new Set<string>(), value, usual })).names.add(name);
      }
    });
  }
  if (split.length > 0) warnOfFarGroup(split[0].column, split[0].main, split.length - 1, place);
  if (found.size === 0) return;
  const [[row, { names, value, usual }], ...others] = [...found].sort(
    ([a, x], [b, y]) => y.names.size - x.names.size || a - b,
  );
  const [first, ...rest] = names;
  const otherNames = new Set(others.flatMap(([, { names }]) => [...names]));
  warn(
    `${place(row)}: The column ${quoted(first)} has ${short(value)} here, far outside its usual ${short(usual.least)} to ` +
      `${short(usual.most)}${rest.length > 0 ? `, and so on in ${counted(rest.length, "more column")}` : ""}. ` +
      (others.length > 0
        ? `Such values in ${listed([...otherNames].map(quoted), 3)} are in ${counted(others.length, "more row")}: ` +
          `${others
            .slice(0, 3)
            .map(([other]) => place(other))
            .join("; ")}${others.length > 3 ? "; …" : "."} `
        : "") +
      'Models limit their effect. If they are slips or mean "missing", empty the cells.',
  );
}

/** Beside such a group, the differences between the other rows all but vanish once the column is scaled. */
function warnOfFarGroup({ name, values }: NumberColumn, { least, most }: Span, others: number, place: PlaceOf): void {
  const isFar = (value: number): boolean => value < least || value > most;
  const row = values.findIndex(isFar);
  warn(
    `${place(row)}: The column ${quoted(name)} has ${short(values[row])} here, and ` +
      `${counted(values.filter(isFar).length - 1, "more value")} far outside its usual ${short(least)} to ${short(most)}` +
      `${others > 0 ? `, and so on in ${counted(others, "more column")}` : ""}. They are too many to limit, and drown ` +
      "out the differences between the others. If they are in another unit, convert them. If they are right, try logarithms.",
  );
}

function short(number: number): number {
  return Number(number.toPrecision(6));
}

function spansOf(values: Float32Array | Float64Array, width: number): Span[] {
  const [least, most] = [new Float64Array(width).fill(Infinity), new Float64Array(width).fill(-Infinity)];
  for (let k = 0, at = 0; k < values.length; k++, at = at + 1 === width ? 0 : at + 1) {
    if (values[k] < least[at]) least[at] = values[k];
    if (values[k] > most[at]) most[at] = values[k];
  }
  return Array.from(least, (_, at) => ({ least: least[at], most: most[at] }));
}

/** Weights are obeyed as given, so this only says when a few rows outweigh all the others. */
export function warnOfHeavyRows({ name, values }: NumberColumn, place: PlaceOf): void {
  const sorted = values.filter((weight) => weight > 0).sort();
  const least = HEAVY * sorted[(sorted.length - 1) >> 1];
  const few = sorted.subarray(-Math.max(3, Math.floor(sorted.length / 100))).filter((weight) => weight >= least);
  const share = sum(few) / sum(sorted);
  if (share <= 0.5) return;
  const row = values.indexOf(sorted[sorted.length - 1]);
  const who = few.length > 1 ? `With the next ${counted(few.length - 1, "row")} by weight, it` : "It";
  warn(
    `${place(row)}: The weight in ${quoted(name)} is ${values[row]}. ${who} holds ${Math.floor(100 * share)}% of all ` +
      "the weight, so the other rows count for little in training and in the measures. If that is not meant, mend it.",
  );
}
