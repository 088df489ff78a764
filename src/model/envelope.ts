import { createHash } from "node:crypto";
import { counted, grouped } from "../basics/wording";

/* The layout is in docs/saved-models.md. The magic and the version keep their places in every format. */

const FORMAT_VERSION = 1;

const MAGIC = Buffer.from("HIERLAB\0", "latin1");
const [VERSION_AT, LENGTH_AT, CHECKSUM_AT] = [8, 12, 20];
export const HEADER_BYTES = 52;

export function sealed(contents: Buffer): Buffer {
  const header = Buffer.alloc(HEADER_BYTES);
  MAGIC.copy(header);
  header.writeUInt32LE(FORMAT_VERSION, VERSION_AT);
  header.writeBigUInt64LE(BigInt(contents.length), LENGTH_AT);
  checksumOf(contents).copy(header, CHECKSUM_AT);
  return Buffer.concat([header, contents]);
}

/** Needs only the first bytes, so that a large foreign file is refused before it is read. */
export function checkHeader(header: Buffer, fileBytes: number): void {
  if (fileBytes === 0) throw new Error("The file is empty. Save or copy the model again.");
  if (!header.subarray(0, MAGIC.length).equals(MAGIC.subarray(0, header.length))) {
    throw new Error("This is not a hierlab model. Give a file that model.save() wrote.");
  }
  if (header.length < HEADER_BYTES) throw new Error("The file is cut short, within its header. Copy it again.");
  const version = header.readUInt32LE(VERSION_AT);
  if (version > FORMAT_VERSION) {
    throw new Error(
      `It has format ${version}, which is newer than the ${FORMAT_VERSION} of this hierlab. Upgrade hierlab.`,
    );
  }
  const expected = HEADER_BYTES + Number(header.readBigUInt64LE(LENGTH_AT));
  if (fileBytes < expected) {
    throw new Error(
      `The file is cut short: it has ${grouped(fileBytes)} of its ${counted(expected, "byte")}. Copy it again.`,
    );
  }
  if (version === 0 || fileBytes > expected) throw damaged("its header does not match the rest");
}

export function unsealed(file: Buffer): Buffer {
  const contents = file.subarray(HEADER_BYTES);
  if (!checksumOf(contents).equals(file.subarray(CHECKSUM_AT, HEADER_BYTES)))
    throw damaged("its checksum does not match");
  return contents;
}

function damaged(sign: string): Error {
  return new Error(`The file is damaged: ${sign}. Copy it again as a binary file, or save the model again.`);
}

function checksumOf(contents: Buffer): Buffer {
  return createHash("sha256").update(contents).digest();
}
