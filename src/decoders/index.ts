import { bestF } from "./best-f";
import { conformal } from "./conformal";
import { minHLoss } from "./min-h-loss";
import { bestPath, likeliest, topDown } from "./one-node";
import { threshold } from "./threshold";

export type { Decoder } from "./decoder";

/** Rules that turn scores into labels. Every answer is closed under ancestors, and ties go to the earlier node. */
export const decoders = Object.freeze({ threshold, bestF, topDown, bestPath, likeliest, minHLoss, conformal });
