// The standings as a picture for a chat.

import { el, find } from "../web/dom.js";
import { tr } from "../web/messages.js";

/** @import { Mount } from "../web/types.js" */
/** @typedef {{title: string, below: string, rows: [rank: number | null, name: string, total: string][]}} Standings */

const [WIDTH, SIDE, HEAD, ROW] = [900, 48, 170, 56];
const MOST_ROWS = 64;
const MEDALS = ["#ffd45e", "#dde3e6", "#e8b98f"];

/** @param {Mount<Standings>} mount */
export default function ({ data, parentElement }) {
  const href = drawn(data).toDataURL("image/png");
  find(parentElement, ".picture").replaceChildren(
    el("img", { src: href, alt: tr("Standings") }),
    el("a", { href, download: "standings.png" }, tr("Save the picture")),
  );
}

/** @param {Standings} standings */
function drawn({ title, below, rows: all }) {
  const [canvas, rows] = [document.createElement("canvas"), all.slice(0, MOST_ROWS)];
  Object.assign(canvas, { width: WIDTH, height: HEAD + ROW * rows.length + SIDE });
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  /** @param {string} colour @param {number[]} box */
  const paint = (colour, ...[x, y, width, height]) =>
    Object.assign(pen, { fillStyle: colour }).fillRect(x, y, width, height);
  /** @param {string} text @param {string} font @param {string} fillStyle @param {string} textAlign @param {number[]} place */
  const write = (text, font, fillStyle, textAlign, ...[x, y, room]) => {
    Object.assign(pen, { font: `${font} system-ui, sans-serif`, fillStyle, textAlign, textBaseline: "middle" }); // English: CSS
    pen.fillText(text, x, y, room);
  };
  paint("#fcf8ea", 0, 0, WIDTH, canvas.height);
  paint("#155a44", 0, 0, WIDTH, HEAD - 20);
  write(title, "700 46px", "#fcf8ea", "left", SIDE, 58, WIDTH - 2 * SIDE);
  write(below, "28px", "#ffe29a", "left", SIDE, 112, WIDTH - 2 * SIDE);
  for (const [n, [rank, name, total]] of rows.entries()) {
    const middle = HEAD + ROW * (n + 0.5);
    if (n % 2) paint("#f1ebd6", 0, middle - ROW / 2, WIDTH, ROW);
    if (rank && MEDALS[rank - 1]) paint(MEDALS[rank - 1], SIDE, middle - 22, 52, 44);
    write(`${rank ?? "–"}`, "700 28px", "#2b2608", "center", SIDE + 26, middle, 52);
    write(name, "32px", "#1d2622", "left", SIDE + 78, middle, 540);
    write(total, "700 32px", total.startsWith("−") ? "#b03d24" : "#13664f", "right", WIDTH - SIDE, middle, 170);
  }
  return canvas;
}
