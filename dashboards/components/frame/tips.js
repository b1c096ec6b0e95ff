// A small note beside what is pointed at. Each kind has one at most.

import { el } from "../web/dom.js";

const EDGE = 8;

/** @param {string} kind */
export function hideTip(kind) {
  document.querySelector(`.pf-tip.${kind}`)?.remove();
}

/** @param {string} kind @param {string[]} lines @param {DOMRect} at */
export function showTip(kind, lines, at) {
  hideTip(kind);
  const rows = lines.map((line) => el("div", line));
  const tip = el(`.pf-tip.${kind}`, { role: "tooltip" }, rows);
  document.body.append(tip);
  const own = tip.getBoundingClientRect();
  const left = Math.min(at.left + (at.width - own.width) / 2, innerWidth - own.width - EDGE);
  const fitsBelow = at.bottom + own.height + 2 * EDGE < innerHeight;
  tip.style.left = `${Math.max(left, EDGE)}px`;
  tip.style.top = `${fitsBelow ? at.bottom + EDGE : at.top - own.height - EDGE}px`;
}
