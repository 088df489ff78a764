import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";
import { IndexLists } from "../../basics/index-lists";
import { counted, grouped } from "../../basics/wording";
import { definitions } from "../../policies/definitions";
import { Evaluator } from "../../policies/evaluator";
import type { RowSet } from "../../policies/row-set";
import { Bars, Links, Section, useView } from "./parts";

/** The positive and the negative classes, in words. */
const RULES: Record<string, [string, string]> = {
  exclusive: ["Itself", "All the others"],
  "less-exclusive": ["Itself", "All outside its subtree"],
  "less-inclusive": ["Its subtree", "All outside its subtree"],
  inclusive: ["Its subtree", "All outside its subtree but its ancestors"],
  siblings: ["Its subtree", "Its siblings' subtrees"],
  "exclusive-siblings": ["Itself", "Its siblings"],
  parent: ["Its subtree", "The rest of its parent's subtree"],
};
const FIRST_CLASSES = 2;
const MORE_CLASSES = 200;

export function Features({ node }: { node: number }): VNode | null {
  const { features } = useView().snapshot;
  const weights = features?.weights[node] ?? [];
  if (weights.length === 0) return null;
  const whole = Math.max(...weights.map(([, weight]) => Math.abs(weight)));
  const side = (title: string, note: string, sign: number): VNode | false => {
    const bars = weights
      .filter(([, weight]) => Math.sign(weight) === sign)
      .map(([feature, weight]) => ({
        label: <FeatureName name={features!.names[feature]} />,
        size: sign * weight,
        text: weight.toFixed(whole < 1 ? 3 : 2),
      }))
      .sort((a, b) => b.size - a.size);
    return (
      bars.length > 0 && (
        <Section title={title} note={note}>
          <Bars bars={bars} whole={whole} tone={sign > 0 ? "good" : "bad"} />
        </Section>
      )
    );
  };
  if (features!.areShares)
    return (
      <>
        {side(
          "Strongest features",
          "Each feature's share of what its trees gained. Nodes that share trees have the same list.",
          1,
        )}
      </>
    );
  return (
    <div class="pair">
      {side("Features for it", "The largest weights that raise its score.", 1)}
      {side("Features against it", "The largest weights that lower its score.", -1)}
    </div>
  );
}

/** In `title: "wolf"`, the word matters more than its column. */
function FeatureName({ name }: { name: string }): VNode {
  const [, column, word] = /^(.*): "(.*)"$/s.exec(name) ?? [];
  if (word === undefined) return <bdi>{name}</bdi>;
  return (
    <>
      “<bdi>{word}</bdi>”{" "}
      <span class="note">
        in <bdi>{column}</bdi>
      </span>
    </>
  );
}

/** The sets come from the evaluator that training uses, so the two cannot disagree. */
export function Training({ node }: { node: number }): VNode {
  const { snapshot, atlas } = useView();
  const { training } = snapshot;
  const [overClasses, overRows] = useMemo(
    () => [Evaluator.overClasses(atlas.graph), training && new Evaluator(atlas.graph, IndexLists.from(training.sets))],
    [],
  );
  const rowCount = (sets: RowSet): number => sets.toArray().reduce((sum, set) => sum + training!.rows[set], 0);
  const policies = useMemo(
    () =>
      definitions.map((policy) => {
        const [classes, rows] = [overClasses.examples(policy, node), overRows?.examples(policy, node)];
        const sides = (["positive", "negative"] as const).map((side, i) => ({
          rule: RULES[policy.name][i],
          classes: classes[side].toArray(),
          rows: rows && rowCount(rows[side]),
        }));
        return { name: policy.name, sides };
      }),
    [node],
  );
  return (
    <Section
      title="What trains it"
      note={[
        "A policy says whose rows are examples for the node, and whose are examples against it. ",
        <Trained node={node} />,
      ]}
    >
      <table class="policies">
        <thead>
          <tr>
            <th>Policy</th>
            <th>For</th>
            <th>Against</th>
          </tr>
        </thead>
        <tbody>
          {policies.map(({ name, sides }) => (
            <tr>
              <th scope="row">{name}</th>
              {sides.map(({ rule, classes, rows }) => (
                <td>
                  <p>
                    {rows !== undefined && <b>{counted(rows, "row")}</b>} <span class="note">{rule}</span>
                  </p>
                  <Classes key={node} classes={classes} />
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </Section>
  );
}

function Classes({ classes }: { classes: Int32Array }): VNode {
  const [most, setMost] = useState(FIRST_CLASSES);
  return (
    <p class="classes">
      <Links nodes={classes.subarray(0, most)} most={most} />{" "}
      {classes.length > most && (
        <button class="plain" onClick={() => setMost(most + MORE_CLASSES)}>
          and {grouped(classes.length - most)} more
        </button>
      )}
    </p>
  );
}

/** What the model that was judged did at this node. */
function Trained({ node }: { node: number }): VNode | null {
  const { atlas, result } = useView();
  const { values, notes } = result;
  const positives = (each: number): number | null => values.trainPositives?.[each] ?? null;
  const [mine, negatives] = [positives(node), values.trainNegatives?.[node] ?? 0];
  if (mine === null) return null;
  const fallback = /fell back to [^;]*/.exec(notes[node] ?? "");
  const sentence =
    mine > 0
      ? negatives > 0
        ? `This model had ${counted(mine, "row")} for it and ${grouped(negatives)} against.`
        : `This model had ${counted(mine, "row")} for it and none against, so it had nothing to learn here.`
      : atlas.graph.descendantsOf([node]).some((below) => positives(below))
        ? "No training row stops at this node, so the model scores it from the nodes below it."
        : "The model had no training row for this node, so it cannot give it.";
  return (
    <>
      {sentence}
      {fallback && ` It ${fallback[0]}.`}
    </>
  );
}
