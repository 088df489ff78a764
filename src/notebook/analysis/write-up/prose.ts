// Sentences that hold users' text, written once for both the page and the terminal.
import escapeHtml from "escape-html";
import { isolated } from "../../../basics/direction";
import { Displayable, type MimeBundle } from "../../../basics/displayable";
import { oneLine } from "../../../basics/wording";
import { NO_TYPESETTING } from "../../../platform/web-page";
import { Table } from "../../../tables/table";
import { wrapWords } from "../../../tables/text";
import "../../../tables/formats";

export interface Prose {
  text: string;
  html: string;
}

/** A string is always plain text, whatever it holds. What is false is left out. */
export type Part = Prose | string | false | undefined;

export type Block = Prose | Table | false | undefined;

const LINE_WIDTH = 100;

function proseOf(part: Part): Prose {
  return typeof part === "object" ? part : { text: part || "", html: escapeHtml(part || "") };
}

function joined(parts: readonly Part[], between: string): Prose {
  const all = parts.filter(Boolean).map(proseOf);
  return { text: all.map(({ text }) => text).join(between), html: all.map(({ html }) => html).join(between) };
}

/** A template whose line breaks count as spaces. */
export function say(words: TemplateStringsArray, ...parts: Part[]): Prose {
  return joined(
    words.flatMap((some, i) => [some.replace(/\n\s*/g, " "), parts[i]]),
    "",
  );
}

/** "a, b and c". */
export function series(parts: readonly Part[]): Prose {
  return joined([parts.length > 1 && joined(parts.slice(0, -1), ", "), parts.at(-1)], " and ");
}

export function strong(text: string): Prose {
  return { text, html: `<strong>${escapeHtml(text)}</strong>` };
}

/** A class, with a link that opens it in the page's explorer. */
export function nodeLink(id: string, title: string): Prose {
  const address = escapeHtml(`#node=${encodeURIComponent(id.replace(/\p{Surrogate}/gu, "\ufffd"))}`);
  return { text: `“${isolated(title)}”`, html: `<a href="${address}"><bdi>${escapeHtml(title)}</bdi></a>` };
}

export function paragraph(...sentences: Part[]): Prose {
  const { text, html } = joined(sentences, " ");
  return { text: wrapped(text, ""), html: `<p>${html}</p>` };
}

/** The one sentence for a reader who reads no other. */
export function lead(sentence: Prose): Prose {
  const { text, html } = paragraph(sentence);
  return {
    text,
    html: `<div style="padding:0.4em 0.9em;border-left:4px solid #2f77c4;background:#2f77c418;font-size:1.2em">${html}</div>`,
  };
}

export function bullets(items: readonly Part[], title?: string): Prose | false {
  const all = items.filter(Boolean).map(proseOf);
  const list = {
    text: all.map(({ text }) => `- ${wrapped(text, "  ")}`).join("\n"),
    html: `<ul style="margin:0;padding-left:1.4em">${all.map(({ html }) => `<li>${html}</li>`).join("")}</ul>`,
  };
  return all.length > 0 && joined([title && paragraph(strong(title)), list], "\n");
}

function wrapped(text: string, indent: string): string {
  const words = oneLine(text).replace(/\s+/g, " ").trim();
  return wrapWords(words, (line) => line.length <= LINE_WIDTH).join(`\n${indent}`);
}

/** Paragraphs, lists and tables. It shows itself as a cell's last value. */
export class Passage extends Displayable {
  readonly #blocks: (Prose | Table)[];

  /** @internal */
  constructor(blocks: readonly Block[]) {
    super();
    this.#blocks = blocks.filter((block) => !!block);
  }

  override toString(): string {
    return this.#blocks.map((block) => (block instanceof Table ? block.toString() : block.text)).join("\n\n");
  }

  /** @internal */
  override richForms(): MimeBundle {
    const html = this.#blocks.map((block) =>
      block instanceof Table
        ? `<div style="margin:1.6em 0;break-inside:avoid">${block.toHTML()}</div>`
        : `<div class="${NO_TYPESETTING}" style="max-width:56em;margin:0.9em 0;font-size:1rem">${block.html}</div>`,
    );
    return { "text/html": html.join("\n") };
  }
}
