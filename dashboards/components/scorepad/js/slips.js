// A slip is a hand and the place that it is meant for: `after` and `before` list the hands known to
// lie on each side, and `was` is the entry that it corrects. See analyzer/recording/edits.py.

/** @import { Change, Hand, Place } from "./types.js" */

/** @param {{id: string}[]} hands */
export function idsOf(hands) {
  return hands.map(({ id }) => id);
}

/** The place just before `hands[at]`. @param {Hand[]} hands @param {number} at */
export function gapAt(hands, at) {
  return { after: idsOf(hands.slice(0, at)), before: idsOf(hands.slice(at)) };
}

/**
 * A hand that the club has yet to place keeps its own: where the sheet shows it is only likely.
 * @param {Hand[]} hands @param {number} at
 */
export function placeAt(hands, at) {
  return hands[at].place ?? { after: idsOf(hands.slice(0, at)), before: idsOf(hands.slice(at + 1)) };
}

/** @param {Hand[]} hands @param {Place} slip */
export function indexFor(hands, { after }) {
  return hands.findLastIndex(({ id }) => after.includes(id)) + 1;
}

/**
 * The hands as they will be once the club has made the change. One not worked out has no `deltas`.
 * @param {Hand[]} hands @param {Change} change
 */
export function withChange(hands, change) {
  if (change.do === "delete") return hands.filter(({ id }) => id !== change.hand);
  if (change.do !== "enter") return hands;
  const known = hands.find(({ id }) => id === change.hand);
  const place = known ? known.place : { after: change.after, before: change.before };
  /** @type {Hand} */
  const hand = { id: change.hand, start: known?.start, place, entry: change.entry, unsent: true };
  if (known) return hands.map((other) => (other === known ? hand : other));
  const at = hands.findIndex(({ id }) => change.before.includes(id));
  return at < 0 ? [...hands, hand] : [...hands.slice(0, at), hand, ...hands.slice(at)];
}

/**
 * What can be said of a new hand whose place `rival` has taken: each answer gives it another.
 * @param {Hand[]} hands @param {Place} slip @param {string} rival
 */
export function placesBeside(hands, slip, rival) {
  const at = hands.findIndex(({ id }) => id === rival);
  const others = hands.slice(at).filter(({ id }) => !slip.before.includes(id));
  return {
    instead: { hand: rival, was: hands[at].entry, ...placeAt(hands, at) },
    before: { before: [...slip.before, rival] },
    after: { after: [...slip.after, rival] },
    last: others.length > 1 && { after: [...slip.after, ...idsOf(others)] },
  };
}

/**
 * With another id wherever it names that hand.
 * @template {Place & {hand?: string}} Placed @param {Placed} change @param {string} from @param {string} to
 */
export function renamed(change, from, to) {
  const named = (/** @type {string} */ id) => (id === from ? to : id);
  const { hand, after, before } = change;
  return { ...change, hand: hand && named(hand), after: after.map(named), before: before.map(named) };
}
