import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { counted, grouped } from "../../basics/wording";
import { markedAsUnicode, toCSV } from "../../tables/formats/csv";
import { ROOT, type Atlas } from "../atlas";
import { linkTo, Name, useView, Value, valueText, type View } from "./parts";

/** One line of the list. In a DAG a node has a line under each of its parents. */
interface Line {
  node: number;
  level: number;
  place: number;
  siblings: number;
  /** Undefined where there is nothing to unfold. */
  isOpen?: boolean;
}

const ORDERS = ["Worst first", "Best first", "As given"];
const ORDERS_OF_COUNTS = ["Most first", "Fewest first", "As given"];
/** Only the lines in sight are drawn, with this many more on each side. */
const SPARE_LINES = 12;
const MOST_PIXELS_IN_SIGHT = 1400;
const LONG_NAME = 40;

/** The side with the whole hierarchy: a search box, the controls, and the nodes as a tree or a ranked list. */
export function Browser(): VNode {
  const view = useView();
  const { snapshot, atlas, selected, result, measure } = view;
  const [query, setQuery] = useState("");
  const [order, setOrder] = useState(0);
  const [leastSupport, setLeastSupport] = useState(0);
  const [isFlat, setFlat] = useState(false);
  const [open, setOpen] = useState(() => new Set(openAtFirst(atlas)));
  const [cursor, setCursor] = useState(0);
  const [scrolled, setScrolled] = useState(0);
  const list = useRef<HTMLDivElement>(null);
  const listId = useMemo(() => `hierlab-${Math.random().toString(36).slice(2)}`, []);
  const lineHeight = useMemo(() => {
    const long = atlas.titles.filter(({ name, under }) => (name ?? under!).length > LONG_NAME);
    return long.length > atlas.graph.size / 4 ? 42 : 30;
  }, []);

  // Safari has no idle callbacks, and prepares at the first search.
  useEffect(() => void globalThis.requestIdleCallback?.(() => atlas.searchKeys()), []);

  const isSearch = query.trim() !== "";
  const lines = useMemo((): Line[] => {
    const flat = (nodes: number[]): Line[] =>
      nodes.map((node, place) => ({ node, level: 0, place, siblings: nodes.length }));
    if (isSearch) return flat(atlas.search(query));
    const sign = (measure.better === "higher" ? 1 : -1) * (order === 0 ? 1 : -1);
    const inOrder = (a: number, b: number): number => {
      const [x, y] = [view.valueOf(a), view.valueOf(b)];
      if (x === null || y === null) return Number(x === null) - Number(y === null);
      return sign * (x - y) || atlas.support(b) - atlas.support(a);
    };
    // An ignored node has no measures, but the nodes below it have.
    const isKept = (node: number): boolean => atlas.support(node) >= leastSupport || atlas.isIgnored(node);
    const arranged = (nodes: number[]): number[] =>
      order === 2 ? nodes.filter(isKept) : nodes.filter(isKept).sort(inOrder);
    if (isFlat) return flat(arranged([...atlas.ids.keys()]));
    const found: Line[] = [];
    const pending: Line[] = [{ node: ROOT, level: 0, place: 0, siblings: 1, isOpen: true }];
    for (let line; (line = pending.pop());) {
      found.push(line);
      const children = line.isOpen ? arranged(atlas.children(line.node)) : [];
      for (let place = children.length - 1; place >= 0; place--) {
        const node = children[place];
        const isOpen = atlas.graph.children.at(node).some(isKept) ? open.has(node) : undefined;
        pending.push({ node, level: line.level + 1, place, siblings: children.length, isOpen });
      }
    }
    return found;
  }, [query, order, leastSupport, isFlat, open, result, measure]);

  const moveTo = (at: number): void => {
    const line = Math.max(0, Math.min(at, lines.length - 1));
    const box = list.current!;
    const top = line * lineHeight;
    const isNear = top > box.scrollTop - 2 * lineHeight && top < box.scrollTop + box.clientHeight + lineHeight;
    if (!isNear) box.scrollTop = top - box.clientHeight / 3;
    else box.scrollTop = Math.max(Math.min(box.scrollTop, top), top + lineHeight - box.clientHeight);
    setScrolled(box.scrollTop);
    setCursor(line);
  };
  // The selection is unfolded first, and found among the lines once they have been made again.
  const isToBeShown = useRef(false);
  useLayoutEffect(() => {
    isToBeShown.current = true;
    if (lines[cursor]?.node === selected && !isSearch) setOpen(new Set(open));
    else setOpen(new Set([...open, ...atlas.pathTo(selected), selected]));
  }, [selected, isSearch, isFlat]);
  useLayoutEffect(() => {
    if (isSearch) moveTo(0);
    else if (isToBeShown.current && lines[cursor]?.node !== selected)
      moveTo(lines.findIndex(({ node }) => node === selected));
    else if (cursor >= lines.length) moveTo(cursor);
  }, [lines]);
  useLayoutEffect(() => void (isToBeShown.current &&= !lines.some(({ node }) => node === selected)), [lines]);

  const toggle = (node: number): void => {
    const next = new Set(open);
    if (!next.delete(node)) next.add(node);
    setOpen(next);
  };
  const choose = (node: number): void => {
    setQuery("");
    view.select(node);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const line = lines[cursor];
    if (!line || event.isComposing || event.altKey || event.ctrlKey || event.metaKey) return;
    const page = Math.floor(list.current!.clientHeight / lineHeight);
    const canFold = line.isOpen !== undefined && line.node !== ROOT;
    const anywhere: Record<string, () => void> = {
      ArrowDown: () => moveTo(cursor + 1),
      ArrowUp: () => moveTo(cursor - 1),
      PageDown: () => moveTo(cursor + page),
      PageUp: () => moveTo(cursor - page),
      Enter: () => choose(line.node),
    };
    const inList: typeof anywhere = {
      " ": anywhere.Enter,
      Home: () => moveTo(0),
      End: () => moveTo(Infinity),
      ArrowRight: () => (canFold && !line.isOpen ? toggle(line.node) : line.isOpen && moveTo(cursor + 1)),
      ArrowLeft: () =>
        canFold && line.isOpen
          ? toggle(line.node)
          : line.level > 0 && moveTo(lines.findLastIndex(({ level }, at) => at < cursor && level < line.level)),
    };
    const action = anywhere[event.key] ?? (event.currentTarget === list.current && inList[event.key]);
    if (!action) return;
    event.preventDefault();
    action();
  };
  const onSearchKey = (event: KeyboardEvent): void => {
    const typed = (event.currentTarget as HTMLInputElement).value;
    if (event.key === "Escape") setQuery("");
    else if (typed.trim() !== "") onKeyDown(event);
  };

  const first = Math.max(0, Math.floor(scrolled / lineHeight) - SPARE_LINES);
  const inSight = lines.slice(first, first + MOST_PIXELS_IN_SIGHT / lineHeight + 2 * SPARE_LINES);
  const activeId = cursor >= first && cursor < first + inSight.length ? `${listId}-${cursor}` : undefined;
  const select = (label: string, choices: string[], chosen: number, set: (place: number) => void): VNode => (
    <label>
      <span>{label}</span>
      <select value={chosen} onChange={({ currentTarget }) => set(Number(currentTarget.value))}>
        {choices.map((choice, place) => (
          <option value={place}>{choice}</option>
        ))}
      </select>
    </label>
  );
  const { results, measures } = snapshot;
  return (
    <div class="browser">
      <div class="controls">
        <input
          type="search"
          role="searchbox"
          aria-label="Find a node by its name or code"
          placeholder={`Find any of ${counted(atlas.graph.size, "node")} by name or code`}
          aria-controls={listId}
          aria-activedescendant={isSearch ? activeId : undefined}
          value={query}
          onInput={({ currentTarget }) => setQuery(currentTarget.value)}
          onKeyDown={onSearchKey}
        />
        {results.length > 1 &&
          select(
            "Classifier",
            results.map(({ name }) => name),
            results.indexOf(result),
            view.setResultAt,
          )}
        {select(
          "Measure",
          measures.map(({ title }) => title),
          measures.indexOf(measure),
          (at) => view.setMeasure(measures[at]),
        )}
        {select("Sort", measure.better ? ORDERS : ORDERS_OF_COUNTS, order, setOrder)}
        {select("Show as", ["Tree", "List"], Number(isFlat), (at) => setFlat(at === 1))}
        <label>
          <span>Min. support</span>
          <input
            type="number"
            min={0}
            placeholder="0"
            title="Hides the nodes that have fewer true rows"
            onInput={({ currentTarget }) => setLeastSupport(Number(currentTarget.value))}
          />
        </label>
      </div>
      <div class="heads">
        <span role="status">
          {isSearch ? counted(lines.length, "match", "matches") : isFlat ? counted(lines.length, "node") : "Node"}
        </span>
        <span>Rows</span>
        <span>{measure.title}</span>
      </div>
      <div
        class="lines"
        id={listId}
        ref={list}
        role={lines.length > 0 ? "tree" : "group"}
        aria-label="Nodes"
        aria-activedescendant={activeId}
        tabIndex={0}
        onKeyDown={onKeyDown}
        onScroll={({ currentTarget }) => setScrolled(currentTarget.scrollTop)}
      >
        <div
          style={{
            height: `${lines.length * lineHeight}px`,
            "--line": `${lineHeight}px`,
            "--text-lines": lineHeight > 30 ? 2 : 1,
          }}
        >
          {inSight.map(({ node, level, place, siblings, isOpen }, i) => {
            const at = first + i;
            const link = linkTo({ ...view, select: choose }, node);
            const onClick = (event: MouseEvent): void => {
              setCursor(at);
              list.current!.focus({ preventScroll: true });
              const isOnArrow = (event.target as Element).matches(".arrow");
              if (node !== ROOT && isOpen !== undefined && (isOnArrow || !isOpen || node === selected)) toggle(node);
              if (isOnArrow) event.preventDefault();
              else link.onClick(event);
            };
            return (
              <a
                {...link}
                key={at}
                id={`${listId}-${at}`}
                role="treeitem"
                class={at === cursor ? "cursor" : ""}
                tabIndex={-1}
                aria-level={level + 1}
                aria-posinset={place + 1}
                aria-setsize={siblings}
                aria-expanded={isOpen}
                aria-selected={node === selected}
                style={{ top: `${at * lineHeight}px`, "--level": Math.max(0, Math.min(level - 1, 10)) }}
                onClick={onClick}
              >
                {level > 0 && <span class={isOpen === undefined ? "" : "arrow"} aria-hidden />}
                <span class="name">
                  <Name node={node} />
                </span>
                {node !== ROOT && [
                  <span class="rows">{atlas.isIgnored(node) ? "ignored" : grouped(atlas.support(node))}</span>,
                  <Value value={view.valueOf(node)} />,
                ]}
              </a>
            );
          })}
        </div>
        {lines.length === 0 && (
          <p class="note">{isSearch ? "No name or code holds these words." : "No node has so many rows."}</p>
        )}
      </div>
      <div class="foot">
        <span class="key" title={measure.meaning}>
          0 <i style={{ background: `linear-gradient(to right, ${measure.ramp})` }} />{" "}
          {valueText(view.range[1], { isShare: false })}
        </span>
        <button onClick={() => download(view)}>Download CSV</button>
      </div>
    </div>
  );
}

/** A small hierarchy is shown whole. In a large one, a lone or ignored top node would show nothing of use. */
function openAtFirst(atlas: Atlas): number[] {
  const { size, top } = atlas.graph;
  return size <= 40 ? [...atlas.ids.keys()] : [...top].filter((node) => top.length === 1 || atlas.isIgnored(node));
}

/** Every node with every measure, for each classifier. */
function download({ snapshot: { results, measures, ids, names }, atlas }: View): void {
  const classifier = (name: string): string[] => (results.length > 1 ? [name] : []);
  const csv = toCSV({
    names: [...classifier("classifier"), "node", "name", "depth", ...measures.map(({ name }) => name), "note"],
    rows: results.flatMap(({ name, values, notes }) =>
      ids.map((id, node) => [
        ...classifier(name),
        ...[id, names[node] || id, atlas.graph.depths[node]],
        ...measures.map((measure) => values[measure.name]?.[node] ?? null),
        notes[node] ?? null,
      ]),
    ),
  });
  const href = URL.createObjectURL(new Blob([markedAsUnicode(csv)], { type: "text/csv" }));
  Object.assign(document.createElement("a"), { href, download: "nodes.csv" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
