import { IndexLists } from "../basics/index-lists";
import { quoted } from "../basics/wording";
import { Graph } from "./graph";
import { tooDeep, tooManyNodes, MAX_DEPTH, MAX_NODES } from "./limits";
import { isBlank, nodeText, type NodeRef } from "./node-text";

/** What a taxonomy says of a node beside its name. */
export type Gloss = { synonyms: readonly string[]; description: string };

export interface HierarchyParts {
  ids: readonly string[];
  names: readonly string[];
  graph: Graph;
  /** Other ids that a node answers to, such as OBO's `alt_id`. */
  aliases: ReadonlyMap<string, number>;
  /** By id, for the nodes that have one. */
  glosses?: ReadonlyMap<string, Gloss>;
}

interface Draft {
  id: string;
  name: string | undefined;
  parents: Draft[];
  index: number;
}

const UNPLACED = -1;
const ON_TRAIL = -2;

/** Collects nodes and edges in any order. Ids and names must have been through `nodeText`, except in `addPath`. */
export class HierarchyBuilder {
  readonly #drafts = new Map<string, Draft>();
  readonly #aliases = new Map<string, Draft>();
  readonly #glosses = new Map<string, Gloss>();

  has(id: string): boolean {
    return this.#drafts.has(id);
  }

  /** Adds the node if it is new. Its name is its id until one is given. */
  addNode(id: string, name?: string): void {
    const draft = this.#draft(id);
    if (name !== undefined) draft.name = name;
  }

  addEdge(parent: string, child: string): void {
    const above = this.#draft(parent);
    addParent(this.#draft(child), above);
  }

  /** One row of a table of ids and parents. It may repeat the node's name, but not change it. */
  addRow(id: string, name: string | undefined, parent: string | undefined): void {
    const draft = this.#draft(id);
    if (name !== undefined && (draft.name ??= name) !== name) {
      throw new Error(`The id ${quoted(id)} is both ${quoted(draft.name)} and ${quoted(name)}. Change one.`);
    }
    if (parent !== undefined) addParent(draft, this.#draft(parent));
  }

  addAlias(alias: string, id: string): void {
    this.#aliases.set(alias, this.#draft(id));
  }

  addGloss(id: string, gloss: Partial<Gloss>): void {
    this.#draft(id);
    addGloss(this.#glosses, id, gloss);
  }

  /** Adds a node for each level, and returns the last one's id: null if every level is blank. */
  addPath(levels: readonly (NodeRef | null | undefined)[], separator: string): string | null {
    const length = levels.findLastIndex((level) => !isBlank(level)) + 1;
    if (length > MAX_DEPTH) throw tooDeep();
    let parent: Draft | undefined;
    for (let level = 0; level < length; level++) {
      if (isBlank(levels[level])) {
        throw new Error(`Level ${level + 1} is empty, but ${quoted(levels[length - 1])} comes after it. Fill it in.`);
      }
      const name = nodeText(levels[level] as NodeRef);
      const id: string = parent ? parent.id + separator + name : name;
      const known = this.#drafts.get(id);
      if (known && known.parents[0] !== parent) {
        throw new Error(
          `Two different paths would share the id ${quoted(id)}. ` +
            `Choose a \`separator\` that no name contains, in place of ${quoted(separator)}.`,
        );
      }
      parent = known ?? Object.assign(this.#draft(id), { name, parents: parent ? [parent] : [] });
    }
    return parent?.id ?? null;
  }

  /** Orders the nodes, parents first and otherwise as first mentioned. Pass the result to `Hierarchy.of`. */
  build(): HierarchyParts {
    const order: Draft[] = [];
    const trail: Draft[] = [];
    for (const draft of this.#drafts.values()) place(draft, order, trail);
    const parentsOf = ({ parents }: Draft): number[] =>
      parents.length < 2
        ? parents.map((p) => p.index)
        : [...new Set(parents.map((p) => p.index))].sort((a, b) => a - b);
    const graph = new Graph(IndexLists.build(order.length, (node) => parentsOf(order[node])));
    if (graph.height > MAX_DEPTH) throw tooDeep();
    return {
      ids: order.map((draft) => draft.id),
      names: order.map((draft) => draft.name ?? draft.id),
      graph,
      aliases: new Map(Array.from(this.#aliases, ([alias, draft]) => [alias, draft.index])),
      glosses: this.#glosses,
    };
  }

  #draft(id: string): Draft {
    let draft = this.#drafts.get(id);
    if (draft) return draft;
    if (this.#drafts.size === MAX_NODES) throw tooManyNodes();
    draft = { id, name: undefined, parents: [], index: UNPLACED };
    this.#drafts.set(id, draft);
    return draft;
  }
}

/** Synonyms add up, without blanks or repeats. A node keeps its first description. */
export function addGloss(glosses: Map<string, Gloss>, id: string, added: Partial<Gloss>): void {
  const known = glosses.get(id);
  const synonyms = [...new Set([...(known?.synonyms ?? []), ...(added.synonyms ?? []).map(nodeText)])].filter(Boolean);
  const description = known?.description || (added.description ?? "").trim();
  if (synonyms.length > 0 || description !== "") glosses.set(id, { synonyms, description });
}

function addParent(draft: Draft, parent: Draft): void {
  // A first push reserves room for 17, and most nodes have one parent.
  if (draft.parents.length === 0) draft.parents = [parent];
  else draft.parents.push(parent);
}

function place(draft: Draft, order: Draft[], trail: Draft[]): void {
  if (draft.index >= 0) return;
  if (draft.index === ON_TRAIL) {
    const cycle = [...trail.slice(trail.indexOf(draft)), draft].reverse().map(({ id }) => id);
    throw new Error(`The hierarchy has a cycle: ${cycle.join(" → ")}. Remove one of these edges.`);
  }
  if (trail.length === MAX_DEPTH) throw tooDeep();
  draft.index = ON_TRAIL;
  trail.push(draft);
  for (const parent of draft.parents) place(parent, order, trail);
  trail.pop();
  draft.index = order.push(draft) - 1;
}
