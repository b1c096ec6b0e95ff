// The screens of a game in progress: a hand, its tiles, the end, and final scores alone.

import { el } from "../../web/dom.js";
import { number } from "../../web/format.js";
import { icon } from "../../web/icons.js";
import { lowered, tr, trN } from "../../web/messages.js";
import { refusalView, rivalView } from "./doubts.js";
import { entryText, pointsOf, typeScore, wayOf } from "./form.js";
import { bottomBar, button, columnNames, digitsInput, notice, payment, playerName, toggled } from "./parts.js";
import { circumstancesView, missingTiles, Picker, pickerView, unscoredView, valueHeadline, whyView } from "./picker.js";
import { questionsView } from "./questions.js";
import { mendSeats, seatsView } from "./seats.js";
import { scoreboardView, scoreSheetView, standingView } from "./sheet.js";

/** @import { Child, Icon, Known, Page, Picked, Screen, Trial, Winner } from "./types.js" */

/** @param {Page} page */
export function playingView(page) {
  const { draft } = page;
  const { game, desk } = draft;
  const body = bodyOf(draft);
  const winner = pickedWinner(draft);
  if (winner?.tiles) return tilesView(page, winner, winner.tiles);
  const hasHands = draft.hands.length > 0;
  const hasBoard = body !== finalScoresView && body !== seatsView;
  const isFree = !draft.refusal && !draft.isEnding && !draft.ended;
  const show = (/** @type {Screen} */ screen) => () => Object.assign(desk, { screen, correcting: null });
  const actions = el(
    ".actions",
    page.leave && button("plain", page.leave, {}, icon("left"), tr("All games")),
    isFree &&
      body === handView &&
      button(
        "plain",
        show(hasHands ? "end" : "scores"),
        {},
        icon("flag"),
        hasHands ? tr("End now") : tr("Final scores"),
      ),
    page.leave &&
      isFree &&
      body !== seatsView &&
      button("plain", () => mendSeats(draft), {}, icon("pencil"), tr("Names and seats")),
    page.leave && isFree && !game.in_club && button("plain", show("discard"), {}, icon("close"), tr("Discard")),
  );
  const reopened =
    isFree &&
    game.in_club &&
    notice("waiting", tr("This game is open again. The standings keep its earlier result until you save it."));
  return el(
    ".screen.two",
    el(
      ".main",
      hasBoard && scoreboardView(draft, page.status, body === handView),
      page.notices,
      el(".notices", reopened),
      body(draft),
    ),
    el(".side", hasBoard && scoreSheetView(draft), actions, page.code, el("p.aside.about", game.about)),
  );
}

/** The one whose tiles are being tapped. @param {Known} draft */
export function pickedWinner(draft) {
  return bodyOf(draft) === handView ? draft.form.wins.find(({ seat }) => seat === draft.form.picking) : undefined;
}

/** @param {Known} draft @param {Winner} winner */
export function closeTiles({ menu, form }, winner) {
  winner.byTiles = missingTiles(menu.keyboard, winner.tiles) <= 0;
  form.picking = null;
}

/** @param {Known} draft @returns {(draft: Known) => Child} */
function bodyOf(draft) {
  const { screen, correcting } = draft.desk;
  if (draft.slip.deleting) return deletingView;
  if (correcting) return handView;
  if (draft.refusal) return refusalView;
  if (draft.isEnding || draft.ended) return sendingView;
  if (screen === "scores" && !draft.hands.length) return finalScoresView;
  if (screen === "seats") return seatsView;
  if (screen === "discard") return discardView;
  return screen === "end" || draft.isOver ? endView : handView;
}

/** @param {Known} draft */
function sendingView(draft) {
  return el("p.aside.wait", draft.isSending("discard") ? tr("Discarding the game…") : tr("Saving the game…"));
}

/** @param {Known} draft */
function handView(draft) {
  const { menu, game, slip, entry, answer, form, start, rival } = draft;
  const { correcting } = draft.desk;
  if (rival) return rivalView(draft, rival);
  const preview = () => {
    if (answer?.refusal) return notice("problem", answer.refusal);
    const hand = answer?.game?.hands.find(({ id }) => id === draft.question?.change?.hand);
    if (hand?.deltas) return [el("p.what", hand.title), payment(columnNames(game), hand.deltas)];
    return el("p.aside", answer?.clash ?? tr("The payment is on its way. You can confirm without it."));
  };
  const cancel = (correcting || slip.was) && button("plain", () => draft.putAway(), {}, tr("Cancel"));
  const doing = slip.was ? tr("Save the correction") : correcting ? tr("Insert the hand") : tr("Confirm hand");
  const confirm = button("primary", () => draft.confirm(), { off: !entry || answer?.refusal }, doing);
  return [
    el(".purpose", purposeView(draft)),
    questionsView({ menu, form, start, game }),
    (entry || correcting) &&
      bottomBar(
        entry && el(".preview", { role: "status", "aria-label": tr("Payment") }, preview()),
        el(".actions", cancel, confirm),
      ),
  ];
}

/** What the form is for, unless that is the hand in play. @param {Known} draft */
function purposeView(draft) {
  const { slip, desk, hands, game } = draft;
  /** @param {Icon} picture @param {string} text */
  const says = (picture, text) => el("p.correcting", icon(picture), text);
  if (slip.was) {
    const there = !slip.settles && hands.find(({ id }) => id === slip.hand);
    const insert = button(
      "chip",
      () => there && draft.insertBefore(there.id),
      {},
      icon("plus"),
      tr("Insert a hand before it"),
    );
    const remove = button("chip", () => (slip.deleting = true), {}, icon("erase"), tr("Delete it"));
    return [
      says("pencil", tr("Correcting this hand. The later ones are worked out again.")),
      there && el(".chips", insert, remove),
    ];
  }
  if (desk.correcting) return says("plus", tr("Inserting a forgotten hand. The later ones are worked out again."));
  if (!slip.hand) return null;
  const marked = (desk.waiting[0]?.form.riichi ?? []).map((player) => game.players[player]);
  return [
    says("undo", tr("This hand is out of the game until you confirm it again.")),
    marked.length > 0 &&
      el(
        "p.aside",
        tr("Riichi in the hand now in play is kept, and comes back after this one: {names}.", {
          names: marked.join(", "),
        }),
      ),
    el(
      ".chips",
      button("chip", () => draft.putAway(), {}, icon("erase"), tr("Leave it out")),
    ),
  ];
}

/** @param {Known} draft */
function deletingView(draft) {
  const remove = button("primary.danger", () => draft.deleteCorrected(), {}, tr("Delete the hand"));
  return el(
    ".card.padded",
    el("h2", tr("Delete this hand?")),
    draft.slip.was && el("p", entryText(draft, draft.slip.was)),
    el("p.aside", tr("The later hands are worked out again.")),
    el(
      ".actions",
      button("plain", () => draft.putAway(), {}, tr("Keep it")),
      remove,
    ),
  );
}

/** @param {Page} page @param {Winner} winner @param {Picked} tiles */
function tilesView({ draft, notices }, winner, tiles) {
  const { menu, game, form, answer } = draft;
  const picker = new Picker(menu.keyboard, tiles, form);
  const way = wayOf(form, winner);
  const riichi = {
    on: form.riichi.includes(winner.seat),
    toggle: () => (form.riichi = toggled(form.riichi, winner.seat)),
  };
  const close = () => closeTiles(draft, winner);
  const scored = picker.missing <= 0 ? answer : null;
  const verdict = () => {
    if (!scored) return unscoredView(picker);
    return scored.refusal ? notice("problem", scored.refusal) : valueHeadline(scored);
  };
  const about = [draft.start?.winds[game.seating.indexOf(winner.seat)], lowered(menu.words[way])]
    .filter(Boolean)
    .join(", ");
  const back = button("round", close, { label: tr("Back") }, icon("left"));
  const use = button("primary", close, { off: picker.missing > 0 || scored?.refusal }, tr("Use this hand"));
  return el(
    ".screen.two.picking",
    el(
      ".main",
      el(
        "header.title",
        back,
        el("h1", playerName(game.players[winner.seat], game.short[winner.seat])),
        el("span.aside", about),
      ),
      pickerView(picker, answer?.waits),
      circumstancesView(picker, way, { riichi }),
    ),
    el(
      ".side",
      notices,
      whyView(scored),
      el(
        `.bar.${picker.missing > 0 ? "idle" : ""}`,
        { "data-key": "bar" },
        el(".verdict", { role: "status" }, verdict()),
        use,
      ),
    ),
  );
}

/** @param {Known} draft @param {string} text */
function backButton(draft, text) {
  return button("plain", () => (draft.desk.screen = "hand"), {}, text);
}

/** @param {Trial | null} answer */
function standingOrWhyNot(answer) {
  if (answer?.refusal) return notice("problem", answer.refusal);
  return answer?.standing ? standingView(answer.standing) : el("p.aside", tr("The result is being worked out."));
}

/** @param {Known} draft */
function endView(draft) {
  const { answer, isOver, game } = draft;
  const save = button("primary", () => draft.end("finish"), { off: answer?.refusal }, tr("Save to the club"));
  const early =
    !isOver &&
    el(
      "p.aside",
      trN(
        "The game stops after {n} hand, as when time is called.",
        "The game stops after {n} hands, as when time is called.",
        draft.hands.length,
      ),
    );
  const replaces =
    game.typed &&
    notice(
      "waiting",
      tr("This game was saved with final scores only. Saving it now replaces them with the result of these hands."),
    );
  return [
    el(
      ".card.padded",
      el("h2", isOver ? tr("Final result") : tr("End the game now?")),
      early,
      replaces,
      standingOrWhyNot(answer),
    ),
    bottomBar(el(".actions", !isOver && backButton(draft, tr("Play on")), save)),
  ];
}

/** @param {Known} draft */
function finalScoresView(draft) {
  const { game, menu, finalScores, answer } = draft;
  const typed = game.players.map((_, player) => (draft.desk.scores[player] ??= { digits: "", minus: false }));
  const sum = typed.reduce((total, score) => total + (pointsOf(score) ?? 0), 0);
  const isUnclear = typed.some((score) => score.digits && pointsOf(score) === null);
  const lastOpen = !isUnclear && typed.filter(({ digits }) => !digits).length === 1;
  const row = (/** @type {number} */ player) => {
    const [name, score] = [game.players[player], typed[player]];
    // Totals add up to what the table started with, and gains and losses to nothing.
    const rest = Math.abs(sum) < Math.abs(menu.total - sum) / 2 ? -sum : menu.total - sum;
    const fill = () => Object.assign(score, { digits: `${Math.abs(rest)}`, minus: rest < 0 });
    return el(
      ".final",
      el(
        "",
        playerName(name),
        lastOpen && !score.digits && button("link", fill, {}, tr("The rest: {rest}", { rest: number(rest) })),
      ),
      button(
        "round",
        () => (score.minus = !score.minus),
        { on: score.minus, label: tr("Minus: {name}", { name }) },
        score.minus ? "−" : "+",
      ),
      digitsInput(tr("Score of {name}", { name }), score.digits, (text) => typeScore(score, text)),
    );
  };
  const save = button(
    "primary",
    () => draft.end("finish", finalScores),
    { off: !finalScores || answer?.refusal },
    tr("Save to the club"),
  );
  const how = tr("Each player's points at the end ({total} in all), or what each won or lost.", {
    total: number(menu.total),
  });
  return [
    el("header.title", el("h1", tr("Final scores"))),
    el(".card.padded", el("p.aside", menu.riichi ? `${how} ${tr("Leave out the uma.")}` : how), game.seating.map(row)),
    isUnclear && notice("waiting", tr("Write each score in whole points, such as 32100 or 32,100.")),
    finalScores && el(".card.padded", standingOrWhyNot(answer)),
    bottomBar(el(".actions", backButton(draft, tr("By hands")), save)),
  ];
}

/** @param {Known} draft */
function discardView(draft) {
  const text = trN(
    "Its {n} hand will not go into the standings.",
    "Its {n} hands will not go into the standings.",
    draft.hands.length,
  );
  const discard = button("primary.danger", () => draft.end("discard"), {}, tr("Discard the game"));
  return el(
    ".card.padded",
    el("h2", tr("Discard this game?")),
    draft.hands.length > 0 && el("p", text),
    el(".actions", backButton(draft, tr("Keep it")), discard),
  );
}
