// Where there are no forecasts: the chance of a self-draw and the points to expect, which Python works out on demand.

import { el, headRow } from "../../web/dom.js";
import { number, percent } from "../../web/format.js";
import { tr, trN } from "../../web/messages.js";
import { tile } from "../../web/tiles.js";
import { askServer } from "./server.js";

/** @import { Decision, Outlook, Viewer } from "./types.js" */

const FURTHEST_SHANTEN = 1;

/**
 * Undefined until it is asked for, then `{waiting}`, and at last the answer.
 * @param {Viewer} viewer @param {Decision | null} decision
 */
export function outlookOf(viewer, decision) {
  return decision && viewer.outlooks[`${decision.hand}:${decision.event}`];
}

/** @param {Viewer} viewer */
export async function askOutlook(viewer) {
  const { decision } = viewer;
  if (!decision || viewer.guessing || outlookOf(viewer, decision)?.waiting) return;
  const { hand, event } = decision;
  const keep = (/** @type {Outlook} */ answer) =>
    viewer.change({ outlooks: { ...viewer.outlooks, [`${hand}:${event}`]: answer } });
  keep({ waiting: true });
  keep(await askServer("outlook", { hand: viewer.game.firstHand + hand, event }));
}

/** @param {Viewer} viewer @param {Decision} decision */
export function outlookPanel(viewer, decision) {
  if (decision.options.every(({ shanten, forecast }) => forecast || shanten > FURTHEST_SHANTEN)) return null;
  const { waiting, error, draws = 0, prospects } = outlookOf(viewer, decision) ?? {};
  if (!prospects) {
    const attributes = { disabled: waiting ? "" : null, onclick: () => askOutlook(viewer) };
    const label = waiting ? tr("Working it out…") : tr("Win chance and expected value");
    return el(".outlook", el(".actions", el("button", attributes, label)), error && el("p", error));
  }
  const { game } = viewer;
  const rows = prospects.map(([name, shanten, chance, points]) =>
    el(
      "tr",
      el("td", tile(name)),
      el("td", game.distance(shanten)),
      el("td", percent(chance)),
      el("td", number(points)),
    ),
  );

  return el(
    ".outlook",
    el(
      "small",
      trN(
        "By self-draw alone, in the {n} draw left, if nobody calls or wins first.",
        "By self-draw alone, in the {n} draws left, if nobody calls or wins first.",
        draws,
      ),
    ),
    el("table.figures", headRow(tr("Discard"), tr("Leaves"), tr("Win chance"), tr("Expected")), rows),
  );
}
