// The table around the calculator's hand: discards, the others' sets, the turn and the scores.

import { el } from "../../web/dom.js";
import { lowered, tr, trIn } from "../../web/messages.js";
import { tile, tileName, tilesOf } from "../../web/tiles.js";
import { button, chip, digitsInput, stepper } from "./parts.js";
import { Picker } from "./picker.js";

/** @import { Around, Keyboard, Placed, Tile } from "./types.js" */

const [RIICHI, CALLED] = ["r", "c"]; // as in analyzer/learn/typed.py
const [LONGEST_RIVER, MOST_SETS, MOST_TURNS] = [30, 4, 24];

/** @returns {Around} */
export function nothingAround() {
  const lists = () => [[], [], [], []];
  const numbers = { deal: null, turn: null, left: null, sticks: 0 };
  return { rivers: lists(), melds: lists(), bonus: lists(), scores: [], order: "", ...numbers };
}

/** The tiles that lie there, but for discards that have gone into a set. @param {Around} table */
export function tilesAround({ rivers, melds, bonus }) {
  const discards = rivers.flat().filter((discard) => !discard.includes(CALLED));
  return [...discards.map((discard) => discard.slice(0, 2)), ...melds.flat().flatMap((m) => m.tiles), ...bonus.flat()];
}

/** While a wind is chosen, a tap adds to its discards or its sets. */
export class TablePicker extends Picker {
  /** @param {Keyboard} keyboard @param {Placed} state @param {string[]} winds */
  constructor(keyboard, state, winds) {
    super(keyboard, state.tiles, state);
    this.table = state.table;
    this.whose = state.whose;
    this.other = state.whose === state.seat ? null : state.whose;
    this.wind = winds[state.whose ?? 0];
  }

  get loose() {
    return this.whose !== null && this.mode === "hand" ? this.table.rivers[this.whose] : super.loose;
  }

  get sets() {
    return this.other === null ? super.sets : this.table.melds[this.other];
  }

  get used() {
    return [...super.used, ...tilesAround(this.table)];
  }

  get labels() {
    return { hand: this.whose === null ? tr("Hand") : tr("Discards"), last: trIn("the fourteenth tile", "last") };
  }

  get hint() {
    if (this.mode !== "hand") return super.hint;
    if (this.whose !== null) return tr("Tap {wind}'s discards, in order.", { wind: this.wind });
    if (this.missing <= 0) return tr("Did another of these come last? Tap it below.");
    if (this.missing === 1) return tr("Add the tile that you drew, or won on.");
    return this.tiles.hand.length ? super.hint : tr("Tap 13 or 14 tiles. A winning tile goes last.");
  }

  /** @param {string} mode */
  canUse(mode) {
    return this.other !== null && this.melds.has(mode) ? this.sets.length < MOST_SETS : super.canUse(mode);
  }

  /** @param {Tile} name */
  action(name) {
    if (this.whose === null || this.mode !== "hand") return super.action(name);
    return this.loose.length < LONGEST_RIVER && this.spares([name]) && (() => this.loose.push(name));
  }
}

/** @param {Placed} state @param {Keyboard} keyboard @param {string[]} winds */
export function aroundView(state, keyboard, winds) {
  const { table, unfolded } = state;
  const fold = () => Object.assign(state, { unfolded: !unfolded, whose: null });
  const toggle = chip(tr("Discards, turn and scores"), unfolded, fold);
  if (!unfolded) return el(".chips", toggle);
  const setTurn = (/** @type {number} */ turn) => Object.assign(table, { turn: turn || null, left: null });
  const deals = winds.map((_, at) =>
    el("option", { value: at + 1, selected: table.deal === at + 1 ? "" : null }, `${at + 1}`),
  );
  return [
    el(
      ".card.around",
      winds.map((wind, at) => riverRow(state, keyboard, wind, at)),
      el(
        ".numbers",
        table.left === null
          ? stepper(tr("Turn"), table.turn ?? 0, MOST_TURNS, setTurn, `${table.turn ?? "–"}`)
          : stepper(tr("Tiles left"), table.left, 4 * MOST_TURNS, (left) => (table.left = left)),
        el(
          "label",
          tr("Hand of the round"),
          el("select", { onchange: ({ target }) => (table.deal = Number(target.value)) }, deals),
        ),
      ),
      el(
        ".columns.scores",
        winds.map((wind, at) => el("label", el("small", tr("{wind}'s score", { wind })), scoreInput(state, wind, at))),
      ),
    ),
    el(".chips", toggle),
  ];
}

/** @type {Record<number, string | undefined>} A lone minus is no number yet, but must stay in its field. */
const halfTyped = {};

/** @param {Placed} state @param {string} wind @param {number} at */
function scoreInput({ table }, wind, at) {
  return digitsInput(tr("{wind}'s score", { wind }), halfTyped[at] ?? `${table.scores[at] ?? ""}`, (text) => {
    const digits = text.replace(/(?!^-)\D/g, "").slice(0, 7);
    halfTyped[at] = digits === "-" ? digits : undefined;
    const scores = Array.from({ length: 4 }, (_, wind) => table.scores[wind] ?? null);
    table.scores = scores.with(at, /\d/.test(digits) ? Number(digits) : null);
  });
}

/** @param {Placed} state @param {Keyboard} keyboard @param {string} wind @param {number} at */
function riverRow(state, keyboard, wind, at) {
  const { rivers, melds, bonus } = state.table;
  const [river, on] = [rivers[at], state.whose === at];
  const declared = river.findIndex((discard) => discard.includes(RIICHI));
  const declare = () => {
    if (declared < 0) river[river.length - 1] += RIICHI;
    else river[declared] = river[declared].replace(RIICHI, "");
  };
  const discards = river.map((discard, place) => {
    const [name, pose] = [
      discard.slice(0, 2),
      `${place === declared ? "turned" : ""} ${discard.includes(CALLED) ? "taken" : ""}`,
    ];
    return button(
      "held",
      () => river.splice(place, 1),
      { label: tr("Remove {tile}", { tile: tileName(name) }) },
      tile(name, pose),
    );
  });
  const sets = melds[at].map((meld, place) => {
    const given = { word: lowered(keyboard.words[meld.kind]), tile: tileName(meld.tiles[0]) };
    return button(
      "held.set",
      () => melds[at].splice(place, 1),
      { label: tr("Remove {word} of {tile}", given) },
      tilesOf(meld.tiles),
    );
  });
  const choose = () => Object.assign(state, { whose: on ? null : at, mode: "hand" });
  return el(
    ".river-row",
    { role: "group", "aria-label": tr("{wind}'s discards", { wind }) },
    button("chip", choose, { on }, at === state.seat ? tr("Yours") : wind),
    el(".laid", discards, sets, tilesOf(bonus[at])),
    keyboard.words.riichi && river.length > 0 && chip(keyboard.words.riichi, declared >= 0, declare),
  );
}
