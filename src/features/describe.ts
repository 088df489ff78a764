import { counted } from "../basics/wording";
import type { Encoder } from "./encoder";
import type { TfIdf } from "./tf-idf";

/** What each column of the matrix stands for: `weight`, `embedding[3]`, `colour = red`, `text: "wolf"`. */
export function columnNames({ features, dense, sparse }: Encoder): string[] {
  const denseNames = dense.flatMap(({ feature, state }) => {
    const { name, role } = features[feature];
    return role === "vector" ? Array.from(state.means, (_, place) => `${name}[${place}]`) : [name];
  });
  const sparseNames = sparse.flatMap(({ feature, state }) => {
    const { name } = features[feature];
    if (state.kind === "one-hot")
      return state.categories.map((c) => (c === null ? `${name} is missing` : `${name} = ${c}`));
    return state.terms.map((term) => `${name}${state.tokeniser === "words" ? "" : " (characters)"}: "${term}"`);
  });
  return denseNames.concat(sparseNames);
}

/** In words that a paper can use. Empty where there are no features. */
export function describeEncoder({ features, sparse }: Encoder): string {
  const columns = (role: string, adjective: string, how: string): string[] => {
    const count = features.filter((feature) => feature.role === role).length;
    return count === 0 ? [] : [`${counted(count, `${adjective} column`)} (${how})`];
  };
  const texts = sparse.flatMap(({ state }) => (state.kind === "tf-idf" ? [state] : []));
  const terms = texts.reduce((count, state) => count + state.terms.length, 0);
  const units = [...new Set(texts.map(unitOf))].join(" and ");
  return [
    ...columns("numeric", "numeric", "mean-imputed, standardised"),
    ...columns("vector", "vector", "standardised"),
    ...columns("categorical", "categorical", "one-hot"),
    ...columns("text", "text", `sublinear TF-IDF of ${units}, ${counted(terms, "term")}`),
  ].join(", ");
}

function unitOf({ tokeniser, lengths: [shortest, longest] }: TfIdf): string {
  if (longest === 1) return tokeniser;
  return `runs of ${shortest === longest ? longest : `${shortest} to ${longest}`} ${tokeniser}`;
}
