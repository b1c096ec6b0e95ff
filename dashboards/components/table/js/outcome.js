// How a hand ended: each win item by item, and who paid what.

import { el, headRow } from "../../web/dom.js";
import { number, ordinal, signed, signedAmong, trend } from "../../web/format.js";
import { lessonView } from "../../web/lesson.js";
import { lowered, slotted, tr } from "../../web/messages.js";
import { meldElement, tile, tileRow } from "../../web/tiles.js";
import { nameOf } from "./icons.js";

/** @import { Outcome, Standing, Tiles, Viewer, Win } from "./types.js" */

/** @param {Viewer} viewer @param {Outcome} outcome */
export function outcomePanel(viewer, outcome) {
  const { game } = viewer;
  const isLast = viewer.hand === game.hands.length - 1;
  return [
    outcome.wins.map((win) => winCard(viewer, win)),
    !outcome.wins.length && el("h3.ending", outcome.title, namesAfter(viewer, outcome.seats)),
    payments(viewer, outcome),
    isLast && standingTable(viewer),
  ];
}

/** @param {Viewer} viewer @param {number[]} seats */
function namesAfter(viewer, seats) {
  return seats.length > 0 && [" — ", el("bdi", seats.map((seat) => viewer.name(seat)).join(", "))];
}

/** @param {Viewer} viewer @param {Win} win */
function winCard(viewer, win) {
  const { words } = viewer.game;

  const names = { winner: nameOf(viewer, win.seat), other: win.source !== null && nameOf(viewer, win.source) };
  const won =
    win.source === null
      ? tr("{winner} wins by {how}", { how: lowered(words.tsumo) })
      : tr("{winner} wins from {other}");
  const figure = win.points === null ? "" : number(win.points);
  const points = win.exact || !figure ? figure : tr("at least {points}", { points: figure });
  return el(
    ".win",
    el("h3", slotted(won, names)),
    win.tiles && winningTiles(win.tiles, viewer.game.riichi ? tr("Norths") : tr("Flowers")),
    el(
      ".total",
      el("span", win.worth || tr("The value is not known"), win.limit && el("span.tag", win.limit)),
      el("b", points),
    ),
    win.liable !== null &&
      el("p", slotted(tr("{name} is liable for this hand."), { name: nameOf(viewer, win.liable) })),
    win.lesson && lessonView(win.lesson),
  );
}

/** @param {NonNullable<Win["tiles"]>} tiles @param {string} bonusName */
function winningTiles({ hand, tile: last, melds, bonus, indicators, ura }, bonusName) {
  /** @param {string} label @param {Tiles} tiles */
  const labelled = (label, tiles) => tiles && el("span.labelled", el("small", label), tileRow(tiles));
  return [
    el(
      ".shown-hand",
      tileRow(hand),
      tile(last, "winning"),
      melds.map((meld) => meldElement(meld)),
    ),
    el(
      ".shown-hand",
      labelled(tr("Dora indicators"), indicators),
      labelled(tr("Ura"), ura),
      labelled(bonusName, bonus),
    ),
  ];
}

/** @param {Viewer} viewer @param {Outcome} outcome */
function payments(viewer, { deltas, scores, ready, riichi }) {
  const { game, current } = viewer;
  const rows = game.seats.map((seat) =>
    el(
      "tr",
      el(
        "td.who",
        el("span.wind", current.winds[seat][0]),
        nameOf(viewer, seat),
        riichi.includes(seat) && el("span.tag", tr("riichi")),
        game.riichi && ready && el("span.tag", ready.includes(seat) ? "tenpai" : "noten"),
      ),
      el(`td.${trend(deltas?.[seat])}`, deltas ? signed(deltas[seat]) : "?"),
      el("td", scores ? number(scores[seat]) : "?"),
    ),
  );
  return el(
    "table.figures.payments",
    headRow(game.riichi ? tr("With honba and sticks") : tr("Payments"), tr("Change"), tr("Score")),
    rows,
  );
}

/**
 * A seat's final score, or its result where a sheet gives only that.
 * @param {Standing} standing @param {number} seat
 */
export function finalFigure({ scores, results }, seat) {
  return scores ? number(scores[seat]) : results ? signedAmong(results[seat], results) : "";
}

/** @param {Viewer} viewer */
export function standingTable(viewer) {
  if (!viewer.game.standing) return null;
  const { scores, places, results } = viewer.game.standing;
  const row = (/** @type {number} */ seat) =>
    el(
      "tr",
      el("td.who", el("b", ordinal(places[seat])), nameOf(viewer, seat)),
      scores && el("td", number(scores[seat])),
      results && el(`td.${trend(results[seat])}`, signedAmong(results[seat], results)),
    );
  return el(
    "table.figures.standing",
    headRow(tr("Final standing"), scores && tr("Score"), results && tr("Result")),
    [...viewer.game.seats].sort((a, b) => places[a] - places[b]).map(row),
  );
}
