// The hand calculator: the tile picker, the table, and what the hand is worth or should do.

import { el } from "../../web/dom.js";
import { lowered, tr, trN } from "../../web/messages.js";
import { tileName, typedTiles, WINDS } from "../../web/tiles.js";
import { aroundView, nothingAround, TablePicker, tilesAround } from "./around.js";
import { Line } from "./line.js";
import { button, notice, payment, playerName, segments, stepper, tilesInput } from "./parts.js";
import {
  circumstancesView,
  missingTiles,
  noTiles,
  pickerView,
  tilesWon,
  unscoredView,
  valueHeadline,
  whyView,
} from "./picker.js";
import { findRules, rulesChooser } from "./rules.js";
import { store } from "./storage.js";
import { studyView } from "./study.js";

/** @import { CalculatorData, Placed, Tile, TilesAnswer, Trial } from "./types.js" */

const MOST_HONBA = 99;
const EXAMPLE = "123456789p11555z"; // it wins in every kind of game

/** @param {string} rules @returns {Placed} */
function blankState(rules) {
  const winds = { seat: 1, source: 0, round_wind: 0, liable: null };
  const own = { mode: "hand", whose: null, unfolded: false, link: "" };
  return { rules, tiles: noTiles(), table: nothingAround(), honba: 0, ...winds, ...own };
}

/**
 * As in `paifu score`, a typed 5 need not say whether it is red.
 * @param {TablePicker} picker @param {Tile[] | null} names
 */
function faultOfTyped(picker, names) {
  const { keyboard, tiles, missing } = picker;
  if (!names || names.some((name) => name[1] === "f")) return tr("Write digits and then m, p, s or z.");
  const foreign = names.find((name) => !(name in keyboard.supply));
  if (foreign) return tr("These rules have no {tile}.", { tile: foreign });
  const fifth = picker.lacking(names, tiles.hand);
  if (fifth) return tr("There are only four of {tile}.", { tile: tileName(picker.plain(fifth)) });
  const count = keyboard.size - missing - tiles.hand.length + names.length;
  return count > keyboard.size ? tr("That makes {count} tiles, and a hand has 14.", { count }) : null;
}

export class Calculator {
  /** The last answer, and the request `to` which it came. @type {(TilesAnswer & {to: string}) | null} */
  answer = null;
  /** Unlike a game, the calculator never goes back to its top. */
  place = null;
  /** The discard that is shown in full. @type {Tile | null} */
  focus = null;
  /** What is in the field, and the hand that it gave. */
  typed = { text: "", hand: "" };

  /** @param {CalculatorData} data @param {() => void} changed @param {AbortSignal} signal */
  constructor({ kinds, keyboards, start }, changed, signal) {
    this.kinds = kinds;
    this.keyboards = keyboards;
    /** @type {Placed | null} */
    const kept = store.recall("calculator");
    const blank = blankState(kinds[0].sets[0].key);
    // After a reload the address is this page's own, and what was kept says more.
    const linked = start &&
      kept?.link !== location.search && { ...start, unfolded: tilesAround(start.table).length > 0 };
    this.state = { ...blank, ...(linked || (kept && kept.rules in keyboards && kept)) };
    /** @param {TilesAnswer} answer @param {object} request */
    const heard = (answer, request) => {
      this.answer = { ...answer, to: JSON.stringify(request) };
      this.showLink(answer.link ?? "");
    };
    this.line = new Line({ wanted: () => this.request, heard, changed }, signal);
  }

  get keyboard() {
    return this.keyboards[this.state.rules];
  }

  get way() {
    return this.state.seat === this.state.source ? "self_drawn" : "discard";
  }

  get request() {
    const { mode, whose, unfolded, link, tiles, ...rest } = this.state;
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
      ...tilesAround(this.state.table),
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
    for (const lists of [state.table.rivers, state.table.melds, state.table.bonus])
      Object.assign(lists, { [seat]: lists[state.seat], [state.seat]: lists[seat] });
    Object.assign(state, { seat, whose: null, table: { ...state.table, order: "" } });
  }

  /** The address is the link to the position. @param {string} link */
  showLink(link) {
    if (location.pathname.endsWith("/calculator")) history.replaceState(history.state, "", location.pathname + link);
    this.state.link = location.search;
  }

  /** Why the text in the field is not the hand. Digits at its end may still get their suit. @param {TablePicker} picker */
  typingFault(picker) {
    const { hand } = this.state.tiles;
    if (this.typed.hand !== `${hand}`) this.typed = { text: "", hand: `${hand}` };
    return faultOfTyped(picker, typedTiles(this.typed.text.normalize("NFKC").replace(/[\d\s]*$/, "")));
  }

  /** @param {TablePicker} picker */
  typingView(picker) {
    const { tiles } = this.state;
    const type = (/** @type {string} */ text) => {
      const names = typedTiles(text);
      if (names && !faultOfTyped(picker, names)) tiles.hand = names;
      this.typed = { text, hand: `${tiles.hand}` };
    };
    return el(".typing", tilesInput(tr("Or type the hand: {tiles}", { tiles: EXAMPLE }), this.typed.text, type));
  }

  save() {
    if (!this.request && this.state.link) this.showLink("");
    // Only looking is no choice of rules: the next visit starts on what the club plays by then.
    const isUntouched = JSON.stringify(this.state) === JSON.stringify(blankState(this.kinds[0].sets[0].key));
    store.keep("calculator", isUntouched ? null : this.state);
  }

  view() {
    const { state, keyboard, request } = this;
    const { winds } = findRules(this.kinds, state.rules).set;
    const picker = new TablePicker(keyboard, state, winds);
    const current = this.answer?.to === JSON.stringify(request) ? this.answer : null;
    // While a new answer is on its way, the last one stays, faded, so that the page does not jump.
    const trial = request && (picker.missing <= 0 || !this.answer?.trial?.lesson) ? this.answer?.trial : null;
    const fault = this.typingFault(picker);
    const scored = fault ? null : trial;
    const { tiles, table, mode, honba, liable, whose } = blankState(state.rules);
    const clear = () => {
      Object.assign(state, { tiles, table, mode, honba, liable, whose });
      this.typed.text = "";
    };
    return el(
      ".screen.two.picking",
      { "aria-busy": !!request && !current },
      el(
        ".main",
        el("header.title", el("h1", tr("Hand calculator")), button("link", clear, {}, tr("Clear"))),
        el(
          ".rules",
          rulesChooser(this.kinds, state.rules, (key) => this.chooseRules(key)),
        ),
        pickerView(picker, state.whose === null ? current?.trial?.waits : []),
        el(".beside-keys", this.typingView(picker), aroundView(state, keyboard, winds)),
        circumstancesView(picker, this.way),
      ),
      el(
        ".side",
        this.windsView(),
        scored?.study ? studyView(scored.study, this) : whyView(scored),
        this.resultView(picker, scored, fault ?? current?.error ?? scored?.refusal),
      ),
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
      row(tr("Seat"), pairs(winds), state.seat, (wind) => this.chooseSeat(wind)),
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

  /** @param {TablePicker} picker @param {Trial | null} [scored] @param {string} [problem] */
  resultView(picker, scored, problem) {
    const body = () => {
      if (this.line.silent)
        return notice("waiting", tr("Paifu is not answering. The hand is kept, and will be scored when it does."));
      if (problem) return notice("problem", problem);
      if (scored?.study) {
        const { headline, advice, hand } = scored.study;
        const count = hand && el("strong", trN("{n} useful tile", "{n} useful tiles", hand.count));
        return [el(".headline", el("strong", headline), count), advice.length > 0 && el("p.first-advice", advice[0])];
      }
      if (scored?.winds && scored.deltas)
        return [
          valueHeadline(scored),
          payment(
            scored.winds.map((wind) => playerName(wind)),
            scored.deltas,
          ),
          el("p.situation", this.situation(scored.winds)),
        ];
      return unscoredView({ missing: picker.missing - 1 });
    };
    return el(
      `.bar.result.${picker.missing > 1 && !problem ? "idle" : ""}`,
      { role: "status", "aria-label": tr("Result"), "data-key": "result" },
      body(),
    );
  }
}
