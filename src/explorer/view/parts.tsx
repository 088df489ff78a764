import { createContext, type ComponentChildren, type VNode } from "preact";
import { useContext } from "preact/hooks";
import { grouped } from "../../basics/wording";
import { titleText } from "../../hierarchy/titles";
import { ROOT, type Atlas } from "../atlas";
import type { Measure, Result, Snapshot } from "../snapshot";

/** What every part of the view reads, and the ways to change it. */
export interface View {
  snapshot: Snapshot;
  atlas: Atlas;
  selected: number;
  /** The classifier that is shown. */
  result: Result;
  /** The one that colours and sorts the nodes, and the values at the ends of its ramp. */
  measure: Measure;
  range: [number, number];
  valueOf(node: number): number | null;
  /** By default in the chosen measure. Any other must run from 0 to 1. */
  fillOf(value: number | null, measure?: Measure): string;
  addressOf(node: number): string;
  select(node: number): void;
  setResultAt(place: number): void;
  setMeasure(measure: Measure): void;
}

export const ViewContext = createContext<View>(null!);

export function useView(): View {
  return useContext(ViewContext);
}

export const WHOLE = "All nodes";

/** Only an exact 0 or 1 reads as one, so that rounding never makes a node look perfect. */
export function valueText(
  value: number | null | undefined,
  { isShare }: { isShare: boolean } = { isShare: true },
): string {
  if (value == null) return "–";
  if (!isShare && Number.isInteger(value)) return grouped(value);
  if (value !== 0 && Math.abs(value) < 0.0005) return value.toPrecision(1);
  return value < 1 && value >= 0.9995 ? ">0.999" : value.toFixed(3);
}

/** Each of the user's texts is isolated, so that one in Hebrew or Arabic does not reorder what is beside it. */
export function Name({ node }: { node: number }): VNode {
  if (node === ROOT) return <>{WHOLE}</>;
  const { code, name, under } = useView().atlas.titles[node];
  return (
    <>
      {code && <bdi class={name ? "code" : "bare-code"}>{code}</bdi>} {name && <bdi>{name}</bdi>}
      {under && <bdi class="under">{under}</bdi>}
    </>
  );
}

/** The attributes of a link to a node. A click with a modifier key is left to the browser. */
export function linkTo(
  { atlas, addressOf, select }: View,
  node: number,
): { href: string; title?: string; onClick(event: MouseEvent): void } {
  return {
    href: addressOf(node),
    title: node === ROOT ? undefined : titleText(atlas.titles[node]),
    onClick(event) {
      if (event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      select(node);
    },
  };
}

export function Link({ node }: { node: number }): VNode {
  return (
    <a class="node" {...linkTo(useView(), node)}>
      <Name node={node} />
    </a>
  );
}

/** Names may hold commas and semicolons, so a dot stands between them. */
export function Links({ nodes, most = 4 }: { nodes: ArrayLike<number>; most?: number }): VNode {
  if (nodes.length === 0) return <>none</>;
  const shown = Array.from({ length: Math.min(nodes.length, most) }, (_, i) => nodes[i]);
  return (
    <>
      {shown.map((node, i) => [i > 0 && " · ", <Link node={node} />])}
      {nodes.length > most && ` and ${grouped(nodes.length - most)} more`}
    </>
  );
}

/** A value with its colour. */
export function Value({ value, measure }: { value: number | null; measure?: Measure }): VNode {
  const view = useView();
  return (
    <span class="value">
      {valueText(value, measure ?? view.measure)}
      <i style={{ background: value === null ? "none" : view.fillOf(value, measure) }} />
    </span>
  );
}

export function Section(props: {
  title: ComponentChildren;
  note?: ComponentChildren;
  children?: ComponentChildren;
}): VNode {
  return (
    <section>
      <h3>{props.title}</h3>
      {props.note && <p class="note">{props.note}</p>}
      {props.children}
    </section>
  );
}

export interface Bar {
  label: ComponentChildren;
  size: number;
  text: ComponentChildren;
}

/** A ranked list. Bars are drawn against `whole`, by default the largest. */
export function Bars({ bars, whole, tone = "bad" }: { bars: Bar[]; whole?: number; tone?: "bad" | "good" }): VNode {
  const most = whole ?? Math.max(...bars.map(({ size }) => size));
  return (
    <ul class={`bars ${tone}`}>
      {bars.map(({ label, size, text }) => (
        <li>
          <span class="label">{label}</span>
          <span class="bar">
            <i style={{ width: `${(100 * size) / most}%` }} />
          </span>
          <span class="number">{text}</span>
        </li>
      ))}
    </ul>
  );
}

/** The main numbers, large, each with what it means. */
export function Figures({ figures }: { figures: { title: string; meaning: string; text: string }[] }): VNode {
  return (
    <dl class="figures">
      {figures.map(({ title, meaning, text }) => (
        <div>
          <dt>{title[0].toUpperCase() + title.slice(1)}</dt>
          <dd class="large">{text}</dd>
          <dd class="note">{meaning}</dd>
        </div>
      ))}
    </dl>
  );
}

/** A table with a row for each classifier of a comparison. Its name shows that classifier throughout the view. */
export function Classifiers(props: {
  headings: string[];
  cells(result: Result): ComponentChildren[];
  note: string;
}): VNode | null {
  const { snapshot, result, setResultAt } = useView();
  if (snapshot.results.length === 1) return null;
  return (
    <Section title="Each classifier" note={props.note}>
      <div class="wide" tabIndex={0} role="group" aria-label="Each classifier">
        <table>
          <thead>
            <tr>
              <th>Classifier</th>
              {props.headings.map((heading) => (
                <th class="number">{heading[0].toUpperCase() + heading.slice(1)}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {snapshot.results.map((each, place) => (
              <tr class={each === result ? "chosen" : ""}>
                <th scope="row">
                  <button class="plain" aria-pressed={each === result} onClick={() => setResultAt(place)}>
                    <bdi>{each.name}</bdi>
                  </button>
                </th>
                {props.cells(each).map((cell) => (
                  <td class="number">{cell}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </Section>
  );
}
