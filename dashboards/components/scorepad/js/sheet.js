// The scoreboard, the score sheet so far, and the final standing.

import { el } from "../../web/dom.js";
import { counted, number, ordinal, signed } from "../../web/format.js";
import { entryText } from "./form.js";
import { amount, button, columnNames, picture, playerName, toggled } from "./parts.js";

export function scoreboardView(draft, status, takesRiichi) {
  const { game, menu, form } = draft;
  const { correcting } = draft.desk;
  const start = draft.ended ? null : draft.start;
  const names = columnNames(game);
  const plate = (player, seat) => {
    const on = form.riichi.includes(player);
    const stick = button(
      "stick",
      () => (form.riichi = toggled(form.riichi, player)),
      { on, label: `Riichi: ${game.players[player]}` },
      on ? el("i") : "Riichi",
    );
    return el(
      `.plate.${start?.dealer === seat ? "dealer" : ""}`,
      el("span.wind", start ? start.winds[seat] : "·"),
      names[seat],
      !correcting && el("b.score", number(game.scores[seat])),
      !correcting && !menu.riichi && el("small", signed(game.net[seat])),
      takesRiichi && menu.riichi && stick,
    );
  };
  const counters = [start?.honba > 0 && `${start.honba} honba`, start?.sticks > 0 && counted(start.sticks, "stick")];
  const title = start?.label ?? (draft.isOver || draft.ended ? "Game over" : `Hand ${draft.hands.length + 1}`);
  return el(
    `.scoreboard.felt.${draft.isCurrent ? "" : "behind"}`,
    { role: "group", "aria-label": "Scores" },
    el(
      "header",
      el("h1", title),
      counters.map((text) => text && el("span.counter", text)),
      status,
    ),
    el(".columns", game.seating.map(plate)),
  );
}

export function scoreSheetView(draft) {
  const { game, hands, isEnding } = draft;
  const row = (hand, index) => {
    const place = hand.start
      ? hand.start.label + (hand.start.honba ? ` · ${hand.start.honba} honba` : "")
      : `Hand ${index + 1}`;
    const cell = (delta, seat) => el("", amount(delta), el("small", hand.marks[seat].join(", ")));
    return button(
      "row",
      () => draft.correct(hand.id),
      { on: draft.desk.correcting?.hand === hand.id, off: isEnding },
      el(
        "header",
        el("b", place),
        el("span", hand.title ?? `${entryText(draft, hand.entry)} · waiting to be scored`),
        picture(hand.unsent ? "clock" : "pencil"),
      ),
      hand.deltas && el(".columns", hand.deltas.map(cell)),
      hand.patterns?.length > 0 && el("small.patterns", hand.patterns.join(" · ")),
    );
  };
  const undo = button(
    "chip",
    () => draft.undo(),
    { off: !hands.length || isEnding || draft.refusal || draft.ended },
    picture("undo"),
    "Undo last hand",
  );
  return el(
    "section.card.sheet",
    { "aria-label": "Score sheet" },
    el("header", el("h2", "Score sheet"), undo),
    hands.length
      ? [
          el(".columns.names", columnNames(game)),
          el(".rows", hands.map(row).reverse()),
          el("p.aside", "Tap a hand to correct or delete it, or to insert a forgotten one before it."),
        ]
      : el("p.aside", "Hands appear here as you confirm them."),
  );
}

export function standingView({ players, scores, places, results, notes }) {
  const seats = [...players.keys()].sort((one, other) => places[one] - places[other]);
  const row = (seat) =>
    el(
      "tr",
      el("th", { scope: "row" }, ordinal(places[seat])),
      el("td", playerName(players[seat])),
      el("td", number(scores[seat])),
      el("td", amount(results[seat])),
    );
  const head = ["Place", "Player", "Score", "Result"].map((text) => el("th", text));
  return [
    el("table.standing", el("thead", el("tr", head)), el("tbody", seats.map(row))),
    notes.map((text) => el("p.aside.note", text)),
  ];
}
