// A table in rows, and the keys of all the tiles.

import { button } from "../../scorepad/js/parts.js";
import { el } from "../../web/dom.js";
import { number } from "../../web/format.js";
import { tr } from "../../web/messages.js";
import { meldElement, parseTiles, tile, tileName, tileRow } from "../../web/tiles.js";

/** @import { Child, Row, Spot, Tile } from "./types.js" */

/** @param {Spot} spot @param {number | null} marked the seat that is to move @param {(row: Row) => Child} more */
export function spotView({ about, indicators, rows }, marked, more) {
  const dora = indicators && el("span.labelled-tiles", el("small", tr("Indicator")), tileRow(indicators));
  return el(
    ".spot.felt",
    el("header", el("span", about), dora),
    rows.map((row) =>
      el(
        `.seat-row.${row.seat === marked ? "marked" : ""}`,
        el(".who", el("b", row.wind), rows.length > 1 && el("small", number(row.score)), row.riichi && el("i.stick")),
        el(
          ".laid",
          row.river.map(([name, pose]) => tile(name, pose)),
          row.melds.map((meld) => meldElement(meld)),
          row.bonus && el("span.meld", tileRow(row.bonus)),
        ),
        more(row),
      ),
    ),
  );
}

/** @param {Row} row @param {(name: Tile, pose: string) => Child} shown */
export function handView({ hand, drawn }, shown = tile) {
  const [held, last] = [hand, drawn].map(parseTiles);
  return el(
    ".own",
    held.map((name) => shown(name, "")),
    last.map((name) => shown(name, "drawn")),
  );
}

/**
 * In rows by suit. `look` gives a key's classes and whether it is pressed.
 * @param {Tile[]} names @param {(name: Tile) => unknown} tap
 * @param {(name: Tile) => {classes: string, on?: boolean}} look @param {Child} beside after the honours
 */
export function tileKeys(names, tap, look, beside = null) {
  const key = (/** @type {Tile} */ name) => {
    const { classes, on } = look(name);
    return button(`key.${classes}`, () => tap(name), { on, label: tileName(name) }, tile(name));
  };
  const isExtra = (/** @type {Tile} */ name) => /^0|f$/.test(name);
  const sorted = names.toSorted();
  const suits = [..."mpsz"].map((suit) => sorted.filter((name) => name[1] === suit && !isExtra(name)));
  const rows = [...suits, sorted.filter(isExtra)].map(
    (row, at) => row.length > 0 && el("", row.map(key), at === 3 && beside),
  );
  return el(".picker", el(".keys", { role: "group", "aria-label": tr("Tiles") }, rows));
}
