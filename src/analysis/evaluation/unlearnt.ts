import { warn } from "../../basics/warn";
import { counted, listed, quoted } from "../../basics/wording";
import type { Cases } from "../../measures/cases";

/** Names the true classes that could not have been predicted. `why` follows "is" or "are". */
export function warnOfUnlearnt(cases: Cases, isLearnt: (id: string) => boolean, why: string, wayOut: string): void {
  const { hierarchy, truth, isIgnored } = cases;
  const isUnlearnt = hierarchy.nodes.map((id, node) => isIgnored[node] === 0 && !isLearnt(id));
  if (!isUnlearnt.includes(true)) return;
  const classes = new Set<number>();
  let rows = 0;
  for (let row = 0; row < cases.size; row++) {
    const nodes = truth.members.at(row).filter((node) => isUnlearnt[node]);
    if (nodes.length > 0) rows++;
    for (const node of nodes) classes.add(node);
  }
  if (rows === 0) return;
  const [is, counts] = classes.size === 1 ? ["is", "It counts as a miss"] : ["are", "They count as misses"];
  const ids = listed(hierarchy.idsOf([...classes]).map(quoted));
  warn(
    `${counted(classes.size, "true class", "true classes")} ${is} ${why}: ${ids}. ${counts} in ${counted(rows, "row")}. ${wayOut}`,
  );
}
