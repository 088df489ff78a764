import { upTo } from "../basics/numbers";
import { permutation, seededRandom } from "../basics/random";
import type { Work } from "../basics/work";
import type { Dataset } from "../data/dataset";
import { assignFolds } from "../data/folds";
import { unitsOf } from "../data/groups";

/** Rows to fit on, in a random order so that the first few are a sample, and rows to judge by. */
export interface Fold {
  train: Int32Array;
  judged: Int32Array;
}

const FOLDS = 5;
/** More rows, or groups, than this tell candidates apart little better. */
const ENOUGH_UNITS = 2500;
const MOST_ROWS = 6000;
/** Each candidate's scores are kept, so a large hierarchy allows fewer rows. */
const MOST_SCORES = 6e6;
const LEAST_ROWS = 300;
/** Fewer rows than this would choose at random. */
const TOO_FEW = 8;

/**
 * The folds that are worth judging, with groups kept whole; none, if the rows are too few. A row is not judged if its
 * fold leaves no example of its class, unless classes can be learnt from `theirNames`.
 */
export function* holdBack(data: Dataset, seed: number, theirNames: boolean): Work<Fold[]> {
  const { unitOf, units } = unitsOf(data.size, data.parts.groups);
  if (units < 2) return [];
  const count = Math.min(FOLDS, units);
  const foldOf = yield* assignFolds(data, count, seed);
  const shuffled = permutation(data.size, seededRandom(seed));
  const { specific } = data.labels;
  let room = Math.min(MOST_ROWS, Math.max(LEAST_ROWS, Math.floor(MOST_SCORES / data.hierarchy.nodes.length)));
  const judgedUnits = new Set<number>();
  const folds: Fold[] = [];
  for (const fold of upTo(count)) {
    const train = shuffled.filter((row) => foldOf[row] !== fold);
    const known = new Set(specific.take(train).items);
    const isFair = (row: number): boolean => theirNames || specific.at(row).some((node) => known.has(node));
    const judged = shuffled.filter((row) => foldOf[row] === fold && isFair(row)).slice(0, room);
    if (judged.length > 0) folds.push({ train, judged });
    for (const row of judged) judgedUnits.add(unitOf[row]);
    room -= judged.length;
    if (room < judged.length / 2 || judgedUnits.size >= ENOUGH_UNITS) break;
    yield;
  }
  return folds.reduce((rows, { judged }) => rows + judged.length, 0) < TOO_FEW ? [] : folds;
}
