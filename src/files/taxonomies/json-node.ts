import type { Row } from "../../basics/row";
import { nearestHint } from "../../basics/spelling";
import { quoted } from "../../basics/wording";
import { codeText } from "../../data/labelling/label-cell";
import type { Gloss } from "../../hierarchy/builder";
import { isRecord } from "../formats/json-text";
import { glossOf } from "./from-table";
import type { TaxonomyOptions } from "./taxonomy-options";

const CHILDREN_KEY = /^(children|(sub[_ ]?)?(categories|classes|nodes)|items|terms|narrower|taxonomy|data)$/;

function textAt(record: Row, keys: readonly string[]): string | undefined {
  for (const wanted of keys) {
    const text = memberLike(record, wanted);
    if (isScalar(text)) return codeText(text) || undefined;
  }
  return undefined;
}

function memberLike(record: Row, wanted: string): unknown {
  return (
    record[wanted] ?? record[Object.keys(record).find((key) => key.toLowerCase() === wanted.toLowerCase()) ?? wanted]
  );
}

/** A node may lack a key that an option names, but if all do, the option is misspelt. */
export function checkKeys(value: unknown, options: TaxonomyOptions, file: string): void {
  const named = (["id", "name", "synonyms", "description"] as const).filter((option) => options[option] !== undefined);
  if (named.length === 0) return;
  const keys = new Set<string>();
  const visit = (item: unknown): void => {
    if (isRecord(item)) for (const key of Object.keys(item)) keys.add(key);
    if (typeof item === "object" && item !== null) Object.values(item).forEach(visit);
  };
  visit(value);
  const folded = new Set(Array.from(keys, (key) => key.toLowerCase()));
  for (const option of named) {
    const key = String(options[option]);
    if (folded.has(key.toLowerCase())) continue;
    throw new Error(
      `No node in ${file} has the key ${quoted(key)}, which \`${option}\` names.${nearestHint(key, keys)}`,
    );
  }
}

export function isScalar(value: unknown): value is string | number {
  return typeof value === "string" || typeof value === "number";
}

export function idOf(record: Row, { id }: TaxonomyOptions): string | undefined {
  return textAt(record, id ? [id] : ["id", "code"]);
}

export function nameOf(record: Row, { name }: TaxonomyOptions): string | undefined {
  return textAt(record, name ? [name] : ["name", "title", "label"]);
}

export function glossIn(
  record: Row,
  { synonyms = "synonyms", description = "description" }: TaxonomyOptions,
): Gloss | undefined {
  const [others, meaning] = [memberLike(record, synonyms), memberLike(record, description)];
  return others == null && meaning == null ? undefined : glossOf(others, meaning);
}

/** Whether the object is one node, and not a map whose keys are nodes. */
export function isNode(record: Row, options: TaxonomyOptions): boolean {
  return (nameOf(record, options) ?? idOf(record, options)) !== undefined;
}

/** Under a usual key, or else the only list of objects. */
export function childrenOf(record: Row): unknown {
  if (typeof record.children === "object" && record.children !== null) return record.children;
  const keys = Object.keys(record).filter((key) => typeof record[key] === "object" && record[key] !== null);
  const usual = keys.filter((key) => CHILDREN_KEY.test(key.toLowerCase()));
  const found =
    usual.length > 0 ? usual : keys.filter((key) => Array.isArray(record[key]) && record[key].some(isRecord));
  if (found.length < 2) return record[found[0]];
  throw new Error(`The children could be in ${found.map(quoted).join(" or ")}. Call their key "children".`);
}

/** The contents of a wrapper such as `{ "version": 2, "categories": [...] }`. */
export function wrapped(record: Row): unknown {
  const keys = Object.keys(record).filter((key) => !isScalar(record[key]));
  return keys.length === 1 && CHILDREN_KEY.test(keys[0].toLowerCase()) ? record[keys[0]] : undefined;
}

/** The nodes of `{ "1": { "name": "Pets" } }` as a list. A key is its node's id, or its name if the node has an id. */
export function keyedNodes(record: Row, options: TaxonomyOptions): Row[] | undefined {
  const entries = Object.entries(record);
  if (isNode(record, options) || !entries.every(([, node]) => isRecord(node) && isNode(node, options)))
    return undefined;
  return entries.map(([key, node]) => {
    const name = nameOf(node, options) ?? key;
    const id = idOf(node, options) ?? (name === key ? undefined : key);
    return { ...node, [options.id ?? "id"]: id, [options.name ?? "name"]: name };
  });
}
