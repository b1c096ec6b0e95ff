// The scoreboard, the score sheet so far, and the final standing.

import { el } from "../../web/dom.js";
import { counted, number, ordinal, signed } from "../../web/format.js";
import { amount, button, picture, playerName, toggled } from "./parts.js";

export function scoreboardView(draft, status) {
  const { game, menu, correcting, screen } = draft.kept;
  const { form, start } = draft;
  const takesRiichi = menu.riichi && screen === "hand" && !draft.isOver;
  const plate = (name, seat) => {
    const [on, deals] = [form.riichi.includes(seat), start?.dealer === seat];
    const stick = button("stick", () => (form.riichi = toggled(form.riichi, seat)), { on, label: `Riichi: ${name}` }, on ? el("i") : "Riichi");
    return el(
      `.plate.${deals ? "dealer" : ""}`,
      el("span.wind", start ? start.winds[seat] : "·"),
      playerName(name),
      !correcting && el("b.score", number(game.scores[seat])),
      !correcting && !menu.riichi && el("small", signed(game.net[seat])),
      takesRiichi && stick,
    );
  };
  const counters = [start?.honba > 0 && `${start.honba} honba`, start?.sticks > 0 && counted(start.sticks, "stick")];
  const title = start?.label ?? (draft.isOver ? "Game over" : `Hand ${draft.hands.length + 1}`);
  return el(
    `.scoreboard.felt.${draft.isCurrent ? "" : "behind"}`,
    { role: "group", "aria-label": "Scores" },
    el("header", el("h1", title), counters.map((text) => text && el("span.counter", text)), status),
    el(".columns", game.players.map(plate)),
  );
}

export function scoreSheetView(draft) {
  const { game, correcting } = draft.kept;
  const { hands } = draft;
  const row = (hand, index) => {
    const place = hand.start ? hand.start.label + (hand.start.honba ? ` · ${hand.start.honba} honba` : "") : `Hand ${index + 1}`;
    const cell = (delta, seat) => el("", amount(delta), el("small", hand.marks[seat].join(", ")));
    return button(
      "row",
      () => draft.correct(hand.id),
      { on: correcting?.hand === hand.id },
      el("header", el("b", place), el("span", hand.title ?? waitingTitle(draft.kept, hand.entry)), picture(hand.unsent ? "clock" : "pencil")),
      hand.deltas && el(".columns", hand.deltas.map(cell)),
      hand.patterns?.length > 0 && el("small.patterns", hand.patterns.join(" · ")),
    );
  };
  const undo = button("chip", () => draft.undo(), { off: !hands.length }, picture("undo"), "Undo last hand");
  return el(
    "section.card.sheet",
    { "aria-label": "Score sheet" },
    el("header", el("h2", "Score sheet"), undo),
    hands.length
      ? [el(".columns.names", game.players.map(playerName)), el(".rows", hands.map(row).reverse())]
      : el("p.aside", "Hands appear here as you confirm them. Tap one to correct it."),
  );
}

function waitingTitle({ game, menu }, { kind, wins }) {
  const winners = () => `${wins.map(({ seat }) => game.players[seat]).join(" and ")} won`;
  return `${{ draw: "Draw", penalty: menu.words.penalty }[kind] ?? winners()} · waiting to be scored`;
}

export function standingView({ players, scores, places, results }) {
  const seats = [...players.keys()].sort((one, other) => places[one] - places[other]);
  const row = (seat) =>
    el("tr", el("th", { scope: "row" }, ordinal(places[seat])), el("td", playerName(players[seat])), el("td", number(scores[seat])), el("td", amount(results[seat])));
  const head = ["Place", "Player", "Score", "Result"].map((text) => el("th", text));
  return el("table.standing", el("thead", el("tr", head)), el("tbody", seats.map(row)));
}
