import { specificSets, type Cases } from "../cases";
import { linker, ROOT, type Ascent, type Link } from "./links";
import type { Overlaps } from "./overlap";

/** Orders nodes by id, so that ties do not depend on the order of the hierarchy's nodes. */
type NodeOrder = (a: number, b: number) => number;

/** A way down from a node, with the number of its nodes that a set does not hold yet. */
interface Way {
  node: number;
  added: number;
  next?: Way;
}

/**
 * Kosmopoulos et al. (2015): each most specific node is joined to the nearest one on the other side, and each side
 * gains its half of the way, up to and with the lowest common ancestor. Where ways tie, the smallest
 * extension is approximated in the paper's two steps: few ancestors, then ways that share nodes. The paper leaves the
 * order of those choices open, so such rows can differ from HEMKit's.
 */
export function lcaOverlaps(cases: Cases): Overlaps {
  const sets = cases.once(specificSets);
  const linksOf = cases.once(linker);
  const idOf = (node: number): string => (node === ROOT ? "" : cases.hierarchy.nodes[node]);
  const byId: NodeOrder = (a, b) => (a === b ? 0 : idOf(a) < idOf(b) ? -1 : 1);
  const [shared, truth, predicted] = Array.from({ length: 3 }, () => new Float64Array(cases.size));
  const counts = (node: number): boolean => node === ROOT || cases.isIgnored[node] === 0;

  for (let row = 0; row < cases.size; row++) {
    const [y, z] = [sets.truth.at(row), sets.predicted.at(row)];
    const [wideY, wideZ] = [new Set(y), new Set(z)];
    if (y.length > 0 && z.length > 0) {
      const joins = [
        ...linksOf(y, z).map((link) => ({ link, own: wideY, other: wideZ })),
        ...linksOf(z, y).map((link) => ({ link, own: wideZ, other: wideY })),
      ].sort((a, b) => a.link.distance - b.link.distance || byId(a.link.node, b.link.node));
      dropNeedlessTurns(
        joins.map(({ link }) => link),
        byId,
      );
      for (const { link, own, other } of joins) extend(link, own, other, byId);
    }
    for (const node of wideY) if (counts(node)) truth[row]++;
    for (const node of wideZ) if (counts(node)) predicted[row]++;
    for (const node of wideY) if (counts(node) && wideZ.has(node)) shared[row]++;
  }
  return { shared, truth, predicted };
}

/** Leaves a minimal set of ancestors that serves every link, dropping first those that serve the fewest. */
function dropNeedlessTurns(links: Link[], byId: NodeOrder): void {
  if (links.every(({ turns }) => turns.length === 1)) return;
  const served = new Map<number, Link[]>();
  for (const link of links) for (const turn of link.turns) served.set(turn, [...(served.get(turn) ?? []), link]);
  for (const [turn, users] of [...served].sort(([a, ofA], [b, ofB]) => ofA.length - ofB.length || byId(a, b))) {
    if (users.some(({ turns }) => turns.length === 1)) continue;
    for (const link of users) link.turns = link.turns.filter((other) => other !== turn);
  }
}

function extend({ turns, up, down }: Link, own: Set<number>, other: Set<number>, byId: NodeOrder): void {
  const [ownWay, otherWay] = turns
    .sort(byId)
    .map((turn) => [cheapestWay(up, turn, own, byId), cheapestWay(down, turn, other, byId)])
    .reduce((best, ways) => (ways[0].added + ways[1].added < best[0].added + best[1].added ? ways : best));
  for (let way: Way | undefined = ownWay; way; way = way.next) own.add(way.node);
  for (let way: Way | undefined = otherWay; way; way = way.next) other.add(way.node);
}

/** Of the shortest ways from `top` down to a start of the ascent, the one that adds the fewest nodes to `held`. */
function cheapestWay(ascent: Ascent, top: number, held: Set<number>, byId: NodeOrder): Way {
  // Ways can meet again only after a fork, and most have none.
  let known: Map<number, Way> | undefined;
  const wayFrom = (node: number): Way => {
    const found = known?.get(node);
    if (found) return found;
    const { from } = ascent.get(node)!;
    if (from.length > 1) known ??= new Map();
    let next: Way | undefined;
    for (const child of from) {
      const way = wayFrom(child);
      if (!next || (way.added - next.added || byId(child, next.node)) < 0) next = way;
    }
    const way = { node, added: (next?.added ?? 0) + (held.has(node) ? 0 : 1), next };
    known?.set(node, way);
    return way;
  };
  return wayFrom(top);
}
