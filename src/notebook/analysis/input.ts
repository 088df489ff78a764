import type { Row } from "../../basics/row";
import { withoutWarnings } from "../../basics/warn";
import { split, type Dataset } from "../../data";
import { chooseColumns } from "../../data/make-dataset";
import { readDataset, readHierarchy } from "../../files";

/** What the flags of `analyse` and `train` ask for. It is JSON, so that a notebook's cells can spell it out. */
export interface Input {
  data: string[];
  /** For `readDataset`. */
  options: Row;
  test?: string;
  hierarchy?: { path: string; options: Row };
  /** The share of the rows to hold back, if there is no test file. */
  testShare?: number;
  /** For `auto`. The seed also decides which rows are held back. */
  search?: { effort?: string; sentences?: string; seed?: number };
}

/** The input with a role for every column, and the rows that it gives. */
export interface Reading {
  input: Input;
  /** A sentence for each column whose role was chosen for the user. */
  notes: string[];
  /** For `readDataset` on the test file. */
  testOptions: Row;
  data: Dataset;
  train: Dataset;
  test: Dataset;
}

/** More would narrow the intervals little, and are better spent on training. */
const ENOUGH_TEST_ROWS = 20_000;

/** Reads free text as text, leaves out what gives the answer away, and sets the test rows apart. */
export async function readInput(given: Input): Promise<Reading> {
  const hierarchy = given.hierarchy && (await readHierarchy(given.hierarchy.path, given.hierarchy.options));
  const { options, notes } = await withoutWarnings(async () =>
    chooseColumns(await readDataset(given.data, { ...given.options, hierarchy }), given.options),
  );
  const data = await readDataset(given.data, { ...options, hierarchy });
  const { features } = data.parts;
  if (features.length === 0) {
    throw new Error(`${given.data[0]} has no column to learn from. Name some with --features, --text or --vectors.`);
  }
  // The test file needs only the columns that are learnt from, and its own rows must not decide which those are.
  const plain = features.filter(({ role }) => role === "numeric" || role === "categorical");
  const testOptions = { ...options, ignore: undefined, features: plain.map(({ name }) => name) };
  const testShare = given.testShare ?? Math.min(0.25, Number((ENOUGH_TEST_ROWS / data.size).toPrecision(2)));
  const sides =
    given.test === undefined
      ? split(data, { test: testShare, seed: given.search?.seed })
      : { train: data, test: await readDataset(given.test, { ...testOptions, hierarchy }) };
  return { input: { ...given, options, testShare }, notes, testOptions, data, ...sides };
}
