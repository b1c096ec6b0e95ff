// The scores over the game. A click on a hand goes to it.

import { svg } from "../../web/dom.js";
import { number } from "../../web/format.js";
import { tr } from "../../web/messages.js";
import { SEAT_SHAPES } from "./icons.js";

/** @import { Child, Viewer } from "./types.js" */

const MARGIN = { left: 35, right: 7, top: 8, bottom: 16 };
const MOST_HANDS_WITH_POINTS = 16; // beyond these, only the ends of the lines carry a shape

/** @param {Viewer} viewer @param {number} width @param {number} height */
export function scoreGraph(viewer, width, height) {
  const { game } = viewer;
  const { hands } = game;
  if (!hands.length) return null;
  const series = [...hands.map((hand) => hand.scores), hands.at(-1)?.outcome?.scores].filter((scores) => !!scores);
  const { low, high, ticks, step } = scoreAxis(series.flat());
  const { x, y, drawn } = overHands(viewer, width, height, { low, high, ticks }, (tick) => shortScore(tick, step));
  const lines = [...game.seats]
    .sort((a, b) => Number(a === viewer.seat) - Number(b === viewer.seat))
    .map((seat) => {
      const points = series.map((scores, n) => `${x(n)},${y(scores[seat])}`);
      const isOwn = seat === viewer.seat;
      const marked = isOwn && hands.length <= MOST_HANDS_WITH_POINTS ? points : points.slice(-1);
      return svg(
        "g",
        { class: `line seat-${seat} ${isOwn ? "own" : ""}` }, // English: CSS
        svg("polyline", { points: points.join(" ") }),
        marked.map((at) => svg("path", { d: SEAT_SHAPES[seat], transform: `translate(${at}) scale(.8)` })),
      );
    });
  return drawn(tr("Scores after each hand"), lines);
}

/**
 * The frame of a graph with a column for each hand.
 * @param {Viewer} viewer @param {number} width @param {number} height
 * @param {{low: number, high: number, ticks: number[]}} axis @param {(tick: number) => string} written
 */
export function overHands(viewer, width, height, { low, high, ticks }, written) {
  const { game } = viewer;
  const column = (width - MARGIN.left - MARGIN.right) / game.hands.length;
  const tall = height - MARGIN.top - MARGIN.bottom;
  const x = (/** @type {number} */ hand) => MARGIN.left + hand * column;
  const y = (/** @type {number} */ value) => MARGIN.top + (tall * (high - value)) / (high - low);
  const grid = ticks.map((tick) => [
    svg("path", { class: "grid", d: `M${MARGIN.left} ${y(tick)}H${width - MARGIN.right}` }),
    svg("text", { x: MARGIN.left - 6, y: y(tick) + 3, "text-anchor": "end" }, written(tick)),
  ]);
  const every = Math.ceil(18 / column);
  const columns = game.hands.map((hand, n) => [
    svg(
      "rect",
      {
        class: n === viewer.hand ? "span current" : "span", // English: CSS
        ...{ x: x(n), y: 0, width: column, height },
        onclick: () => viewer.go({ hand: n }),
      },
      svg("title", game.handLabel(n)),
    ),
    n % every === 0 &&
      svg("text", { x: x(n + 0.5), y: height - 3, "text-anchor": "middle" }, `${hand.round[0]}${hand.dealer + 1}`),
  ]);
  /** @param {string} label @param {Child} marks */
  const drawn = (label, marks) =>
    svg("svg", { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": label }, grid, columns, marks);
  return { x, y, drawn };
}

/** @param {number[]} scores */
export function scoreAxis(scores) {
  const [least, most] = [Math.min(...scores), Math.max(...scores)];
  const rough = Math.max(most - least, 4) / 4;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((times) => times * power >= rough) ?? 10);
  const [low, high] = [least - rough / 4, most + rough / 4];
  const ticks = [];
  for (let tick = Math.ceil(low / step) * step; tick <= high; tick += step) ticks.push(tick + 0);
  return { low, high, ticks, step };
}

/** @param {number} score @param {number} step */
function shortScore(score, step) {
  return score && step >= 500 ? `${number(score / 1000)}k` : number(score);
}
