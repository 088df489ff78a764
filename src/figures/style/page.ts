/** What a figure is laid out for: the screen or, while one is being saved at a given width, a page of a paper. */
export interface Page {
  /** The room across, in pixels, inside the blank border. */
  width: number;
  edge: number;
  /** On paper a figure has just that width, must not outgrow a sheet, and cannot be hovered over. */
  isPaper: boolean;
  /** Whether the title and the notes are drawn. */
  heading: boolean;
}

/** It fits a notebook's output area. */
export const SCREEN: Page = { width: 868, edge: 16, isPaper: false, heading: true };
/** Room for a title and a legend, however small the drawing. */
const LEAST_ON_SCREEN = 688;
/** Under this, two panels do not fit side by side. */
const NARROW = 600;

let current = SCREEN;

export function page(): Page {
  return current;
}

/** Layout never waits, so the page can be set around it, and need not be passed through every figure's helpers. */
export function onPage<T>(chosen: Page, layOut: () => T): T {
  const before = current;
  current = chosen;
  try {
    return layOut();
  } finally {
    current = before;
  }
}

/** The width to which a smaller drawing is padded. */
export function leastWidth(): number {
  return current.isPaper ? current.width : LEAST_ON_SCREEN;
}

export function isNarrow(): boolean {
  return current.width < NARROW;
}

/** A length that suits the screen, but on paper at most this share of the width. */
export function within(pixels: number, share: number): number {
  return current.isPaper ? Math.min(pixels, share * current.width) : pixels;
}
