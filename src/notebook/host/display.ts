import { inspect } from "node:util";
import { Displayable } from "../../basics/displayable";
import { warn } from "../../basics/warn";
import { heedInterrupts } from "../../platform/interrupt";
import { showProgressOn } from "../../platform/progress";
import { display, inNotebook, updatableDisplay } from "./tslab";

Object.defineProperty(Displayable.prototype, inspect.custom, {
  value(this: Displayable): string {
    const text = this.toString();
    if (inNotebook()) displayIfPrintedAlone(text, this);
    return text;
  },
});

if (inNotebook()) {
  heedInterrupts();
  showProgressOn(() => {
    const update = updatableDisplay();
    return (line) => update({ "text/plain": line });
  });
}

let stopWatching = (): void => {};

/**
 * tslab prints a cell's last value with `console.log`, so the inspect hook is the only notice of it. But the hook also
 * runs for a value inside an object, and for `util.inspect`. What tells them apart is the next write to stdout.
 */
function displayIfPrintedAlone(text: string, value: Displayable): void {
  stopWatching();
  const { stdout } = process;
  const write = stdout.write;
  const watch = (...chunk: Parameters<typeof write>): boolean => {
    stop();
    return (chunk[0] === `${text}\n` && displayRichly(text, value)) || write.apply(stdout, chunk);
  };
  const stop = (): void => {
    if (stdout.write === watch) stdout.write = write;
  };
  stdout.write = watch as typeof write;
  stopWatching = stop;
  queueMicrotask(stop);
}

function displayRichly(text: string, value: Displayable): boolean {
  try {
    display({ ...value.richForms(), "text/plain": text });
    return true;
  } catch (error) {
    // `console.log` would swallow the error.
    warn(`The value is shown as text, because drawing it failed: ${(error as Error).message}`);
    return false;
  }
}
