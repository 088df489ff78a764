import { open } from "node:fs/promises";
import { checkOptions } from "../basics/checks";
import { quoted } from "../basics/wording";
import { stepsToLoad } from "../learners/custom";
import type { Learner } from "../learners/learner";
import { stepsOf } from "../learners/registry";
import { modelFromBytes } from "../model/bytes";
import { checkHeader, HEADER_BYTES } from "../model/envelope";
import { Model } from "./model";

const REASONS: Record<string, string> = { ENOENT: "There is no such file.", EISDIR: "It is a folder." };

/** Opens what `model.save` wrote. A file holds no code, so a model with a learner of your own needs it in `learners`. */
export async function loadModel(path: string, options: { learners?: readonly Learner[] } = {}): Promise<Model> {
  if (typeof path !== "string") throw new Error(`loadModel needs the path of a file, but got ${quoted(path)}.`);
  checkOptions("loadModel", options, ["learners"]);
  const { learners = [] } = options;
  if (!Array.isArray(learners)) throw new Error(`learners must be an array of learners, but is ${quoted(learners)}.`);
  try {
    const { hierarchy, state } = modelFromBytes(await readModelFile(path));
    const steps = state.fitted && (stepsToLoad(state.fitted, learners) ?? stepsOf(state.fitted.kind));
    return new Model(hierarchy, state, steps, null);
  } catch (cause) {
    const { code = "", message } = cause as NodeJS.ErrnoException;
    throw new Error(`Cannot load ${path}: ${REASONS[code] ?? message}`, { cause });
  }
}

async function readModelFile(path: string): Promise<Buffer> {
  const file = await open(path);
  try {
    const { buffer, bytesRead } = await file.read(Buffer.alloc(HEADER_BYTES), 0, HEADER_BYTES, 0);
    checkHeader(buffer.subarray(0, bytesRead), (await file.stat()).size);
    return await file.readFile();
  } finally {
    await file.close();
  }
}
