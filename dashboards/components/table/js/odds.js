// The chance of each final place over the game, and what each player needs in the last hand.

import { el, headRow, svg } from "../../web/dom.js";
import { number, ordinal, percent } from "../../web/format.js";
import { tr } from "../../web/messages.js";
import { overHands } from "./graph.js";
import { nameOf } from "./icons.js";

/** @import { Hand, Viewer } from "./types.js" */

const ALL = 1000;

/** The bottom seat's, as bands with first place on top. @param {Viewer} viewer @param {number} width @param {number} height */
export function oddsGraph(viewer, width, height) {
  const { game, seat } = viewer;
  const series = game.hands.map(({ odds }) => odds?.[seat] ?? []);
  const final = game.finished && game.standing?.places[seat];
  series.push(final ? game.seats.map((place) => (place + 1 === final ? ALL : 0)) : series[series.length - 1]);
  const { x, y, drawn } = overHands(viewer, width, height, { low: 0, high: ALL, ticks: [0, ALL / 2, ALL] }, percent);
  const edge = (/** @type {number} */ place) =>
    series.map((odds, n) => `${x(n)},${y(odds.slice(place).reduce((sum, chance) => sum + chance, 0))}`);
  const bands = game.seats.map((place) =>
    svg("polygon", { class: bandOf(viewer, place), points: [...edge(place), ...edge(place + 1).reverse()].join(" ") }),
  );
  const now = svg("path", { class: "moment", d: `M${x(viewer.hand)} ${y(0)}V${y(ALL)}` });
  return drawn(tr("The chance of each final place, at each deal"), [bands, now]);
}

/** @param {Viewer} viewer */
export function oddsLegend(viewer) {
  const entries = viewer.current.odds?.[viewer.seat].map((chance, place) =>
    el("span", el(`i.${bandOf(viewer, place)}`), `${ordinal(place + 1)} ${percent(chance)}`),
  );
  return el("small.odds-legend", entries);
}

/** Last place has one colour, whatever the number of players. @param {Viewer} viewer @param {number} place */
function bandOf({ game }, place) {
  return place === game.seats.length - 1 ? "band-last" : `band-${place}`;
}

/** @param {Viewer} viewer */
export function needsPanel(viewer) {
  const { game, current } = viewer;
  if (!current.needs.length) return null;
  const tables = game.seats.map((seat) => {
    const own = current.needs.filter((need) => need[0] === seat);
    const sources = [seat, ...game.seats.filter((other) => other !== seat)];
    const headings = sources.map((source) => (source === seat ? game.words.tsumo : current.winds[source]));
    const rows = [...new Set(own.map((need) => need[1]))].sort().map((place) =>
      el(
        "tr",
        el("td", ordinal(place)),
        sources.map((source) => needCell(own, place, source)),
      ),
    );
    const title = el("h4", nameOf(viewer, seat), el("small", ` · ${current.winds[seat]}`));
    return rows.length > 0 && [title, el("table.figures", headRow(tr("For"), ...headings), rows)];
  });
  return el(
    ".needs-panel",
    el("h3", tr("What each player needs")),
    el(
      "small",
      game.riichi
        ? tr("The smallest hand that reaches a place, by tsumo or by ron from each player. Honba and sticks count.")
        : tr("The smallest win that reaches a place, self-drawn or on each player's discard."),
    ),
    tables,
  );
}

/** A hand that reaches a better place will do too. @param {Hand["needs"]} own @param {number} place @param {number} source */
function needCell(own, place, source) {
  const need = own.find((each) => each[1] <= place && each[2] === source);
  return el("td", { title: need?.[4] ?? null }, need ? number(need[3]) : "–");
}
