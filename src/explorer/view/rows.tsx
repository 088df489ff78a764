import type { VNode } from "preact";
import { grouped } from "../../basics/wording";
import { ROOT } from "../atlas";
import type { Pick } from "../snapshot";
import { Links, Section, useView, valueText } from "./parts";

const FIRST_ROWS = 5;

/** Rows of the data, each with its true and its given labels. */
export function Rows({
  title,
  note,
  picks,
  node,
}: {
  title: string;
  note: string;
  picks: Pick[];
  node: number;
}): VNode | null {
  const { snapshot, atlas, result } = useView();
  const { sample } = snapshot;
  if (!sample || picks.length === 0) return null;
  const { predicted } = sample.picks[snapshot.results.indexOf(result)];
  // Of a row's many labels, those in this subtree come first.
  const isHere = (label: number): number => Number(node !== ROOT && atlas.graph.withAncestors([label]).includes(node));
  const labels = (nodes: number[]): VNode => <Links nodes={nodes.toSorted((a, b) => isHere(b) - isHere(a))} most={3} />;
  const items = picks.map(([row, score]) => {
    const { cells, truth } = sample.rows[row];
    const shown = sample.columns.flatMap((column, c) => (cells[c] === null ? [] : { ...column, cell: cells[c] }));
    const fields = shown.filter(({ isText }) => !isText);
    return (
      <li>
        {shown.map(
          ({ isText, name, cell }) =>
            isText && (
              <p class="text" dir="auto" title={name}>
                {cell}
              </p>
            ),
        )}
        <p class="labels">
          <span>
            <b>True</b> {labels(truth)}
          </span>
          {truth.join() !== predicted[row].join() && (
            <span>
              <b>Given</b> {labels(predicted[row])}
            </span>
          )}
          {score !== null && (
            <span>
              <b>Score</b> {valueText(score)}
            </span>
          )}
          <RowNumber row={row} />
        </p>
        {fields.length > 0 && (
          <p class="fields">
            {fields.map(({ name, cell }) => (
              <span>
                <bdi>{name}</bdi> <bdi>{cell}</bdi>
              </span>
            ))}
          </p>
        )}
      </li>
    );
  });
  return (
    <Section title={title} note={picks[0][1] === null ? "Without scores, these are the first in the data." : note}>
      <Items key={node} items={items} />
    </Section>
  );
}

/** The rows whose given or suggested label is at or below the node. */
export function Suspects({ node }: { node: number }): VNode | null {
  const { snapshot, atlas } = useView();
  const isHere = (label: number[] | string): boolean =>
    typeof label !== "string" && atlas.graph.withAncestors(label).includes(node);
  const suspects = snapshot.suspects.filter(
    ({ given, suggested }) => node === ROOT || isHere(given) || isHere(suggested),
  );
  if (suspects.length === 0) return null;
  const label = (each: number[] | string): VNode =>
    typeof each === "string" ? <bdi>{each}</bdi> : <Links nodes={each} most={20} />;
  const items = suspects.map(({ row, text, given, suggested, doubt }) => (
    <li>
      {text !== null && (
        <p class="text" dir="auto">
          {text}
        </p>
      )}
      <p class="labels">
        <span>
          <b>Labelled</b> {label(given)}
        </span>
        <span>
          <b>Suggested</b> {label(suggested)}
        </span>
        <span>
          <b>Doubt</b> {valueText(doubt)}
        </span>
        <RowNumber row={row} />
      </p>
    </li>
  ));
  return (
    <Section
      title="Suspect labels"
      note="The label in the data may be wrong: models that had not seen the row prefer another. Check the first ones."
    >
      <Items key={node} items={items} />
    </Section>
  );
}

function RowNumber({ row }: { row: number }): VNode {
  return (
    <span title="Rows are numbered in the order of the data as it was read, and the first is row 0.">
      <b>Row</b> {grouped(row)}
    </span>
  );
}

function Items({ items }: { items: VNode[] }): VNode {
  return (
    <>
      <ul class="sample">{items.slice(0, FIRST_ROWS)}</ul>
      {items.length > FIRST_ROWS && (
        <details>
          <summary>{grouped(items.length - FIRST_ROWS)} more</summary>
          <ul class="sample">{items.slice(FIRST_ROWS)}</ul>
        </details>
      )}
    </>
  );
}
