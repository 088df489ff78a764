import { readdirSync } from "node:fs";
import { join } from "node:path";
import { packagePath } from "../../src/platform/package";

/** The files under one of the project's folders, without the copies that JupyterLab leaves of those it opens. */
export function filesIn(folder) {
  return readdirSync(packagePath(folder), { recursive: true })
    .map((name) => join(folder, name))
    .filter((path) => !path.includes(".ipynb_checkpoints"));
}

/** The Markdown files in the top folder and under docs. */
export const pages = [...readdirSync(packagePath()), ...filesIn("docs")].filter((path) => path.endsWith(".md"));
