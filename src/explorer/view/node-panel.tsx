import type { VNode } from "preact";
import { sum } from "../../basics/numbers";
import { counted, grouped } from "../../basics/wording";
import { ROOT } from "../atlas";
import { NO_NODE, type Mistakes, type Pick } from "../snapshot";
import { Icicle } from "./icicle";
import { Bars, Classifiers, Figures, Link, Links, Name, Section, useView, Value, valueText } from "./parts";
import { Rows, Suspects } from "./rows";
import { Features, Training } from "./training";

const MAIN_MEASURES = ["f1", "precision", "recall", "support"];

/** The side with the chosen node. */
export function NodePanel({ node }: { node: number }): VNode {
  const { snapshot, atlas, result } = useView();
  const { misses, falseAlarms } = result;
  const path = atlas.pathTo(node);
  const otherParents = atlas.graph.parents.at(node).filter((parent) => parent !== path.at(-1));
  const figures = snapshot.measures.map((measure) => ({
    ...measure,
    text: valueText(result.values[measure.name]?.[node], measure),
  }));
  const main = snapshot.measures.filter(({ name }) => MAIN_MEASURES.includes(name) && name !== "support");
  const picks = snapshot.sample?.picks[snapshot.results.indexOf(result)];
  const rows = (title: string, chosen: Pick[] | undefined, count: number, note: string): VNode => (
    <Rows
      title={`${title}: ${chosen?.length === count ? "" : `${chosen?.length} of `}${counted(count, "row")}`}
      {...{ note, node }}
      picks={chosen ?? []}
    />
  );
  return (
    <>
      <header>
        <ol class="path" aria-label="Path">
          {[ROOT, ...path].map((above) => (
            <li>
              <Link node={above} />
            </li>
          ))}
        </ol>
        <h2>
          <Name node={node} />
        </h2>
        {otherParents.length > 0 && (
          <p class="note">
            Also under <Links nodes={otherParents} most={20} />
          </p>
        )}
      </header>
      <Fault node={node} />
      <Figures figures={figures.filter(({ name }) => MAIN_MEASURES.includes(name))} />
      <details>
        <summary>More measures</summary>
        <Figures figures={figures.filter(({ name }) => !MAIN_MEASURES.includes(name))} />
      </details>
      <div class="pair">
        <Confusions title="It is taken for" of={misses} node={node} what="missed row" side="the answer" />
        <Confusions title="Taken for it" of={falseAlarms} node={node} what="false alarm" side="the true label" />
      </div>
      <Icicle node={node} />
      <Classifiers
        note="At this node. Choose one to see its mistakes."
        headings={[...main.map(({ title }) => title), "Missed", "False alarms"]}
        cells={(each) => [
          ...main.map((measure) => <Value value={each.values[measure.name]?.[node] ?? null} measure={measure} />),
          grouped(each.misses.count[node]),
          grouped(each.falseAlarms.count[node]),
        ]}
      />
      {rows(
        "Missed",
        picks?.missed[node],
        misses.count[node],
        "They belong here and went elsewhere. Those with the lowest score for this node come first.",
      )}
      {rows(
        "False alarms",
        picks?.extra[node],
        falseAlarms.count[node],
        "They were put here and belong elsewhere. The most confident come first.",
      )}
      {rows(
        "Right at this node",
        picks?.found[node],
        atlas.support(node) - misses.count[node],
        "The surest comes first.",
      )}
      <Suspects node={node} />
      <Features node={node} />
      <Training node={node} />
    </>
  );
}

/** Whether the node's mistakes are its own or an ancestor's. */
function Fault({ node }: { node: number }): VNode {
  const { atlas, result } = useView();
  const { misses, falseAlarms } = result;
  const [missed, alarms] = [misses.count[node], falseAlarms.count[node]];
  const [all, own] = [missed + alarms, misses.own[node] + falseAlarms.own[node]];
  if (atlas.isIgnored(node)) return <p class="verdict">The measures ignore this node.</p>;
  if (all === 0) {
    if (atlas.support(node) === 0) return <p class="verdict">No judged row belongs here, and none was put here.</p>;
    return (
      <p class="verdict good">
        <strong>No mistakes.</strong> Every row that belongs here was found, and no other was put here.
      </p>
    );
  }
  const began = new Map<number, number>();
  for (const [above, rows] of [...misses.beganAt[node], ...falseAlarms.beganAt[node]]) {
    began.set(above, (began.get(above) ?? 0) + rows);
  }
  const ancestors = [...began].sort((a, b) => b[1] - a[1]).slice(0, 3);
  const verdict =
    own === all
      ? "its own"
      : own === 0
        ? "an ancestor's"
        : 2 * own === all
          ? "shared with an ancestor"
          : 2 * own > all
            ? "mostly its own"
            : "mostly an ancestor's";
  return (
    <p class="verdict bad">
      <strong>The fault is {verdict}.</strong> It has {counted(missed, "missed row")} and{" "}
      {counted(alarms, "false alarm")}.{" "}
      {own === all ? (
        atlas.parent(node) === ROOT ? (
          "It has no ancestor."
        ) : (
          "Every ancestor was right in those rows."
        )
      ) : (
        <>
          {own > 0
            ? `Of these, ${grouped(own)} first went wrong here, and ${grouped(all - own)} had`
            : all === 1
              ? "That had"
              : "They had"}{" "}
          already gone wrong higher up, at{" "}
          {ancestors.map(([above, rows], i) => [i > 0 && " · ", <Link node={above} />, ` (${grouped(rows)})`])}.
        </>
      )}
    </p>
  );
}

function Confusions(props: { title: string; of: Mistakes; node: number; what: string; side: string }): VNode | null {
  const { atlas } = useView();
  const { title, of, node, what, side } = props;
  const count = of.count[node];
  if (count === 0) return null;
  const ancestors = atlas.graph.ancestorsOf([node]);
  const labelOf = (other: number): VNode => {
    if (other === NO_NODE) return <span class="note">nothing: {side} has no node in its place</span>;
    if (ancestors.includes(other))
      return (
        <>
          <Link node={other} /> <span class="note">where {side} stops</span>
        </>
      );
    const parent = atlas.parent(other);
    // A code already tells where its node is.
    const isPlaced = parent !== ROOT && parent !== atlas.parent(node) && atlas.titles[other].code === null;
    return (
      <>
        <Link node={other} />{" "}
        {isPlaced && (
          <span class="note">
            in <Link node={parent} />
          </span>
        )}
      </>
    );
  };
  const bars = of.confusedWith[node].map(([other, rows]) => ({
    label: labelOf(other),
    size: rows,
    text: grouped(rows),
  }));
  return (
    <Section
      title={title}
      note={`${sum(bars.map(({ size }) => size)) === count ? "In" : "The commonest, in"} its ${counted(count, what)}.`}
    >
      <Bars bars={bars} whole={count} />
    </Section>
  );
}
