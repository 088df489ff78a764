import { counted, grouped } from "../basics/wording";

/* The layout is in docs/saved-models.md. The magic and the version keep their places in every format. */

const FORMAT_VERSION = 1;

const MAGIC = Uint8Array.from("HIERLAB\0", (letter) => letter.charCodeAt(0));
const [VERSION_AT, LENGTH_AT, CHECKSUM_AT] = [8, 12, 20];
export const HEADER_BYTES = 52;

/** The language has no SHA-256 of its own, so each host brings one. */
export type Sha256 = (bytes: Uint8Array) => Uint8Array;

/** Writes the header, into the room that was left for it. */
export function sealed(file: Uint8Array, sha256: Sha256): Uint8Array {
  file.set(MAGIC);
  viewOf(file).setUint32(VERSION_AT, FORMAT_VERSION, true);
  viewOf(file).setBigUint64(LENGTH_AT, BigInt(file.length - HEADER_BYTES), true);
  file.set(sha256(file.subarray(HEADER_BYTES)), CHECKSUM_AT);
  return file;
}

/** Needs only the first bytes, so that a large foreign file is refused before it is read. */
export function checkHeader(header: Uint8Array, fileBytes: number): void {
  if (fileBytes === 0) throw new Error("The file is empty. Save or copy the model again.");
  if (header.subarray(0, MAGIC.length).some((byte, i) => byte !== MAGIC[i])) {
    throw new Error("This is not a hierlab model. Give a file that model.save() wrote.");
  }
  if (header.length < HEADER_BYTES) throw new Error("The file is cut short, within its header. Copy it again.");
  const version = viewOf(header).getUint32(VERSION_AT, true);
  if (version > FORMAT_VERSION) {
    throw new Error(
      `It has format ${version}, which is newer than the ${FORMAT_VERSION} of this hierlab. Upgrade hierlab.`,
    );
  }
  const expected = HEADER_BYTES + Number(viewOf(header).getBigUint64(LENGTH_AT, true));
  if (fileBytes < expected) {
    throw new Error(
      `The file is cut short: it has ${grouped(fileBytes)} of its ${counted(expected, "byte")}. Copy it again.`,
    );
  }
  if (version === 0 || fileBytes > expected) throw damaged("its header does not match the rest");
}

export function unsealed(file: Uint8Array, sha256: Sha256): Uint8Array {
  checkHeader(file, file.length);
  const contents = file.subarray(HEADER_BYTES);
  if (sha256(contents).some((byte, i) => byte !== file[CHECKSUM_AT + i])) throw damaged("its checksum does not match");
  return contents;
}

function damaged(sign: string): Error {
  return new Error(`The file is damaged: ${sign}. Copy it again as a binary file, or save the model again.`);
}

function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}
