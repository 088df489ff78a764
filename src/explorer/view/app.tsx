import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { counted, grouped } from "../../basics/wording";
import { colourOf } from "../../figures/style/colours";
import { Atlas, ROOT } from "../atlas";
import type { Snapshot } from "../snapshot";
import { Browser } from "./browser";
import { NodePanel } from "./node-panel";
import { Overview } from "./overview";
import { ViewContext, type View } from "./parts";
import style from "./style.css";

/** `addressKey` names the selection in the page's address. Null where the address must be left alone. */
export function App({ snapshot, addressKey }: { snapshot: Snapshot; addressKey: string | null }): VNode {
  const atlas = useMemo(() => new Atlas(snapshot), [snapshot]);
  const inAddress = (): number | undefined => {
    const id = addressKey && new URLSearchParams(location.hash.slice(1)).get(addressKey);
    return id === null ? undefined : atlas.ids.indexOf(id);
  };
  const [selected, setSelected] = useState(() => inAddress() ?? ROOT);
  const [resultAt, setResultAt] = useState(0);
  const [measure, setMeasure] = useState(snapshot.measures[0]);
  const [frame, panel] = [useRef<HTMLDivElement>(null), useRef<HTMLDivElement>(null)];

  useEffect(() => {
    if (!addressKey) return;
    const follow = (): void => {
      setSelected(inAddress() ?? ROOT);
      if (inAddress() !== undefined) frame.current!.scrollIntoView({ block: "nearest" });
    };
    // A link from the page's text takes the keyboard along, and works although the address already names its node.
    const arrive = ({ target }: MouseEvent): void => {
      if (!(target as Element).closest(`a[href^="#${addressKey}="]`)) return;
      frame.current!.scrollIntoView({ block: "nearest" });
      panel.current!.focus({ preventScroll: true });
    };
    follow();
    addEventListener("hashchange", follow);
    addEventListener("click", arrive);
    return () => {
      removeEventListener("hashchange", follow);
      removeEventListener("click", arrive);
    };
  }, []);
  useLayoutEffect(() => panel.current!.scrollTo(0, 0), [selected]);

  const result = snapshot.results[resultAt];
  const range = useMemo((): [number, number] => {
    const values = measure.isShare ? [] : (result.values[measure.name] ?? []);
    return [0, values.reduce((most: number, value) => Math.max(most, value ?? 0), 0) || 1];
  }, [result, measure]);
  const addressOf = (node: number): string => {
    const address = new URLSearchParams(addressKey ? location.hash.slice(1) : "");
    address.set(addressKey ?? "node", atlas.ids[node] ?? "");
    return `#${address}`;
  };
  const view: View = {
    ...{ snapshot, atlas, selected, result, measure, range, setResultAt, setMeasure, addressOf },
    valueOf: (node) => result.values[measure.name]?.[node] ?? null,
    fillOf: (value, { ramp, name } = measure) =>
      colourOf(value, { ramp, range: name === measure.name ? range : [0, 1] }),
    select(node) {
      if (addressKey && node !== selected) history.pushState(null, "", addressOf(node));
      setSelected(node);
      const details = panel.current!;
      // The link that had the focus is about to go.
      if (details.contains(document.activeElement)) details.focus({ preventScroll: true });
      const isBelowTree = details.offsetLeft === (details.previousElementSibling as HTMLElement).offsetLeft;
      if (isBelowTree) requestAnimationFrame(() => details.scrollIntoView());
    },
  };
  return (
    <ViewContext.Provider value={view}>
      <style>{style}</style>
      <div class="frame" ref={frame} role="group" aria-label="Explorer of the hierarchy">
        <Browser />
        <div class="details" ref={panel} role="group" aria-label="The chosen node" tabIndex={0}>
          {selected === ROOT ? <Overview /> : <NodePanel node={selected} />}
        </div>
        <p class="contents">{contentsOf(snapshot)}</p>
      </div>
    </ViewContext.Provider>
  );
}

/** What someone who passes the file on should know. */
function contentsOf({ sample, suspects, features }: Snapshot): string {
  const held = [
    sample && `${counted(Object.keys(sample.rows).length, "row")} of the data`,
    suspects.length > 0 && `${counted(suspects.length, "row")} with a suspect label`,
  ].filter(Boolean);
  return [
    held.length > 0
      ? `This file holds ${held.join(" and ")}, so share it as you would the data.`
      : "This file holds no row of the data.",
    sample &&
      `Rows are sampled: for each node, up to ${grouped(sample.quota)} of each kind of mistake and a few right ones.`,
    features && "It names features and words of the training data.",
  ]
    .filter(Boolean)
    .join(" ");
}
