import { existsSync, realpathSync } from "node:fs";
import { delimiter, join, parse, relative, resolve, sep } from "node:path";
import { packagePath } from "../../platform/package";
import { cellCompiler } from "../cell-compiler";
import Module, { createRequire } from "node:module";

/**
 * Where hierlab is not installed, lets cells import this copy and its dependencies. Both Node and the type checker look
 * at them last, so the folder's own packages win.
 */
export function lendPackages(): void {
  const installed = installedFolder("hierlab");
  // Behind a link (npm link, pnpm) hierlab's danfo is out of reach, and a cell could not even declare a series.
  const isBareLink = installed && realpathSync(installed) === packagePath() && !installedFolder("danfojs-node");
  if (installed && !isBareLink) return;
  const ours = module.paths.filter((folder) => existsSync(folder));
  lendToNode(ours);
  lendToTypeChecker(ours, installed);
}

function installedFolder(name: string): string | undefined {
  const searched = createRequire(resolve("cell.js")).resolve.paths(name) ?? [];
  return searched.map((folder) => join(folder, name)).find((folder) => existsSync(folder));
}

function lendToNode(folders: string[]): void {
  process.env.NODE_PATH = [process.env.NODE_PATH, ...folders].filter(Boolean).join(delimiter);
  (Module as unknown as { _initPaths(): void })._initPaths();
}

/** The checker ignores NODE_PATH, so it is shown the packages as if they were in `/node_modules`, and `hidden` not at all. */
function lendToTypeChecker(folders: string[], hidden?: string): void {
  const mount = join(parse(process.cwd()).root, "node_modules");
  const actual = (path: string): string => {
    if (hidden !== undefined && !relative(hidden, path).startsWith("..")) return join(mount, ".absent");
    const inside = relative(mount, path);
    // Seen through hierlab's own folder, a package would get a name that no cell can import.
    if (inside.startsWith("..") || inside.startsWith(join("hierlab", "node_modules"))) return path;
    const name = inside.split(sep).slice(0, inside.startsWith("@") ? 2 : 1);
    const lender = folders.find((folder) => existsSync(join(folder, ...name)));
    return lender === undefined ? path : join(lender, inside);
  };
  const { sys } = cellCompiler();
  for (const name of ["fileExists", "directoryExists", "readFile", "getDirectories"] as const) {
    const read = sys[name];
    Object.assign(sys, { [name]: (path: string) => read(actual(path)) });
  }
}
