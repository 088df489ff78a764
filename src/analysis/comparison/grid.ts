import { inspect } from "node:util";
import type { Row } from "../../basics/row";
import { grouped, quoted } from "../../basics/wording";

const MOST_POINTS = 1000;

/** One combination of a grid's values. */
export interface GridPoint {
  /** "C = 10, policy = siblings". */
  name: string;
  values: Row;
}

/** Every combination, with the last option changing fastest. */
export function gridPoints(grid: Record<string, readonly unknown[]>): GridPoint[] {
  const axes = typeof grid === "object" && !Array.isArray(grid) ? Object.entries(grid ?? {}) : [];
  if (axes.length === 0) throw new Error("The grid needs at least one option and its values, as in { C: [1, 10] }.");
  for (const [option, values] of axes) {
    if (Array.isArray(values) && values.length > 0) continue;
    const got = Array.isArray(values) ? "empty" : quoted(values);
    throw new Error(`The grid's ${quoted(option)} must be an array of the values to try, but is ${got}.`);
  }
  const size = axes.reduce((product, [, values]) => product * values.length, 1);
  if (size > MOST_POINTS) {
    throw new Error(
      `The grid has ${grouped(size)} combinations, past the limit of ${grouped(MOST_POINTS)}. Search a coarser one first.`,
    );
  }
  let points: GridPoint[] = [{ name: "", values: {} }];
  for (const [option, values] of axes) {
    const names = valueNames(values);
    points = points.flatMap((point) =>
      values.map((value, i) => ({
        name: `${point.name && `${point.name}, `}${option} = ${names[i]}`,
        values: { ...point.values, [option]: value },
      })),
    );
  }
  return points;
}

/** Values that read alike, such as two unnamed functions, are told apart by their positions. */
function valueNames(values: readonly unknown[]): string[] {
  const names = values.map((value) => {
    if (typeof value === "string") return value;
    const { name, kind, options } = (value ?? {}) as Row;
    if (typeof name === "string" && name !== "") return name;
    const text = (part: unknown): string => inspect(part, { breakLength: Infinity, compact: true });
    return typeof kind === "string" ? `${kind} ${text(options)}` : text(value);
  });
  return names.map((name, i) => (names.indexOf(name) === names.lastIndexOf(name) ? name : `${name} #${i + 1}`));
}
