import { Marked, type TokenizerAndRendererExtension } from "marked";
import { existsSync, readFileSync } from "node:fs";
import { extname, resolve } from "node:path";
import { unescape } from "node:querystring";
import { joined, type Cell } from "../document";
import { highlighted } from "./highlight";
import { mathematicsHtml } from "./mathematics";

const DISPLAYED = String.raw`\$\$(?<displayed>[^]+?)\$\$|(?<environment>\\begin\{(?<name>[a-z]+\*?)\}[^]+?\\end\{\k<name>\})`;
/** No space inside the dollars and no digit after them, so that "$5 to $10" stays text. No backtick (\x60) either. */
const INLINE = String.raw`\$(?!\s)(?<inline>(?:\\.|[^\\$\x60])+?)(?<!\s)\$(?!\d)`;
/** Markdown cannot size an image, so notebooks often use the tag. */
const IMAGE_SOURCE = /(?<=<img\b[^>]*\ssrc=["'])[^"']+/gi;
const IMAGE_TYPES: Record<string, string> = { png: "png", jpg: "jpeg", jpeg: "jpeg", gif: "gif", svg: "svg+xml" };

/** Jupyter's Markdown: GitHub's, with mathematics between dollars. Local and attached images go into the page. */
export function markdownHtml(text: string, folder: string, attachments: Cell["attachments"] = {}): string {
  const marked = new Marked({
    extensions: [
      // As a block too, or a line of a formula that starts with "-" or "=" would be read as Markdown.
      mathematics("block", new RegExp(`^(?:${DISPLAYED}) *(?:\\n|$)`), /\n(\$\$|\\begin\{)/),
      mathematics("inline", new RegExp(`^(?:${DISPLAYED}|${INLINE})`), /\$|\\begin\{/),
    ],
    renderer: {
      code: ({ text, lang }) => /^(ts|js|typescript|javascript)\b/.test(lang ?? "") && highlighted(text),
      html: ({ text }) => text.replace(IMAGE_SOURCE, (address) => embedded(address, folder, attachments)),
      heading({ tokens, depth }) {
        const html = this.parser.parseInline(tokens);
        // Jupyter's own ids, so that a notebook's links to its sections work.
        const id = html.replace(/<[^>]*>/g, "").replaceAll(" ", "-");
        return `<h${depth} id="${id.replaceAll('"', "&quot;")}">${html}</h${depth}>\n`;
      },
    },
    walkTokens(token) {
      if (token.type === "image") token.href = embedded(token.href, folder, attachments);
    },
  });
  return marked.parse(text, { async: false });
}

function mathematics(level: "block" | "inline", formula: RegExp, opening: RegExp): TokenizerAndRendererExtension {
  const name = `${level}Mathematics`;
  return {
    name,
    level,
    start: (source) => opening.exec(source)?.index,
    tokenizer(source) {
      const match = formula.exec(source);
      return match ? { type: name, raw: match[0], ...match.groups } : undefined;
    },
    renderer: ({ displayed, environment, inline }) => mathematicsHtml(displayed ?? environment ?? inline, !inline),
  };
}

function embedded(address: string, folder: string, attachments: NonNullable<Cell["attachments"]>): string {
  const name = unescape(address);
  const [attached] = Object.entries(attachments[name.replace(/^attachment:/, "")] ?? {});
  if (attached) return `data:${attached[0]};base64,${joined(attached[1]).replace(/\s/g, "")}`;
  const path = resolve(folder, name);
  const type = IMAGE_TYPES[extname(path).slice(1).toLowerCase()];
  return type && existsSync(path) ? `data:image/${type};base64,${readFileSync(path, "base64")}` : address;
}
