export type NumberArray = Float32Array | Float64Array | Int32Array | Uint8Array;

/**
 * Plain data: JSON and typed arrays. Whatever is fitted is held as this, so that it can go to a thread, a queue or a
 * file. Declare such shapes with `type`, since an `interface` is not assignable to an index signature.
 */
export type State =
  null | boolean | number | string | NumberArray | readonly State[] | { readonly [key: string]: State | undefined };
