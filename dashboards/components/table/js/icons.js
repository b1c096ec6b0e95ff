// The board's small pictures, each one path on a grid of 24.

import { el, svg } from "../../web/dom.js";
import { GRADES } from "../../web/format.js";

const ICONS = {
  previousHand: "M6 5v14M18 5l-8 7 8 7z",
  previousDecision: "M12 6l-6 6 6 6M19 6l-6 6 6 6",
  back: "M15 5l-7 7 7 7",
  play: "M8 5l11 7-11 7z",
  pause: "M8 5v14M16 5v14",
  forward: "M9 5l7 7-7 7",
  nextDecision: "M12 6l6 6-6 6M5 6l6 6-6 6",
  nextHand: "M18 5v14M6 5l8 7-8 7z",
  eye: "M2 12q10-13 20 0-10 13-20 0zM12 9.5a2.5 2.5 0 1 0 .01 0",
  name: "M12 4a4 4 0 1 0 .01 0M4 20q1-6 8-6t8 6",
  index: "M9 4L7 20M17 4l-2 16M4 9h17M3 15h17",
  link: "M10 14l4-4M11 6l1-1a4.5 4.5 0 0 1 7 7l-1 1M13 18l-1 1a4.5 4.5 0 0 1-7-7l1-1",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  help: "M8 8.5a4 4 0 1 1 6 3.5q-2 1-2 3M12 19.5v.01",
  retry: "M5 5v5h5M5.5 10a7.2 7.2 0 1 1 0 5",
};

export function icon(name) {
  const attributes = { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" };
  return svg("svg", attributes, svg("path", { d: ICONS[name] }));
}

export function gradeBadge(grade) {
  const { sign, name } = GRADES[grade];
  return el(`span.badge.${grade}`, { title: name, role: "img", "aria-label": name }, sign);
}

// Each player has a shape as well as a colour.
export const SEAT_SHAPES = ["M0-4a4 4 0 1 0 .01 0z", "M-3.5-3.5h7v7h-7z", "M0-4.5L4.5 3.5h-9z", "M0-5L5 0 0 5-5 0z"];

export function seatMark(seat) {
  const attributes = { class: `seat-mark seat-${seat}`, viewBox: "-6 -6 12 12" };
  return svg("svg", attributes, svg("path", { d: SEAT_SHAPES[seat] }));
}

const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

export function die(value) {
  const pip = (at) => ({ cx: 6 + (at % 3) * 6, cy: 6 + Math.floor(at / 3) * 6, r: value > 1 ? 2.3 : 4 });
  return svg(
    "svg",
    { class: `die die-${value}`, viewBox: "0 0 24 24", role: "img", "aria-label": `die: ${value}` },
    svg("rect", { width: 24, height: 24, rx: 5 }),
    (PIPS[value - 1] ?? []).map((at) => svg("circle", pip(at))),
  );
}
