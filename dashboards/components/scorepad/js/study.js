// An unfinished hand: its useful tiles and waits, or each discard with those that it leaves.

import { el } from "../../web/dom.js";
import { percent } from "../../web/format.js";
import { setsRow } from "../../web/lesson.js";
import { tr, trN } from "../../web/messages.js";
import { tile, tilesWithCopies } from "../../web/tiles.js";
import { button } from "./parts.js";

/** @import { Cut, Left, Split, Studied, Tile } from "./types.js" */

/** @param {Studied} study @param {{focus: Tile | null}} page */
export function studyView({ advice, assumed, hand, options }, page) {
  return el(
    ".card.why.study",
    advice.length > 0 &&
      el(
        ".advice",
        advice.map((sentence) => el("p", sentence)),
      ),
    hand && [el("h3", usefulCount(hand)), leftView(hand)],
    cutsView(options, page),
    assumed && el("p.aside", assumed),
  );
}

/** @param {Left} left */
function usefulCount({ count }) {
  return trN("{n} useful tile", "{n} useful tiles", count);
}

/** @param {Split[]} waits */
export function splitsView(waits) {
  return waits.map(({ tile: name, sets, about }) =>
    el(".split", tile(name), el("", setsRow(sets), about && el("small", about))),
  );
}

/** @param {Left} left */
function leftView({ useful, copies, waits }) {
  return waits.length ? splitsView(waits) : tilesWithCopies(useful, copies);
}

/**
 * Each discard in a line, and the chosen one in full.
 * @param {Cut[]} cuts @param {{focus: Tile | null}} page @param {boolean} judged whether to show the coach's figures
 */
export function cutsView(cuts, page, judged = true) {
  const focus = cuts.find((cut) => cut.tile === page.focus) ?? cuts[0];
  const rows = cuts.map((cut) => [
    button(
      `cut.${judged && cut.good ? "good" : ""}`,
      () => (page.focus = cut.tile),
      { on: cut === focus },
      tile(cut.tile),
      el("span", cut.distance, cut.furiten && el("small", ` ${tr("furiten")}`)),
      el("span", `${cut.count}`),
      judged && [el("span", percent(cut.risk)), el("span", percent(cut.preference))],
    ),
    cut === focus && el(".in-full", leftView(cut), judged && cut.about.map((text) => el("small", text))),
  ]);
  const headings = [tr("Cut"), tr("Leaves"), tr("Accept"), ...(judged ? [tr("Danger"), tr("Prefer")] : [])];
  const head = el(
    ".cut",
    headings.map((heading) => el("small", heading)),
  );
  return cuts.length > 0 && el(".cuts", head, rows);
}
