// The board's own small pictures: grades, players and dice.

import { el, svg } from "../../web/dom.js";
import { tr } from "../../web/messages.js";

/** @import { Grade, Preferences, Viewer } from "./types.js" */

export const GRADES = {
  foul: { sign: "⚑", name: tr("Foul") },
  penalty: { sign: "⚐", name: tr("Penalised foul") },
  blunder: { sign: "??", name: tr("Blunder") },
  mistake: { sign: "?", name: tr("Mistake") },
  inaccuracy: { sign: "?!", name: tr("Inaccuracy") },
  info: { sign: "i", name: tr("Note") },
};

/** @param {Grade} grade */
export function gradeBadge(grade) {
  const { sign, name } = GRADES[grade];
  return el(`span.badge.${grade}`, { title: name, role: "img", "aria-label": name }, sign);
}

// Each player has a shape as well as a colour.
export const SEAT_SHAPES = ["M0-4a4 4 0 1 0 .01 0z", "M-3.5-3.5h7v7h-7z", "M0-4.5L4.5 3.5h-9z", "M0-5L5 0 0 5-5 0z"];

/**
 * In an element of its own, so that a name written from the right leaves its line as it is.
 * @param {Viewer} viewer @param {number} seat
 */
export function nameOf(viewer, seat) {
  return el("bdi", viewer.name(seat));
}

/** @param {number} seat */
export function seatMark(seat) {
  const attributes = { class: `seat-mark seat-${seat}`, viewBox: "-6 -6 12 12" };
  return svg("svg", attributes, svg("path", { d: SEAT_SHAPES[seat] }));
}

const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

/** @param {number} value */
export function die(value) {
  const pip = (/** @type {number} */ at) => ({
    cx: 6 + (at % 3) * 6,
    cy: 6 + Math.floor(at / 3) * 6,
    r: value > 1 ? 2.3 : 4,
  });
  return svg(
    "svg",
    {
      class: ["die", `die-${value}`].join(" "),
      viewBox: "0 0 24 24",
      role: "img",
      "aria-label": tr("die: {value}", { value }),
    },
    svg("rect", { width: 24, height: 24, rx: 5 }),
    (PIPS[value - 1] ?? []).map((at) => svg("circle", pip(at))),
  );
}

/**
 * Two small tabs: a preference off, and on.
 * @param {Viewer} viewer @param {keyof Preferences} preference @param {string[]} labels
 */
export function twoViews(viewer, preference, ...labels) {
  const tabs = labels.map((label, on) => {
    const isShown = !!on === !!viewer.preferences[preference];
    return el("button", { "aria-pressed": isShown, onclick: () => isShown || viewer.toggle(preference) }, label);
  });
  return el(".two-views", tabs);
}
