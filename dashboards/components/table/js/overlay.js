// The options at a discard, drawn over the tiles of the bottom hand.

import { el, redraw } from "../../web/dom.js";
import { percent } from "../../web/format.js";
import { tr } from "../../web/messages.js";
import { tileName } from "../../web/tiles.js";
import { chooseTile } from "./quiz.js";

/** @import { Decision, Option, Side, Viewer } from "./types.js" */

const HIGH_RISK = 50; // in thousandths; marked from here
const SOME_RISK = 15;

/** @param {Side} side @param {Viewer} viewer */
export function drawOverlay({ overlay, hand }, viewer) {
  const { choice } = viewer;
  const shown = viewer.guessing ? null : choice;
  hand.classList.toggle("choosing", !!choice);
  const tiles = [...hand.children];
  const names = tiles.map((element) => element.getAttribute("data-tile"));
  redraw(overlay, [shown?.hand, shown?.event, viewer.focus], () => {
    if (!shown) return null;
    const hasRisk = shown.options.some((option) => option.risk !== null);
    const columns = names.map((name, place) => {
      // Equal tiles are one option, which stands over the last of them.
      const option = names.lastIndexOf(name) === place && shown.options.find((o) => o.name === name);
      const drawn = tiles[place].classList.contains("drawn") ? "drawn" : "";
      return el(`.slot.${drawn}`, option && optionColumn(viewer, shown, option));
    });
    const legend = el(
      ".legend",
      el("span", tr("Prefer")),
      el("span", tr("Accept")),
      hasRisk && el("span", tr("Danger")),
    );
    return [legend, columns];
  });
}

/** @param {Viewer} viewer @param {Decision} decision @param {Option} option */
function optionColumn(viewer, { options, played }, option) {
  const nearest = Math.min(...options.map(({ shanten }) => shanten));
  const stepsBack = option.shanten > nearest;
  const classes = [
    option === options[0] && option.good && "best",
    option.good && "good",
    option.name === played && "played",
    option.name === viewer.focus && "focus",
  ];
  return el(
    `button.column.${classes.filter(Boolean).join(".")}`,
    {
      style: `--share: ${option.preference / 10}%`,
      title: tr("Discard {tile}: {distance}", {
        tile: tileName(option.name),
        distance: viewer.game.distance(option.shanten),
      }),
      tabindex: -1,
      onclick: () => chooseTile(viewer, option.name),
    },
    el("b", option.preference < 10 ? "·" : percent(option.preference)),
    el(`span.${stepsBack ? "steps-back" : ""}`, stepsBack && "↓", `${option.acceptance}`),
    option.risk !== null && riskFigure(option.risk),
  );
}

/** @param {number} risk */
export function riskFigure(risk) {
  const level = risk >= HIGH_RISK ? "high" : risk >= SOME_RISK ? "some" : "low";
  return el(`span.risk.${level}`, percent(risk));
}
