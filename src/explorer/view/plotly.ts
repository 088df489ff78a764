export interface PlotElement extends HTMLDivElement {
  on(event: string, listener: (event: { points: { id: string }[] }) => boolean): void;
  removeAllListeners(event: string): void;
}

export interface Plotly {
  react(element: HTMLElement, data: object[], layout: object, config: object): Promise<PlotElement>;
  purge(element: HTMLElement): void;
}

interface Renderer {
  renderModel(model: object): Promise<void>;
  dispose(): void;
}

type Extension = { rendererFactory: { createRenderer(options: object): Renderer } };

const host = globalThis as {
  Plotly?: Plotly;
  _JUPYTERLAB?: Record<string, { get(module: string): Promise<() => Extension> }>;
};

const MIME_TYPE = "application/vnd.plotly.v1+json";

let found: Promise<Plotly | undefined> | undefined;

/**
 * Plotly is 5 MB, too much for each output to carry. A saved file and an exported page hold it once.
 * In JupyterLab it is the copy that draws the notebook's figures. Undefined anywhere else.
 */
export function findPlotly(): Promise<Plotly | undefined> {
  return (found ??= (async () => {
    if (document.readyState !== "complete") await new Promise((loaded) => addEventListener("load", loaded));
    // The extension's workings are not promised. If they change, the plain icicle stays.
    if (!host.Plotly) await wakeExtension().catch(console.warn);
    return host.Plotly;
  })());
}

/** JupyterLab's Plotly extension starts its library, which sets the global, when it first draws. */
async function wakeExtension(): Promise<void> {
  const load = await host._JUPYTERLAB?.["jupyterlab-plotly"]?.get("./mimeExtension");
  const renderer = load?.().rendererFactory.createRenderer({ mimeType: MIME_TYPE });
  await renderer?.renderModel({ data: { [MIME_TYPE]: { data: [], layout: {} } } });
  renderer?.dispose();
}
