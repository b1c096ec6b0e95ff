// Why an option is better or worse than another, in words. All figures come from the review.

import { percent } from "../../web/format.js";
import { lowered, tr, trN } from "../../web/messages.js";
import { tileName } from "../../web/tiles.js";

/** @import { Decision, Option, Viewer } from "./types.js" */

const NOTABLE_RISK = 10; // in thousandths

/** @param {Decision} decision @param {Option} option */
export function verdict(decision, option) {
  if (decision.fault && option.name === decision.played) return decision.fault.title;
  if (option === decision.options[0]) return tr("The first choice");
  if (option.good && !decision.options[0].good) return tr("A better choice");
  return option.good ? tr("About as good as the first choice") : tr("A weaker choice");
}

/** The option by itself, which gives no other away. @param {Viewer} viewer @param {Option} option */
export function describeOption(viewer, option) {
  const { game } = viewer;
  const tiles = option.shanten
    ? trN("{n} useful tile", "{n} useful tiles", option.acceptance)
    : trN("{n} winning tile", "{n} winning tiles", option.acceptance);
  const given = { distance: lowered(game.distance(option.shanten)), tiles };
  const sentences = [
    option.furiten
      ? tr("Leaves the hand {distance}, with {tiles}, but furiten.", given)
      : tr("Leaves the hand {distance}, with {tiles}.", given),
  ];
  const threats = option.danger
    .map((chance, seat) => ({ chance: chance ?? 0, seat, why: option.dangerReasons[seat] }))
    .filter(({ chance }) => chance >= NOTABLE_RISK)
    .sort((a, b) => b.chance - a.chance)
    .map(({ chance, seat, why }) => `${viewer.current.winds[seat]} ${percent(chance)}${why ? ` (${why})` : ""}`);
  if (threats.length)
    sentences.push(
      tr("Danger {risk} in all: {threats}.", { risk: percent(option.risk ?? 0), threats: threats.join(", ") }),
    );
  return sentences.join(" ");
}

/** The option against the first choice. @param {Decision} decision @param {Option} option */
export function compareOption({ options: [best] }, option) {
  if (option === best || !best.good) return "";
  const [gains, losses] = /** @type {string[][]} */ ([[], []]);
  /** @param {number} lead @param {string} better @param {string} worse */
  const weigh = (lead, better, worse) => lead && (lead > 0 ? gains.push(better) : losses.push(worse));
  weigh(option.shanten - best.shanten, tr("is nearer to ready"), tr("is further from ready"));
  if (option.shanten === best.shanten) {
    const lead = best.acceptance - option.acceptance;
    const gap = Math.abs(lead);
    weigh(lead, tr("keeps {gap} more", { gap }), tr("keeps {gap} fewer", { gap }));
  }
  const bestRisk = best.risk ?? 0;
  const safer = (option.risk ?? 0) - bestRisk;
  if (Math.abs(safer) >= NOTABLE_RISK) {
    weigh(
      safer,
      tr("is safer ({risk})", { risk: percent(bestRisk) }),
      tr("is riskier ({risk})", { risk: percent(bestRisk) }),
    );
  }
  if (option.furiten && !best.furiten) gains.push(tr("avoids furiten"));
  const and = (/** @type {string} */ others, /** @type {string} */ last) => tr("{others} and {last}", { others, last });
  const tile = tileName(best.name);
  const cost = losses.length ? losses.reduce(and) : tr("is as fast and as safe");
  if (gains.length) {
    const given = { tile, gain: gains.reduce(and), cost };
    return losses.length
      ? tr("Discarding {tile} {gain}, though it {cost}.", given)
      : tr("Discarding {tile} {gain}.", given);
  }
  if (option.good || option.forecast) return "";
  return tr("Discarding {tile} {cost}; it is preferred for what these figures leave out, such as value and shape.", {
    tile,
    cost,
  });
}
