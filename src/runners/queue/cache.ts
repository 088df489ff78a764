import { sum } from "../../basics/numbers";
import type { State } from "../../basics/state";
import { atOnce } from "../../basics/work";
import { inSharedMemory, memoryOf } from "../threads/shared-memory";
import { KEPT_SECONDS } from "./store";

interface Entry {
  state: Promise<State>;
  bytes: number;
  expiry: NodeJS.Timeout;
}

/** A worker's downloads, each held once for all its threads. What was used longest ago goes first. */
export class DownloadCache {
  private readonly entries = new Map<string, Entry>();

  constructor(
    private readonly download: (key: string) => Promise<State>,
    private readonly mostBytes: number,
  ) {}

  async get<T extends State>(key: string): Promise<T> {
    const entry = this.entries.get(key) ?? {
      state: this.download(key).then((state) => atOnce(inSharedMemory(state))),
      bytes: 0,
      expiry: setTimeout(() => this.drop(key), KEPT_SECONDS * 1000).unref(),
    };
    this.entries.delete(key);
    this.entries.set(key, entry);
    entry.expiry.refresh();
    try {
      const state = await entry.state;
      entry.bytes = sum([...memoryOf(state)].map((block) => block.byteLength));
      this.makeRoom(key);
      return state as T;
    } catch (error) {
      this.drop(key);
      throw error;
    }
  }

  private makeRoom(wanted: string): void {
    let bytes = sum([...this.entries.values()].map((entry) => entry.bytes));
    for (const [key, entry] of this.entries) {
      // An entry of no size frees nothing, and may still be on its way.
      if (bytes <= this.mostBytes || key === wanted || entry.bytes === 0) continue;
      bytes -= entry.bytes;
      this.drop(key);
    }
  }

  private drop(key: string): void {
    clearTimeout(this.entries.get(key)?.expiry);
    this.entries.delete(key);
  }
}
