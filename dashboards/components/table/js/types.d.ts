// What Python sends to the board, and what the board makes of it. Only the checker reads this file.

import type { Lesson, Posed, Tile, Tiles } from "../../web/types.js";

export type { Icon } from "../../web/icons.js";
export type * from "../../web/types.js";
export type { Game } from "./game.js";
export type { Viewer } from "./viewer.js";

/** In thousandths. */
type Chance = number;

/** `show_board` in component.py. */
export interface BoardData {
  /** Tells its instalments from those of another game. */
  mark?: string;
  game: GameData;
  start: { game: string } & Wish;
}

export interface Borne {
  mark: string;
  instalment: Instalment;
}

/** `_instalment` in data.py. */
export interface Instalment {
  /** How many hands are, by now. `hands` are the last of them. */
  reviewed: number;
  hands: Pick<Hand, "decisions" | "calls" | "odds" | "needs">[];
  notes: Note[];
  /** None until the whole game is reviewed. */
  summaries: (Summary & Partial<Record<Grade, number>>)[];
  reasons: string[];
}

/** `_unreviewed` in data.py. Lists of numbers go by seat. */
export interface GameData extends Instalment {
  title: string;
  about: string[];
  players: string[];
  riichi: boolean;
  /** In points. Forecasts are rounded to suit it. */
  usualWin: number;
  reviewer: string;
  /** On the club's website. */
  standalone?: true;
  lessonsShown: number;
  words: Record<"ron" | "tsumo" | "ready", string>;
  /** By the number of tiles that a hand is from ready. */
  away: string[];
  hands: Hand[];
  /** Of the whole game: a long one is sent a part at a time. */
  firstHand: number;
  standing: Standing | null;
  finished: boolean;
  unchecked: string[];
  formats: [name: string, label: string, use: string, lossless: boolean][];
}

/** A record may give only the results, or only the scores. */
export interface Standing {
  scores: number[] | null;
  places: number[];
  results: number[] | null;
}

export interface Hand {
  label: string;
  round: string;
  honba: number;
  sticks: number;
  scores: number[];
  dealer: number;
  winds: string[];
  dice: number[];
  /** Without them, the frames have nothing to draw. */
  moves: boolean;
  outcome: Outcome | null;
  frames: Changes[];
  rivers: { tile: Tile; at: number; drawn?: 1; riichi?: 1; taken?: number }[][];
  decisions: Record<string, SentDecision>;
  calls: Call[];
  opinions: Opinion[];
  /** At the deal: by seat, the chance of each final place. */
  odds: Chance[][] | null;
  needs: [seat: number, place: number, source: number, points: number, size: string][];
}

// frames.py and captions.py

interface Common {
  turn?: number | null;
  left: number;
  scores: number[];
  sticks: number;
  paid: number[];
  indicators: Tiles;
  dora: Tiles;
  dead: number[];
  offer?: number | null;
}

/** What is null when first known is not sent at all. */
export interface Held {
  hand: Tiles;
  drawn?: Tile | null;
  melds: Posed[][];
  bonus: [tile: Tile, scores: boolean][];
  riichi: boolean;
  open?: true;
  shanten?: number | null;
  needs?: Tiles | null;
  copies?: string | null;
  furiten?: { kind: "own-discard" | "temporary" | "riichi"; cause: number; why: string } | null;
}

/** What differs from the frame before. A seat's part has the seat's number after its name. */
export type Changes = Partial<Common> & { [Key in keyof Held as `${Key}${0 | 1 | 2 | 3}`]?: Held[Key] } & {
  say?: [act: string, seat: number | null, text: string, tiles: Tiles, shout: string];
};

export interface Frame extends Common {
  say: { act?: string; seat?: number | null; text?: string; tiles?: Tiles; shout?: string };
  seats: Held[];
}

// outcomes.py

export interface Outcome {
  at: number;
  title: string;
  wins: Win[];
  seats: number[];
  ready: number[] | null;
  riichi: number[];
  deltas: number[] | null;
  scores: number[] | null;
}

export interface Win {
  seat: number;
  source: number | null;
  liable: number | null;
  points: number | null;
  exact: boolean;
  tiles: { hand: Tiles; tile: Tile; melds: Posed[][]; bonus: Tiles; indicators: Tiles; ura: Tiles } | null;
  worth: string;
  limit: string;
  lesson: Lesson | null;
}

// advice.py

export type Grade = "foul" | "penalty" | "blunder" | "mistake" | "inaccuracy" | "info";

export interface Note extends Moment {
  grade: Grade;
  title: string;
  event: number;
  seat: number | null;
  message: string;
  cause?: number | null;
  retry?: boolean;
  cost?: number | null;
  /** Repeats share their number. */
  lesson?: number;
  declare?: boolean | null;
  faultsDiscard?: boolean;
  dealIn?: boolean;
}

interface Summary {
  accuracy: number | null;
  judged: number;
  matched: number;
  cost: number | null;
  luck: [deal: number, draws: number, ura: number, others: number] | null;
}

export interface Call {
  event: number;
  seat: number;
  own: Tiles;
  called: boolean;
  preference: Chance;
}

interface SentDecision {
  seat: number;
  played: Tile;
  riichi: Chance | null;
  tenpai: (Chance | null)[];
  options: SentOption[];
}

export type Wait = [tile: Tile, unseen: number, ron: number | null, tsumo: number | null, riichiRon: number | null];

export type SentOption = [
  name: Tile,
  shanten: number,
  acceptance: number,
  preference: Chance,
  good: 0 | 1,
  risk: Chance | null,
  danger: (Chance | null)[],
  reasons: number[],
  accepted: Tiles,
  copies: string,
  furiten: 0 | 1,
  waits: Wait[],
  forecast: [win: Chance, dealIn: Chance, points: number, riichi: 0 | 1] | null,
];

export type Option = ReturnType<typeof import("./game.js").readOption>;
export type Decision = Omit<SentDecision, "options"> & { hand: number; event: number; options: Option[]; fault?: Note };

// requests.py

export interface Answers {
  download: { name: string; text: string };
}

// The viewer's own

export interface Moment {
  hand: number;
  step: number;
}

/** Where to go. */
export type Wish = Partial<Record<"hand" | "step" | "seat", number | null>>;
export type Preferences = Partial<Record<"hideHands" | "hideNames" | "indexed" | "forecasts" | "odds", boolean>>;
export type Quiz = { tried: Tile[]; solved: boolean; found: boolean; riichi?: boolean };
export type Side = Record<"hand" | "overlay" | "melds" | "river" | "rim" | "plate" | "bonus", HTMLElement>;
/** What marks tiles at this moment. `causes` are events. */
export type Look = { dora: Tile[]; shine: (name: Tile) => string; causes: (number | null | undefined)[] };

/** Another program's choice just after an event. */
export interface Opinion {
  event: number;
  seat: number;
  moves: [name: string, tiles: string, share: number][];
}

declare global {
  /** The board's styles and template, which `site/pages.py` puts before `alone.js`. */
  const BOARD: string;
}
