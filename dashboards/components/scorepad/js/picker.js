// The tile picker. `keyboard` comes from menus.py, and says which tiles and sets there are.

import { el } from "../../web/dom.js";
import { number } from "../../web/format.js";
import { icon } from "../../web/icons.js";
import { lessonView } from "../../web/lesson.js";
import { lowered, tr, trIn, trN } from "../../web/messages.js";
import { tile, tileName } from "../../web/tiles.js";
import { indexKey } from "./indexing.js";
import { button, chip, stepper, toggled } from "./parts.js";

/** @import { Action, Keyboard, Meld, Picked, Tile, Trial, Way } from "./types.js" */

const SUITS = "mpsz";
const SET_SIZE = 3;
/** @type {Record<string, string>} */
const INDICATORS = { dora: tr("Dora"), ura: tr("Ura") };
const MOST_INDICATORS = 5;

/** @returns {Picked} */
export function noTiles() {
  return { hand: [], melds: [], flowers: [], dora: [], ura: [], norths: 0, flags: [] };
}

/** @param {Keyboard} keyboard @param {Picked | null} tiles */
export function missingTiles(keyboard, tiles) {
  return keyboard.size - (tiles ? tiles.hand.length + SET_SIZE * tiles.melds.length : 0);
}

/**
 * Without the circumstances that were chosen for another way of winning.
 * @param {Keyboard} keyboard @param {Picked} tiles @param {Way} way
 */
export function tilesWon(keyboard, tiles, way) {
  return { ...tiles, flags: tiles.flags.filter((flag) => keyboard.flags[way].includes(flag)) };
}

/** Changes `tiles` in place. `state.mode` says where a tapped tile goes. */
export class Picker {
  /** @param {Keyboard} keyboard @param {Picked} tiles @param {{mode: string}} state */
  constructor(keyboard, tiles, state) {
    this.keyboard = keyboard;
    this.tiles = tiles;
    this.state = state;
    this.melds = new Map(keyboard.melds);
  }

  get missing() {
    return missingTiles(this.keyboard, this.tiles);
  }

  get mode() {
    return this.canUse(this.state.mode) ? this.state.mode : "hand";
  }

  /** The loose tiles that a tap adds to. */
  get loose() {
    const { mode } = this;
    return this.tiles[mode === "dora" || mode === "ura" ? mode : "hand"];
  }

  /** The declared sets that a tap adds to. */
  get sets() {
    return this.tiles.melds;
  }

  /** What "take back the last" takes from. @returns {unknown[]} */
  get filling() {
    const { mode, loose } = this;
    return this.melds.has(mode) || (mode === "hand" && !loose.length) ? this.sets : loose;
  }

  /** Every tile that is taken from the set. */
  get used() {
    const { hand, melds, dora, ura, norths } = this.tiles;
    return [...hand, ...melds.flatMap((meld) => meld.tiles), ...dora, ...ura, ...Array(norths).fill("4z")];
  }

  /** The names of the plain mode and of the fourteenth tile. */
  get labels() {
    return { hand: tr("Hand"), last: trIn("the winning tile", "win") };
  }

  get hint() {
    return pickerHint(this);
  }

  /** @param {string} mode */
  canUse(mode) {
    return this.melds.has(mode) ? this.missing >= SET_SIZE : mode in INDICATORS && this.keyboard.dora;
  }

  /** @param {Tile} name */
  plain(name) {
    return this.keyboard.plain[name] ?? name;
  }

  /**
   * The first of these of which the set has too few, once `freed` are put back.
   * @param {Tile[]} names @param {Tile[]} freed @param {(name: Tile) => Tile} as what a tile counts as
   */
  lacking(names, freed, as = (name) => this.plain(name)) {
    const supply = Object.entries(this.keyboard.supply).flatMap(([name, copies]) => Array(copies).fill(name));
    const [have, want] = [supply.concat(freed).map(as), this.used.concat(names).map(as)];
    /** @param {Tile[]} list @param {Tile} name */
    const copies = (list, name) => list.filter((other) => other === as(name)).length;
    return names.find((name) => copies(want, name) > copies(have, name));
  }

  /** Whether the set has just these to spare, red or plain. @param {Tile[]} names @param {Tile[]} freed */
  spares(names, freed = []) {
    return !this.lacking(names, freed) && !this.lacking(names, freed, (name) => name);
  }

  /** What a tap on that key does, or nothing if it cannot be tapped. @param {Tile} name */
  action(name) {
    const { mode, tiles } = this;
    if (this.melds.has(mode)) {
      const forms = this.melds.get(mode)?.[this.plain(name)] ?? [];
      const form = forms.find((one) => one.includes(name) && this.spares(one));
      return form && (() => this.declare({ kind: mode, tiles: [...form] }));
    }
    if (mode === "hand" && this.missing <= 0) {
      const place = tiles.hand.indexOf(name);
      return place >= 0 && (() => tiles.hand.push(...tiles.hand.splice(place, 1)));
    }
    const hasRoom = mode === "hand" || this.loose.length < MOST_INDICATORS;
    return hasRoom && this.spares([name]) && (() => this.loose.push(name));
  }

  /** One set at a time, since the loose tiles come next more often than not. @param {Meld} meld */
  declare(meld) {
    this.sets.push(meld);
    this.state.mode = "hand";
  }

  /** The same set with another number of red fives. @param {Meld} meld */
  otherForm(meld) {
    const forms = this.melds.get(meld.kind)?.[this.plain(meld.tiles[0])] ?? [];
    const usable = forms.filter((form) => this.spares(form, meld.tiles));
    return usable.length > 1 && usable[(usable.findIndex((form) => `${form}` === `${meld.tiles}`) + 1) % usable.length];
  }

  /** @param {Tile} name */
  order(name) {
    return SUITS.indexOf(name[1]) * 100 + Number(this.plain(name)[0]) * 2 - Number(name in this.keyboard.plain);
  }
}

/**
 * The hand so far and the keys. `waits` are the tiles that would complete it.
 * @param {Picker} picker @param {Tile[]} waits
 */
export function pickerView(picker, waits = []) {
  const { keyboard, state } = picker;
  const modes = ["hand", ...picker.melds.keys(), ...(keyboard.dora ? Object.keys(INDICATORS) : [])];
  const modeButton = (/** @type {string} */ mode) => {
    const options = { on: mode === picker.mode, off: mode !== "hand" && !picker.canUse(mode) };
    return button(
      "segment",
      () => (state.mode = mode),
      options,
      INDICATORS[mode] ?? keyboard.words[mode] ?? picker.labels.hand,
    );
  };
  return el(
    ".picker",
    rackView(picker),
    el(".segments.modes", { role: "group", "aria-label": tr("A tap adds") }, modes.map(modeButton)),
    keysView(picker, picker.mode === "hand" ? waits : []),
  );
}

/** @param {Tile[]} list @param {number} place @param {"held" | "winning" | "dora" | "ura"} role */
function heldTile(list, place, role = "held") {
  const given = { tile: tileName(list[place]) };
  const label = {
    held: tr("Remove {tile}", given),
    winning: tr("Remove winning {tile}", given),
    dora: tr("Remove dora indicator {tile}", given),
    ura: tr("Remove ura indicator {tile}", given),
  }[role];
  return button("held", () => list.splice(place, 1), { label }, tile(list[place]));
}

/** @param {Picked} tiles */
function indicatorsView(tiles) {
  const groups = /** @type {const} */ (["dora", "ura"]).map((list) => {
    const held = tiles[list].map((_, place) => heldTile(tiles[list], place, list));
    return held.length > 0 && el("span.group", held, el("small", INDICATORS[list]));
  });
  return el(".indicators", groups);
}

/** @param {Picker} picker */
function rackView(picker) {
  const { tiles, missing } = picker;
  const places = [...tiles.hand.keys()];
  const last = missing <= 0 ? places.pop() : undefined;
  places.sort((one, other) => picker.order(tiles.hand[one]) - picker.order(tiles.hand[other]));
  const gaps = Array.from({ length: Math.max(0, missing - 1) }, () => el("span.gap"));
  const winning = el(
    "span.winning",
    last === undefined ? el("span.gap") : heldTile(tiles.hand, last, "winning"),
    el("small", picker.labels.last),
  );
  return el(
    ".rack.felt",
    { role: "group", "aria-label": tr("The hand") },
    el(
      ".concealed",
      places.map((place) => heldTile(tiles.hand, place)),
      gaps,
      winning,
    ),
    el(
      ".declared",
      tiles.melds.map((meld, place) => meldView(picker, meld, place)),
    ),
    el("p.hint", picker.hint),
  );
}

/** @param {Picker} picker @param {Meld} meld @param {number} place */
function meldView(picker, meld, place) {
  const word = picker.keyboard.words[meld.kind];
  const other = picker.otherForm(meld);
  const faces = meld.tiles.map((name, at) => tile(meld.kind === "concealed_kong" && at >= 2 ? "?" : name));
  const isRed = meld.tiles.some((name) => name in picker.keyboard.plain);
  return el(
    "span.group",
    button(
      "held",
      () => picker.tiles.melds.splice(place, 1),
      { label: tr("Remove {word} of {tile}", { word, tile: tileName(meld.tiles[0]) }) },
      faces,
    ),
    other
      ? button("red", () => (meld.tiles = [...other]), { on: isRed }, isRed && icon("check"), "red 5")
      : el("small", word),
  );
}

/** @param {Picker} picker */
function pickerHint({ mode, missing, tiles, keyboard }) {
  if (mode in INDICATORS) return tr("Tap the indicator: the tile that lies face up in the wall.");
  const set = lowered(keyboard.words[mode]);
  if (mode === "chow") return tr("Tap the lowest tile of the {set}.", { set });
  if (mode !== "hand") return tr("Tap the tile of the {set}.", { set });
  if (missing <= 0) return tr("Won on another of these tiles? Tap it below.");
  if (missing === 1) return tr("Tap the winning tile.");
  return tiles.hand.length
    ? trN("{n} more tile. Tap one here to take it back.", "{n} more tiles. Tap one here to take it back.", missing)
    : tr("Tap the tiles below, the winning tile last.");
}

/** @param {Picker} picker @param {Tile[]} waits */
function keysView(picker, waits) {
  const { keyboard, tiles } = picker;
  const all = Object.keys(keyboard.supply).sort();
  const key = (/** @type {Tile} */ name) => {
    const action = picker.action(name);
    const wins = action && waits.includes(picker.plain(name));
    return button(
      `key.${wins ? "wins" : ""}`,
      action || null,
      { off: !action, label: tileName(name) },
      tile(name),
      wins && el("small", tr("wins")),
    );
  };
  const flower = (/** @type {Tile} */ name) => {
    const on = tiles.flowers.includes(name);
    const rank = Number(name[0]);
    const label = rank > 4 ? tr("season {rank}", { rank: rank - 4 }) : tr("flower {rank}", { rank });
    return button(
      "key.flower",
      () => (tiles.flowers = toggled(tiles.flowers, name)),
      { on, label },
      tile(name),
      on && icon("check"),
    );
  };
  const ofSuit = (/** @type {string} */ suit) => all.filter((name) => name[1] === suit && !(name in keyboard.plain));
  const list = picker.filling;
  const erase = button(
    "erase",
    () => list.pop(),
    { off: !list.length, label: tr("Take back the last") },
    icon("erase"),
  );
  const extras = [...Object.keys(keyboard.plain).map(key), ...ofSuit("f").map(flower)];
  return el(
    ".keys",
    { role: "group", "aria-label": tr("Tiles") },
    [...SUITS].map((suit) => el("", ofSuit(suit).map(key), suit === "z" && [indexKey("erase"), erase])),
    el("", extras, indicatorsView(tiles)),
  );
}

/**
 * `special` may take over a circumstance, as {riichi: {on, toggle}}.
 * @param {Picker} picker @param {Way} way @param {Record<string, {on: boolean, toggle: Action}>} special
 */
export function circumstancesView({ keyboard, tiles }, way, special = {}) {
  const one = (/** @type {string} */ flag) => {
    const usual = { on: tiles.flags.includes(flag), toggle: () => (tiles.flags = toggled(tiles.flags, flag)) };
    const { on, toggle } = special[flag] ?? usual;
    return chip(keyboard.words[flag], on, toggle);
  };
  const norths = keyboard.norths && stepper(tr("Norths"), tiles.norths, 4, (count) => (tiles.norths = count));
  return el(".chips", { role: "group", "aria-label": tr("Circumstances") }, keyboard.flags[way].map(one), norths);
}

/** @param {{missing: number}} picker */
export function unscoredView({ missing }) {
  return el("p.aside", missing > 0 ? trN("{n} tile to go.", "{n} tiles to go.", missing) : tr("Scoring…"));
}

/** @param {Trial} scored */
export function valueHeadline({ size, points = 0 }) {
  return el(".headline", el("strong", size), el("strong", tr("{points} points", { points: number(points) })));
}

/** Why a hand is worth what it is, or what would let it win. @param {Trial | null} [scored] */
export function whyView(scored) {
  if (!scored?.lesson) return null;
  const lesson = scored.refusal ? { ...scored.lesson, steps: [] } : scored.lesson;
  return el(
    ".card.why",
    lessonView(lesson),
    scored.remarks?.map((text) => el("p.remark", text)),
  );
}
