/**
 * For scripts in a notebook's output. JupyterLab would take the arrows, Enter and letters such as "x" as commands for
 * the notebook, unless the very element that has the focus is marked.
 */
export function keepKeysFromJupyter(holder: HTMLElement): void {
  holder.addEventListener("focusin", ({ target }) => ((target as HTMLElement).dataset.lmSuppressShortcuts = "true"));
}
