/** The least share of the loss that a move must gain, since each move brings further trials. */
const LEAST_GAIN = 1e-4;

/**
 * Walks downhill on a grid, one axis at a time, until no neighbour is lower. A point is an index on each axis.
 * Each point's loss is asked for once, and a tie stays put.
 */
export async function descend(
  lengths: readonly number[],
  start: readonly number[],
  lossAt: (point: readonly number[]) => Promise<number>,
): Promise<readonly number[]> {
  const seen = new Set([start.join()]);
  let best = { point: start, loss: await lossAt(start) };

  async function moved(axis: number, step: number): Promise<boolean> {
    const point = best.point.with(axis, best.point[axis] + step);
    if (point[axis] < 0 || point[axis] >= lengths[axis] || seen.has(point.join())) return false;
    seen.add(point.join());
    const loss = await lossAt(point);
    if (!(loss < best.loss * (1 - LEAST_GAIN))) return false;
    best = { point, loss };
    return true;
  }

  for (let before; before !== best;) {
    before = best;
    for (const axis of lengths.keys()) {
      for (const step of [-1, 1]) while (await moved(axis, step));
    }
  }
  return best.point;
}
