// The game at a glance: its players with their accuracy, the score graph, and the hands.

import { el, find, redraw, reveal } from "../../web/dom.js";
import { ordinal, signed, trend } from "../../web/format.js";
import { tr } from "../../web/messages.js";
import { scoreGraph } from "./graph.js";
import { gradeBadge, seatMark, twoViews } from "./icons.js";
import { oddsGraph, oddsLegend } from "./odds.js";
import { finalFigure } from "./outcome.js";

/** @import { Outcome, Viewer } from "./types.js" */

/** @type {Viewer["game"]["summaries"][number]} */
const NOT_REVIEWED = { accuracy: null, judged: 0, matched: 0, cost: null, luck: null };

/** @param {HTMLElement} root @param {Viewer} viewer */
export function overviewView(root, viewer) {
  const { game } = viewer;
  const [players, luck, graph, hands] = [".players", ".luck", ".graph", ".hands"].map((s) => find(root, s));
  Object.assign(find(root, "h1"), { textContent: game.title, title: game.title });
  find(root, ".about").textContent = game.about.join(" · ");
  return () => {
    const { hand, seat, preferences } = viewer;
    redraw(players, [seat, preferences.hideNames, game.isReviewed], () => game.seats.map((n) => playerRow(viewer, n)));
    redraw(graph, [hand, seat, preferences.odds, game.isReviewed], () => graphs(viewer));
    redraw(luck, [seat, game.isReviewed], () => luckPanel(viewer));
    if (redraw(hands, [hand, seat, preferences.hideNames], () => game.hands.map((_, n) => handRow(viewer, n)))) {
      reveal(hands, hands.children[hand]);
    }
  };
}

/** @param {Viewer} viewer */
function graphs(viewer) {
  const { current, game, preferences } = viewer;
  // The tabs are there before the odds are, so that the hands below them do not move.
  if (game.isReviewed && !current.odds) return scoreGraph(viewer, 260, 120);
  const graph =
    preferences.odds && game.isReviewed
      ? [oddsGraph(viewer, 260, 100), oddsLegend(viewer)]
      : scoreGraph(viewer, 260, 120);
  return [twoViews(viewer, "odds", tr("Scores"), tr("Place odds")), graph];
}

/** The bottom seat's result, as what its choices cost and what chance gave. @param {Viewer} viewer */
function luckPanel({ game, seat, current }) {
  if (!game.isReviewed) return current.moves && el("small", "…"); // it keeps the line's room
  const { cost, luck } = game.summaries[seat];
  if (!luck || cost === null) return null;
  const figure = (/** @type {number} */ points) => el(`b.${trend(points)}`, signed(game.rounded(points, 2)));
  const sources = [tr("The deals"), tr("The draws"), game.riichi && tr("Ura dora"), tr("The other players")];
  const total = luck.reduce((sum, part) => sum + part);
  return el(
    "details",
    el("summary", el("span", tr("Choices"), " ", figure(-cost)), " ", el("span", tr("Luck"), " ", figure(total))),
    el(
      "dl.items",
      sources.map((source, n) => source && el("div", el("dt", source), el("dd", figure(luck[n])))),
    ),
  );
}

/** @param {Viewer} viewer @param {number} seat */
function playerRow(viewer, seat) {
  const { standing, summaries } = viewer.game;
  const summary = summaries[seat] ?? NOT_REVIEWED;
  const grades = /** @type {const} */ (["blunder", "mistake", "inaccuracy"]).filter((grade) => summary[grade]);
  const matched = tr("Accuracy. The first choice in {matched} of {judged} discards", {
    matched: summary.matched,
    judged: summary.judged,
  });
  return el(
    "button.player",
    { "aria-pressed": seat === viewer.seat, onclick: () => viewer.sit(seat) },
    seatMark(seat),
    el("bdi", { title: viewer.name(seat) }, viewer.name(seat)),
    summary.accuracy !== null &&
      el("span.accuracy", { title: matched }, el("b", `${Math.round(summary.accuracy)}%`), el("small", tr("accuracy"))),
    el(
      "small.facts",
      standing && el("span", `${ordinal(standing.places[seat])} · ${finalFigure(standing, seat)}`),
      grades.map((grade) => el("span.count", gradeBadge(grade), `${summary[grade]}`)),
    ),
  );
}

/** @param {Viewer} viewer @param {Outcome | null} outcome */
export function outcomeInBrief(viewer, outcome) {
  if (!outcome) return tr("Unfinished");
  const winners = outcome.wins.map((win) => viewer.name(win.seat)).join(", ");
  return winners ? [`${outcome.title}: `, el("bdi", winners)] : outcome.title;
}

/** @param {Viewer} viewer @param {number} hand */
function handRow(viewer, hand) {
  const { outcome } = viewer.game.hands[hand];
  const delta = outcome?.deltas?.[viewer.seat];
  return el(
    "button.hand-row",
    { "aria-pressed": hand === viewer.hand, onclick: () => viewer.go({ hand }) },
    el("b", viewer.game.handLabel(hand)),
    el("span.brief", outcomeInBrief(viewer, outcome)),
    el(`span.${trend(delta)}`, delta ? signed(delta) : ""),
  );
}
