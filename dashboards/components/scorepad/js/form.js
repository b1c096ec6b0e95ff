// The form for one hand: what has been tapped so far, and the entry that it makes once complete.
// A `seat` here is a player's number, which stays theirs if the seating is mended.

import { lowered, tr, trIn } from "../../web/messages.js";
import { missingTiles, noTiles, tilesWon } from "./picker.js";

/** @import { Entry, Form, Known, Menu, TypedScore, Win, Winner } from "./types.js" */

const MOST_FINE = 1000000;

/** @returns {Form} */
export function blankForm() {
  const entry = { riichi: [], wins: [], source: null, reason: "exhaustive", ready: [], seats: [] };
  return { kind: "win", ...entry, fine: "", several: false, picking: null, mode: "hand" };
}

/** @param {number} seat @returns {Winner} */
function blankWinner(seat) {
  return { seat, han: null, fu: null, tiles: null, byTiles: false, liable: null, robbed: false };
}

/** The form that would make this entry again, to correct it. @param {Entry} entry @returns {Form} */
export function formOf(entry) {
  const { wins = [], fine, ...rest } = structuredClone(entry);
  const winner = (/** @type {Win} */ win) => ({
    ...blankWinner(win.seat),
    ...win,
    byTiles: !!win.tiles,
    tiles: win.tiles ? { ...noTiles(), ...win.tiles } : null,
  });
  return { ...blankForm(), ...rest, wins: wins.map(winner), several: wins.length > 1, fine: `${fine ?? ""}` };
}

/** @param {Form} form @param {Winner} winner */
export function wayOf(form, winner) {
  return form.source === winner.seat ? "self_drawn" : "discard";
}

/**
 * The menu's button for the han or fan chosen, if that can be won in this way.
 * @param {Menu} menu @param {Form} form @param {Winner} winner
 */
export function chosenValue(menu, form, winner) {
  return winner.byTiles ? null : menu.values[wayOf(form, winner)].find(({ han }) => han === winner.han);
}

/** @param {Menu} menu @param {Form} form @param {Winner} winner */
export function mayBeLiable(menu, form, winner) {
  return winner.byTiles ? menu.keyboard.liability : !!chosenValue(menu, form, winner)?.liable;
}

/** @param {Form} form @param {number} seat @param {number} most */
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
  if (form.source === seat || (form.wins.length > 1 && form.wins.some((one) => one.seat === form.source)))
    form.source = null;
}

/** @param {Menu} menu @param {Form} form @param {Winner} winner */
export function winnerEntry(menu, form, winner) {
  const { seat, han, fu, robbed } = winner;
  const liable = mayBeLiable(menu, form, winner) ? winner.liable : null;
  if (winner.byTiles && winner.tiles)
    return { seat, liable, tiles: tilesWon(menu.keyboard, winner.tiles, wayOf(form, winner)) };
  return { seat, liable, han, fu: chosenValue(menu, form, winner)?.fus ? fu : null, robbed };
}

/** @param {Menu} menu @param {Form} form @param {Winner} winner */
function isValued(menu, form, winner) {
  if (winner.byTiles) return missingTiles(menu.keyboard, winner.tiles) <= 0;
  const value = chosenValue(menu, form, winner);
  return !!value && (!value.fus || value.fus.some(({ fu }) => fu === winner.fu));
}

/**
 * The entry, or null while a question is open. The order of the taps leaves no trace in it.
 * @param {Menu} menu @param {Form} form @returns {Entry | null}
 */
export function entryOf(menu, form) {
  const { kind, source, reason } = form;
  const [riichi, ready, seats] = [form.riichi, form.ready, form.seats].map((list) => [...list].sort());
  if (kind === "win") {
    const complete = form.wins.length && source !== null && form.wins.every((winner) => isValued(menu, form, winner));
    const winners = [...form.wins].sort((one, other) => one.seat - other.seat);
    return complete ? { kind, riichi, source, wins: winners.map((winner) => winnerEntry(menu, form, winner)) } : null;
  }
  if (kind === "draw") {
    const asks = menu.draws.find((draw) => draw.reason === reason);
    return asks?.seats && !seats.length
      ? null
      : { kind, riichi, reason, ready: ready.filter((seat) => !riichi.includes(seat)), seats };
  }
  const fine = menu.asks_fine ? pointsOf({ digits: form.fine }) : null;
  return !seats.length || (menu.asks_fine && (fine === null || fine > MOST_FINE)) ? null : { kind, seats, fine };
}

/** @param {Menu} menu @param {Entry} one @param {Entry} other */
export function isSameEntry(menu, one, other) {
  return JSON.stringify(entryOf(menu, formOf(one))) === JSON.stringify(entryOf(menu, formOf(other)));
}

/**
 * Whole points, with their thousands set apart or not. Anything else is null: 32.1 is not 321.
 * @param {Partial<TypedScore>} score
 */
export function pointsOf({ digits = "", minus } = {}) {
  if (!/^(\d{1,7}|\d{1,3}[,.' ]\d{3}|\d([,.' ]\d{3}){2})$/.test(digits.trim())) return null;
  return Number(digits.replace(/\D/g, "")) * (minus ? -1 : 1) || 0;
}

/** A sign that is typed moves to the button beside the field. @param {TypedScore} score @param {string} text */
export function typeScore(score, text) {
  const [, sign, digits, closing] = text.match(/^\s*([-+‐-―−ー▲△]?)(.*?)([-−]?)$/s) ?? [];
  Object.assign(score, { digits }, (sign || closing) && { minus: sign !== "+" });
}

/**
 * An entry in words, for where the club has not worked it out.
 * @param {Pick<Known, "game" | "menu">} draft @param {Entry} entry
 */
export function entryText({ game, menu }, entry) {
  const { kind, wins, source, riichi, reason, ready, seats, fine } = formOf(entry);
  const names = (/** @type {number[]} */ players) => players.map((player) => game.players[player]).join(", ");
  /** @param {string} label @param {number[]} players */
  const listed = (label, players) => players.length > 0 && `${label}: ${names(players)}`;
  const won = (/** @type {Winner} */ { seat, han, fu, tiles, liable, robbed }) => [
    seat === source || source === null
      ? tr("{winner} won, {how}", { winner: names([seat]), how: lowered(menu.words.self_drawn) })
      : tr("{winner} won from {discarder}", { winner: names([seat]), discarder: names([source]) }),
    tiles ? tr("by its tiles") : `${han} ${menu.words.han}${fu ? ` ${tr("{fu} fu", { fu })}` : ""}`,
    robbed && lowered(menu.words.robbing_kong),
    liable !== null && listed(tr("liable"), [liable]),
  ];
  const parts = {
    win: () => wins.flatMap(won),
    draw: () => [
      trIn("a hand's outcome", "Draw"),
      lowered(menu.draws.find((draw) => draw.reason === reason)?.title),
      names(seats),
      listed(tr("tenpai"), ready),
    ],
    penalty: () => [listed(menu.words.penalty, seats), fine && tr("{fine} to each", { fine })],
  }[kind]();
  return [...parts, listed(tr("riichi"), riichi)].filter(Boolean).join(" · ");
}
