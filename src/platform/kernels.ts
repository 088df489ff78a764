import { readFileSync } from "node:fs";
import { packagePath } from "./package";

/** What `#kernels` means in Node. The bundle for browsers has the same bytes inside it instead. */
export function kernelBytes(): Uint8Array {
  return readFileSync(packagePath("dist", "matrix", "simd", "kernels.wasm"));
}
