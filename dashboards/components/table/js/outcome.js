// How a hand ended: each win item by item, and who paid what.

import { el } from "../../web/dom.js";
import { number, ordinal, signed, trend } from "../../web/format.js";
import { meldElement, tile, tileRow } from "../../web/tiles.js";

export function outcomePanel(viewer, outcome) {
  const { game } = viewer;
  const isLast = viewer.hand === game.hands.length - 1;
  return [
    outcome.wins.map((win) => winCard(viewer, win)),
    !outcome.wins.length && el("h3.ending", outcome.title, namesAfter(viewer, outcome.seats)),
    payments(viewer, outcome),
    isLast && game.standing && standingTable(viewer),
  ];
}

function namesAfter(viewer, seats) {
  return seats.length > 0 && [" — ", el("bdi", seats.map((seat) => viewer.name(seat)).join(", "))];
}

function winCard(viewer, win) {
  const { words } = viewer.game;
  const name = (seat) => el("bdi", viewer.name(seat));
  const how = win.source === null ? `by ${words.tsumo.toLowerCase()}` : ["from ", name(win.source)];
  const points = win.points === null ? "" : `${win.exact ? "" : "at least "}${number(win.points)}`;
  return el(
    ".win",
    el("h3", name(win.seat), " wins ", how),
    win.tiles && winningTiles(win.tiles, viewer.game.riichi ? "Norths" : "Flowers"),
    items(win.patterns),
    el(
      ".total",
      el("span", win.worth || "The value is not known", win.limit && el("span.tag", win.limit)),
      el("b", points),
    ),
    win.liable !== null && el("p", name(win.liable), " is liable for this hand."),
    win.fu.length > 0 && el("details", el("summary", "Fu, item by item"), items(win.fu)),
  );
}

function items(lines) {
  return el(
    "dl.items",
    lines.map(([name, amount]) => el("div", el("dt", name), el("dd", amount))),
  );
}

function winningTiles({ hand, tile: last, melds, bonus, indicators, ura }, bonusName) {
  const labelled = (label, tiles) => tiles && el("span.labelled", el("small", label), tileRow(tiles));
  return [
    el(
      ".shown-hand",
      tileRow(hand),
      tile(last, "winning"),
      melds.map((meld) => meldElement(meld)),
    ),
    el(".shown-hand", labelled("Dora indicators", indicators), labelled("Ura", ura), labelled(bonusName, bonus)),
  ];
}

function payments(viewer, { deltas, scores, ready, riichi }) {
  const { game, current } = viewer;
  const tags = (seat) => [
    riichi.includes(seat) && el("span.tag", "riichi"),
    game.riichi && ready && el("span.tag", ready.includes(seat) ? "tenpai" : "noten"),
  ];
  const row = (seat) =>
    el(
      "tr",
      el("td.who", el("span.wind", current.winds[seat][0]), el("bdi", viewer.name(seat)), tags(seat)),
      el(`td.${trend(deltas?.[seat])}`, deltas ? signed(deltas[seat]) : "?"),
      el("td", scores ? number(scores[seat]) : "?"),
    );
  return el(
    "table.figures.payments",
    el("tr", el("th", game.riichi ? "With honba and sticks" : "Payments"), el("th", "Change"), el("th", "Score")),
    game.seats.map(row),
  );
}

/**
 * A seat's final score, or its result where a sheet gives only that.
 * @param {{scores: number[] | null, results: number[] | null}} standing
 * @param {number} seat
 */
export function finalFigure({ scores, results }, seat) {
  return scores ? number(scores[seat]) : signed(results[seat]);
}

export function standingTable(viewer) {
  const { scores, places, results } = viewer.game.standing;
  const row = (seat) =>
    el(
      "tr",
      el("td.who", el("b", ordinal(places[seat])), el("bdi", viewer.name(seat))),
      scores && el("td", number(scores[seat])),
      results && el(`td.${trend(results[seat])}`, signed(results[seat])),
    );
  return el(
    "table.figures.standing",
    el("tr", el("th", "Final standing"), scores && el("th", "Score"), results && el("th", "Result")),
    [...viewer.game.seats].sort((a, b) => places[a] - places[b]).map(row),
  );
}
