// What only the table can settle: two entries for one place, and a change that the club refused.

import { el, terms } from "../../web/dom.js";
import { number } from "../../web/format.js";
import { icon } from "../../web/icons.js";
import { tr } from "../../web/messages.js";
import { entryText, isSameEntry } from "./form.js";
import { button } from "./parts.js";
import { placesBeside } from "./slips.js";

/** @import { Action, Change, Entry, Hand, Known, Move, Places, Refusal } from "./types.js" */

const TITLES = {
  start: tr("The game is not started"),
  enter: tr("This hand is not in the game yet"),
  delete: tr("This hand is not deleted yet"),
  reseat: tr("The names and seats are not changed yet"),
  finish: tr("The game is not saved yet"),
  discard: tr("The game is not discarded"),
  reopen: tr("The game is not open again"),
};

/** @typedef {[label: string, text: string]} Row */
/** @typedef {[label: string, action: Action, look?: string]} Answer */

/**
 * @param {string} title @param {string} text
 * @param {(Row | false | null | undefined)[]} rows @param {(Answer | false | undefined)[]} answers
 */
function doubtView(title, text, rows, answers) {
  const buttons = answers
    .filter((answer) => !!answer)
    .map(([label, action, look = "plain"]) => button(look, action, {}, label));
  return el(
    "section.card.padded.doubt",
    { role: "group", "aria-label": tr("To settle"), "data-key": "doubt" },
    el("h2", icon("warning"), title),
    el("p", text),
    terms(
      "dl",
      rows.filter((row) => !!row),
    ),
    el(".answers", buttons),
  );
}

/**
 * `entry` is this phone's, if it is complete. `move` gives it one of `places`.
 * @param {Known} draft
 * @param {{rival: Hand, entry: Entry | null, places: Places, move: (place: Move) => unknown, drop: Action}} doubt
 */
function twoEntriesView(draft, { rival, entry, places, move, drop }) {
  const isSame = entry && isSameEntry(draft.menu, entry, rival.entry);
  /** @param {string} label @param {Move | false} [place] @returns {Answer | false | undefined} */
  const moving = (label, place) => place && [label, () => move(place)];
  return doubtView(
    tr("One hand, or two?"),
    isSame ? tr("The game already has a hand just like this one.") : tr("A hand was entered here in the meantime."),
    [[tr("In the game"), entryText(draft, rival.entry)], entry && [tr("On this phone"), entryText(draft, entry)]],
    [
      [isSame ? tr("One hand: count it once") : tr("One hand: keep the game's"), drop],
      !!entry && !isSame && moving(tr("One hand: use this phone's"), places.instead),
      moving(tr("Two hands: this phone's came first"), places.before),
      moving(tr("Two hands: this phone's came later"), places.after),
      moving(tr("This phone's is the latest of all"), places.last),
    ],
  );
}

/** For the hand in the form, before it is confirmed. @param {Known} draft @param {Hand} rival */
export function rivalView(draft, rival) {
  const { slip, entry, hands } = draft;
  const places = slip.after.includes(rival.id) ? { after: { follows: rival.id } } : placesBeside(hands, slip, rival.id);
  const move = (/** @type {Move} */ place) =>
    Object.assign(slip, place, place === places.after && { follows: rival.id });
  return twoEntriesView(draft, { rival, entry, places, move, drop: () => draft.putAway() });
}

/** @param {Known} draft */
export function refusalView(draft) {
  const { refused, refusal, game } = draft;
  if (!refused || !refusal) return null;
  const rival = game.hands.find(({ id }) => id === refusal.rival);
  /** @param {Change[]} changes @param {string} [sameAs] */
  const settle = (changes, sameAs) => () => draft.settle(refused, changes, sameAs);
  if (refusal.cause === "taken" && refused.do === "enter" && rival) {
    const places = placesBeside(game.hands, refused, rival.id);
    const move = (/** @type {Move} */ place) => draft.settle(refused, [{ ...refused, ...place }], place.hand);
    return twoEntriesView(draft, { rival, entry: refused.entry, places, move, drop: settle([], rival.id) });
  }
  const isHand = refused.do === "enter";
  const reopen = () => {
    draft.settle(refused, [{ do: "reopen" }, refused]);
    // The game was at its end, and is to be saved again.
    if (game.in_club && isHand) draft.desk.screen = "end";
  };
  const overriding =
    isHand || refused.do === "delete"
      ? rival && { ...refused, was: rival.entry }
      : refused.do === "reseat" && { ...refused, was: { players: game.players, seating: game.seating } };
  /** @type {Partial<Record<Refusal["cause"], [label: string, action: Action] | false>>} */
  const ways = {
    wrong: isHand && [tr("Correct it"), () => draft.correct(refused.hand)],
    changed: !!overriding && [
      refused.do === "delete" ? tr("Delete it all the same") : tr("Use this phone's"),
      settle([overriding]),
    ],
    gone: isHand && [tr("Put it back into the game"), settle([{ ...refused, was: null }])],
    ended: [game.in_club ? tr("Reopen the game and put it in") : tr("Bring the game back and put it in"), reopen],
    passed: [tr("Send it again"), settle([refused])],
  };
  const way = ways[refusal.cause];
  const without =
    rival || refused.do === "reseat" ? tr("Keep the game's") : isHand ? tr("Leave it out") : tr("Back to the game");
  /** @type {(Row | false | undefined)[]} */
  const rows = [rival && [tr("In the game"), entryText(draft, rival.entry)], ownRow(draft, refused)];
  return doubtView(TITLES[refused.do], refusal.message, rows, [
    way && [...way, rival ? "plain" : "primary"],
    [without, settle([])],
  ]);
}

/** @param {Known} draft @param {Change} change @returns {Row | undefined} */
function ownRow(draft, change) {
  if (change.do === "delete") return [tr("To delete"), entryText(draft, change.was)];
  if (change.do === "enter") return [tr("On this phone"), entryText(draft, change.entry)];
  const seats = change.do === "reseat" && change.to.seating.map((player) => change.to.players[player]);
  const scores =
    change.do === "finish" && change.scores?.map((score, player) => `${draft.game.players[player]} ${number(score)}`);
  const told = seats || scores;
  return told ? [tr("On this phone"), told.join(", ")] : undefined;
}
