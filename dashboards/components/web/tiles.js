// Tiles as elements.

import { el } from "./dom.js";
import { tr } from "./messages.js";

/** @import { Posed, Tile, Tiles } from "./types.js" */

export const WINDS = [tr("East"), tr("South"), tr("West"), tr("North")];
const HONOUR_NAMES = [...WINDS, tr("white dragon"), tr("green dragon"), tr("red dragon")];

/** "12m?" as ["1m", "2m", "?"]. @param {Tiles | null} [notation] */
export function parseTiles(notation) {
  const groups = [...(notation ?? "").matchAll(/(\d+)([mpszf])|\?/g)];
  return groups.flatMap(([, digits, suit]) => (digits ? [...digits].map((d) => d + suit) : "?"));
}

/** As a person types them, or null if that is not yet tile notation. @param {string} text */
export function typedTiles(text) {
  const compact = text.normalize("NFKC").toLowerCase().replace(/[\s,]/g, "");
  return /^(\d+[mpszf])*$/.test(compact) ? parseTiles(compact) : null;
}

/** @param {Tile} name */
export function tileName(name) {
  if (name === "?") return tr("hidden tile");
  if (name[1] === "z") return HONOUR_NAMES[Number(name[0]) - 1];
  return name[0] === "0" ? tr("red {five}", { five: `5${name[1]}` }) : name;
}

/** @param {Element} element @param {Tile} name @param {string} pose */
function dress(element, name, pose) {
  const classes = `tile ${name === "?" ? "back" : `t-${name}`} ${pose}`;
  if (element.className === classes) return element;
  element.className = classes;
  element.setAttribute("data-tile", name);
  element.setAttribute("aria-label", tileName(name));
  return element;
}

/** @param {Tile} name */
export function tile(name, pose = "") {
  return dress(el("span", { role: "img" }), name, pose);
}

/** @param {Tile[]} names */
export function tilesOf(names) {
  return names.map((name) => tile(name));
}

/** @param {Tiles} [notation] */
export function tileRow(notation) {
  return el("span.tiles", tilesOf(parseTiles(notation)));
}

/** Show these tiles, touching only those that have changed. @param {Element} row @param {Posed[]} tiles */
export function setTiles(row, tiles) {
  while (row.children.length > tiles.length) row.lastChild?.remove();
  tiles.forEach(([name, pose], place) => {
    if (row.children[place]) dress(row.children[place], name, pose);
    else row.append(tile(name, pose));
  });
}

/** @param {Posed[]} meld @param {(name: Tile) => string} decorate */
export function meldElement(meld, decorate = () => "") {
  const tiles = meld.map(([name, pose]) => tile(name, `${pose} ${decorate(name)}`));
  return el("span.meld", tiles);
}

/** Tiles with the copies left of each, which is one digit a tile. @param {Tiles} notation @param {string} copies */
export function tilesWithCopies(notation, copies) {
  const needs = parseTiles(notation).map((name, place) =>
    el(`span.need.${copies[place] === "0" ? "gone" : ""}`, tile(name), el("small", copies[place])),
  );
  return el("span.needs", needs);
}
