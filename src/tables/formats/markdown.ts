import { writePhrase, type Phrase } from "../column";
import type { Grid } from "../grid";

/** What starts emphasis, code, a link, a tag, an entity, mathematics or a new cell; and what makes an address a link. */
const MARKUP = /[\\`*_[\]<>|$&~@]|:(?=\/\/)|(?<=www)\./gi;
/** What starts a heading or a list, at the start of a line. */
const BLOCK_MARKUP = /(?<=^\s*)[#+=-]|(?<=^\s*\d+)[.)]/;

export function toMarkdown({ title, columns, rows, notes }: Grid): string {
  const line = (cells: string[]): string => `| ${cells.join(" | ")} |`;
  const table = [
    line(columns.map(({ heading }) => markdown(heading))),
    line(columns.map(({ numeric }) => (numeric ? "--:" : ":--"))),
    ...rows.map((cells, r) =>
      line(cells.map(markdown).map((cell, c) => (columns[c].best?.[r] ? `**${cell}**` : cell))),
    ),
  ];
  const blocks = [
    ...(title ? [`**${markdown(title).trim()}**`] : []),
    ...(columns.length > 0 ? [table.join("\n")] : []),
    ...notes.map((note) => markdown(note).trim().replace(BLOCK_MARKUP, "\\$&")),
  ];
  return `${blocks.join("\n\n")}\n`;
}

function markdown(phrase: Phrase): string {
  return writePhrase(
    phrase,
    (text) => text.replace(MARKUP, "\\$&").replace(/\r\n?|\n/g, "<br>"),
    ({ latex }) => `$${latex.replaceAll("\\|", "\\Vert ").replaceAll("|", "\\vert ").trim()}$`,
  );
}
