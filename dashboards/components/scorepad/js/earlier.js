// Takes over what Paifu 0.1.0 stored: each game under one key, with changes that name no place.

import { Draft } from "./draft.js";
import { localTime } from "./parts.js";
import { idsOf, placeAt, withChange } from "./slips.js";
import { store } from "./storage.js";

/** @import { Change, Desk, Entry, Form, Game, Hand, Menu, Slip } from "./types.js" */

/**
 * @typedef {{id: string, seen: number, hand?: string}} OldMarks
 * @typedef {OldMarks & ({do: "enter", entry: Entry} | {do: "undo", hand: string})} OldHand
 * @typedef {OldHand | (OldMarks & Extract<Change, {do: "start" | "finish" | "discard"}>)} OldChange
 * @typedef {{game?: Game, menu?: Menu, unsent: OldChange[], form: Form, correcting: Slip | null}} OldGame
 * @typedef {OldGame & Pick<Desk, "screen" | "scores">} OldDraft
 */

/** @param {string} club */
export function takeOverEarlier(club) {
  for (const id of store.keptUnder(`${club}:draft:`)) {
    const key = `${club}:draft:${id}`;
    /** @type {OldDraft | null} */
    const old = store.recall(key);
    if (!old) continue;
    const draft = new Draft(club, id);
    takeOver(draft, old);
    if (draft.outbox.isStored) store.keep(key, null);
  }
}

/** @param {Draft} draft @param {OldDraft} old */
function takeOver(draft, { game, menu, unsent, form, correcting, screen, scores }) {
  const added = unsent.filter((change) => change.do === "enter" && !change.hand);
  const known = (game?.hands ?? []).filter(({ id }) => !idsOf(added).includes(id));
  // If the copy is newer than the first of these, its last hand may be the same one. The club will ask.
  const doubtful = game && added[0]?.seen < game.revision ? known.at(-1)?.id : undefined;
  let hands = known;
  for (const old of unsent) {
    const change = withItsPlace(old, hands, doubtful);
    draft.outbox.add(change, { id: old.id });
    hands = withChange(hands, change);
  }
  if (!game) return;
  const seats = { short: game.players, seating: [...game.players.keys()], started: localTime() };
  if (!draft.copy.game) store.keep(draft.copyKey, { game: { ...game, ...seats, hands: known }, menu });
  const at = hands.findIndex(({ id }) => id === correcting?.hand);
  const corrected = at >= 0 ? { ...correcting, was: hands[at].entry, ...placeAt(hands, at) } : null;
  store.keep(draft.deskKey, { next: { form, after: idsOf(hands), before: [] }, correcting: corrected, screen, scores });
}

/** @param {OldChange} old @param {Hand[]} hands @param {string} [doubtful] @returns {Change} */
function withItsPlace(old, hands, doubtful) {
  const at = hands.findIndex(({ id }) => id === old.hand);
  if (old.do === "undo") return { do: "delete", hand: old.hand, was: hands[at]?.entry ?? { kind: "draw" } };
  if (old.do === "start") return old;
  if (old.do !== "enter") return { ...old, hands: hands.map(({ entry }) => entry) };
  const place =
    at >= 0
      ? { was: hands[at].entry, ...placeAt(hands, at) }
      : { after: idsOf(hands).filter((id) => id !== doubtful), before: [] };
  return { do: "enter", hand: old.hand ?? old.id, entry: old.entry, ...place };
}
