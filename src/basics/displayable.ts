/** One value in several forms, by MIME type, as Jupyter takes it. */
export type MimeBundle = Record<string, string | object>;

/** A value that people read. The host decides how it shows: richly in a notebook, and as `toString()` anywhere else. */
export abstract class Displayable {
  abstract toString(): string;

  /** @internal The forms beyond plain text. */
  richForms(): MimeBundle {
    return {};
  }
}
