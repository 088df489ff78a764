import { open } from "node:fs/promises";
import { checkOptions } from "../basics/checks";
import { quoted } from "../basics/wording";
import { throwIfStopped } from "../basics/work";
import type { Learner } from "../learners/learner";
import { readModel } from "../model/bytes";
import { checkHeader, HEADER_BYTES } from "../model/envelope";
import type { Form } from "../model/forms/form";
import { Model, sha256 } from "./model";
import "./sentences/step";

const REASONS: Record<string, string> = { ENOENT: "There is no such file.", EISDIR: "It is a folder." };

export interface LoadOptions {
  /** A file holds no code, so a model with a learner of your own needs it again here. */
  learners?: readonly Learner[];
}

/** Opens what `model.save` wrote. */
export async function loadModel(path: string, options: LoadOptions = {}): Promise<Model> {
  if (typeof path !== "string") throw new Error(`loadModel needs the path of a file, but got ${quoted(path)}.`);
  const own = ownForms("loadModel", options);
  throwIfStopped();
  return withModelFile("load", path, async (bytes) => modelOf(bytes, own));
}

/** @internal Any error names the file. */
export async function withModelFile<T>(verb: string, path: string, use: (bytes: Uint8Array) => Promise<T>): Promise<T> {
  try {
    return await use(await readModelFile(path));
  } catch (cause) {
    const { code = "", message } = cause as NodeJS.ErrnoException;
    throw new Error(`Cannot ${verb} ${path}: ${REASONS[code] ?? message}`, { cause });
  }
}

/** Opens what `model.toBytes` gave, which is the content of a saved file. */
export async function modelFromBytes(bytes: Uint8Array, options: LoadOptions = {}): Promise<Model> {
  return modelOf(bytes, ownForms("modelFromBytes", options));
}

function modelOf(bytes: Uint8Array, own: ReadonlyMap<string, Form>): Model {
  const { hierarchy, state, form } = readModel(bytes, sha256, own);
  return new Model(hierarchy, state, form, null);
}

function ownForms(caller: string, options: LoadOptions): Map<string, Form> {
  checkOptions(caller, options, ["learners"]);
  const { learners = [] } = options;
  if (!Array.isArray(learners)) throw new Error(`learners must be an array of learners, but is ${quoted(learners)}.`);
  return new Map(learners.flatMap((learner) => (learner?.steps ? [[learner.options.name, learner.steps.form]] : [])));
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
