// What Python sends the preview's sheet.

export interface Column {
  column: number;
  title: string;
  letter: string;
  role: string;
}

export interface Row {
  label: string;
  mark: "" | "bad" | "doubt" | "out";
  cells: string[];
}

export interface Sheet {
  /** Each group's name, and its roles with theirs. */
  roles: [string, [string, string][]][];
  columns: Column[];
  rows: Row[];
  /** Changes with any answer, so that a menu goes back if its new role changed nothing. */
  answers: number;
  /** The number of rows that are not sent. */
  more: number;
}
