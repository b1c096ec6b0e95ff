// Tiles as elements.

import { el } from "./dom.js";

const HONOUR_NAMES = ["East", "South", "West", "North", "white dragon", "green dragon", "red dragon"];

/** "12m?" as ["1m", "2m", "?"]. */
export function parseTiles(notation) {
  const groups = [...(notation ?? "").matchAll(/(\d+)([mpszf])|\?/g)];
  return groups.flatMap(([, digits, suit]) => (digits ? [...digits].map((d) => d + suit) : "?"));
}

export function tileName(name) {
  if (name === "?") return "hidden tile";
  if (name[1] === "z") return HONOUR_NAMES[name[0] - 1];
  return name[0] === "0" ? `red 5${name[1]}` : name;
}

function dress(element, name, pose) {
  const classes = `tile ${name === "?" ? "back" : `t-${name}`} ${pose}`;
  if (element.className === classes) return element;
  element.className = classes;
  element.dataset.tile = name;
  element.setAttribute("aria-label", tileName(name));
  return element;
}

export function tile(name, pose = "") {
  return dress(el("span", { role: "img" }), name, pose);
}

export function tileRow(notation) {
  return el(
    "span.tiles",
    parseTiles(notation).map((name) => tile(name)),
  );
}

/** Show these [name, pose] pairs, touching only the tiles that have changed. */
export function setTiles(row, tiles) {
  while (row.children.length > tiles.length) row.lastChild.remove();
  tiles.forEach(([name, pose], place) => {
    if (row.children[place]) dress(row.children[place], name, pose);
    else row.append(tile(name, pose));
  });
}

export function meldElement(meld, decorate = () => "") {
  return el(
    "span.meld",
    meld.map(([name, pose]) => tile(name, `${pose} ${decorate(name)}`)),
  );
}

/** Tiles with the copies left of each; `copies` has one digit for each tile. */
export function tilesWithCopies(notation, copies) {
  const one = (name, place) =>
    el(`span.need.${copies[place] === "0" ? "gone" : ""}`, tile(name), el("small", copies[place]));
  return el("span.needs", parseTiles(notation).map(one));
}
