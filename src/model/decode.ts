import { atPlace } from "../basics/at-place";
import { counted, quoted, unknownKind } from "../basics/wording";
import { bestF } from "../decoders/best-f";
import type { Decoder } from "../decoders/decoder";
import { minHLoss } from "../decoders/min-h-loss";
import { likeliest } from "../decoders/one-node";
import { threshold } from "../decoders/threshold";
import type { Graph } from "../hierarchy/graph";
import { Labels } from "../hierarchy/labels";
import type { Scores } from "../hierarchy/scores";
import type { DecoderChoice } from "./record";
import type { Wiring } from "./wiring";

/** Predicts in the shape of the training labels. */
export function defaultChoice(graph: Graph, { several, stops }: Wiring): DecoderChoice {
  if (several) return { name: "threshold", minimum: 0.5 };
  return { name: "bestF", leavesOnly: stops.every((stop, node) => stop === 0 || graph.isLeaf(node)) };
}

export function decoderOf(choice: DecoderChoice): Decoder {
  if (choice.name === "threshold") return threshold(choice.minimum);
  if (choice.name === "bestF") return bestF({ leavesOnly: choice.leavesOnly });
  if (choice.name === "likeliest") return likeliest();
  if (choice.name === "minHLoss") return minHLoss();
  throw unknownKind("decoder", choice.name);
}

/** Decodes each block. A decoder numbers a block's rows from 0, so its errors are told where the block starts. */
export function* decodeBlocks(
  decoder: Decoder,
  blocks: Iterable<Scores>,
): Generator<{ first: number; scores: Scores; labels: Labels }> {
  let first = 0;
  const place = (): string => `In the block that starts at row ${first}`;
  for (const scores of blocks) {
    const work = (): Labels => decode(decoder, scores);
    yield { first, scores, labels: first === 0 ? work() : atPlace(place, work) };
    first += scores.size;
  }
}

/** Calls a decoder that may be the user's own, and checks what comes back. */
export function decode(decoder: Decoder, scores: Scores): Labels {
  checkDecoder(decoder);
  const decoded: unknown = decoder(scores);
  if (!(decoded instanceof Labels)) {
    throw new Error(
      `A decoder must return Labels, as labels(scores.hierarchy, rows) does, but gave ${quoted(decoded)}.`,
    );
  }
  if (decoded.size !== scores.size) {
    throw new Error(`The decoder got ${counted(scores.size, "row")}, but gave labels for ${decoded.size}.`);
  }
  return decoded.over(scores.hierarchy);
}

export function checkDecoder(decoder: unknown): void {
  if (typeof decoder !== "function") {
    throw new Error(`decoder must be a decoder, such as decoders.threshold(0.5), but is ${quoted(decoder)}.`);
  }
}
