import { IndexLists } from "../basics/index-lists";
import { stateFromBytes, stateToBytes } from "../basics/state-bytes";
import { quoted } from "../basics/wording";
import { tokenisers } from "../features/terms";
import type { Gloss } from "../hierarchy/builder";
import { Graph } from "../hierarchy/graph";
import { Hierarchy } from "../hierarchy/hierarchy";
import { checkSavable } from "../learners/custom";
import { version } from "../platform/package";
import { ESTIMATES } from "../policies/definitions";
import { sealed, unsealed } from "./envelope";
import type { ModelState } from "./scorer";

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

export function modelBytes({ nodes: ids, names, graph, aliases, glosses }: Hierarchy, model: ModelState): Buffer {
  if (model.fitted) checkSavable(model.fitted);
  const { starts, items } = graph.parents;
  const hierarchy = { ids, names, parents: { starts, items }, aliases: [...aliases], glosses: [...glosses] };
  return sealed(stateToBytes({ writtenBy: version, hierarchy, model } satisfies Contents));
}

export function modelFromBytes(file: Buffer): { hierarchy: Hierarchy; state: ModelState } {
  const contents = stateFromBytes(unsealed(file)) as Contents;
  checkKinds(contents.model);
  const { ids, names, parents, aliases, glosses } = contents.hierarchy;
  const graph = new Graph(new IndexLists(parents.starts, parents.items));
  return {
    hierarchy: Hierarchy.of({ ids, names, graph, aliases: new Map(aliases), glosses: new Map(glosses) }),
    state: contents.model,
  };
}

/** A newer hierlab may add a kind and keep the format. Read as one of ours, it would give wrong scores in silence. */
export function checkKinds({ encoder, wiring, calibration }: ModelState): void {
  for (const { state } of encoder.dense) checkKnown("encoding", state.kind, ["standard"]);
  for (const { state } of encoder.sparse) {
    checkKnown("encoding", state.kind, ["one-hot", "tf-idf"]);
    if (state.kind === "tf-idf") checkKnown("tokeniser", state.tokeniser, Object.keys(tokenisers));
  }
  for (const code of new Set(wiring.estimates)) checkKnown("score rule", code, [...ESTIMATES.keys()]);
  for (const curve of calibration?.curves ?? []) checkKnown("calibration", curve.kind, ["sigmoid", "isotonic"]);
}

function checkKnown<T>(part: string, kind: T, known: readonly T[]): void {
  if (known.includes(kind)) return;
  throw new Error(`This version of hierlab has no ${part} of the kind ${quoted(kind)}. A newer version may have it.`);
}
