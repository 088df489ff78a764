import { warn } from "../../basics/warn";
import { counted, quoted } from "../../basics/wording";
import type { Hierarchy } from "../../hierarchy/hierarchy";
import { nodeText } from "../../hierarchy/node-text";
import { eachLine, linePlace } from "../text";
import { hierarchyOfLinks, type Link } from "./from-links";
import type { TaxonomyOptions } from "./taxonomy-options";

interface Term {
  line: number;
  id?: string;
  name?: string;
  parents: { id: string; line: number }[];
  otherIds?: string[];
  replacements?: string[];
  gloss?: { synonyms: string[]; description?: string };
  isObsolete: boolean;
}

/** The `[Term]` stanzas of an OBO file. An alternative id, and an obsolete term with one replacement, mean that node. */
export async function readObo(path: string, options: TaxonomyOptions): Promise<Hierarchy> {
  const place = (line: number): string => linePlace(path, line);
  const terms: Term[] = [];
  let term: Term | undefined;
  const lastLine = await eachLine(path, options.encoding, (raw, line) => {
    const text = raw.trim();
    if (text === "" || text.startsWith("!")) return;
    const stanza = text[0] === "[" && /^\[\s*(\w+)\s*\]\s*(!|$)/.exec(text)?.[1].toLowerCase();
    if (stanza) {
      term = stanza === "term" ? { line, parents: [], isObsolete: false } : undefined;
      if (term) terms.push(term);
      return;
    }
    if (!/^[\w-]+\s*:/.test(text)) {
      throw new Error(`Expected "tag: value" or a heading such as [Term], but found ${quoted(text)}.`);
    }
    const colon = text.indexOf(":");
    if (term) readTag(term, text.slice(0, colon).trimEnd().toLowerCase(), text.slice(colon + 1), line, options);
  });

  const nameless = terms.find(({ id }) => id === undefined);
  if (nameless) throw new Error(`${place(nameless.line)}: This [Term] has no id.`);
  // Several stanzas may describe one term.
  const obsolete = new Set(options.obsolete ? [] : terms.filter(({ isObsolete }) => isObsolete).map(({ id }) => id));
  const live = terms.filter(({ id }) => !obsolete.has(id)) as (Term & { id: string })[];
  if (live.length === 0) throw new Error(`${place(lastLine)}: The file ends without a [Term] that is in use.`);
  const ids = new Set(live.map(({ id }) => id));
  const aliases = aliasesOf(terms, ids);

  const links: Link[] = [];
  const outside: Term["parents"] = [];
  for (const { id, name, parents, gloss, line } of live) {
    const first = links.length;
    for (const parent of parents) {
      const known = ids.has(parent.id) ? parent.id : aliases.get(parent.id);
      if (known === undefined) outside.push(parent);
      else links.push({ id, name, parent: known, at: parent.line });
    }
    if (links.length === first) links.push({ id, name, at: line });
    links[first].gloss = gloss;
  }
  if (outside.length > 0) {
    warn(
      `${place(outside[0].line)}: The parent ${quoted(outside[0].id)} is not a term in use in this file. ` +
        `${counted(outside.length, "such edge is", "such edges are")} left out.`,
    );
  }
  return hierarchyOfLinks(links, place, aliases);
}

function readTag(term: Term, tag: string, rest: string, line: number, { partOf }: TaxonomyOptions): void {
  // A general class axiom holds only in some context, such as in one species.
  if (/^(is_a|relationship)$/.test(tag) && /^[^!]*\{([^}]*[\s,])?gci_(relation|filler)\s*=/.test(rest)) return;
  if (tag === "id") {
    if (term.id !== undefined) throw new Error(`${quoted(term.id)} has a second id. Is a [Term] line missing?`);
    term.id = idAfter(tag, rest);
  } else if (tag === "name") term.name = valueOf(rest) || undefined;
  else if (tag === "is_a") term.parents.push({ id: idAfter(tag, rest), line });
  else if (tag === "def") (term.gloss ??= { synonyms: [] }).description ??= quotedValueOf(rest);
  else if (/^((exact|narrow|broad|related)_)?synonym$/.test(tag))
    (term.gloss ??= { synonyms: [] }).synonyms.push(quotedValueOf(rest));
  else if (tag === "alt_id") (term.otherIds ??= []).push(idAfter(tag, rest));
  else if (tag === "replaced_by") (term.replacements ??= []).push(idAfter(tag, rest));
  else if (tag === "is_obsolete") term.isObsolete = valueOf(rest).toLowerCase() === "true";
  else if (tag === "relationship" && partOf && /^\s*(part_of|BFO:0000050)\b/.test(rest)) {
    term.parents.push({ id: idAfter(tag, rest.replace(/^\s*\S+/, "")), line });
  }
}

function idAfter(tag: string, rest: string): string {
  const value = valueOf(rest);
  if (value === "") throw new Error(`The tag ${quoted(tag)} has no id after it.`);
  const end = value.search(/\s/);
  return end < 0 ? value : value.slice(0, end);
}

/** Without its "! comment" and its {key="value"} modifiers, and with its escapes undone. */
function valueOf(rest: string): string {
  if (!/[\\!{]/.test(rest)) return nodeText(rest);
  const end = rest.replace(/\\./g, "__").search(/!|\s\{[\w:-]+\s*=/);
  return unescaped(end < 0 ? rest : rest.slice(0, end));
}

/** The text in quotes, without the scope and the references that follow it. */
function quotedValueOf(rest: string): string {
  const text = /^\s*"([^"\\]*(?:\\.[^"\\]*)*)"/.exec(rest)?.[1];
  return text === undefined ? valueOf(rest) : unescaped(text);
}

function unescaped(value: string): string {
  return nodeText(value.replace(/\\(.)/g, (_, escaped: string) => ("ntW".includes(escaped) ? " " : escaped)));
}

function aliasesOf(terms: readonly Term[], ids: ReadonlySet<string>): Map<string, string> {
  const next = new Map<string, string>();
  for (const { id = "", otherIds, replacements } of terms) {
    otherIds?.forEach((other) => next.set(other, id));
    if (replacements?.length === 1 && !next.has(id)) next.set(id, replacements[0]);
  }
  const aliases = new Map<string, string>();
  for (const alias of next.keys()) {
    // A replacement may have been replaced in its turn, though not for ever.
    let id: string | undefined = alias;
    for (let step = 0; step < 20 && id !== undefined && !ids.has(id); step++) id = next.get(id);
    if (id !== undefined && id !== alias && ids.has(id)) aliases.set(alias, id);
  }
  return aliases;
}
