// Small pictures, each one path on a grid of 24.

import { svg } from "./dom.js";

const ICONS = {
  previousHand: "M6 5v14M18 5l-8 7 8 7z",
  previousDecision: "M12 6l-6 6 6 6M19 6l-6 6 6 6",
  play: "M8 5l11 7-11 7z",
  pause: "M8 5v14M16 5v14",
  nextDecision: "M12 6l6 6-6 6M5 6l6 6-6 6",
  nextHand: "M18 5v14M6 5l8 7-8 7z",
  eye: "M2 12q10-13 20 0-10 13-20 0zM12 9.5a2.5 2.5 0 1 0 .01 0",
  name: "M12 4a4 4 0 1 0 .01 0M4 20q1-6 8-6t8 6",
  index: "M9 4L7 20M17 4l-2 16M4 9h17M3 15h17",
  link: "M10 14l4-4M11 6l1-1a4.5 4.5 0 0 1 7 7l-1 1M13 18l-1 1a4.5 4.5 0 0 1-7-7l1-1",
  download: "M12 4v11M7 11l5 5 5-5M5 20h14",
  help: "M8 8.5a4 4 0 1 1 6 3.5q-2 1-2 3M12 19.5v.01",
  retry: "M5 5v5h5M5.5 10a7.2 7.2 0 1 1 0 5",
  check: "M5 13l5 5 9-11",
  undo: "M9 5L4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  erase: "M9 5h12v14H9l-6-7zM12 9.5l5 5M17 9.5l-5 5",
  left: "M15 5l-7 7 7 7",
  right: "M9 5l7 7-7 7",
  up: "M5 15l7-7 7 7",
  plus: "M12 5v14M5 12h14",
  close: "M6 6l12 12M18 6L6 18",
  flag: "M6 21V4M6 5h13l-3 4 3 4H6",
  pencil: "M4 20l1-5L16 4l4 4L9 19z",
  tiles: "M3 6h8v12H3zM13 6h8v12h-8zM7 12v.01M17 10v.01M17 14v.01",
  clock: "M12 3a9 9 0 1 0 .01 0M12 7v5l3 2",
  warning: "M12 4l9 16H3zM12 10v4M12 17v.01",
};

/** @typedef {keyof typeof ICONS} Icon */

/** @param {Icon} name */
export function icon(name) {
  return svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: ICONS[name] }));
}
