// The scoreboard, the score sheet so far, and the final standing.

import { el, headRow } from "../../web/dom.js";
import { number, ordinal, signed, signedAmong } from "../../web/format.js";
import { icon } from "../../web/icons.js";
import { tr, trN } from "../../web/messages.js";
import { entryText } from "./form.js";
import { amount, button, columnNames, playerName, toggled } from "./parts.js";

/** @import { Child, Known, Standing } from "./types.js" */

/** @param {Known} draft @param {Child} status @param {boolean} takesRiichi */
export function scoreboardView(draft, status, takesRiichi) {
  const { game, menu, form } = draft;
  const { correcting } = draft.desk;
  const start = draft.ended ? null : draft.start;
  const names = columnNames(game);
  const plates = game.seating.map((player, seat) => {
    const on = form.riichi.includes(player);
    const stick = button(
      "stick",
      () => (form.riichi = toggled(form.riichi, player)),
      { on, label: tr("Riichi: {name}", { name: game.players[player] }) },
      on ? el("i") : tr("Riichi"),
    );
    return el(
      `.plate.${start?.dealer === seat ? "dealer" : ""}`,
      start && el("span.wind", start.winds[seat]),
      names[seat],
      !correcting && el("b.score", number(game.scores[seat])),
      !correcting && !menu.riichi && el("small", signed(game.net[seat])),
      takesRiichi && menu.riichi && stick,
    );
  });
  const counters = start && [
    start.honba > 0 && tr("{honba} honba", { honba: start.honba }),
    start.sticks > 0 && trN("{n} stick", "{n} sticks", start.sticks),
  ];
  const title =
    start?.label ??
    (draft.isOver || draft.ended ? tr("Game over") : tr("Hand {number}", { number: draft.hands.length + 1 }));
  return el(
    `.scoreboard.felt.${draft.isCurrent ? "" : "behind"}`,
    { role: "group", "aria-label": tr("Scores") },
    el(
      "header",
      el("h1", title),
      counters?.map((text) => text && el("span.counter", text)),
      status,
    ),
    el(".columns", plates),
  );
}

/** @param {Known} draft */
export function scoreSheetView(draft) {
  const { game, hands, isEnding } = draft;
  const rows = hands.map((hand, index) => {
    const place = hand.start
      ? hand.start.label + (hand.start.honba ? ` · ${tr("{honba} honba", { honba: hand.start.honba })}` : "")
      : tr("Hand {number}", { number: index + 1 });
    const cells = hand.deltas?.map((delta, seat) => el("", amount(delta), el("small", hand.marks?.[seat].join(", "))));
    return button(
      "row",
      () => draft.correct(hand.id),
      { on: draft.desk.correcting?.hand === hand.id, off: isEnding },
      el(
        "header",
        el("b", place),
        el("span", hand.title ?? `${entryText(draft, hand.entry)} · ${tr("waiting to be scored")}`),
        icon(hand.unsent ? "clock" : "pencil"),
      ),
      cells && el(".columns", cells),
      !!hand.patterns?.length && el("small.patterns", hand.patterns.join(" · ")),
    );
  });
  const undo = button(
    "chip",
    () => draft.undo(),
    { off: !hands.length || isEnding || draft.refusal || draft.ended },
    icon("undo"),
    tr("Undo last hand"),
  );
  return el(
    "section.card.sheet",
    { "aria-label": tr("Score sheet") },
    el("header", el("h2", tr("Score sheet")), undo),
    hands.length
      ? [
          el(".columns.names", columnNames(game)),
          el(".rows", rows.reverse()),
          el("p.aside", tr("Tap a hand to correct or delete it, or to insert a forgotten one before it.")),
        ]
      : el("p.aside", tr("Hands appear here as you confirm them.")),
  );
}

/** @param {Standing} standing */
export function standingView({ players, scores, places, results, notes }) {
  const seats = [...players.keys()].sort((one, other) => places[one] - places[other]);
  const rows = seats.map((seat) => {
    const [score, result] = [scores[seat], results[seat]];
    const figures = [
      el("td", score !== null && number(score)),
      el("td", result !== null && amount(result, signedAmong(result, results))),
    ];
    return el("tr", el("th", { scope: "row" }, ordinal(places[seat])), el("td", playerName(players[seat])), figures);
  });
  const head = headRow(tr("Place"), tr("Player"), tr("Score"), tr("Result"));
  return [el("table.standing", el("thead", head), el("tbody", rows)), notes.map((text) => el("p.aside.note", text))];
}
