// Runs sentence models. Their library is asynchronous and a model's methods are not, so the caller waits for this thread.
import { createHash } from "node:crypto";
import { createReadStream, readdirSync } from "node:fs";
import { availableParallelism, homedir } from "node:os";
import { isAbsolute, join } from "node:path";
import { setTimeout } from "node:timers/promises";

export interface Facts {
  /** The SHA-256 of the weights and the tokeniser. */
  digest: string;
  width: number;
  mostTokens: number;
}

export type Opening = { facts: Facts } | { downloaded: number };

interface Opened {
  facts: Facts;
  tokensOf(text: string): number[];
  /** One vector of length 1 for each. They all have as many tokens, so none is padded. */
  embed(batch: number[][]): Promise<Float32Array>;
}

const MOST_TOKENS = 512;
/** No token is near this long on average, so the rest of a huge text need not be read. */
const CHARACTERS_A_TOKEN = 30;

const transformers = require("@huggingface/transformers");
const cacheFolder = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "hierlab", "sentence-models");
transformers.env.cacheDir = cacheFolder;
transformers.env.remoteHost = process.env.HF_ENDPOINT || transformers.env.remoteHost;

const models = new Map<string, { opened: Promise<Opened>; downloaded: number }>();

/** `place` is a name on the hub, or the absolute path of a folder. */
async function open(place: string, onDownload: (share: number) => void): Promise<Opened> {
  const { AutoModel, AutoTokenizer, Tensor } = transformers;
  const network = await AutoModel.from_pretrained(place, {
    // Quantised weights would make a text's vector depend on the others in its batch.
    dtype: "fp32",
    session_options: { intraOpNumThreads: availableParallelism(), extra: { session: { force_spinning_stop: "1" } } },
    progress_callback: ({ status, file, progress }: { status: string; file: string; progress: number }) =>
      status === "progress" && file.includes(".onnx") && onDownload(progress / 100),
  });
  const tokeniser = await AutoTokenizer.from_pretrained(place);
  const mostTokens = Math.min(
    MOST_TOKENS,
    tokeniser.model_max_length,
    network.config.max_position_embeddings ?? Infinity,
  );

  const tokensOf = (text: string): number[] => tokeniser.encode(text.slice(0, CHARACTERS_A_TOKEN * mostTokens));
  async function embed(batch: number[][]): Promise<Float32Array> {
    const ids = BigInt64Array.from(batch.flat(), BigInt);
    const shape = [batch.length, batch[0].length];
    const outputs = await network({
      input_ids: new Tensor("int64", ids, shape),
      attention_mask: new Tensor("int64", ids.slice().fill(1n), shape),
    });
    const vectors = outputs.sentence_embedding ?? outputs.last_hidden_state ?? outputs.token_embeddings;
    if (!vectors) throw new Error("It gives no vectors");
    return unitMeans(vectors.data, batch.length, vectors.dims.at(-1));
  }

  const digest = await digestOf(isAbsolute(place) ? place : join(cacheFolder, place));
  return { facts: { digest, width: (await embed([tokensOf("a")])).length, mostTokens }, tokensOf, embed };
}

/** For each text, the direction of the mean of its tokens' vectors. */
function unitMeans(tokens: Float32Array, texts: number, width: number): Float32Array {
  const means = new Float32Array(texts * width);
  for (let text = 0, at = 0; text < texts; text++) {
    const mean = means.subarray(text * width, (text + 1) * width);
    while (at < ((text + 1) * tokens.length) / texts) for (let j = 0; j < width; j++) mean[j] += tokens[at++];
    const length = Math.hypot(...mean) || 1;
    for (let j = 0; j < width; j++) mean[j] /= length;
  }
  return means;
}

async function digestOf(folder: string): Promise<string> {
  const weights = readdirSync(join(folder, "onnx")).filter((file) => /^model\.onnx(_data[_\d]*)?$/.test(file));
  const hash = createHash("sha256");
  for (const file of ["tokenizer.json", ...weights.sort().map((file) => join("onnx", file))]) {
    for await (const chunk of createReadStream(join(folder, file), { highWaterMark: 2 ** 20 })) hash.update(chunk);
  }
  return hash.digest("hex");
}

const calls = {
  /** Answers within a moment, so that the caller can show progress and stop. It is called until it gives the facts. */
  async open(key: string, place: string): Promise<Opening> {
    if (!models.has(key)) {
      const opened = open(place, (share) => (models.get(key)!.downloaded = share));
      models.set(key, { opened, downloaded: 0 });
    }
    const model = models.get(key)!;
    try {
      const opened = await Promise.race([model.opened, setTimeout(50)]);
      return opened ? { facts: opened.facts } : { downloaded: model.downloaded };
    } catch (error) {
      models.delete(key);
      throw error;
    }
  },
  tokenise: async (key: string, texts: string[]): Promise<number[][]> =>
    texts.map((await models.get(key)!.opened).tokensOf),
  embed: async (key: string, batch: number[][]): Promise<Float32Array> => (await models.get(key)!.opened).embed(batch),
};

export type Calls = typeof calls;

require("synckit").runAsWorker((name: keyof Calls, key: string, argument: never) => calls[name](key, argument));
