export type NumberArray =
  Float32Array | Float64Array | Int32Array | Uint32Array | Int16Array | Uint16Array | Int8Array | Uint8Array;

/**
 * Plain data: JSON and typed arrays. Whatever is fitted is held as this, so that it can go to a thread, a queue or a
 * file. Declare such shapes with `type`, since an `interface` is not assignable to an index signature.
 */
export type State =
  null | boolean | number | string | NumberArray | readonly State[] | { readonly [key: string]: State | undefined };

/** Whether the value would come back from a file as it is. */
export function isState(value: unknown, within: readonly unknown[] = []): boolean {
  if (value === null || typeof value === "string" || typeof value === "boolean") return true;
  if (typeof value !== "object") return Number.isFinite(value);
  if (ArrayBuffer.isView(value)) return true;
  if (within.includes(value)) return false;
  const trail = [...within, value];
  if (Array.isArray(value)) return Array.from(value).every((item) => isState(item, trail));
  // A plain object's prototype has none of its own. Comparing with Object.prototype would fail in a notebook cell.
  const isPlain = Object.getPrototypeOf(Object.getPrototypeOf(value) ?? Object.prototype) === null;
  return isPlain && Object.values(value).every((item) => item === undefined || isState(item, trail));
}
