// Run by the build. The sources are dev dependencies, so an installed package has only what is written here.
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { unparse } from "papaparse";
import { packagePath } from "../../platform/package";
import { embeddedPath, type Embedded, type EmbeddedName } from "../embedded";
import { animalsNotice, deriveAnimals } from "./animals";
import { deriveFoods, foodsNotice } from "./foods";

function write(name: EmbeddedName, data: Embedded, notice: string): void {
  const path = embeddedPath(`${name}.json`);
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, JSON.stringify(data));
  writeFileSync(embeddedPath(`${name}.NOTICE.txt`), notice);
}

/** The guide starts from files, so a clone gets the same data as CSV. */
function writeExample(name: string, { columns, rows }: Embedded): void {
  mkdirSync(packagePath("examples"), { recursive: true });
  writeFileSync(packagePath("examples", `${name}.csv`), `${unparse([columns, ...rows], { newline: "\n" })}\n`);
}

const [animals, foods] = [deriveAnimals(), deriveFoods()];
write("animals", animals, animalsNotice());
write("foods", foods, foodsNotice());
writeExample("animals", animals);
writeExample("animal-classes", { columns: ["parent", "id"], rows: animals.edges! });
writeExample("foods", foods);
