// "hierlab/predict": one ES module with no imports, for browsers and any other JavaScript host.
import { sha256 } from "@noble/hashes/sha2.js";
import { readModel } from "../model/bytes";
import { Predictor } from "../model/predictor";
import type * as api from "../model/api";

// A page that is not served over HTTPS has no `crypto.subtle`, so the hash is a library's.
export const modelFromBytes: typeof api.modelFromBytes = async (bytes) => {
  const { hierarchy, state, form } = readModel(bytes as Uint8Array, sha256);
  return new Predictor(hierarchy, state, form);
};
