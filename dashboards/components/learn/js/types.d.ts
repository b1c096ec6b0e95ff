// What the drills and the move-by-move recorder are sent, and what they store. Only the checker reads this file.

import type { Cut, Kind, Split } from "../../scorepad/js/types.js";
import type { Lesson, Posed, Term, Tile, Tiles } from "../../web/types.js";

export type * from "../../scorepad/js/types.js";
export type { Drills } from "./drills.js";
export type { Writer } from "./writer.js";

// spots.py

export interface Row {
  seat: number;
  wind: string;
  score: number;
  riichi: boolean;
  river: Posed[];
  melds: Posed[][];
  bonus: Tiles;
  hand: Tiles;
  drawn: Tiles;
}

export type Spot = { about: string; indicators: Tiles; rows: Row[] };

// views/drills.py and drills.py

export interface DrillsData {
  page: "drills";
  club: string;
  kinds: Kind[];
  /** By the key of the rules. */
  drills: Record<string, [kind: string, title: string][]>;
  levels: number;
  players: string[];
  player: string | null;
  glossary: Term[];
}

/** The game, hand, event and seat. */
export type Mistake = number[];
/** Only Python reads the rest. Times are in seconds. */
export type Memory = { due: number; seen: number; state: number; stability: number; difficulty: number };
export type Won = { about: string; hand: Tiles; tile: Tile; melds: Posed[][]; beside: [label: string, tiles: Tiles][] };

export interface Puzzle {
  question: string;
  how: "tiles" | "hand" | "buttons";
  answers: [key: string, label: string, tiles: Tiles][];
  right: string[];
  why: string[];
  /** By the key of a wrong answer. It may be empty. */
  why_not: Record<string, string>;
  spot?: Spot;
  seat?: number;
  waits?: Split[];
  cuts?: Cut[];
  won?: Won;
  lesson?: Lesson;
  /** Of a player's own mistake: after a wrong answer and after a right one. */
  after?: Memory[];
  link?: string;
}

export type Generated = { rules: string; kind: string; level: number; seed: string };
export type Wanted = { player?: string; drill?: Generated; mistake?: Mistake; memory?: Memory | null };
export type DrillAnswer = { error?: string; puzzle?: Puzzle; gone?: boolean; mistakes?: Mistake[] };
export type Progress = { level: number; streak: number; right: number; asked: number };

// views/write.py, writing.py and analyzer/recording/transcript.py

export type WriteData = {
  page: "write";
  club?: never;
  kinds: Kind[];
  tiles: Record<string, Tile[]>;
  may_keep: boolean;
};
export type Start = { wind: number; dealer: number; honba: number; sticks: number; scores: number[] | null };

export interface Transcript {
  rules: string;
  length: string;
  players: string[];
  started: string;
  hands: string[][];
  start: Start;
  finished: boolean;
}

export type Offer = Record<"tap" | "word" | "who" | "tiles", string> & {
  usual: boolean;
  legal: boolean;
  on: boolean | null;
};
export type Tapped = { word: string; tiles: Tiles; drawn: boolean; foul: boolean; at: number };
export type SavedGame = { told: string; link?: string; name?: string; text?: string };

export interface Sheet {
  spot: Spot;
  prompt: string;
  seat: number | null;
  gathered: Tiles;
  expected: Tile[];
  offers: Offer[];
  rows: { title: string; taps: Tapped[] }[];
  fouls: string[];
  outcome: string[];
  hands: string[];
  goes_on: boolean;
  room: number;
  saved?: SavedGame;
}
