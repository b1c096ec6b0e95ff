// What outlasts a reload: the moment, in the address, and the viewer's preferences.

import { Store } from "../../web/store.js";

/** @import { Preferences, Viewer, Wish } from "./types.js" */

const lasting = new Store("localStorage", "paifu:");
const ofThisTab = new Store("sessionStorage", "paifu:");

/** @returns {Preferences} */
export function recallPreferences() {
  return lasting.recall("preferences") ?? {};
}

/** Where this tab last was in the game. @param {string} game @returns {Wish | null} */
export function recallMoment(game) {
  return ofThisTab.recall(game);
}

/** @param {string} game @param {Viewer} viewer */
export function linkTo(game, viewer, page = "replay", step = viewer.step) {
  const hand = viewer.game.firstHand + viewer.hand;
  const query = new URLSearchParams({ game, hand: `${hand}`, step: `${step}`, seat: `${viewer.seat}` });
  return `${new URL(page, location.href)}?${query}`;
}

/** Replacing the address adds nothing to the Back button's history. @param {string} game @param {Viewer} viewer */
export function remember(game, viewer) {
  const { hand, step, seat } = viewer;
  lasting.keep("preferences", viewer.preferences);
  // A bare link opens a long game's first part.
  if (!viewer.game.firstHand) ofThisTab.keep(game, { hand, step, seat });
  if (location.pathname.endsWith("/replay")) {
    history.replaceState(history.state, "", linkTo(game, viewer));
  }
}
