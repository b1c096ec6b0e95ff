// The options at a discard, as a list with the reasons for one of them.

import { el, headRow } from "../../web/dom.js";
import { number, percent, signed } from "../../web/format.js";
import { tr } from "../../web/messages.js";
import { parseTiles, tile, tileName, tilesWithCopies } from "../../web/tiles.js";
import { twoViews } from "./icons.js";
import { riskFigure } from "./overlay.js";
import { compareOption, describeOption, verdict } from "./reasons.js";

/** @import { Decision, Game, Option, Viewer } from "./types.js" */

/** @param {Viewer} viewer @param {Decision} decision */
export function optionsPanel(viewer, decision) {
  const { options, played } = decision;
  const focus = options.find(({ name }) => name === (viewer.focus ?? played)) ?? options[0];
  const hasRisk = options.some((option) => option.risk !== null);
  const ahead = !!focus.forecast && !!viewer.preferences.forecasts;
  const headings = ahead
    ? [tr("Win"), tr("Deal in"), tr("Points")]
    : [tr("Leaves"), tr("Accept"), hasRisk ? tr("Danger") : ""];
  return [
    reasonsFor(viewer, decision, focus),
    focus.forecast && twoViews(viewer, "forecasts", tr("Tiles"), tr("Forecasts")),
    el(
      `.options.${ahead ? "ahead" : hasRisk ? "" : "without-danger"}`,
      el(
        ".option.heading",
        ["", ...headings, tr("Preference")].map((heading) => el("span", heading)),
      ),
      options.map((option) => optionRow(viewer, decision, option, option === focus)),
    ),
    !viewer.game.riichi && el("p.aside", tr("Danger, forecasts and preference were learned from simulated games.")),
  ];
}

/** @param {Viewer} viewer @param {Decision} decision @param {Option} option @param {boolean} isFocus */
function optionRow(viewer, decision, option, isFocus) {
  const mark = option.good ? (option === decision.options[0] ? "★" : "✓") : "";
  const played = option.name === decision.played && el("span.tag", tr("played"));
  const ahead = viewer.preferences.forecasts && option.forecast;
  const figures = ahead
    ? [
        el("span", percent(ahead[0]), played),
        el("span", percent(ahead[1])),
        el("span", expected(viewer.game, ahead[2])),
      ]
    : [
        el("span", viewer.game.distance(option.shanten), played),
        el("span", `${option.acceptance}`),
        option.risk === null ? el("span") : riskFigure(option.risk),
      ];
  return el(
    `button.option.${option.good ? "good" : ""}`,
    { "aria-pressed": isFocus, onclick: () => viewer.change({ focus: option.name }) },
    tile(option.name),
    figures,
    el("span.bar", { style: `--share: ${option.preference / 10}%` }, `${mark} ${percent(option.preference)}`),
  );
}

/** @param {Game} game @param {number} points */
function expected(game, points) {
  return signed(game.rounded(points, 3));
}

/** @param {Game} game @param {Option} option */
function forecastLine(game, { forecast }) {
  if (!forecast) return null;
  const given = { win: percent(forecast[0]), dealIn: percent(forecast[1]), points: expected(game, forecast[2]) };
  return el(
    "p.forecast",
    forecast[3]
      ? tr("With riichi: win {win}, deal in {dealIn}, {points} points on average.", given)
      : tr("This hand: win {win}, deal in {dealIn}, {points} points on average.", given),
  );
}

/** @param {Viewer} viewer @param {Decision} decision @param {Option} option */
function reasonsFor(viewer, decision, option) {
  const wasPlayed = option.name === decision.played;
  const given = { tile: tileName(option.name) };
  const heading = wasPlayed ? tr("Played {tile}", given) : tr("Discarding {tile}", given);
  return el(
    ".reasons",
    el("h3", heading, el(`span.verdict.${option.good ? "good" : ""}`, verdict(decision, option))),
    el("p", describeOption(viewer, option), " ", compareOption(decision, option)),
    forecastLine(viewer.game, option),
    wasPlayed &&
      decision.riichi !== null &&
      el("p", tr("Preference for riichi: {riichi}.", { riichi: percent(decision.riichi) })),
    option.waits.length ? waitValues(viewer.game, option) : tilesWithCopies(option.accepted, option.copies),
    difference(decision.options[0], option),
  );
}

/** The useful tiles that the first choice has and this option lacks. @param {Option} best @param {Option} option */
function difference(best, option) {
  if (best.shanten !== option.shanten || option.waits.length) return null;
  const kept = parseTiles(option.accepted);
  const lost = parseTiles(best.accepted)
    .map((name, place) => [name, best.copies[place]])
    .filter(([name]) => !kept.includes(name));
  const [names, copies] = [0, 1].map((part) => lost.map((pair) => pair[part]).join(""));
  return lost.length > 0 && el(".lost", el("small", tr("Gives up")), tilesWithCopies(names, copies));
}

/** @param {Game} game @param {Option} option */
function waitValues({ words }, { waits, furiten }) {
  const withRiichi = waits.some((wait) => wait[4] !== null);
  const points = (/** @type {number | null} */ value) => el("td", value === null ? tr("no win") : number(value));

  return el(
    "table.figures",
    headRow(tr("Wait"), tr("Left"), words.ron, words.tsumo, withRiichi && tr("Riichi ron")),
    waits.map(([name, left, ron, tsumo, riichi]) =>
      el(
        "tr",
        el("td", tile(name)),
        el("td", `${left}`),
        furiten ? el("td", tr("furiten")) : points(ron),
        points(tsumo),
        withRiichi && points(riichi),
      ),
    ),
  );
}
