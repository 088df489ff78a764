import { basename, extname } from "node:path";
import { cached, countsOf } from "../../basics/collections";
import { warn } from "../../basics/warn";
import { counted, listed, quoted } from "../../basics/wording";
import type { Hierarchy } from "../../hierarchy/hierarchy";
import { nodeText } from "../../hierarchy/node-text";
import { linePlace, readText } from "../text";
import { hierarchyOfLinks, type Link } from "./from-links";
import { markupOf, unreadMarkup } from "./markup";
import type { TaxonomyOptions } from "./taxonomy-options";

/** The terms and triples that both parsers give. */
type Term = { termType: string; value: string; language?: string };
type Triple = { subject: Term; predicate: Term; object: Term };
/** The objects of the triples, by property and then by subject. */
type Triples = Map<string, Map<string, Term[]>>;

const SKOS = "http://www.w3.org/2004/02/skos/core#";
const SKOS_XL = "http://www.w3.org/2008/05/skos-xl#";
const OWL = "http://www.w3.org/2002/07/owl#";
const RDF = "http://www.w3.org/1999/02/22-rdf-syntax-ns#";
const RDFS = "http://www.w3.org/2000/01/rdf-schema#";
/** A parser needs a base for relative addresses. It is taken off again, so that ids do not depend on the file's place. */
const BASE = "relative://file/";

/** The concepts of a SKOS vocabulary, with their URIs as ids. */
export async function readSkos(path: string, options: TaxonomyOptions): Promise<Hierarchy> {
  const file = basename(path);
  const triples = await readTriples(path, options.encoding);
  const all = (property: string): Map<string, Term[]> => triples.get(property) ?? new Map();
  const of = (id: string, property: string): Term[] => triples.get(property)?.get(id) ?? [];
  const isA = (id: string, type: string): boolean => of(id, `${RDF}type`).some(({ value }) => value === type);
  /** SKOS-XL, and some notes, keep the text on a resource of its own. */
  const texts = (id: string, property: string): Term[] =>
    [...of(id, SKOS + property), ...of(id, SKOS_XL + property)].flatMap((term) =>
      term.termType === "Literal"
        ? [term]
        : [...of(term.value, `${SKOS_XL}literalForm`), ...of(term.value, `${RDF}value`)],
    );
  const namesOf = (id: string): Term[] => [...texts(id, "prefLabel"), ...of(id, `${RDFS}label`)];

  const pairs = (property: string): string[][] =>
    [...all(SKOS + property)].flatMap(([id, terms]) => terms.map(({ value }) => [id, value]));
  const edges = [...pairs("broader"), ...pairs("narrower").map((pair) => pair.reverse())];
  if (edges.length === 0 && pairs("broaderTransitive").length + pairs("narrowerTransitive").length > 0) {
    warn(
      `${file} has only transitive links, which are not read, so every concept is a top node. Export it with skos:broader.`,
    );
  }
  const mentioned = [
    ...new Set([...[...all(`${RDF}type`).keys()].filter((id) => isA(id, `${SKOS}Concept`)), ...edges.flat()]),
  ];
  if (mentioned.length === 0) {
    const isOwl =
      all(`${RDFS}subClassOf`).size > 0 || [...all(`${RDF}type`).keys()].some((id) => isA(id, `${OWL}Class`));
    throw isOwl
      ? unreadMarkup(file, "an OWL or RDFS ontology")
      : new Error(`${file} has no skos:Concept, skos:broader or skos:narrower.`);
  }
  // An extract may link to concepts that it says nothing else about.
  const described = mentioned.filter((id) => isA(id, `${SKOS}Concept`) || namesOf(id).length > 0);
  const isInUse = (id: string): boolean =>
    !isA(id, `${SKOS}ConceptScheme`) &&
    (options.obsolete || !of(id, `${OWL}deprecated`).some(({ value }) => /^(true|1)$/.test(value)));
  // Triples have no order, so the nodes get one that is the same for every way of writing them.
  const ids = new Set((described.length > 0 ? described : mentioned).filter(isInUse).sort());
  const outside = edges.filter((edge) => edge.some((id) => !ids.has(id) && isInUse(id)));
  if (outside.length > 0) {
    const example = quoted(outside[0].find((id) => !ids.has(id)));
    warn(
      `${file} links to concepts that it does not describe, such as ${example}. ${counted(outside.length, "such edge is", "such edges are")} left out.`,
    );
  }

  const language = chooseLanguage([...ids].flatMap(namesOf), options.language, file);
  const foreign: string[] = [];
  const nodes = Array.from(ids, (id): Link => {
    const [own] = inLanguage(namesOf(id), language);
    const name = own ?? inLanguage(namesOf(id), "en")[0] ?? namesOf(id)[0]?.value;
    if (own === undefined && name !== undefined) foreign.push(name);
    const notes = (...properties: string[]): string[] =>
      properties.flatMap((property) => inLanguage(texts(id, property), language));
    const gloss = { synonyms: notes("altLabel", "hiddenLabel"), description: notes("definition", "scopeNote")[0] };
    return { id, name: nodeText(name ?? "") || undefined, gloss, at: 0 };
  });
  if (foreign.length > 0) {
    warn(
      `In ${file}, ${counted(foreign.length, "concept has", "concepts have")} a name only in other languages than ${quoted(language)}: ${listed(foreign.map(quoted), 3)}.`,
    );
  }
  const inside = edges.filter(([id, parent]) => id !== parent && ids.has(id) && ids.has(parent));
  return hierarchyOfLinks([...nodes, ...inside.map(([id, parent]) => ({ id, parent, at: 0 }))], () => file);
}

/** The texts with this very tag; or else with a related one, as "en-GB" is to "en"; or else with none. */
function inLanguage(terms: readonly Term[], language: string): string[] {
  const tests = [
    (tag: string) => tag === language,
    (tag: string) => mainPart(tag) === mainPart(language),
    (tag: string) => tag === "",
  ];
  const test = tests.find((passes) => terms.some((term) => passes(tagOf(term))));
  return terms.filter((term) => test?.(tagOf(term))).map(({ value }) => value);
}

function tagOf({ language = "" }: Term): string {
  return language.toLowerCase();
}

function mainPart(tag: string): string {
  return tag.split("-")[0];
}

function chooseLanguage(names: readonly Term[], given: string | undefined, file: string): string {
  const counts = countsOf(names.map(tagOf).map(mainPart).filter(Boolean));
  const tags = [...counts].sort(([a, m], [b, n]) => n - m || a.localeCompare(b)).map(([tag]) => tag);
  if (given !== undefined) {
    const language = String(given).toLowerCase();
    if (tags.length === 0 || counts.has(mainPart(language))) return language;
    throw new Error(
      `${file} has no names in the \`language\` ${quoted(given)}, only in ${listed(tags.map(quoted), 30)}.`,
    );
  }
  const chosen = counts.has("en") ? "en" : (tags[0] ?? "");
  const others = tags.filter((tag) => tag !== chosen);
  if (others.length > 0)
    warn(`${file} is read with its names in ${quoted(chosen)}. For ${listed(others.map(quoted))}, give \`language\`.`);
  return chosen;
}

async function readTriples(path: string, encoding: string | undefined): Promise<Triples> {
  const text = await readText(path, encoding);
  // A relative address, such as <pets>, would pass for a tag.
  const markup =
    /\.(ttl|turtle|nt|n3|nq|trig)$/i.test(path) && !text.startsWith("<?xml") ? undefined : markupOf(path, text);
  const isXml = /^(RDF\/)?XML$/.test(markup?.name ?? "") && text.includes(RDF);
  if (markup && !isXml && markup.name !== "Turtle") throw unreadMarkup(basename(path), markup.name);
  const triples: Triples = new Map();
  const add = ({ subject, predicate, object }: Triple): void => {
    const bySubject = cached(triples, predicate.value, () => new Map<string, Term[]>());
    const [id, value] = [subject, object].map((term) =>
      term.value.startsWith(BASE) ? term.value.slice(BASE.length) : term.value,
    );
    cached(bySubject, id, () => []).push({ termType: object.termType, value, language: object.language });
  };
  try {
    await (isXml ? parseXml(text, add) : parseTurtle(text, extname(path).toLowerCase(), add));
  } catch (cause) {
    const { message } = cause as Error;
    const line = /\bline (\d+)/i.exec(message)?.[1] ?? /^(\d+):\d+:/.exec(message)?.[1];
    const place = line ? linePlace(path, Number(line)) : basename(path);
    throw new Error(`${place}: This is not valid ${isXml ? "RDF/XML" : "Turtle"}. ${message.slice(0, 300)}`, { cause });
  }
  return triples;
}

/** Turtle, and its relatives N-Triples, N-Quads and TriG. */
function parseTurtle(text: string, extension: string, add: (triple: Triple) => void): Promise<void> {
  const { Parser } = require("n3");
  return new Promise((resolve, reject) =>
    new Parser({ baseIRI: BASE, blankNodePrefix: "", format: extension === ".n3" ? "N3" : undefined }).parse(
      text,
      (error: Error | null, triple: Triple | null) => {
        if (error) reject(error);
        else if (triple) add(triple);
        else resolve();
      },
    ),
  );
}

function parseXml(text: string, add: (triple: Triple) => void): Promise<void> {
  const { RdfXmlParser } = require("rdfxml-streaming-parser");
  const parser = new RdfXmlParser({ baseIRI: BASE, trackPosition: true, validateUri: false });
  return new Promise((resolve, reject) => {
    parser.on("data", add).on("error", reject).on("end", resolve);
    // The library never tells its XML parser that the text has ended, so a file that was cut short would pass.
    parser.write(text.trimStart(), () => {
      parser.saxParser.close();
      parser.end();
    });
  });
}
