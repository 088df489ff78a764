// The layout of a table of results for a paper: names on the left, numbers on the right, and no wider than one column.
import { sum } from "../../basics/numbers";
import { phraseText } from "../column";
import type { Grid } from "../grid";
import { wrapWords } from "../text";
import { escapeLatex, typesetNumber } from "./latex-text";

/** In ems of the table's type: a column of 80 mm, the space between cells, and the least that the names get. */
const [COLUMN, GAP, LEAST_NAME] = [26.8, 0.76, 6];
/** In ems, from Computer Modern, which is wider than most fonts. Chinese and the like may print as their numbers. */
const WIDTHS: [RegExp, number][] = [
  [/[\d\u2007]/, 0.5],
  [/[ \u00a0.,:il]/, 0.3],
  [/[A-Zmw±−]/, 0.85],
  [/[^\0-\u2fff]/, 4.5],
];

function widthOf(text: string): number {
  return sum([...text].map((character) => WIDTHS.find(([kind]) => kind.test(character))?.[1] ?? 0.535));
}
/** The spaces around ± are left out, so that three measures fit, and "e" becomes a power of ten. */
const numberWidth = (text: string): number =>
  widthOf(text.replace(/^-/, "−").replace(/e(?=[-+])/, "±10")) - (text.includes("±") ? 0.62 : 0);

interface Numbers {
  width: number;
  heading: string;
  cells: string[];
}

/** Columns that would not fit go on below, beside the names again. */
export function paperTabulars({ columns: [names, ...others], rows }: Grid): string[] {
  const blocks: Numbers[][] = [];
  const room = (block: Numbers[]): number => sum(block.map(({ width }) => width + GAP));
  others.forEach(({ heading, best }, c) => {
    // An arrow stays on the line of the word before it.
    const title = phraseText(heading).replace(/ (?=[↑↓])/, "\u00a0");
    const cells = rows.map((row) => phraseText(row[c + 1]));
    const width = Math.max(...cells.map(numberWidth), ...title.split(" ").map(widthOf));
    const lines = wrapWords(title, (line) => widthOf(line) <= width).map(escapeLatex);
    const column = {
      width,
      heading: lines.length > 1 ? `\\begin{tabular}[b]{@{}r@{}}${lines.join("\\\\")}\\end{tabular}` : lines[0],
      cells: cells.map((cell, r) => {
        const number = typesetNumber(escapeLatex(cell)).replace(" ± ", () => "$\\pm$");
        return best?.[r] ? `\\textbf{${number}}` : number;
      }),
    };
    if (blocks.length > 0 && room([...blocks.at(-1)!, column]) <= COLUMN - LEAST_NAME) blocks.at(-1)!.push(column);
    else blocks.push([column]);
  });

  const texts = [names.heading, ...rows.map(([name]) => name)].map(phraseText);
  const [needed, taken] = [Math.max(...texts.map(widthOf)), Math.max(...blocks.map(room))];
  const em = (length: number): string => `${(Math.ceil(length * 10) / 10).toFixed(1)}em`;
  const line = (name: string, block: Numbers[], cellIn: (column: Numbers) => string): string =>
    `\\raggedright ${[breakable(name), ...block.map(cellIn)].join(" & ")} \\\\`;
  return [
    `\\footnotesize\\setlength{\\tabcolsep}{${GAP / 2}em}`,
    "\\renewcommand{\\bfdefault}{b}% Bold digits about as wide as the others",
    `\\edef\\namewidth{\\the\\dimexpr\\ifdim\\linewidth>${em(needed + taken)} ${em(needed)}\\else\\linewidth-${em(taken)}\\fi}% Names wrap if they must`,
    ...blocks.flatMap((block, b) => [
      ...(b > 0 ? ["\\par\\medskip"] : []),
      `\\begin{tabular}{@{}p{\\namewidth}${"r".repeat(block.length)}@{}}`,
      "\\toprule",
      line(texts[0], block, ({ heading }) => heading),
      "\\midrule",
      ...texts.slice(1).map((name, r) => line(name, block, ({ cells }) => cells[r])),
      "\\bottomrule",
      "\\end{tabular}",
    ]),
  ];
}

/** LaTeX cannot hyphenate a name such as "logistic_C10_balanced" by itself. */
function breakable(name: string): string {
  const parts = name.normalize().split(/([^\s-]{12,})/u);
  const hyphenated = (word: string): string =>
    word
      .match(/.{1,4}/gu)!
      .map(escapeLatex)
      .join("\\-");
  return parts.map((part, i) => (i % 2 === 0 ? escapeLatex(part) : hyphenated(part))).join("");
}
