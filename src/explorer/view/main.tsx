/// <reference lib="dom" />
/// <reference lib="dom.iterable" />
import { render } from "preact";
import { keepKeysFromJupyter } from "../../platform/keep-keys";
import { App } from "./app";

// Each output has its own copy of this script, beside its own snapshot. So outputs share nothing, and any may be deleted.
const output = document.currentScript?.parentElement ?? document;
for (const source of output.querySelectorAll(".hierlab-explorer > script")) {
  const holder = source.parentElement!;
  // Only a page of hierlab's own lends its address. Jupyter's is not ours to change.
  const place = [...document.querySelectorAll(".hierlab-explorer")].indexOf(holder);
  const addressKey = "hierlabPage" in document.documentElement.dataset ? `node${place > 0 ? place + 1 : ""}` : null;
  keepKeysFromJupyter(holder);
  holder.replaceChildren();
  render(<App snapshot={JSON.parse(source.textContent)} addressKey={addressKey} />, holder);
}
