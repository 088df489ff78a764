import { eachAtPlace } from "../../basics/at-place";
import { HierarchyBuilder, type Gloss } from "../../hierarchy/builder";
import { Hierarchy } from "../../hierarchy/hierarchy";

/** A node and one of its parents, if it has any. `at` is what `place` takes. */
export interface Link {
  id: string;
  name?: string;
  parent?: string;
  gloss?: Partial<Gloss>;
  at: number;
}

/** A fault of the whole, such as a cycle, is reported at the link that completes it. */
export function hierarchyOfLinks(
  links: readonly Link[],
  place: (at: number) => string,
  aliases: ReadonlyMap<string, string> = new Map(),
): Hierarchy {
  const placeOfLink = (i: number): string => place(links[i].at);
  const builderOf = (count: number): HierarchyBuilder => {
    const builder = new HierarchyBuilder();
    eachAtPlace(count, placeOfLink, (i) => builder.addRow(links[i].id, links[i].name, links[i].parent));
    return builder;
  };
  const whole = builderOf(links.length);
  for (const { id, gloss } of links) if (gloss) whole.addGloss(id, gloss);
  for (const [alias, id] of aliases) whole.addAlias(alias, id);
  try {
    return Hierarchy.of(whole.build());
  } catch (error) {
    let [sound, faulty, fault] = [0, links.length, error as Error];
    while (faulty - sound > 1) {
      const middle = (sound + faulty) >> 1;
      try {
        builderOf(middle).build();
        sound = middle;
      } catch (earlier) {
        [faulty, fault] = [middle, earlier as Error];
      }
    }
    throw new Error(`${placeOfLink(faulty - 1)}: ${fault.message}`, { cause: error });
  }
}
