// Runs in the browser, after a displayed table: it adds sorting, searching and pages. The build makes one script of it.
import { grouped } from "../../basics/wording";
import { keepKeysFromJupyter } from "../../platform/keep-keys";

const PAGE = 30;
/** A shorter table can be taken in at a glance. */
const FEWEST_TO_SEARCH = 11;
const PLAIN_BUTTON =
  "padding:0;border:0;min-height:24px;background:none;color:inherit;font:inherit;text-align:inherit;cursor:pointer";
const CONTROL =
  "min-height:28px;padding:0 8px;border:1px solid #8888;border-radius:5px;background:none;color:inherit;font:inherit";

const collator = new Intl.Collator("en", { numeric: true });

const output = document.currentScript?.parentElement ?? document;
for (const source of output.querySelectorAll(".hierlab-table > script[type]")) {
  const holder = source.parentElement!;
  source.remove();
  browse(holder, JSON.parse(source.textContent));
}

function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  style: string,
  properties: object = {},
): HTMLElementTagNameMap[Tag] {
  return Object.assign(document.createElement(tag), { style }, properties);
}

/** `later` has the cells of the rows that the table does not hold yet. */
function browse(holder: HTMLElement, later: string[][]): void {
  const headings = [...holder.querySelectorAll("th")];
  const body = holder.querySelector("tbody")!;
  const all: { cells: string[]; line?: HTMLElement }[] = [
    ...Array.from(body.rows, (line) => ({ line, cells: Array.from(line.cells, (cell) => cell.textContent) })),
    ...later.map((cells) => ({ cells })),
  ];
  const lineOf = (cells: string[]): HTMLElement => {
    const line = document.createElement("tr");
    cells.forEach((text, c) => {
      const style = `text-align:${headings[c].style.textAlign};${text.length <= 18 ? "white-space:nowrap" : ""}`;
      line.append(element("td", style, { textContent: text, dir: "auto" }));
    });
    return line;
  };

  let [sorted, first] = [all, 0];
  const search = element("input", CONTROL, { type: "search", placeholder: "Search", ariaLabel: "Search the table" });
  const status = element("span", "", { role: "status" });
  const [back, next] = ["Previous", "Next"].map((textContent) => element("button", CONTROL, { textContent }));
  const show = (from: number): void => {
    const words = search.value.toLowerCase().split(/\s+/);
    const rows = sorted.filter(({ cells }) =>
      words.every((word) => cells.some((cell) => cell.toLowerCase().includes(word))),
    );
    if (from < 0 || (from > 0 && from >= rows.length)) return;
    first = from;
    const last = Math.min(first + PAGE, rows.length);
    body.replaceChildren(...rows.slice(first, last).map((row) => (row.line ??= lineOf(row.cells))));
    status.textContent =
      rows.length === 0 ? "No row matches" : `Rows ${grouped(first + 1)}–${grouped(last)} of ${grouped(rows.length)}`;
    // A disabled button would drop the keyboard's focus.
    for (const [button, isIdle] of [
      [back, first === 0],
      [next, last === rows.length],
    ] as const) {
      button.ariaDisabled = String(isIdle);
      button.style.opacity = isIdle ? "0.45" : "";
    }
  };
  search.oninput = () => show(0);
  back.onclick = () => show(first - PAGE);
  next.onclick = () => show(first + PAGE);

  const arrows = headings.map((heading, c) => {
    const [button, arrow] = [
      element("button", PLAIN_BUTTON, { title: "Sort" }),
      element("span", "", { ariaHidden: "true" }),
    ];
    button.append(...heading.childNodes, arrow);
    heading.append(button);
    button.onclick = () => {
      const order = heading.ariaSort === null ? "ascending" : heading.ariaSort === "ascending" ? "descending" : null;
      headings.forEach((each, other) => {
        each.ariaSort = other === c ? order : null;
        arrows[other].textContent = each.ariaSort && (order === "ascending" ? "\u00a0▲" : "\u00a0▼");
      });
      sorted = order
        ? all.toSorted((a, b) =>
            compare(a.cells[c], b.cells[c], order === "ascending" ? 1 : -1, heading.style.textAlign === "right"),
          )
        : all;
      show(0);
    };
    return arrow;
  });

  keepKeysFromJupyter(holder);
  holder.querySelector(".later-rows")?.remove();
  if (all.length < FEWEST_TO_SEARCH) return;
  const bar = element(
    "div",
    "display:flex;flex-wrap:wrap;align-items:center;gap:4px 8px;margin:0.4em 0;font-size:90%",
    { className: "table-controls" },
  );
  bar.append(search, ...(all.length > PAGE ? [back, next] : []), status);
  holder.querySelector("table")!.parentElement!.before(bar);
  show(0);
}

/** As `Table.sort`: missing values come last either way, and digits in text sort as numbers. */
function compare(a: string, b: string, sign: number, isNumeric: boolean): number {
  if (a === "–" || b === "–") return Number(a === "–") - Number(b === "–");
  const ungrouped = (text: string): string => text.replace(/(?<=\d),(?=\d{3})/g, "");
  return sign * (isNumeric ? Number(a) - Number(b) : collator.compare(ungrouped(a), ungrouped(b)));
}
