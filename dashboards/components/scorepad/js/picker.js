// The tile picker. `keyboard` comes from menus.py, and says which tiles and sets there are.

import { el } from "../../web/dom.js";
import { counted, number } from "../../web/format.js";
import { tile, tileName } from "../../web/tiles.js";
import { button, chip, picture, stepper, toggled } from "./parts.js";
import { keep, recall } from "./storage.js";

const SUITS = "mpsz";
const SET_SIZE = 3;
const INDICATORS = { dora: "Dora", ura: "Ura" };
const MOST_INDICATORS = 5;

function isIndexed() {
  return !!recall("indexed");
}

export function noTiles() {
  return { hand: [], melds: [], flowers: [], dora: [], ura: [], norths: 0, flags: [] };
}

export function missingTiles(keyboard, tiles) {
  return keyboard.size - tiles.hand.length - SET_SIZE * tiles.melds.length;
}

/** Without the circumstances that were chosen for another way of winning. */
export function tilesWon(keyboard, tiles, way) {
  return { ...tiles, flags: tiles.flags.filter((flag) => keyboard.flags[way].includes(flag)) };
}

/** Changes `tiles` in place. `state.mode` says where a tapped tile goes. */
export class Picker {
  constructor(keyboard, tiles, state) {
    Object.assign(this, { keyboard, tiles, state, melds: new Map(keyboard.melds) });
  }

  get missing() {
    return missingTiles(this.keyboard, this.tiles);
  }

  get mode() {
    return this.canUse(this.state.mode) ? this.state.mode : "hand";
  }

  canUse(mode) {
    return this.melds.has(mode) ? this.missing >= SET_SIZE : mode in INDICATORS && this.keyboard.dora;
  }

  plain(name) {
    return this.keyboard.plain[name] ?? name;
  }

  /** Whether the set of tiles has these to spare, once `freed` are put back. */
  spares(names, freed = []) {
    const { hand, melds, dora, ura, norths } = this.tiles;
    const used = [
      ...hand,
      ...melds.flatMap((meld) => meld.tiles),
      ...dora,
      ...ura,
      ...Array(norths).fill("4z"),
      ...names,
    ];
    const copies = (list, name) => list.filter((other) => other === name).length;
    return names.every((name) => copies(used, name) - copies(freed, name) <= (this.keyboard.supply[name] ?? 0));
  }

  /** What a tap on that key does, or nothing if it cannot be tapped. */
  action(name) {
    const { mode, tiles } = this;
    if (this.melds.has(mode)) {
      const forms = this.melds.get(mode)[this.plain(name)] ?? [];
      const form = forms.find((one) => one.includes(name) && this.spares(one));
      return form && (() => tiles.melds.push({ kind: mode, tiles: [...form] }));
    }
    if (mode === "hand" && this.missing <= 0) {
      const place = tiles.hand.indexOf(name);
      return place >= 0 && (() => tiles.hand.push(...tiles.hand.splice(place, 1)));
    }
    const hasRoom = mode === "hand" || tiles[mode].length < MOST_INDICATORS;
    return hasRoom && this.spares([name]) && (() => tiles[mode].push(name));
  }

  /** The same set with another number of red fives. */
  otherForm(meld) {
    const forms = this.melds.get(meld.kind)?.[this.plain(meld.tiles[0])] ?? [];
    const usable = forms.filter((form) => this.spares(form, meld.tiles));
    return usable.length > 1 && usable[(usable.findIndex((form) => `${form}` === `${meld.tiles}`) + 1) % usable.length];
  }

  order(name) {
    return SUITS.indexOf(name[1]) * 100 + this.plain(name)[0] * 2 - (name in this.keyboard.plain);
  }
}

/** The hand so far and the keys. `waits` are the tiles that would complete it. */
export function pickerView(picker, waits = []) {
  const { keyboard, state } = picker;
  const modes = ["hand", ...picker.melds.keys(), ...(keyboard.dora ? Object.keys(INDICATORS) : [])];
  const modeButton = (mode) => {
    const options = { on: mode === picker.mode, off: mode !== "hand" && !picker.canUse(mode) };
    return button("segment", () => (state.mode = mode), options, INDICATORS[mode] ?? keyboard.words[mode] ?? "Hand");
  };
  return el(
    `.picker.${isIndexed() ? "indexed" : ""}`,
    rackView(picker),
    el(".segments.modes", { role: "group", "aria-label": "A tap adds" }, modes.map(modeButton)),
    keysView(picker, picker.mode === "hand" ? waits : []),
  );
}

function heldTile(list, place, role = "") {
  const label = `Remove ${role}${tileName(list[place])}`;
  return button("held", () => list.splice(place, 1), { label }, tile(list[place]));
}

function indicatorsView(tiles) {
  const group = ([list, name]) =>
    tiles[list].length > 0 &&
    el(
      "span.group",
      tiles[list].map((_, place) => heldTile(tiles[list], place, `${list} indicator `)),
      el("small", name),
    );
  return el(".indicators", Object.entries(INDICATORS).map(group));
}

function rackView(picker) {
  const { tiles, missing } = picker;
  const places = [...tiles.hand.keys()];
  const last = missing <= 0 ? places.pop() : undefined;
  places.sort((one, other) => picker.order(tiles.hand[one]) - picker.order(tiles.hand[other]));
  const gaps = Array.from({ length: Math.max(0, missing - 1) }, () => el("span.gap"));
  const winning = el(
    "span.winning",
    last === undefined ? el("span.gap") : heldTile(tiles.hand, last, "winning "),
    el("small", "win"),
  );
  return el(
    ".rack.felt",
    { role: "group", "aria-label": "The hand" },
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
    el("p.hint", pickerHint(picker)),
  );
}

function meldView(picker, meld, place) {
  const word = picker.keyboard.words[meld.kind];
  const other = picker.otherForm(meld);
  const isHidden = (at) => meld.kind === "concealed_kong" && at >= 2;
  const faces = meld.tiles.map((name, at) => tile(isHidden(at) ? "?" : name));
  const isRed = meld.tiles.some((name) => name in picker.keyboard.plain);
  return el(
    "span.group",
    button(
      "held",
      () => picker.tiles.melds.splice(place, 1),
      { label: `Remove ${word} of ${tileName(meld.tiles[0])}` },
      faces,
    ),
    other
      ? button("red", () => (meld.tiles = [...other]), { on: isRed }, isRed && picture("check"), "red 5")
      : el("small", word),
  );
}

function pickerHint({ mode, missing, tiles, keyboard }) {
  if (mode in INDICATORS) return "Tap the indicator: the tile that lies face up in the wall.";
  if (mode !== "hand")
    return `Tap the ${mode === "chow" ? "lowest " : ""}tile of the ${keyboard.words[mode].toLowerCase()}.`;
  if (missing <= 0) return "Won on another of these tiles? Tap it below.";
  if (missing === 1) return "Tap the winning tile.";
  return tiles.hand.length
    ? `${counted(missing, "more tile")}. Tap one here to take it back.`
    : "Tap the tiles below, the winning tile last.";
}

function keysView(picker, waits) {
  const { keyboard, tiles, mode } = picker;
  const all = Object.keys(keyboard.supply).sort();
  const key = (name) => {
    const action = picker.action(name);
    const wins = action && waits.includes(picker.plain(name));
    return button(
      `key.${wins ? "wins" : ""}`,
      action || null,
      { off: !action, label: tileName(name) },
      tile(name),
      wins && el("small", "wins"),
    );
  };
  const flower = (name) => {
    const on = tiles.flowers.includes(name);
    const label = name[0] > 4 ? `season ${name[0] - 4}` : `flower ${name[0]}`;
    return button(
      "key.flower",
      () => (tiles.flowers = toggled(tiles.flowers, name)),
      { on, label },
      tile(name),
      on && picture("check"),
    );
  };
  const ofSuit = (suit) => all.filter((name) => name[1] === suit && !(name in keyboard.plain));
  const list = picker.melds.has(mode) ? tiles.melds : tiles[mode];
  const erase = button("erase", () => list.pop(), { off: !list.length, label: "Take back the last" }, picture("erase"));
  const index = button(
    "erase.index",
    () => keep("indexed", !isIndexed()),
    { on: isIndexed(), label: "Numbers on the tiles" },
    "123",
  );
  const extras = [...Object.keys(keyboard.plain).map(key), ...ofSuit("f").map(flower)];
  return el(
    ".keys",
    { role: "group", "aria-label": "Tiles" },
    [...SUITS].map((suit) => el("", ofSuit(suit).map(key), suit === "z" && [index, erase])),
    el("", extras, indicatorsView(tiles)),
  );
}

/** `special` may take over a circumstance, as {riichi: {on, toggle}}. */
export function circumstancesView({ keyboard, tiles }, way, special = {}) {
  const one = (flag) => {
    const usual = { on: tiles.flags.includes(flag), toggle: () => (tiles.flags = toggled(tiles.flags, flag)) };
    const { on, toggle } = special[flag] ?? usual;
    return chip(keyboard.words[flag], on, toggle);
  };
  const norths = keyboard.norths && stepper("Norths", tiles.norths, 4, (count) => (tiles.norths = count));
  return el(".chips", { role: "group", "aria-label": "Circumstances" }, keyboard.flags[way].map(one), norths);
}

export function unscoredView({ missing }) {
  return el("p.aside", missing > 0 ? `${counted(missing, "tile")} to go.` : "Scoring…");
}

export function valueHeadline({ size, points }) {
  return el(".headline", el("strong", size), el("strong", `${number(points)} points`));
}

/** Why a hand is worth what it is. */
export function itemsView(keyboard, scored) {
  const list = (items, unit) =>
    items?.length > 0 &&
    el(
      "dl.items",
      items.map(([name, worth]) => el("", el("dt", name), el("dd", `${worth} ${unit}`))),
    );
  return [
    list(scored.items, keyboard.words.han),
    list(scored.fu, "fu"),
    (scored.remarks ?? []).map((text) => el("p.aside", text)),
  ];
}
