import type { Row } from "../../basics/row";
import { nearestHint } from "../../basics/spelling";
import { quoted } from "../../basics/wording";
import { codeText } from "../../data/labelling/label-cell";
import type { Link } from "./from-links";
import { glossIn, idOf, isScalar, nameOf } from "./json-node";
import type { TaxonomyOptions } from "./taxonomy-options";

const LINKS_KEY = /^(children|parents|(child|children|parent)_?ids)$/i;

/** Where each node of a flat JSON list has a list of the ids of its children, or of its parents. Otherwise null. */
export function listedLinks(
  items: readonly Row[],
  options: TaxonomyOptions,
  place: (at: number) => string,
): Link[] | null {
  const listsIds = (value: unknown): boolean => Array.isArray(value) && value.length > 0 && value.every(isScalar);
  const keys = items.flatMap((item) => Object.keys(item).filter((key) => listsIds(item[key])));
  const key = keys.find((other) => other === options.parent || LINKS_KEY.test(other));
  if (key === undefined) return null;
  const ids = items.map((item) => idOf(item, options) ?? "");
  const known = new Set(ids);
  const listed = items.map((item): string[] => (listsIds(item[key]) ? item[key].map(codeText) : []));
  // "children" may just as well hold the names of leaves.
  if (known.has("") || !listed.some((others) => others.some((id) => known.has(id)))) return null;

  const areChildren = key !== options.parent && /^child/i.test(key);
  const edges = listed.flatMap((others, at) =>
    others.map((other): Link => {
      if (!known.has(other))
        throw new Error(`${place(at)}: No node has the id ${quoted(other)}.${nearestHint(other, known)}`);
      return areChildren ? { id: other, parent: ids[at], at } : { id: ids[at], parent: other, at };
    }),
  );
  return [
    ...items.map((item, at) => ({ id: ids[at], name: nameOf(item, options), gloss: glossIn(item, options), at })),
    ...edges,
  ];
}
