// A player's name plate on the table.

import { el, redraw } from "../../web/dom.js";
import { number, percent, signed, trend } from "../../web/format.js";
import { tr, trN } from "../../web/messages.js";
import { parseTiles, tilesOf } from "../../web/tiles.js";

/** @import { Tile, Viewer } from "./types.js" */

const MOST_WAITS_ON_PLATE = 4;

/** @param {HTMLElement} plate @param {Viewer} viewer @param {number} seat */
export function drawPlate(plate, viewer, seat) {
  const { frame, current, outcome } = viewer;
  const own = frame.seats[seat];
  const known = viewer.canSee(seat) && own.shanten != null;
  const won = frame.say.act === "win" && outcome?.wins.some((win) => win.seat === seat);
  const shout = (frame.say.seat === seat || won) && frame.say.shout;
  const facts = {
    name: viewer.name(seat),
    wind: current.winds[seat],
    dealer: seat === current.dealer,
    score: (outcome?.scores ?? frame.scores)[seat],
    delta: outcome?.deltas?.[seat],
    state: shout ? ["shout", shout] : stateOf(viewer, seat, known),
    waits: known && !shout && own.shanten === 0 ? own.needs : "",
  };
  const title = facts.dealer ? tr("{wind}, the dealer", { wind: facts.wind }) : facts.wind;
  plate.classList.toggle("calling", !!shout);
  redraw(plate, facts, () => [
    el(`span.wind.${facts.dealer ? "dealer" : ""}`, { title }, facts.wind[0]),
    el("bdi.name", { title: facts.name }, facts.name),
    el("span.score", number(facts.score), !!facts.delta && el(`span.delta.${trend(facts.delta)}`, signed(facts.delta))),
    el("span.state", el(`span.chip.${facts.state[0]}`, facts.state[1]), waitsOnPlate(parseTiles(facts.waits))),
  ]);
}

/** @param {Viewer} viewer @param {number} seat @param {boolean} known */
function stateOf(viewer, seat, known) {
  const { game, frame } = viewer;
  const own = frame.seats[seat];
  if (frame.dead.includes(seat)) return ["furiten", tr("Dead hand")];
  if (known && own.furiten) return ["furiten", tr("Furiten")];
  if (own.riichi) return ["riichi", tr("Riichi")];
  if (known && own.shanten != null) return [own.shanten <= 0 ? "ready" : "away", game.distance(own.shanten)];
  const chance = viewer.guessing ? null : viewer.decision?.tenpai[seat];
  return ["away", chance == null ? tr("Hand unknown") : `${game.words.ready}? ${percent(chance)}`];
}

/** @param {Tile[]} waits */
function waitsOnPlate(waits) {
  if (waits.length > MOST_WAITS_ON_PLATE) return el("span.chip.away", trN("{n} wait", "{n} waits", waits.length));
  return el("span.tiles", tilesOf(waits));
}
