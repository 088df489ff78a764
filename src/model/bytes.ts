import { IndexLists } from "../basics/index-lists";
import { isState } from "../basics/state";
import { stateFromBytes, stateToBytes } from "../basics/state-bytes";
import { unknownKind, quoted } from "../basics/wording";
import { stepOf } from "../features/encoder";
import type { Gloss } from "../hierarchy/builder";
import { Graph } from "../hierarchy/graph";
import { Hierarchy } from "../hierarchy/hierarchy";
import { HEADER_BYTES, sealed, unsealed, type Sha256 } from "./envelope";
import { formOf } from "./forms";
import type { Form } from "./forms/form";
import type { ModelState } from "./scorer";
import { ESTIMATES } from "./wiring";

export interface ModelParts {
  hierarchy: Hierarchy;
  state: ModelState;
  form: Form | null;
}

type Contents = {
  /** The version of hierlab, for people who look into a file. */
  writtenBy: string;
  hierarchy: {
    ids: readonly string[];
    names: readonly string[];
    parents: { starts: Int32Array; items: Int32Array };
    aliases: [string, number][];
    /** Older files have none. */
    glosses?: [string, Gloss][];
  };
  model: ModelState;
};

export function modelBytes(
  { nodes: ids, names, graph, aliases, glosses }: Hierarchy,
  model: ModelState,
  writtenBy: string,
  sha256: Sha256,
): Uint8Array {
  if (model.fitted && !isState(model.fitted)) {
    const { name = model.fitted.kind } = model.fitted.prepared as { name?: string };
    throw new Error(
      `The model cannot be saved, because the state of the learner ${quoted(name)} is not plain JSON. ` +
        "Have its `fit` return only plain objects, arrays, typed arrays, text and finite numbers.",
    );
  }
  const { starts, items } = graph.parents;
  const hierarchy = { ids, names, parents: { starts, items }, aliases: [...aliases], glosses: [...glosses] };
  return sealed(stateToBytes({ writtenBy, hierarchy, model } satisfies Contents, HEADER_BYTES), sha256);
}

/** `own` has the forms of the user's own learners, by name. */
export function readModel(file: Uint8Array, sha256: Sha256, own?: ReadonlyMap<string, Form>): ModelParts {
  const contents = stateFromBytes(unsealed(bytesOf(file), sha256)) as Contents;
  checkKinds(contents.model);
  const { ids, names, parents, aliases, glosses } = contents.hierarchy;
  const graph = new Graph(new IndexLists(parents.starts, parents.items));
  return {
    hierarchy: Hierarchy.of({ ids, names, graph, aliases: new Map(aliases), glosses: new Map(glosses) }),
    state: contents.model,
    form: contents.model.fitted && formOf(contents.model.fitted, own),
  };
}

function checkKinds({ encoder, wiring, calibration }: ModelState): void {
  for (const step of [...encoder.dense, ...encoder.sparse]) stepOf(step).check?.(step.state);
  for (const code of new Set(wiring.estimates)) if (code >= ESTIMATES.length) throw unknownKind("score rule", code);
  for (const { kind } of calibration?.curves ?? []) {
    if (kind !== "sigmoid" && kind !== "isotonic") throw unknownKind("calibration", kind);
  }
}

/** By its tag, since the bytes may come from another frame or a notebook cell. */
function bytesOf(given: unknown): Uint8Array {
  if (ArrayBuffer.isView(given)) return new Uint8Array(given.buffer, given.byteOffset, given.byteLength);
  if (String(given) === "[object ArrayBuffer]") return new Uint8Array(given as ArrayBuffer);
  throw new Error(`modelFromBytes needs the bytes of a model's file, as a Uint8Array, but got ${quoted(given)}.`);
}
