import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, realpathSync } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { delimiter, join, relative, sep } from "node:path";
import { installKernel } from "../notebook/kernel/spec";
import { packagePath } from "../platform/package";

const HOW_TO_INSTALL = `JupyterLab was not found: there is no jupyter-lab on the PATH. Install it in one of these ways, then try again:

  python3 -m pip install jupyterlab plotly
  conda install -c conda-forge jupyterlab plotly

The plotly package makes the figures interactive. "hierlab run" needs neither.`;

/** hierlab's own notebooks link to the manual beside their folder, and JupyterLab serves nothing above its root. */
function opening(path: string): string[] {
  const parts = existsSync(path) ? relative(packagePath(), realpathSync(path)).split(sep) : [];
  if (parts[0] !== "notebooks") return [path];
  return [packagePath(), `--LabApp.default_url=/lab/tree/${parts.map(encodeURIComponent).join("/")}`];
}

export async function openLab(path: string, options: string[]): Promise<void> {
  if (!path.startsWith("-") && !existsSync(path)) throw new Error(`There is no folder or notebook ${path}.`);
  const labArguments = [...opening(path), ...options];
  const dataFolder = await mkdtemp(join(tmpdir(), "hierlab-lab-"));
  try {
    await installKernel(dataFolder);
    const JUPYTER_PATH = [dataFolder, process.env.JUPYTER_PATH].filter(Boolean).join(delimiter);
    const lab = spawn("jupyter-lab", labArguments, { stdio: "inherit", env: { ...process.env, JUPYTER_PATH } });
    // Ctrl-C reaches JupyterLab from the terminal, and it asks before it stops.
    process.on("SIGINT", () => {});
    process.on("SIGTERM", () => lab.kill());
    const [code] = await once(lab, "exit").catch((cause: NodeJS.ErrnoException) => {
      throw cause.code === "ENOENT" ? new Error(HOW_TO_INSTALL, { cause }) : cause;
    });
    process.exitCode = code ?? 1;
  } finally {
    await rm(dataFolder, { recursive: true, force: true });
  }
}
