// Why a win is worth what it is.

import { el, terms } from "./dom.js";
import { tr } from "./messages.js";
import { parseTiles, tile, tileRow } from "./tiles.js";

/** @import { Lesson, Tiles } from "./types.js" */

/** The last tile of the last set is the one that wins. @param {Tiles[]} sets @param {Tiles[]} melds */
export function setsRow(sets, melds = []) {
  const last = parseTiles(sets.at(-1)).map((name, at, all) => tile(name, at === all.length - 1 ? "completes" : ""));
  return sets.length > 0 && el(".sets", sets.slice(0, -1).map(tileRow), el("span.tiles", last), melds.map(tileRow));
}

/** @param {Lesson} lesson */
export function lessonView({ sets, melds, patterns, fu, steps }) {
  const lines = patterns.map(([name, amount, meaning, tiles]) =>
    el(
      "div",
      el("dt", name),
      el("dd", amount),
      el("dd.meaning", meaning, tiles.length > 0 && el(".sets", tiles.map(tileRow))),
    ),
  );
  return el(
    ".lesson",
    setsRow(sets, melds),
    lines.length > 0 && el("dl.items.made", lines),
    fu.length > 0 && terms("dl.items.fu", fu),
    steps.length > 0 &&
      el(
        "ol.steps",
        { "aria-label": tr("From the value to the payment") },
        steps.map((step) => el("li", step)),
      ),
  );
}
