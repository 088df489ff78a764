import { kernelBytes } from "#kernels";
import type { Work } from "../../basics/work";

/** What the entries of asconfig.json export. Every argument is a number, and an array is its address in bytes. */
export type Kernels = Record<string, (...args: number[]) => number>;

interface Memory {
  readonly buffer: ArrayBuffer;
}

// Node's types leave WebAssembly to the DOM library.
declare const WebAssembly: {
  Module: new (bytes: Uint8Array) => object;
  Instance: new (module: object, imports: object) => { exports: Kernels & { memory: Memory } };
};

/** WebAssembly memory never shrinks, so a larger one is kept only while tasks need it and the garbage collector spares it. */
const MOST_BYTES_KEPT = 2 ** 26;
/** A task that uses less than this share of a large memory does not need it. */
const LEAST_SHARE_USED = 0.25;

let compiled: object | undefined;
let idle: { deref(): Workspace | undefined } | undefined;

/** An instance of the SIMD kernels, with a memory of its own that is handed out like a stack, and calls that can pause. */
export class Workspace {
  readonly kernels: Kernels;
  readonly #memory: Memory;
  #heap: Float32Array;
  #paused = false;

  constructor() {
    compiled ??= new WebAssembly.Module(kernelBytes());
    const imports = { memory: { outOfMemory }, pause: { pause: () => this.#pauseOrGoOn() } };
    const { exports } = instanceOf(compiled, imports);
    this.kernels = exports;
    this.#memory = exports.memory;
    this.#heap = new Float32Array(this.#memory.buffer);
  }

  /** The first free address. Setting it back to an earlier value frees all that was allocated since. */
  get top(): number {
    return this.kernels.mark();
  }

  set top(address: number) {
    this.kernels.release(address);
  }

  /** All the memory as floats, so an address over 4 is an index. It is good until the next allocation. */
  get heap(): Float32Array {
    // Growing the memory empties the old view.
    if (this.#heap.length === 0) this.#heap = new Float32Array(this.#memory.buffer);
    return this.#heap;
  }

  /** The address of `count` zeroed values of four bytes, aligned for SIMD. Views made earlier may no longer work. */
  allocate(count: number): number {
    return this.kernels.allocate(count) >>> 0;
  }

  /** The address of a copy. */
  put(values: Float32Array | Int32Array): number {
    const address = this.allocate(values.length);
    if (values instanceof Float32Array) this.heap.set(values, address / 4);
    else this.ints(address, values.length).set(values);
    return address;
  }

  /** A view, good until the next allocation. */
  floats(address: number, count: number): Float32Array {
    return this.heap.subarray(address / 4, address / 4 + count);
  }

  /** A view, good until the next allocation. */
  ints(address: number, count: number): Int32Array {
    return new Int32Array(this.#memory.buffer, address, count);
  }

  /** Makes a call of one kernel that may pause, as assembly/pause.ts tells. It is made again to go on after each pause. */
  *run(call: () => number): Work<number> {
    const { kernels } = this;
    this.#paused = false;
    let result = call();
    while (this.#paused) {
      kernels.asyncify_stop_unwind();
      yield;
      kernels.asyncify_start_rewind(kernels.pausedFrames());
      result = call();
    }
    return result;
  }

  /** The kernel calls this to pause, and again when its calls have been rebuilt. */
  #pauseOrGoOn(): void {
    const { kernels } = this;
    if (this.#paused) kernels.asyncify_stop_rewind();
    else kernels.asyncify_start_unwind(kernels.clearFrames());
    this.#paused = !this.#paused;
  }
}

function instanceOf(module: object, imports: object): InstanceType<typeof WebAssembly.Instance> {
  try {
    return new WebAssembly.Instance(module, imports);
  } catch (cause) {
    if (!(cause instanceof RangeError)) throw cause;
    throw new Error(
      "There is no room for WebAssembly's memory. Node reserves 10 GB of addresses for each, which a limit such as " +
        "`ulimit -v` forbids. Set NODE_OPTIONS=--disable-wasm-trap-handler before starting Node or Jupyter, or lift the limit.",
      { cause },
    );
  }
}

function outOfMemory(): never {
  throw new Error("The learner needs more than the 4 GB that one thread can have. Use fewer rows or features.");
}

/** Lends an empty workspace. Fits that take turns in one thread each get their own. */
export async function withWorkspace<T>(work: (workspace: Workspace) => Promise<T>): Promise<T> {
  const workspace = idle?.deref() ?? new Workspace();
  idle = undefined;
  const { top } = workspace;
  try {
    return await work(workspace);
  } finally {
    workspace.top = top;
    idle = keptForReuse(workspace);
  }
}

function keptForReuse(workspace: Workspace): typeof idle {
  const [used, held] = [workspace.kernels.takePeak(), workspace.kernels.touched()];
  if (held <= MOST_BYTES_KEPT) return { deref: () => workspace };
  return used >= LEAST_SHARE_USED * held ? new WeakRef(workspace) : undefined;
}

/** The next multiple of the four floats in a SIMD register. */
export function padded(count: number): number {
  return (count + 3) & ~3;
}
