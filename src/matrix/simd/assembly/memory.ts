/* The memory is handed out like a stack. asconfig.json has objects take theirs from it too, so nothing is collected. */

const PAGE: u64 = 1 << 16;
const MOST_BYTES: u64 = (u64(1) << 32) - PAGE;
const CACHE_LINE: u64 = 64;

/** Throws, in JavaScript. */
declare function outOfMemory(): void;

let top: usize = __heap_base;
/** Memory above this has never been used, so it is zero and costs nothing yet. */
let highest: usize = __heap_base;
let peak: usize = __heap_base;

/** The address of `count` zeroed values of four bytes, at the start of a cache line. */
export function allocate(count: f64): usize {
  const usedBefore = highest;
  const address = reserve(count);
  zero(address, usedBefore);
  return address;
}

/** The same, but not zeroed. */
export function reserve(count: f64): usize {
  return take(4 * u64(count), CACHE_LINE);
}

export function newObject(bytes: usize, type: u32): usize {
  const usedBefore = highest;
  // The compiler expects an object's type and size just before it.
  const header = take(bytes + 8, 8);
  zero(header, usedBefore);
  store<u32>(header, type);
  store<u32>(header, u32(bytes), 4);
  return header + 8;
}

export function mark(): f64 {
  return f64(top);
}

/** Frees all that was allocated since the mark. */
export function release(mark: f64): void {
  top = usize(mark);
}

/** The most bytes that were ever in use. */
export function touched(): f64 {
  return f64(highest);
}

/** The most bytes that were in use since the last call. */
export function takePeak(): f64 {
  const bytes = peak;
  peak = top;
  return f64(bytes);
}

function take(bytes: u64, alignment: u64): usize {
  const address = (u64(top) + alignment - 1) & ~(alignment - 1);
  const end = address + bytes;
  const held = u64(memory.size()) * PAGE;
  if (end > held) {
    const wanted = min(max(end, 2 * held), MOST_BYTES);
    if (end > MOST_BYTES || memory.grow(i32((wanted - held + PAGE - 1) / PAGE)) < 0) outOfMemory();
  }
  top = usize(end);
  highest = max(highest, top);
  peak = max(peak, top);
  return usize(address);
}

/** Zeroes the block that was just taken. */
function zero(address: usize, usedBefore: usize): void {
  if (address < usedBefore) memory.fill(address, 0, min(top, usedBefore) - address);
}
