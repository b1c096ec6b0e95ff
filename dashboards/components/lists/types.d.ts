// What the lists are sent. Only the checker reads this file.

export type { Child, Mount } from "../web/types.js";

/** `Entry.shown` in entries.py. Text that does not apply is empty. */
export interface Game {
  key: string;
  day: string;
  time: string;
  title: string;
  about: string;
  rules: string;
  findings: string;
  marks: string[];
  seats: { name: string; place: number | null; score: string; result: string }[];
}

/** `Line` in server/intake.py. */
export interface Outcome {
  source: string;
  tone: "good" | "same" | "doubt" | "bad";
  verdict: string;
  details: string[];
  key: string | null;
}

export type ListData = { games: Game[]; editable: boolean } | { outcomes: Outcome[] };
