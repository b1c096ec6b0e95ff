// The form for one hand: what has been tapped so far, and the entry that it makes once complete.

import { missingTiles, noTiles, tilesWon } from "./picker.js";

export function blankForm() {
  const entry = { kind: "win", riichi: [], wins: [], source: null, reason: "exhaustive", ready: [], seats: [] };
  return { ...entry, fine: "", several: false, picking: null, mode: "hand" };
}

export function blankWinner(seat) {
  return { seat, han: null, fu: null, tiles: null, byTiles: false, liable: null, robbed: false };
}

/** The form that would make this entry again, to correct it. */
export function formOf(entry) {
  const { wins = [], fine, ...rest } = structuredClone(entry);
  const winner = (win) => ({ ...blankWinner(win.seat), ...win, byTiles: !!win.tiles, tiles: win.tiles ? { ...noTiles(), ...win.tiles } : null });
  return { ...blankForm(), ...rest, wins: wins.map(winner), several: wins.length > 1, fine: `${fine ?? ""}` };
}

export function wayOf(form, winner) {
  return form.source === winner.seat ? "self_drawn" : "discard";
}

/** The menu's button for the han or fan chosen, if that can be won in this way. */
export function chosenValue(menu, form, winner) {
  return winner.byTiles ? null : menu.values[wayOf(form, winner)].find(({ han }) => han === winner.han);
}

export function mayBeLiable(menu, form, winner) {
  return winner.byTiles ? menu.keyboard.liability : !!chosenValue(menu, form, winner)?.liable;
}

export function chooseWinner(form, seat, most) {
  const others = form.wins.filter((winner) => winner.seat !== seat);
  if (others.length < form.wins.length) form.wins = others;
  else if (form.several) form.wins = [...others, blankWinner(seat)].slice(-most);
  else {
    // The wrong name was tapped: the rest of the hand stays as it was entered.
    const [old] = form.wins;
    const selfDrawn = old?.seat === form.source;
    form.wins = [{ ...(old ?? blankWinner(seat)), seat, liable: null }];
    if (selfDrawn) return void (form.source = seat);
  }
  if (form.source === seat || (form.wins.length > 1 && form.wins.some((one) => one.seat === form.source))) form.source = null;
}

export function winnerEntry(menu, form, winner) {
  const { seat, han, fu, robbed } = winner;
  const liable = mayBeLiable(menu, form, winner) ? winner.liable : null;
  if (winner.byTiles) return { seat, liable, tiles: tilesWon(menu.keyboard, winner.tiles, wayOf(form, winner)) };
  return { seat, liable, han, fu: chosenValue(menu, form, winner)?.fus ? fu : null, robbed };
}

function isValued(menu, form, winner) {
  if (winner.byTiles) return missingTiles(menu.keyboard, winner.tiles) <= 0;
  const value = chosenValue(menu, form, winner);
  return !!value && (!value.fus || value.fus.some(({ fu }) => fu === winner.fu));
}

/** The entry, or null while a question is open. */
export function entryOf(menu, form) {
  const { kind, riichi, source, reason, ready, seats } = form;
  if (kind === "win") {
    const complete = form.wins.length && source !== null && form.wins.every((winner) => isValued(menu, form, winner));
    return complete ? { kind, riichi, source, wins: form.wins.map((winner) => winnerEntry(menu, form, winner)) } : null;
  }
  if (kind === "draw") {
    const asks = menu.draws.find((draw) => draw.reason === reason);
    return asks.seats && !seats.length ? null : { kind, riichi, reason, ready, seats };
  }
  if (!seats.length || (menu.asks_fine && !form.fine)) return null;
  return { kind, seats, fine: menu.asks_fine ? Number(form.fine) : null };
}
