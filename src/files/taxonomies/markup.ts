import { basename, extname } from "node:path";
import { quoted } from "../../basics/wording";
import { linePlace } from "../text";

interface Markup {
  name: string;
  extensions?: string;
  /** Matches the start of a file, after its comments. */
  opening?: RegExp;
  /** The extension under which it is read, if it is. */
  readAs?: string;
}

const MARKUPS: Markup[] = [
  { name: "YAML", extensions: "yaml yml", opening: /^(---\s|%YAML)/ },
  {
    name: "OWL",
    extensions: "owx ofn omn",
    opening: /^((Prefix|Ontology)\s*(\(|:\s*[\w:]*\s*<)|(<\?xml[^>]*>\s*)?<Ontology\s)/,
  },
  {
    name: "Turtle",
    opening: /^(@prefix\s|@base\s|(PREFIX\s+\S*:|BASE)\s*<|<[^<>\s]+>[ \t]+(a\s|<\w+:))/i,
    readAs: ".ttl",
  },
  { name: "RDF/XML", opening: /^<[^]{0,5000}?\bRDF\s/, readAs: ".rdf" },
  { name: "HTML", extensions: "html htm", opening: /^<(!doctype html|html|ul|ol)\b/i },
  { name: "XML", extensions: "opml graphml gexf mm xsd", opening: /^<(\?xml|!|[a-z][\w:-]*(>|\s+[\w:-]+=))/i },
  { name: "JSON-LD", extensions: "jsonld" },
  { name: "JSON", opening: /^(\[\s*)*(\{\s*|\[\s*)"/, readAs: ".json" },
  { name: "OBO", opening: /^(format-version:|\[Term\])/, readAs: ".obo" },
  { name: "ARFF", opening: /^(%.*\s+)*@relation\s/i, readAs: ".arff" },
  { name: "Newick", extensions: "nwk newick nhx", opening: /^(\[.*?\]\s*)?\(([^;]*\)[^();\n]*;\s*\n|[\s(]*\()/ },
  { name: "NEXUS", extensions: "nex nexus" },
  { name: "Graphviz", extensions: "dot gv", opening: /^(strict\s+)?(di)?graph\b[^\n{]*\s?\{/ },
  { name: "Mermaid", extensions: "mmd mermaid", opening: /^((graph|flowchart) (T[DB]|LR|RL|BT)\b|mindmap\n)/ },
  { name: "TOML or INI", extensions: "toml ini", opening: /^\[[^\n]+\]\s+[\w-]+ ?=/ },
  { name: "LaTeX or RTF", extensions: "tex rtf", opening: /^\{?\\[a-z]{3}/ },
  { name: "Org", extensions: "org" },
  { name: "reStructuredText", extensions: "rst" },
  { name: "a program", extensions: "js ts py r sql" },
];

/** What no name looks like: a tag, a directive, an assignment, an opened block, a table's row, or punctuation alone. */
const SYNTAX =
  /^(<\/?[a-z][\w:-]*[\s/>]|[{}|]|[@\\][a-z]|[\w."-]+ ?:?= ?["'[{(]|[*=+]{2,} |"[^"]*" ?:)|^\([^)]*($|\()|[{[(]$|^[^\p{L}\p{N}\p{So}]{3,}$|^[\])},;]+$/iu;

export function unreadMarkup(file: string, name: string): Error {
  const wayOut = /OWL|JSON-LD/.test(name)
    ? "Export it as OBO, or as SKOS in Turtle or RDF/XML"
    : "Save it as nested JSON, as lines of paths";
  return new Error(
    `${file} is ${name}, which readHierarchy does not read. ${wayOut}, or as a table of ids and parents.`,
  );
}

/** The markup that the file's extension or its first words show. */
export function markupOf(path: string, text: string): Markup | undefined {
  const extension = extname(path).slice(1).toLowerCase();
  const start = text
    .slice(0, 1 << 16)
    .replace(/^\s*#.*/gm, "")
    .trimStart();
  return (
    MARKUPS.find(({ extensions }) => extensions?.split(" ").includes(extension)) ??
    MARKUPS.find(({ opening }) => opening?.test(start))
  );
}

export function refuseMarkup(path: string, text: string): void {
  const { name, readAs } = markupOf(path, text) ?? {};
  if (readAs) throw new Error(`${basename(path)} is ${name}. To read it, end its name with ${readAs}.`);
  if (name) throw unreadMarkup(basename(path), name);
  // In lines of paths "#" starts a comment, so headings that are nodes would be lost.
  const headings = text.match(/^#{1,6} +\S/gm) ?? [];
  const isNested = headings.some((heading) => heading.startsWith("##")) && /^# /m.test(text);
  const isMarkdown = /\.(md|markdown)$/i.test(path) || /^[-*+] /m.test(text) || (isNested && !/^[^#\s]/m.test(text));
  if (isMarkdown && (isNested || (text.match(/^#+ +\S.*\n+[-*+] /gm) ?? []).length > 1))
    throw unreadMarkup(basename(path), "Markdown with headings");
}

/** Lines of paths and outlines hold names alone. `numbers` are the lines' places in the file. */
export function refuseSyntax(path: string, lines: readonly string[], numbers: readonly number[]): void {
  if (isYaml(lines)) throw unreadMarkup(basename(path), "YAML");
  const faulty = lines.flatMap((line, i) => (SYNTAX.test(line.trim()) ? [i] : []));
  if (faulty.length <= lines.length / 5) return;
  throw new Error(
    `${linePlace(path, numbers[faulty[0]])}: ${quoted(lines[faulty[0]].trim())} is markup, and no name or path. ` +
      "Save the taxonomy as an outline of plain names, as lines of paths, or as a table of ids and parents.",
  );
}

/** Every line that opens a block is a key; or, with no block, every line is a key with its value. */
function isYaml(lines: readonly string[]): boolean {
  const depth = (line: string): number => line.length - line.replace(/^\s*(- )?/, "").length;
  const openers = lines.filter((line, i) => i + 1 < lines.length && depth(lines[i + 1]) > depth(line));
  if (openers.length > 0) return openers.every((line) => /:\s*([|>]-?|[#&].*)?$/.test(line));
  return (
    lines.length > 1 && lines.every((line) => !line.includes(">") && /^\s*(- )?([\w-]+: |[^:]+: *[[{])/.test(line))
  );
}
