import type { VNode } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { counted } from "../../basics/wording";
import { inkOn } from "../../figures/style/colours";
import { literal } from "../../figures/style/literal";
import { titleText } from "../../hierarchy/titles";
import { wrapWords } from "../../tables/text";
import { ROOT, type Atlas } from "../atlas";
import { Link, Section, useView, valueText } from "./parts";
import { findPlotly, type Plotly } from "./plotly";

interface Tile {
  node: number;
  parent: Tile | null;
  level: number;
  children: Tile[];
  /** Its rows, or the sum of its children where that is more, as when rows have several labels. */
  size: number;
}

const MOST_TILES = 600;
const MOST_COLUMNS = 3;
const LEAST_COLUMN = 170;
const LINE_HEIGHT = 16;
const [LEAST_HEIGHT, MOST_HEIGHT] = [48, 320];
const FONT_SIZE = 12;
const NO_VALUE = "#c9ced6";

/** What lies below the node, or below its nearest ancestor that branches. A tile's height shows its rows. */
export function Icicle({ node }: { node: number }): VNode {
  const view = useView();
  const { atlas, measure, result } = view;
  const [box, plot] = [useRef<HTMLDivElement>(null), useRef<HTMLDivElement>(null)];
  const [plotly, setPlotly] = useState<Plotly>();
  const [width, setWidth] = useState(0);
  useEffect(() => {
    void findPlotly().then(setPlotly);
    const observer = new ResizeObserver(([{ contentRect }]) => setWidth(Math.floor(contentRect.width)));
    observer.observe(box.current!);
    return () => observer.disconnect();
  }, []);

  const levels = Math.min(MOST_COLUMNS, Math.floor(width / LEAST_COLUMN) || 1);
  const tiles = useMemo(() => tilesOf(atlas, node, levels), [node, levels]);
  const [top] = tiles;
  const thinnest = Math.min(...tiles.map(({ size }) => size)) / top.size;
  const height = Math.max(LEAST_HEIGHT, Math.min(MOST_HEIGHT, (1.5 * LINE_HEIGHT) / thinnest));
  const column = width / tiles.at(-1)!.level;
  const looks = tiles.map(({ node: each, size }) => {
    if (each === top.node) return { name: "", facts: "", fill: NO_VALUE, pixels: 0 };
    const value = view.valueOf(each);
    return {
      name: titleText(atlas.titles[each]),
      facts: `${measure.title} ${valueText(value, measure)}, ${counted(atlas.support(each), "row")}`,
      fill: value === null ? NO_VALUE : view.fillOf(value),
      pixels: (height * size) / top.size,
    };
  });

  useEffect(() => {
    if (!plotly || width === 0) return;
    const characters = Math.floor((column - 12) / (FONT_SIZE * 0.6));
    const trace = {
      type: "icicle",
      ids: tiles.map((tile) => String(tile.node)),
      parents: tiles.map(({ parent }) => (parent ? String(parent.node) : "")),
      values: tiles.map(({ size }) => size),
      labels: looks.map(({ name, pixels }, i) => {
        const label = linesOf(name, characters, Math.min(4, Math.floor(Math.max(0, pixels - 1) / LINE_HEIGHT)));
        return label && tiles[i].node === node ? `<b>▸ ${label}</b>` : label || " ";
      }),
      hovertext: looks.map(({ name, facts }) => `<b>${linesOf(name, 32, 8)}</b><br>${literal(facts)}`),
      marker: {
        colors: looks.map(({ fill }) => fill),
        line: { color: "white", width: looks.map(({ pixels }) => Math.min(1, pixels / 10)) },
      },
      textfont: { size: FONT_SIZE, color: looks.map(({ fill }) => inkOn(fill)) },
      ...{ branchvalues: "total", sort: false, textinfo: "label", hoverinfo: "text", textposition: "middle left" },
      ...{ leaf: { opacity: 1 }, pathbar: { visible: false } },
    };
    const layout = {
      ...{ width: width + column, height, margin: { l: 0, r: 0, t: 0, b: 0 }, paper_bgcolor: "rgba(0,0,0,0)" },
      ...{ font: { family: "system-ui, sans-serif" }, hoverlabel: { align: "left" } },
    };
    void plotly.react(plot.current!, [trace], layout, { displayModeBar: false }).then((element) => {
      // The view box cuts off the column that Plotly spends on the top node, and lets the picture shrink in print.
      for (const svg of element.querySelectorAll(".main-svg"))
        svg.setAttribute("viewBox", `${column} 0 ${width} ${height}`);
      element.removeAllListeners("plotly_icicleclick");
      element.on("plotly_icicleclick", ({ points: [{ id }] }) => {
        view.select(Number(id));
        // Or Plotly would zoom as well.
        return false;
      });
    });
  }, [plotly, tiles, width, measure, result]);
  useEffect(() => {
    const element = plot.current;
    return () => void (element && plotly?.purge(element));
  }, [plotly]);

  /** Stands in until Plotly has loaded, and where there is none. */
  const plain = (tile: Tile): VNode => {
    const { name, fill, facts, pixels } = looks[tiles.indexOf(tile)];
    const style = { width: `${column}px`, background: fill, color: inkOn(fill) };
    return (
      <div class="tile" style={{ height: `${pixels}px` }}>
        <span title={`${name}\n${facts}`} style={style} onClick={() => view.select(tile.node)}>
          {pixels >= LINE_HEIGHT && <bdi>{name}</bdi>}
        </span>
        <div>{tile.children.map(plain)}</div>
      </div>
    );
  };
  const title =
    top.node === ROOT ? "The hierarchy" : top.node === node ? "Below it" : ["Around it, in ", <Link node={top.node} />];
  return (
    <Section title={title} note={`Sized by rows, coloured by ${measure.title}. Choose a tile to open it.`}>
      <div
        class="icicle"
        ref={box}
        role="img"
        aria-label="An icicle of nodes that the tree has too"
        style={{ height: `${height}px` }}
      >
        {plotly ? <div key="plot" ref={plot} /> : width > 0 && top.children.map(plain)}
      </div>
    </Section>
  );
}

/** The top node, then each level below it, the largest first. Nodes without rows are drawn only where none has any. */
function tilesOf(atlas: Atlas, chosen: number, levels: number): Tile[] {
  const branches = (node: number): boolean =>
    node === ROOT || atlas.graph.withDescendants([node]).some((each) => atlas.graph.children.lengthOf(each) > 1);
  let top = chosen;
  while (!branches(top)) top = atlas.parent(top);
  const tiles: Tile[] = [{ node: top, parent: null, level: 0, children: [], size: 0 }];
  const seen = new Set([top]);
  const hasRows = (node: number): boolean => atlas.support(node) > 0 || atlas.isIgnored(node);
  const showsAll = !atlas.children(top).some(hasRows);
  for (let level = 1; level <= levels; level++) {
    const next: Tile[] = [];
    for (const parent of tiles.filter((tile) => tile.level === level - 1)) {
      for (const node of atlas.children(parent.node)) {
        if (seen.has(node) || !(showsAll || node === chosen || hasRows(node))) continue;
        seen.add(node);
        next.push({ node, parent, level, children: [], size: 0 });
      }
    }
    if (level > 1 && tiles.length + next.length > MOST_TILES) break;
    for (const tile of next.sort((a, b) => atlas.support(b.node) - atlas.support(a.node)).slice(0, MOST_TILES)) {
      tile.parent!.children.push(tile);
      tiles.push(tile);
    }
  }
  for (const tile of tiles.toReversed()) {
    const below = tile.children.reduce((sum, { size }) => sum + size, 0);
    tile.size = Math.max(below, tile.parent ? atlas.support(tile.node) : 0, 1);
  }
  return tiles;
}

/** Plotly neither wraps a label nor cuts it. */
function linesOf(text: string, characters: number, most: number): string {
  const lines = wrapWords(text, (line) => line.length <= characters);
  const kept = lines.slice(0, most).map((line, i) => {
    const rest = i === most - 1 ? lines.slice(i).join(" ") : line;
    return rest.length > characters ? `${[...rest].slice(0, characters - 1).join("")}…` : rest;
  });
  return kept.map(literal).join("<br>");
}
