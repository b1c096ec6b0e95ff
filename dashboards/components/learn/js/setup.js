// Before a game is written down: those that this browser has, and a new one's rules and players.

import {
  bottomBar,
  button,
  chip,
  digitsInput,
  nameInput,
  question,
  segments,
  stepper,
} from "../../scorepad/js/parts.js";
import { chosenGame, gameChooser } from "../../scorepad/js/rules.js";
import { el } from "../../web/dom.js";
import { icon } from "../../web/icons.js";
import { tr, trN } from "../../web/messages.js";
import { WINDS } from "../../web/tiles.js";

/** @import { Writer } from "./types.js" */

const MOST_COUNTERS = 99;
/** @type {string[]} */
const typedScores = [];

/** @param {Writer} page */
export function setupView(page) {
  const { setup, games } = page;
  const { set, length } = chosenGame(page.data.kinds, setup);
  const players = set.winds.map((_, seat) => setup.names[seat].trim());
  const scores = players.map((_, seat) => (typedScores[seat] ?? "").replace(/[\s,]/g, ""));
  const named = players.filter(Boolean);
  const hasScores = setup.late && scores.some(Boolean);
  const off = new Set(named).size < named.length || (hasScores && !scores.every((score) => /^-?\d{1,7}$/.test(score)));
  const late = {
    ...setup.start,
    dealer: setup.start.dealer % players.length,
    scores: hasScores ? scores.map(Number) : null,
  };
  const first = { wind: 0, dealer: 0, honba: 0, sticks: 0, scores: null };
  const start = () => page.start({ rules: set.key, length, players, start: setup.late ? late : first });
  const seats = set.winds.map((wind, seat) =>
    el(
      ".seat",
      el("span", wind),
      nameInput(wind, setup.names[seat], (name) => (setup.names[seat] = name), { placeholder: tr("Name") }),
    ),
  );
  return el(
    ".screen",
    el("header.title", el("h1", tr("Write down a game"))),
    el("p.aside", tr("Tap every move, and get its replay and review. Hands that you cannot see stay unknown.")),
    games.length > 0 &&
      el(
        "section.card.unfinished",
        el("header", el("h2", tr("In this browser"))),
        games.map((game) => gameRow(page, game)),
      ),
    gameChooser(page.data.kinds, setup),
    question(tr("Players, as they sit in the first hand"), null, el(".seats", seats)),
    el(
      ".chips",
      chip(tr("Start in the middle of a game"), setup.late, () => (setup.late = !setup.late)),
    ),
    setup.late && lateStart(page, set.winds),
    bottomBar(
      off && el("p.aside", tr("Give each player another name, and all the scores or none.")),
      button("primary", start, { off }, tr("Start")),
    ),
  );
}

/** @param {Writer} page @param {Writer["games"][number]} game */
function gameRow(page, { id, players, started, hands }) {
  const about = `${started.slice(0, 16).replace("T", " ")} · ${trN("{n} hand", "{n} hands", hands.length)}`;
  const names = el("b", el("bdi", players.filter(Boolean).join(", ") || tr("No names")));
  const remove =
    page.deleting === id
      ? button("link.down", () => page.forget(id), {}, tr("Delete for good"))
      : button("link", () => (page.deleting = id), {}, tr("Delete"));
  return el(
    ".kept",
    button("game", () => page.open(id), {}, el("", names, el("small", about)), icon("right")),
    remove,
  );
}

/** @param {Writer} page @param {string[]} winds */
function lateStart({ setup: { start, names } }, winds) {
  /** @param {string[]} labels @returns {[number, string][]} */
  const numbered = (labels) => labels.map((label, at) => [at, label]);
  const deals = numbered(winds.map((_, at) => `${at + 1}`));
  const scores = winds.map((wind, seat) => {
    const field = digitsInput(
      tr("{wind}'s score", { wind }),
      typedScores[seat] ?? "",
      (text) => (typedScores[seat] = text),
    );
    return el("label", el("small", el("bdi", names[seat] || wind)), field);
  });
  return el(
    ".card.padded",
    segments(tr("Round"), numbered(WINDS), start.wind, (wind) => (start.wind = wind)),
    segments(tr("Hand of the round"), deals, start.dealer, (dealer) => (start.dealer = dealer)),
    el(
      ".numbers",
      stepper(tr("Honba"), start.honba, MOST_COUNTERS, (count) => (start.honba = count)),
      stepper(tr("Sticks"), start.sticks, MOST_COUNTERS, (count) => (start.sticks = count)),
    ),
    el(".columns.scores", scores),
  );
}
