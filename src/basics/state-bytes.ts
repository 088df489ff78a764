import type { NumberArray, State } from "./state";

/*
 * Layout: the JSON's length in bytes (uint32, little-endian), the JSON, then each array's bytes in turn.
 * The JSON is { state, arrays }. Each entry of `arrays` is { path, type, length }, and `state` has null at that path.
 * Saved models use this layout, so it cannot change without a new format version.
 */

const arrayTypes = {
  f32: Float32Array,
  f64: Float64Array,
  i32: Int32Array,
  u32: Uint32Array,
  i16: Int16Array,
  u16: Uint16Array,
  i8: Int8Array,
  u8: Uint8Array,
};
type ArrayType = keyof typeof arrayTypes;
type Path = (string | number)[];
type ArrayEntry = { path: Path; type: ArrayType; length: number };

/** The first `room` bytes are left empty, for a header. */
export function stateToBytes(state: State, room: number = 0): Uint8Array {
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
  const json = new TextEncoder().encode(JSON.stringify({ state: detach(state, ["state"]), arrays }));
  const bytes = new Uint8Array(chunks.reduce((length, chunk) => length + chunk.length, room + 4 + json.length));
  new DataView(bytes.buffer).setUint32(room, json.length, true);
  let offset = room + 4;
  for (const chunk of [json, ...chunks]) {
    bytes.set(chunk, offset);
    offset += chunk.length;
  }
  return bytes;
}

export function stateFromBytes(bytes: Uint8Array): State {
  let offset = 4 + new DataView(bytes.buffer, bytes.byteOffset).getUint32(0, true);
  const document: { state: State; arrays: ArrayEntry[] } = JSON.parse(
    new TextDecoder().decode(bytes.subarray(4, offset)),
  );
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
