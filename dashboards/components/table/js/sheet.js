// A score sheet, which takes the table's place where no tiles are recorded.

import { el, find, headRow, redraw, reveal } from "../../web/dom.js";
import { number, ordinal, signed, trend } from "../../web/format.js";
import { tr } from "../../web/messages.js";
import { nameOf, seatMark } from "./icons.js";
import { finalFigure } from "./outcome.js";
import { outcomeInBrief } from "./overview.js";

/** @import { Viewer } from "./types.js" */

/** @param {HTMLElement} root @param {Viewer} viewer */
export function sheetView(root, viewer) {
  const sheet = find(root, ".sheet");
  return () => {
    sheet.hidden = viewer.current.moves;
    if (sheet.hidden) return;
    if (redraw(sheet, [viewer.hand, viewer.preferences.hideNames], () => scoreSheet(viewer))) {
      reveal(sheet, sheet.querySelector(".current"));
    }
  };
}

/** @param {Viewer} viewer */
function scoreSheet(viewer) {
  const { game } = viewer;
  const { standing, seats } = game;
  const title = standing?.scores ? tr("Final scores") : tr("Results");
  const finals = standing?.places.map((place, seat) =>
    el("td", el("b", finalFigure(standing, seat)), el("small", ordinal(place))),
  );
  return [
    el(
      "table",
      el("thead", headRow(tr("Score sheet"), ...seats.map((seat) => [seatMark(seat), nameOf(viewer, seat)]))),
      el(
        "tbody",
        game.hands.map((_, hand) => sheetRow(viewer, hand)),
      ),
      standing && el("tfoot", el("tr", el("th", title), finals)),
    ),
    el("p.aside", game.hands.length ? tr("The tiles of this hand were not recorded.") : tr("No hands were recorded.")),
  ];
}

/** @param {Viewer} viewer @param {number} hand */
function sheetRow(viewer, hand) {
  const { game } = viewer;
  const { outcome } = game.hands[hand];
  const cell = (/** @type {number} */ seat) => {
    const delta = outcome?.deltas?.[seat];
    return el(
      "td",
      el(`b.${trend(delta)}`, delta === undefined ? "?" : delta ? signed(delta) : "–"),
      el("small", outcome?.scores ? number(outcome.scores[seat]) : ""),
    );
  };
  return el(
    `tr.${hand === viewer.hand ? "current" : ""}`,
    { onclick: () => viewer.go({ hand }) },
    el("th", el("b", game.handLabel(hand)), el("small", outcomeInBrief(viewer, outcome))),
    game.seats.map(cell),
  );
}
