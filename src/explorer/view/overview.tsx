import type { VNode } from "preact";
import { counted, grouped } from "../../basics/wording";
import { ROOT } from "../atlas";
import { Icicle } from "./icicle";
import { Bars, Classifiers, Figures, Link, Section, useView, valueText, WHOLE } from "./parts";
import { Rows, Suspects } from "./rows";

/** What is shown before a node is chosen: how good the whole is, and where to look first. */
export function Overview(): VNode {
  const { snapshot, atlas, result } = useView();
  const { overall, costliest, weakest, confusions, values } = result;
  const worst = snapshot.sample?.picks[snapshot.results.indexOf(result)].worst ?? [];
  return (
    <>
      <header>
        <h2>{WHOLE}</h2>
        <p class="note">
          {result.name && [<bdi>{result.name}</bdi>, ", on "]}
          {snapshot.description}
        </p>
      </header>
      <Figures figures={overall.map((figure) => ({ ...figure, text: valueText(figure.value) }))} />
      <Icicle node={ROOT} />
      {costliest.length === 0 && <p>No row is wrong at any node.</p>}
      <div class="pair">
        {costliest.length > 0 && (
          <Section title="Costliest nodes" note="By the rows that first went wrong there.">
            <Bars
              bars={costliest.map((node) => {
                const size = values.ownMistakes[node]!;
                return { label: <Link node={node} />, size, text: grouped(size) };
              })}
            />
          </Section>
        )}
        {weakest.nodes.length > 0 && (
          <Section
            title="Weakest nodes"
            note={`By F1, of those with at least ${counted(weakest.leastSupport, "row")}. 1 is perfect.`}
          >
            <Bars
              whole={1}
              tone="good"
              bars={weakest.nodes.map((node) => ({
                label: [<Link node={node} />, <span class="note"> {counted(atlas.support(node), "row")}</span>],
                size: values.f1[node]!,
                text: valueText(values.f1[node]),
              }))}
            />
          </Section>
        )}
      </div>
      {confusions.length > 0 && (
        <Section title="Commonest confusions" note="How many rows of one node were given another.">
          <Bars
            bars={confusions.map(([truth, given, rows]) => ({
              label: [<Link node={truth} />, <span class="note"> taken for </span>, <Link node={given} />],
              size: rows,
              text: grouped(rows),
            }))}
          />
        </Section>
      )}
      <Classifiers
        note="The difference from the best has its 95% interval. If that spans 0, the two are not shown to differ."
        headings={[...overall.map(({ title }) => title), "From the best"]}
        cells={(each) => [
          ...overall.map(({ title }) => valueText(each.overall.find((figure) => figure.title === title)?.value)),
          each.versusBest,
        ]}
      />
      <Rows title="Most confident mistakes" note="The score is that of the wrong answer." picks={worst} node={ROOT} />
      <Suspects node={ROOT} />
    </>
  );
}
