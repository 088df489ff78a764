import type { NumberArray, State } from "./state";

/*
 * Layout: the JSON's length in bytes (uint32, little-endian), the JSON, then each array's bytes in turn.
 * The JSON is { state, arrays }. Each entry of `arrays` is { path, type, length }, and `state` has null at that path.
 * Saved models use this layout, so it cannot change without a new format version.
 */

const arrayTypes = { f32: Float32Array, f64: Float64Array, i32: Int32Array, u8: Uint8Array };
type ArrayType = keyof typeof arrayTypes;
type Path = (string | number)[];
type ArrayEntry = { path: Path; type: ArrayType; length: number };

export function stateToBytes(state: State): Buffer {
  const arrays: ArrayEntry[] = [];
  const chunks: Uint8Array[] = [];
  const detach = (value: State | undefined, path: Path): unknown => {
    if (typeof value !== "object" || value === null) return value;
    if (ArrayBuffer.isView(value)) {
      arrays.push({ path, type: typeOf(value), length: value.length });
      chunks.push(new Uint8Array(value.buffer, value.byteOffset, value.byteLength));
      return null;
    }
    if (Array.isArray(value)) return value.map((item, i) => detach(item, [...path, i]));
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, detach(item, [...path, key])]));
  };
  const json = Buffer.from(JSON.stringify({ state: detach(state, ["state"]), arrays }));
  const length = Buffer.alloc(4);
  length.writeUInt32LE(json.length);
  return Buffer.concat([length, json, ...chunks]);
}

export function stateFromBytes(bytes: Buffer): State {
  let offset = 4 + bytes.readUInt32LE(0);
  const document: { state: State; arrays: ArrayEntry[] } = JSON.parse(bytes.toString("utf8", 4, offset));
  for (const { path, type, length } of document.arrays) {
    const end = offset + length * arrayTypes[type].BYTES_PER_ELEMENT;
    if (!(end >= offset && end <= bytes.length)) throw new Error("An array runs past the end of the data.");
    const array = new arrayTypes[type](length);
    new Uint8Array(array.buffer).set(bytes.subarray(offset, end));
    attach(document, path, array);
    offset = end;
  }
  return document.state;
}

function typeOf(array: NumberArray): ArrayType {
  const type = (Object.keys(arrayTypes) as ArrayType[]).find(
    (key) => arrayTypes[key].name === array[Symbol.toStringTag],
  );
  if (type === undefined) throw new Error(`A ${array[Symbol.toStringTag]} cannot be stored.`);
  return type;
}

function attach(document: object, path: Path, array: NumberArray): void {
  let holder = document as Record<string, unknown>;
  path.forEach((key, step) => {
    // Own keys only, so that a crafted file cannot reach a prototype.
    if (!Object.hasOwn(holder, key)) throw new Error("An array has no place in the data.");
    if (step === path.length - 1) holder[key] = array;
    else holder = holder[key] as Record<string, unknown>;
  });
}
