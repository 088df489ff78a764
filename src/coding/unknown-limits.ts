// Sets what counts as unlike the training rows, so that about one usual row in a hundred does. No label is looked at.
import { upTo } from "../basics/numbers";
import { permutation, seededRandom } from "../basics/random";
import type { Dataset } from "../data/dataset";
import type { UnknownLimits } from "../model/record";
import { likenessOf, standardRows, type Likeness } from "../model/unknown";
import type { Model } from "../training/model";

const RARE = 0.01;
/** Known text that is torn between two or three labels is not unknown, however rare that is. */
const TORN = 0.3;
/** Nor are numbers within this many standard deviations of a landmark. */
const NEAR = 1;
/** The landmarks are saved with the model, and each row is compared with them all. */
const [MOST_LANDMARKS, FEWEST_LANDMARKS, MOST_VALUES, MOST_SAMPLED] = [256, 32, 2 ** 16, 4096];

export function unknownLimits(
  model: Model,
  heldBack: Dataset,
  chances: readonly number[],
): { limits: UnknownLimits; likenesses: Likeness[] } {
  const { encoder } = model.state;
  // A model from a file has lost its training rows, so half of the held-back rows stand in for them.
  const standsIn = (row: number): boolean => !model.trainedOn?.size && (heldBack.parts.groups?.[row] ?? row) % 2 === 1;
  const landmarks = landmarksOf(
    model,
    model.trainedOn?.size ? model.trainedOn : heldBack.take(upTo(heldBack.size).filter(standsIn)),
  );
  const likeness = likenessOf(encoder, model.input(heldBack), landmarks);
  const likenesses = chances.map((_, row) => likeness(row));
  const texts = likenesses.flatMap(({ known }, row) => (known === null ? [] : [known * chances[row]]));
  const distances = likenesses.filter((_, row) => !standsIn(row)).map(({ distance }) => -distance);
  const limits = {
    needsText: texts.length >= (1 - 5 * RARE) * heldBack.size,
    chance: Math.min(TORN, rarelyBelow(texts)),
    distance: Math.max(NEAR, -rarelyBelow(distances)),
    landmarks: distances.length > 0 ? landmarks : new Float32Array(0),
  };
  return { limits, likenesses };
}

function rarelyBelow(values: readonly number[]): number {
  return Float64Array.from(values).sort()[Math.max(0, Math.floor(RARE * (values.length + 1)) - 1)] ?? 0;
}

/**
 * Points that cover the rows' numbers. Each next seed is the row that is furthest from the seeds so far, so a small cluster
 * gets one too, and a landmark is the mean of the rows that are nearest to its seed.
 */
function landmarksOf(model: Model, data: Dataset): Float32Array {
  const sample = data.take(permutation(data.size, seededRandom(1)).subarray(0, MOST_SAMPLED));
  const { columns, values } = standardRows(model.state.encoder, model.input(sample), 0, sample.size);
  if (values.length === 0) return values;
  const most = Math.min(MOST_LANDMARKS, Math.max(FEWEST_LANDMARKS, Math.floor(MOST_VALUES / columns)));
  const [gaps, owners] = [new Float64Array(sample.size).fill(Infinity), new Int32Array(sample.size)];
  let count = 0;
  for (let seed = 0; count < most && gaps[seed] > 0; count++, seed = gaps.indexOf(Math.max(...gaps))) {
    for (let row = 0; row < sample.size; row++) {
      let squares = 0;
      for (let j = 0; j < columns && squares < gaps[row]; j++) {
        squares += (values[row * columns + j] - values[seed * columns + j]) ** 2;
      }
      if (squares < gaps[row]) [gaps[row], owners[row]] = [squares, count];
    }
  }
  const [landmarks, sizes] = [new Float32Array(count * columns), new Int32Array(count)];
  for (const owner of owners) sizes[owner]++;
  owners.forEach((owner, row) => {
    for (let j = 0; j < columns; j++) landmarks[owner * columns + j] += values[row * columns + j] / sizes[owner];
  });
  return landmarks;
}
