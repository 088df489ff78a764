import type { Redis } from "ioredis";
import { subtle } from "node:crypto";
import type { State } from "../../basics/state";
import { stateFromBytes, stateToBytes } from "../../basics/state-bytes";
import { lostData } from "./errors";

/** Half of the lowest limit that a server can be given for one value or one request. */
const PIECE_BYTES = 512 * 1024;
const PIECES_IN_FLIGHT = 8;
/** Whatever is stored expires this long after a fit last needed it. */
export const KEPT_SECONDS = 600;
const CONTENT = "hierlab:content:";

type Content = { key: string; pieces: number };

/** States on the server. Each is one hash of numbered pieces, so that it expires as a whole. */
export class Store {
  private readonly uploads = new Map<string, Promise<void>>();
  /** Many fits and trials use one matrix, which is costly to hash. */
  private readonly contents = new WeakMap<object, Promise<Content>>();

  constructor(private readonly redis: Redis) {}

  async write(key: string, state: State): Promise<void> {
    const bytes = Buffer.from(stateToBytes(state).buffer);
    await eachPiece(pieceCount(bytes), (piece) => {
      const written = this.redis.hset(key, piece, bytes.subarray(piece * PIECE_BYTES, (piece + 1) * PIECE_BYTES));
      // After every piece, so that an upload that is cut short expires too.
      return Promise.all([written, this.keep([key])]);
    });
  }

  /** Gives the key for the state's content, and uploads it only if the server does not have it. */
  async share(state: State & object): Promise<string> {
    if (!this.contents.has(state)) this.contents.set(state, contentOf(stateToBytes(state)));
    const { key, pieces } = await this.contents.get(state)!;
    if (!this.uploads.has(key)) {
      const upload = this.uploadIfMissing(key, pieces, state).finally(() => this.uploads.delete(key));
      this.uploads.set(key, upload);
    }
    await this.uploads.get(key);
    return key;
  }

  /** Fails if the server no longer has all of it. */
  async read<T extends State>(key: string): Promise<T> {
    const count = await this.redis.hlen(key);
    const pieces = await eachPiece(count, (piece) => this.redis.hgetBuffer(key, String(piece)));
    if (count === 0 || pieces.includes(null)) throw lostData();
    const bytes = Buffer.concat(pieces as Buffer[]);
    if (key.startsWith(CONTENT) && (await contentOf(bytes)).key !== key) throw lostData();
    return stateFromBytes(bytes) as T;
  }

  async has(key: string): Promise<boolean> {
    return (await this.redis.exists(key)) === 1;
  }

  /** Puts off their expiry. */
  async keep(keys: Iterable<string>): Promise<void> {
    await Promise.all([...keys].map((key) => this.redis.expire(key, KEPT_SECONDS)));
  }

  async remove(keys: readonly string[]): Promise<void> {
    await this.redis.unlink([...keys]);
  }

  private async uploadIfMissing(key: string, pieces: number, state: State): Promise<void> {
    await this.keep([key]);
    if ((await this.redis.hlen(key)) !== pieces) await this.write(key, state);
  }
}

function pieceCount(bytes: Uint8Array): number {
  return Math.ceil(bytes.length / PIECE_BYTES);
}

async function contentOf(bytes: Uint8Array): Promise<Content> {
  const hash = Buffer.from(await subtle.digest("SHA-256", bytes));
  return { key: CONTENT + hash.toString("hex"), pieces: pieceCount(bytes) };
}

/** A few at a time, so that other commands on the connection never wait for a whole matrix. */
async function eachPiece<T>(count: number, send: (piece: number) => Promise<T>): Promise<T[]> {
  const replies: T[] = [];
  for (let first = 0; first < count; first += PIECES_IN_FLIGHT) {
    const length = Math.min(PIECES_IN_FLIGHT, count - first);
    replies.push(...(await Promise.all(Array.from({ length }, (_, i) => send(first + i)))));
  }
  return replies;
}
