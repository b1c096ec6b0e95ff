// The screens of a game in progress: a hand, its tiles, the end, and final scores alone.

import { el } from "../../web/dom.js";
import { counted, number } from "../../web/format.js";
import { wayOf } from "./form.js";
import { button, digitsInput, notice, payment, picture, playerName, toggled } from "./parts.js";
import { Picker, circumstancesView, itemsView, pickerView, unscoredView, valueHeadline } from "./picker.js";
import { questionsView } from "./questions.js";
import { scoreSheetView, scoreboardView, standingView } from "./sheet.js";

/** `desk` holds the `draft`, its `status` and `notices`, and the way to `leave` for the list. */
export function playingView(desk) {
  const { draft } = desk;
  const { screen, game } = draft.kept;
  const winner = screen === "hand" && draft.form.wins.find(({ seat }) => seat === draft.form.picking);
  if (winner) return tilesView(desk, winner);
  const body = () => {
    if (screen === "scores") return finalScoresView(draft);
    if (screen === "discard") return discardView(draft);
    return screen === "end" || draft.isOver ? endView(draft) : handView(draft);
  };
  const hasHands = draft.hands.length > 0;
  const show = (next) => () => Object.assign(draft.kept, { screen: next, correcting: null });
  const actions = el(
    ".actions",
    button("plain", desk.leave, {}, picture("left"), "All games"),
    screen === "hand" && !draft.isOver && button("plain", show(hasHands ? "end" : "scores"), {}, picture("flag"), hasHands ? "End now" : "Final scores"),
    button("plain", show("discard"), {}, picture("close"), "Discard"),
  );
  return el(
    ".screen.two",
    el(".main", screen !== "scores" && scoreboardView(draft, desk.status), desk.notices, body()),
    el(".side", screen !== "scores" && scoreSheetView(draft), actions, el("p.aside.about", game.about)),
  );
}

function bottomBar(...children) {
  return el(".bar", { "data-key": "bar" }, children);
}

function handView(draft) {
  const { menu, game, correcting } = draft.kept;
  const { entry, answer, form, start } = draft;
  const hand = answer?.game?.hands.find(({ id }) => id === answer.hand);
  const cancel = correcting && button("plain", () => (draft.kept.correcting = null), {}, "Cancel");
  const preview = () => {
    if (answer?.refusal) return notice("problem", answer.refusal);
    if (hand) return [el("p.what", hand.title), payment(game.players, hand.deltas)];
    return el("p.aside", "The payment is on its way. You can confirm without it.");
  };
  const confirm = button("primary", () => draft.confirm(), { off: !entry || answer?.refusal }, correcting ? "Save the correction" : "Confirm hand");
  return [
    correcting && el("p.correcting", picture("pencil"), "Correcting this hand. The later ones are worked out again."),
    questionsView({ menu, form, start, players: game.players }),
    (entry || correcting) && bottomBar(entry && el(".preview", { role: "status", "aria-label": "Payment" }, preview()), el(".actions", cancel, confirm)),
  ];
}

function tilesView({ draft, notices }, winner) {
  const { menu, game } = draft.kept;
  const { form, answer } = draft;
  const picker = new Picker(menu.keyboard, winner.tiles, form);
  const way = wayOf(form, winner);
  const riichi = { on: form.riichi.includes(winner.seat), toggle: () => (form.riichi = toggled(form.riichi, winner.seat)) };
  const close = () => {
    winner.byTiles = picker.missing <= 0;
    form.picking = null;
  };
  const scored = picker.missing <= 0 && answer;
  const verdict = () => {
    if (!scored) return unscoredView(picker);
    return scored.refusal ? notice("problem", scored.refusal) : valueHeadline(scored);
  };
  const about = [draft.start?.winds[winner.seat], menu.words[way].toLowerCase()].filter(Boolean).join(", ");
  const back = button("round", close, { label: "Back" }, picture("left"));
  const use = button("primary", close, { off: picker.missing > 0 || scored?.refusal }, "Use this hand");
  return el(
    ".screen.two.picking",
    el(
      ".main",
      el("header.title", back, el("h1", playerName(game.players[winner.seat])), el("span.aside", about)),
      pickerView(picker, answer?.waits),
      circumstancesView(picker, way, { riichi }),
    ),
    el(
      ".side",
      notices,
      scored?.items?.length > 0 && el(".card.why", itemsView(menu.keyboard, scored)),
      el(`.bar.${picker.missing > 0 ? "idle" : ""}`, { "data-key": "bar" }, el(".verdict", { role: "status" }, verdict()), use),
    ),
  );
}

function backButton(draft, text) {
  return button("plain", () => (draft.kept.screen = "hand"), {}, text);
}

function standingOrWhyNot(answer) {
  if (answer?.refusal) return notice("problem", answer.refusal);
  return answer?.standing ? standingView(answer.standing) : el("p.aside", "The result is being worked out.");
}

function endView(draft) {
  const { answer, isOver } = draft;
  const save = button("primary", () => draft.send({ do: "finish" }), { off: answer?.refusal }, "Save to the club");
  const early = !isOver && el("p.aside", `The game stops after ${counted(draft.hands.length, "hand")}, as when time is called.`);
  return [
    el(".card.padded", el("h2", isOver ? "Final result" : "End the game now?"), early, standingOrWhyNot(answer)),
    bottomBar(el(".actions", !isOver && backButton(draft, "Play on"), save)),
  ];
}

function finalScoresView(draft) {
  const { game, menu, scores } = draft.kept;
  const typed = game.players.map((_, seat) => (scores[seat] ??= { digits: "", minus: false }));
  const sum = typed.reduce((total, { digits, minus }) => total + (minus ? -digits : +digits), 0);
  const lastOpen = typed.filter(({ digits }) => !digits).length === 1;
  const row = (name, seat) => {
    const score = typed[seat];
    // Totals add up to what the table started with, and gains and losses to nothing.
    const rest = Math.abs(sum) < Math.abs(menu.total - sum) / 2 ? -sum : menu.total - sum;
    const fill = () => Object.assign(score, { digits: `${Math.abs(rest)}`, minus: rest < 0 });
    return el(
      ".final",
      el("", playerName(name), lastOpen && !score.digits && button("link", fill, {}, `The rest: ${number(rest)}`)),
      button("round", () => (score.minus = !score.minus), { on: score.minus, label: `Minus: ${name}` }, score.minus ? "−" : "+"),
      digitsInput(`Score of ${name}`, score.digits, 7, (digits) => (score.digits = digits)),
    );
  };
  const { finalScores, answer } = draft;
  const save = button("primary", () => draft.send({ do: "finish", scores: finalScores }), { off: !finalScores || answer?.refusal }, "Save to the club");
  const how = `Each player's points at the end (${number(menu.total)} in all), or what each won or lost.`;
  return [
    el("header.title", el("h1", "Final scores")),
    el(".card.padded", el("p.aside", menu.riichi ? `${how} Leave out the uma.` : how), game.players.map(row)),
    finalScores && el(".card.padded", standingOrWhyNot(answer)),
    bottomBar(el(".actions", backButton(draft, "By hands"), save)),
  ];
}

function discardView(draft) {
  const text = `Its ${counted(draft.hands.length, "hand")} will be gone for good, and nothing goes into the standings.`;
  const discard = button("primary.danger", () => draft.send({ do: "discard" }), {}, "Discard the game");
  return el(".card.padded", el("h2", "Discard this game?"), draft.hands.length > 0 && el("p", text), el(".actions", backButton(draft, "Keep it"), discard));
}
