// The hand calculator: the tile picker, the winds, and what the hand is worth.

import { el } from "../../web/dom.js";
import { lowered, tr } from "../../web/messages.js";
import { WINDS } from "../../web/tiles.js";
import { Line } from "./line.js";
import { button, notice, payment, playerName, segments, stepper } from "./parts.js";
import {
  circumstancesView,
  missingTiles,
  noTiles,
  Picker,
  pickerView,
  tilesWon,
  unscoredView,
  valueHeadline,
  whyView,
} from "./picker.js";
import { findRules, rulesChooser } from "./rules.js";
import { store } from "./storage.js";

/** @import { CalculatorData, TilesAnswer, Trial } from "./types.js" */

const MOST_HONBA = 99;

/** @param {string} rules */
function blankState(rules) {
  const liable = /** @type {number | null} */ (null);
  return { rules, tiles: noTiles(), mode: "hand", seat: 1, source: 0, round_wind: 0, honba: 0, liable };
}

export class Calculator {
  /** The last answer, and the request `to` which it came. @type {(TilesAnswer & {to: string}) | null} */
  answer = null;
  /** Unlike a game, the calculator never goes back to its top. */
  place = null;

  /** @param {CalculatorData} data @param {() => void} changed @param {AbortSignal} signal */
  constructor({ kinds, keyboards }, changed, signal) {
    this.kinds = kinds;
    this.keyboards = keyboards;
    /** @type {ReturnType<typeof blankState> | null} */
    const kept = store.recall("calculator");
    this.state = kept && kept.rules in keyboards ? kept : blankState(kinds[0].sets[0].key);
    /** @param {TilesAnswer} answer @param {object} request */
    const heard = (answer, request) => (this.answer = { ...answer, to: JSON.stringify(request) });
    this.line = new Line({ wanted: () => this.request, heard, changed }, signal);
  }

  get keyboard() {
    return this.keyboards[this.state.rules];
  }

  get way() {
    return this.state.seat === this.state.source ? "self_drawn" : "discard";
  }

  get request() {
    const { mode, tiles, ...rest } = this.state;
    return missingTiles(this.keyboard, tiles) > 1 ? null : { ...rest, tiles: tilesWon(this.keyboard, tiles, this.way) };
  }

  /**
   * The hand stays, so that two rule sets can be compared, unless the new one lacks a tile of it.
   * @param {string} rules
   */
  chooseRules(rules) {
    const { tiles, rules: old } = this.state;
    const names = [
      ...tiles.hand,
      ...tiles.melds.flatMap((meld) => meld.tiles),
      ...tiles.flowers,
      ...tiles.dora,
      ...tiles.ura,
    ];
    const sameKind = findRules(this.kinds, old).kind === findRules(this.kinds, rules).kind;
    if (sameKind && names.every((name) => name in this.keyboards[rules].supply)) this.state.rules = rules;
    else this.state = blankState(rules);
  }

  /** @param {number} seat */
  chooseSeat(seat) {
    const { state } = this;
    if (this.way === "self_drawn") state.source = seat;
    else if (state.source === seat) state.source = state.seat;
    if (state.liable === seat) state.liable = null;
    state.seat = seat;
  }

  save() {
    store.keep("calculator", this.state);
  }

  view() {
    const { state, keyboard, request } = this;
    const picker = new Picker(keyboard, state.tiles, state);
    const current = this.answer?.to === JSON.stringify(request) ? this.answer : null;
    // While a new answer is on its way, the last one stays, faded, so that the page does not jump.
    const scored = picker.missing <= 0 && !this.answer?.trial?.waits ? this.answer?.trial : null;
    const clear = button(
      "link",
      () => Object.assign(state, { tiles: noTiles(), mode: "hand", honba: 0, liable: null }),
      {},
      tr("Clear"),
    );
    return el(
      ".screen.two.picking",
      { "aria-busy": !!request && !current },
      el(
        ".main",
        el("header.title", el("h1", tr("Hand calculator")), clear),
        el(
          ".rules",
          rulesChooser(this.kinds, state.rules, (key) => this.chooseRules(key)),
        ),
        pickerView(picker, current?.trial?.waits),
        circumstancesView(picker, this.way),
      ),
      el(".side", this.windsView(), whyView(keyboard, scored), this.resultView(picker, scored, current)),
    );
  }

  windsView() {
    const { state, keyboard } = this;
    const { winds } = findRules(this.kinds, state.rules).set;
    /** @param {string[]} names @returns {[number, string][]} */
    const pairs = (names) => names.map((name, wind) => [wind, name]);
    const but = (/** @type {string} */ text) => pairs(winds.map((name, wind) => (wind === state.seat ? text : name)));
    /** @type {typeof segments<number>} */
    const row = (title, choices, chosen, choose) =>
      el(".labelled", el("span", title), segments(title, choices, chosen, choose));
    return el(
      ".card.winds",
      row(tr("Round"), pairs(WINDS), state.round_wind, (wind) => (state.round_wind = wind)),
      row(tr("Winner"), pairs(winds), state.seat, (wind) => this.chooseSeat(wind)),
      row(tr("From"), but(keyboard.words.self_drawn), state.source, (wind) => (state.source = wind)),
      keyboard.liability &&
        row(
          tr("Liable"),
          but(tr("Nobody")),
          state.liable ?? state.seat,
          (wind) => (state.liable = wind === state.seat ? null : wind),
        ),
      keyboard.honba && stepper(tr("Honba"), state.honba, MOST_HONBA, (count) => (state.honba = count)),
    );
  }

  /** On a phone the winds lie below the keys, and a result should not hide what it assumes. @param {string[]} winds */
  situation(winds) {
    const { seat, source, round_wind: round } = this.state;
    const given = { winner: winds[seat], round: WINDS[round] };
    if (seat !== source)
      return tr("{winner} wins in the {round} round, from {from}", { ...given, from: winds[source] });
    return tr("{winner} wins in the {round} round, {how}", { ...given, how: lowered(this.keyboard.words.self_drawn) });
  }

  /** @param {Picker} picker @param {Trial | null} [scored] @param {TilesAnswer | null} [current] */
  resultView(picker, scored, current) {
    const problem = current?.error ?? scored?.refusal;
    const body = () => {
      if (this.line.silent)
        return notice("waiting", tr("Paifu is not answering. The hand is kept, and will be scored when it does."));
      if (problem) return notice("problem", problem);
      if (scored?.winds && scored.deltas)
        return [
          valueHeadline(scored),
          payment(
            scored.winds.map((wind) => playerName(wind)),
            scored.deltas,
          ),
          el("p.situation", this.situation(scored.winds)),
        ];
      return unscoredView(picker);
    };
    return el(
      `.bar.result.${picker.missing > 0 ? "idle" : ""}`,
      { role: "status", "aria-label": tr("Result"), "data-key": "result" },
      body(),
    );
  }
}
