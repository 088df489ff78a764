import { existsSync, statSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import { quoted } from "../../basics/wording";
import type { Work } from "../../basics/work";
import { packagePath } from "../../platform/package";
import type { Advance } from "../../platform/progress";
import type { Calls, Facts } from "./worker";

const PACKAGE = "@huggingface/transformers";
const TEXTS_TO_TOKENISE = 256;
/** About a tenth of a second's work for a small model. Larger batches are no faster on a CPU. */
const TOKENS_IN_A_BATCH = 512;
const FEWEST_KEPT = 50_000;

export const worker = {
  /** Blocks this thread until the worker has answered. */
  call<Answer>(name: keyof Calls, key: string, argument: unknown): Answer {
    // Or ONNX Runtime would report on its use to its makers. Native code sees only what the main thread sets.
    process.env.ORT_DISABLE_TELEMETRY ??= "1";
    return require("synckit").createSyncFn(packagePath("dist", "training", "sentences", "worker.js"))(
      name,
      key,
      argument,
    );
  },
};

const models = new Map<string, SentenceModel>();

/** A pretrained model, with the vectors that it has made in this process. */
export class SentenceModel {
  #facts: Facts | undefined;
  /** Oldest first. */
  readonly #vectors = new Map<string, Float32Array>();
  #capacity = FEWEST_KEPT;

  private constructor(
    private readonly key: string,
    private readonly place: string,
  ) {}

  /** `place` is a name on the hub, or the absolute path of a folder. */
  static at(place: string): SentenceModel {
    const key = isAbsolute(place) ? `${place} ${changeTimeOf(place)}` : place;
    if (!models.has(key)) models.set(key, new SentenceModel(key, place));
    return models.get(key)!;
  }

  get isOpen(): boolean {
    return this.#facts !== undefined;
  }

  /** Downloads the model, unless it is a folder or in the cache. */
  *open(advance: Advance): Work<Facts> {
    if (!this.#facts) checkInstalled();
    while (!this.#facts) {
      try {
        const opening = this.#call("open", this.place);
        if ("facts" in opening) this.#facts = opening.facts;
        else advance(opening.downloaded);
      } catch (cause) {
        throw new Error(
          `Cannot open the sentence model ${quoted(this.place)}: ${(cause as Error).message.replace(/\.$/, "")}. ` +
            'Name a model with ONNX weights, such as "Xenova/all-MiniLM-L6-v2", or without a network give its folder.',
          { cause },
        );
      }
      yield;
    }
    return this.#facts;
  }

  vectorOf(text: string): Float32Array | undefined {
    return this.#vectors.get(text);
  }

  /** Afterwards `vectorOf` has them all. Gives how many of the new texts were too long, and so cut. */
  *embed(texts: readonly string[], advance: Advance): Work<number> {
    const { width, mostTokens } = this.#facts!;
    const wanted = new Set(texts);
    this.#makeRoom(wanted);
    const fresh = [...wanted].filter((text) => !this.#vectors.has(text));
    const byLength = new Map<number, { text: string; tokens: number[] }[]>();
    let [total, done, cut] = [0, 0, 0];
    for (let from = 0; from < fresh.length; from += TEXTS_TO_TOKENISE) {
      for (const [i, tokens] of this.#call("tokenise", fresh.slice(from, from + TEXTS_TO_TOKENISE)).entries()) {
        // The last token marks the end of a text, so it stays.
        if (tokens.splice(mostTokens - 1, tokens.length - mostTokens).length > 0) cut++;
        if (!byLength.has(tokens.length)) byLength.set(tokens.length, []);
        byLength.get(tokens.length)!.push({ text: fresh[from + i], tokens });
        total += tokens.length;
      }
      yield;
    }
    for (const [length, alike] of byLength) {
      while (alike.length > 0) {
        const taken = alike.splice(-Math.ceil(TOKENS_IN_A_BATCH / length));
        // A fold that is being fitted beside this one may have done some meanwhile.
        const batch = taken.filter(({ text }) => !this.#vectors.has(text));
        const tokens = batch.map((entry) => entry.tokens);
        const vectors = batch.length > 0 ? this.#call("embed", tokens) : null;
        batch.forEach(({ text }, i) => this.#vectors.set(text, vectors!.subarray(i * width, (i + 1) * width)));
        advance((done += taken.length * length) / total);
        yield;
      }
    }
    return cut;
  }

  /** There is room for all the folds of a data set, while a long stream of rows to predict does not fill the memory. */
  #makeRoom(wanted: Set<string>): void {
    this.#capacity = Math.max(this.#capacity, 4 * wanted.size);
    for (const text of this.#vectors.keys()) {
      if (this.#vectors.size <= this.#capacity) break;
      if (!wanted.has(text)) this.#vectors.delete(text);
    }
  }

  #call<Name extends keyof Calls>(name: Name, argument: Parameters<Calls[Name]>[1]): Awaited<ReturnType<Calls[Name]>> {
    return worker.call(name, this.key, argument);
  }
}

function changeTimeOf(folder: string): string {
  const files = [join("onnx", "model.onnx"), "tokenizer.json", "config.json", "tokenizer_config.json"];
  const missing = files.find((file) => !existsSync(join(folder, file)));
  if (missing === undefined) return files.map((file) => statSync(join(folder, file)).ctimeMs).join();
  throw new Error(
    `There is no ${join(folder, missing)}. A sentence model's folder needs ${files.join(", ")}, as on Hugging Face.`,
  );
}

function checkInstalled(): void {
  try {
    require.resolve(PACKAGE);
  } catch (cause) {
    // In a clone, where the package is an optional peer, npm installs it only with the flag.
    throw new Error(`A sentence model needs a package that is not installed. Run: npm install ${PACKAGE} --save-prod`, {
      cause,
    });
  }
}
