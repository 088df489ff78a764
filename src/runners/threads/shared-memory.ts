import type { NumberArray, State } from "../../basics/state";
import { VALUES_IN_A_STEP, type Work } from "../../basics/work";

/** Every array starts at a multiple of this, so that any element type can view it. */
const ALIGNMENT = 8;

/**
 * The same state with its arrays in one block of shared memory, so that posting it to a thread copies no numbers.
 * An array that appears twice is copied once, and one that is already shared is not copied.
 */
export function* inSharedMemory<T extends State>(state: T): Work<T> {
  const offsets = new Map<NumberArray, number>();
  let size = 0;
  for (const array of arraysOf(state)) {
    if (array.buffer instanceof SharedArrayBuffer) continue;
    offsets.set(array, size);
    size += Math.ceil(array.byteLength / ALIGNMENT) * ALIGNMENT;
  }
  const memory = new SharedArrayBuffer(size);
  const copies = new Map<NumberArray, NumberArray>();
  for (const [array, offset] of offsets) {
    const View = array.constructor as new (memory: SharedArrayBuffer, offset: number, length: number) => NumberArray;
    copies.set(array, new View(memory, offset, array.length));
  }
  yield* copyInSteps(copies);
  return mapArrays(state, (array) => copies.get(array) ?? array) as T;
}

/** Copies the first array of each pair to the start of the second. */
export function* copyInSteps(pairs: Iterable<readonly [NumberArray, NumberArray]>): Work {
  let sincePause = 0;
  for (const [source, target] of pairs) {
    for (let first = 0; first < source.length; first += VALUES_IN_A_STEP) {
      if (sincePause >= VALUES_IN_A_STEP) {
        sincePause = 0;
        yield;
      }
      const piece = source.length > VALUES_IN_A_STEP ? source.subarray(first, first + VALUES_IN_A_STEP) : source;
      target.set(piece, first);
      sincePause += piece.length;
    }
  }
}

export function sharedInts(length: number): Int32Array {
  return new Int32Array(new SharedArrayBuffer(length * Int32Array.BYTES_PER_ELEMENT));
}

/** The blocks of memory that a state's arrays view. */
export function memoryOf(state: State): Set<ArrayBufferLike> {
  return new Set([...arraysOf(state)].map((array) => array.buffer));
}

function arraysOf(state: State | undefined, found = new Set<NumberArray>()): Set<NumberArray> {
  if (ArrayBuffer.isView(state)) found.add(state);
  else if (typeof state === "object" && state !== null) for (const item of Object.values(state)) arraysOf(item, found);
  return found;
}

function mapArrays(state: State | undefined, change: (array: NumberArray) => NumberArray): unknown {
  if (typeof state !== "object" || state === null) return state;
  if (ArrayBuffer.isView(state)) return change(state);
  if (Array.isArray(state)) return state.map((item) => mapArrays(item, change));
  return Object.fromEntries(Object.entries(state).map(([key, item]) => [key, mapArrays(item, change)]));
}
