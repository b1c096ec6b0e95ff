// Why an option is better or worse than another, in words. All figures come from the review.

import { counted, percent } from "../../web/format.js";
import { tileName } from "../../web/tiles.js";

/** @import { Decision, Option, Viewer } from "./types.js" */

const NOTABLE_RISK = 10; // in thousandths

/** @param {Decision} decision @param {Option} option */
export function verdict(decision, option) {
  if (option === decision.options[0]) return "The first choice";
  return option.good ? "About as good as the first choice" : "A weaker choice";
}

/** The option by itself, which gives no other away. @param {Viewer} viewer @param {Option} option */
export function describeOption(viewer, option) {
  const { game } = viewer;
  const tiles = counted(option.acceptance, option.shanten ? "useful tile" : "winning tile");
  const state = game.distance(option.shanten).toLowerCase();
  const sentences = [`Leaves the hand ${state}, with ${tiles}${option.furiten ? ", but furiten" : ""}.`];
  const threats = option.danger
    .map((chance, seat) => ({ chance: chance ?? 0, seat, why: option.dangerReasons[seat] }))
    .filter(({ chance }) => chance >= NOTABLE_RISK)
    .sort((a, b) => b.chance - a.chance)
    .map(({ chance, seat, why }) => `${viewer.current.winds[seat]} ${percent(chance)}${why ? ` (${why})` : ""}`);
  if (threats.length) sentences.push(`Danger ${percent(option.risk ?? 0)} in all: ${threats.join(", ")}.`);
  return sentences.join(" ");
}

/** The option against the first choice. @param {Decision} decision @param {Option} option */
export function compareOption({ options: [best] }, option) {
  if (option === best) return "";
  const [gains, losses] = /** @type {string[][]} */ ([[], []]);
  /** @param {number} lead @param {string} better @param {string} worse */
  const weigh = (lead, better, worse) => lead && (lead > 0 ? gains.push(better) : losses.push(worse));
  weigh(option.shanten - best.shanten, "is nearer to ready", "is further from ready");
  if (option.shanten === best.shanten) {
    const lead = best.acceptance - option.acceptance;
    const gap = Math.abs(lead);
    weigh(lead, `keeps ${gap} more`, `keeps ${gap} fewer`);
  }
  const bestRisk = best.risk ?? 0;
  const safer = (option.risk ?? 0) - bestRisk;
  if (Math.abs(safer) >= NOTABLE_RISK) {
    weigh(safer, `is safer (${percent(bestRisk)})`, `is riskier (${percent(bestRisk)})`);
  }
  if (option.furiten && !best.furiten) gains.push("avoids furiten");
  const other = `Discarding ${tileName(best.name)}`;
  if (gains.length) {
    return `${other} ${gains.join(" and ")}${losses.length ? `, though it ${losses.join(" and ")}` : ""}.`;
  }
  if (option.good) return "";
  const cost = losses.length ? losses.join(" and ") : "is as fast and as safe";
  return `${other} ${cost}; it is preferred for what these figures leave out, such as value and shape.`;
}
