// What the pad and Python say to each other, and what the pad stores. Only the checker reads this file.

import type { Child, Lesson, Tile, Tiles } from "../../web/types.js";
import type { Draft } from "./draft.js";

export type { Icon } from "../../web/icons.js";
export type * from "../../web/types.js";
export type { Picker } from "./picker.js";
export type { Recorder } from "./recorder.js";
export type { Draft };

// views/record.py and views/calculator.py

export type RecordData = { page: "record"; club: string; kinds: Kind[]; standings: string; table?: string };
export interface CalculatorData {
  page: "calculator";
  club?: never;
  kinds: Kind[];
  keyboards: Record<string, Keyboard>;
  /** The position that the address names. */
  start: Omit<Placed, "mode" | "whose" | "unfolded" | "link"> | null;
}

// menus.py

export type Kind = { kind: string; title: string; sets: RuleSet[] };
export type Way = "self_drawn" | "discard";

export interface RuleSet {
  key: string;
  title: string;
  summary: string;
  winds: string[];
  length: string;
  lengths: [length: string, title: string][];
}

export interface Keyboard {
  words: Record<string, string>;
  size: number;
  supply: Record<Tile, number>;
  /** The plain five of each red one. */
  plain: Record<Tile, Tile>;
  /** For each kind of meld, its forms by their lowest tile. */
  melds: [kind: string, forms: Record<Tile, Tile[][]>][];
  dora: boolean;
  honba: boolean;
  norths: boolean;
  liability: boolean;
  flags: Record<Way, string[]>;
}

export interface Menu {
  keyboard: Keyboard;
  words: Record<string, string>;
  riichi: boolean;
  winners: number;
  robbing: boolean;
  asks_fine: boolean;
  total: number;
  values: Record<Way, HanButton[]>;
  draws: { reason: string; title: string; ready: boolean; seats: boolean }[];
}

/** `notes` are for a winner who does not deal, and for one who does. */
export type FuButton = { fu: number; notes: string[] };
export type HanButton = {
  han: number;
  label: string;
  liable: boolean;
  name?: string;
  notes?: string[];
  fus?: FuButton[];
};

// analyzer/recording: picked.py, entries.py, edits.py and changes.py. Python leaves out what has its default.

export type Meld = { kind: string; tiles: Tile[] };
export type TileList = "hand" | "flowers" | "dora" | "ura";
export type Picked = Record<TileList, Tile[]> & { melds: Meld[]; norths: number; flags: string[] };

export interface Win {
  seat: number;
  han?: number | null;
  fu?: number | null;
  tiles?: Partial<Picked>;
  liable?: number | null;
  robbed?: boolean;
}

export interface Entry {
  kind: "win" | "draw" | "penalty";
  riichi?: number[];
  wins?: Win[];
  source?: number | null;
  reason?: string;
  ready?: number[];
  seats?: number[];
  fine?: number | null;
}

/** The ids of the hands known to lie on each side. */
export type Place = { after: string[]; before: string[] };
/** What a new hand is given to put it elsewhere, for each thing that can be said of it and its rival. */
export type Places = Partial<Record<"instead" | "before" | "after" | "last", Move | false>>;
export type Move = Partial<Place> & { hand?: string; was?: Entry; follows?: string };
export type Seating = { players: string[]; seating: number[] };
export type NewGame = { rules: string; length: string; players: string[] };
export type Enter = Place & { do: "enter"; hand: string; entry: Entry; was?: Entry | null };

export type Change =
  | Enter
  | (NewGame & { do: "start"; started: string; seating?: number[] })
  | { do: "delete"; hand: string; was: Entry }
  | { do: "reseat"; to: Seating; was: Seating }
  | { do: "finish" | "discard"; hands: Entry[]; scores?: number[] | null; was?: number[] | null }
  | { do: "reopen" };
export type Sent = Change & { id: string };

export interface Refusal {
  change: string;
  message: string;
  cause: "wrong" | "taken" | "changed" | "gone" | "ended" | "missing" | "passed";
  rival: string | null;
}

// shown.py. Names, entries and typed scores go by player, and all that is worked out by seat.

export type Position = { label: string; dealer: number; honba: number; sticks: number; winds: string[] };

/** One that the club has not worked out has only its entry, and perhaps the `place` that it is meant for. */
export interface Hand {
  id: string;
  entry: Entry;
  start?: Position;
  title?: string;
  patterns?: string[];
  deltas?: number[];
  marks?: string[][];
  place?: Place;
  unsent?: true;
}

export interface Game extends Seating {
  revision: number;
  short: string[];
  started: string;
  ended: "saved" | "discarded" | null;
  in_club: boolean;
  typed: number[] | null;
  about: string;
  next: Position | null;
  scores: number[];
  net: number[];
  hands: Hand[];
}

export interface Standing {
  players: string[];
  /** The organiser's correction may leave a saved game with only one of these. */
  scores: (number | null)[];
  results: (number | null)[];
  places: number[];
  notes: string[];
}

export type Saved = Standing & { kind: string; removed?: boolean; held?: string };
export type Listed = { draft: string; players: string[]; started?: string; hands?: number; in_club?: boolean };
export type Lobby = { members: string[]; games: Listed[] };

export interface Scored {
  refusal: string;
  size: string | null;
  points: number;
  lesson: Lesson | null;
  winds: string[];
  deltas: number[];
  remarks: string[];
}

// requests.py

export type Question = { change?: Enter & { id: string }; picking?: true; scores?: number[] };
export type GameRequest = { draft: string; unsent: Sent[]; trial: Question | null; doubted?: number };
export type Trial = Partial<Scored> & {
  waits?: Tile[];
  study?: Studied;
  standing?: Standing;
  game?: Game;
  clash?: string;
};
export type TilesAnswer = { error?: string; trial?: Trial; link?: string };

// positions.py. Its lists go by wind, and a tile of a river may have marks after its name.

export interface Around {
  rivers: string[][];
  melds: Meld[][];
  bonus: Tile[][];
  deal: number | null;
  turn: number | null;
  left: number | null;
  scores: (number | null)[];
  sticks: number;
  order: string;
}

export interface Placed {
  rules: string;
  tiles: Picked;
  table: Around;
  seat: number;
  source: number;
  round_wind: number;
  honba: number;
  liable: number | null;
  mode: string;
  /** The wind whose discards or sets are being tapped. */
  whose: number | null;
  unfolded: boolean;
  link: string;
}

export type Split = { tile: Tile; sets: Tiles[]; about: string };
export type Left = { distance: string; count: number; useful: Tiles; copies: string; waits: Split[]; furiten: string };
export type Cut = Left & { tile: Tile; good: boolean; preference: number; risk: number; about: string[] };
export type Studied = { headline: string; advice: string[]; assumed: string; hand: Left | null; options: Cut[] };

/** The club's copy of a game, or the last one seen of a game that it lacks. */
export type Copy = { game?: Game; menu?: Menu; saved?: Saved; refusal?: Refusal | null; missing?: true };
export type GameAnswer = Copy &
  TilesAnswer & {
    lobby?: Lobby;
    done?: string[];
    /** `left` is in seconds. */
    event?: { title: string; left: number | null; running: boolean; rule: string } | null;
    code?: { link: string; picture: string };
    closed?: boolean;
  };

// The pad's own

/** A new `place` scrolls the page to its top. */
export type PadPage = {
  place: unknown;
  line: { update(): void };
  followsOtherTabs?: boolean;
  /** Closes the screen that lies over the page, if one does. */
  back?: (() => void) | null;
  save?(): void;
  view(): Child;
};

export type Choice = { rules: string | null; length?: string | null };
export type Setup = Choice & { names: string[]; typing: number | null; problem?: string | null };
export type Winner = Required<Omit<Win, "tiles">> & { tiles: Picked | null; byTiles: boolean; asksLiable?: boolean };
export type TypedScore = { digits: string; minus?: boolean };
export type Screen = "hand" | "scores" | "seats" | "end" | "discard";

export interface Form extends Required<Omit<Entry, "wins" | "fine">> {
  wins: Winner[];
  fine: string;
  several: boolean;
  /** The winner whose tiles are being tapped, and where the next one goes. */
  picking: number | null;
  mode: string;
}

export interface Slip extends Place {
  form: Form;
  hand?: string;
  was?: Entry;
  /** The refused change whose place it takes. */
  settles?: string | false;
  /** The hand that the scorer has said it is no second entry of. */
  follows?: string;
  deleting?: true;
}

export interface Desk {
  /** The hand in play, and those that an undo has pushed aside. */
  next: Slip;
  waiting: Slip[];
  correcting: Slip | null;
  screen: Screen;
  scores: TypedScore[];
  seats: { was: Seating; to: Seating } | null;
  entered: string | null;
  recovery?: Choice;
}

/** In the outbox: a change, its turn, and perhaps the game that it makes. */
export type Item = { turn: number; change: Sent; preview?: Game };
/** A draft whose game this browser has seen. */
export type Known = Draft & { game: Game; menu: Menu };
/** What the questions about a hand need. */
export type Table = { menu: Menu; form: Form; game: Game; start?: Position | null };
export type Page = { draft: Known; status: Child; notices: Child; code: Child; leave: (() => void) | null };
/** `on` is for a button that stays pressed. */
export type ButtonOptions = { on?: boolean; off?: unknown; label?: string };
export type Action = () => unknown;
