// What outlasts a reload: the moment, in the address, and the viewer's preferences.

// A browser may refuse storage. The board then simply forgets.
function recall(storage, key) {
  try {
    return JSON.parse(window[storage].getItem(key)) ?? {};
  } catch {
    return {};
  }
}

function store(storage, key, value) {
  try {
    window[storage].setItem(key, JSON.stringify(value));
  } catch {}
}

export function recallPreferences() {
  return recall("localStorage", "paifu:preferences");
}

/** Where this tab last was in the game. */
export function recallMoment(game) {
  return recall("sessionStorage", `paifu:${game}`);
}

export function linkTo(game, viewer) {
  const { hand, step, seat } = viewer;
  const query = new URLSearchParams({ game, hand: viewer.game.firstHand + hand, step, seat });
  return `${location.origin}${location.pathname}?${query}`;
}

/** Replacing the address adds nothing to the Back button's history. */
export function remember(game, viewer) {
  const { hand, step, seat } = viewer;
  store("localStorage", "paifu:preferences", viewer.preferences);
  // A bare link opens a long game's first part.
  if (!viewer.game.firstHand) store("sessionStorage", `paifu:${game}`, { hand, step, seat });
  if (location.pathname.endsWith("/replay")) {
    history.replaceState(history.state, "", linkTo(game, viewer));
  }
}
