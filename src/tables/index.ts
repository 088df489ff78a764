import "./formats";

export type { Formula, TableColumn } from "./column";
export { Table, type TableOptions } from "./table";
