import type { Work } from "../../platform/work";

/** About how many multiply-adds of four lanes go into one call of a kernel. */
const BLOCK_COST = 200_000;
/** A few milliseconds of work. A yield resumes every generator above it, until V8 spends long on optimising them all. */
const BLOCKS_BETWEEN_YIELDS = 16;

/**
 * Calls `block` on ranges that cover `count` items. Short calls keep their data in the cache, and let V8 swap in a
 * kernel's optimised code, which it does only between calls.
 */
export function* inBlocks(count: number, costEach: number, block: (first: number, size: number) => void): Work {
  const most = 4 * Math.ceil(BLOCK_COST / 4 / Math.max(costEach, 1));
  for (let first = 0, blocks = 1; first < count; first += most, blocks++) {
    if (blocks % BLOCKS_BETWEEN_YIELDS === 0) yield;
    block(first, Math.min(most, count - first));
  }
}
