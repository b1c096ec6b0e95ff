// A score sheet, which takes the table's place where no tiles are recorded.

import { el, redraw, reveal } from "../../web/dom.js";
import { number, ordinal, signed, trend } from "../../web/format.js";
import { seatMark } from "./icons.js";
import { finalFigure } from "./outcome.js";
import { outcomeInBrief } from "./overview.js";

export function sheetView(root, viewer) {
  const sheet = root.querySelector(".sheet");
  return () => {
    sheet.hidden = viewer.current.moves;
    if (sheet.hidden) return;
    if (redraw(sheet, [viewer.hand, viewer.preferences.hideNames], () => scoreSheet(viewer))) {
      reveal(sheet, sheet.querySelector(".current"));
    }
  };
}

function scoreSheet(viewer) {
  const { game } = viewer;
  const { standing, seats } = game;
  const title = standing?.scores ? "Final scores" : "Results";
  const final = (seat) => el("td", el("b", finalFigure(standing, seat)), el("small", ordinal(standing.places[seat])));
  return [
    el(
      "table",
      el(
        "thead",
        el(
          "tr",
          el("th", "Score sheet"),
          seats.map((n) => el("th", seatMark(n), el("bdi", viewer.name(n)))),
        ),
      ),
      el(
        "tbody",
        game.hands.map((_, hand) => sheetRow(viewer, hand)),
      ),
      standing && el("tfoot", el("tr", el("th", title), seats.map(final))),
    ),
    el("p.aside", game.hands.length ? "The tiles of this hand were not recorded." : "No hands were recorded."),
  ];
}

function sheetRow(viewer, hand) {
  const { game } = viewer;
  const { outcome } = game.hands[hand];
  const cell = (seat) => {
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
