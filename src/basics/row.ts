/** One row of a user's table. Cells are `any` so that a notebook cell can use them without a cast. */
// eslint-disable-next-line @typescript-eslint/no-explicit-any
export type Row = Record<string, any>;
