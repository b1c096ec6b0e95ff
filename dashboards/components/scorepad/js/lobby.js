// Before a game: those still unfinished, and the choice of rules and players for a new one.

import { el } from "../../web/dom.js";
import { icon } from "../../web/icons.js";
import { REGION, tr, trN } from "../../web/messages.js";
import { bottomBar, button, nameInput, notice, playerName, question } from "./parts.js";
import { chosenGame, gameChooser } from "./rules.js";

/** @import { Attributes, Recorder, Screen, Setup } from "./types.js" */

const MOST_SUGGESTED = 16;
const STARTED = new Intl.DateTimeFormat(REGION, { day: "numeric", month: "short", hour: "2-digit", minute: "2-digit" });

/** @param {Recorder} recorder */
export function lobbyView(recorder) {
  const { setup, kinds } = recorder;
  const { set, length } = chosenGame(kinds, setup);
  const players = set.winds.map((_, seat) => (setup.names[seat] ?? "").trim());
  const start = (/** @type {Screen} */ screen) => () => recorder.start({ rules: set.key, length, players }, screen);
  const off = !players.every(Boolean);
  const games = recorder.unfinished;
  return el(
    `.screen.lobby.${games.length ? "two" : ""}`,
    games.length > 0 &&
      el(
        ".side",
        el(
          "section.card.unfinished",
          { "aria-label": tr("Unfinished games") },
          el("header", el("h2", tr("Unfinished games"))),
          games.map((game) => gameButton(recorder, game)),
        ),
      ),
    el(
      ".main",
      { "data-key": "setup" },
      el("header.title", el("h1", tr("Record a game"))),
      recorder.notices,
      gameChooser(kinds, setup),
      question(
        tr("Players"),
        seatingButtons(setup, players),
        el(
          ".seats",
          set.winds.map((wind, seat) => seatInput(setup, wind, seat)),
        ),
        suggestions(recorder, players),
      ),
      bottomBar(
        setup.problem && notice("problem", setup.problem),
        el(
          ".actions",
          button("plain", start("scores"), { off }, tr("Final scores only")),
          button("primary", start("hand"), { off }, tr("Start")),
        ),
      ),
    ),
  );
}

/** @param {Recorder} recorder @param {Recorder["unfinished"][number]} game */
function gameButton(recorder, { draft, players, started, hands, in_club: reopened, unsent }) {
  const about = [
    started && STARTED.format(new Date(started)),
    hands !== undefined && trN("{n} hand", "{n} hands", hands),
    reopened && "reopened",
    unsent && tr("not all sent yet"),
  ];
  const names = players.flatMap((name, seat) => [seat > 0 && ", ", el("bdi", name)]);
  return button(
    "game",
    () => recorder.open(draft),
    {},
    el("", el("b", names), el("small", about.filter(Boolean).join(" · "))),
    icon("right"),
  );
}

/** @param {Setup} setup @param {string[]} players */
function seatingButtons(setup, players) {
  const clear = () => Object.assign(setup, { names: [], typing: null, problem: null });
  return players.some(Boolean) && button("link", clear, {}, tr("Clear"));
}

/** @param {Setup} setup @param {string} wind @param {number} seat */
function seatInput(setup, wind, seat) {
  const set = (/** @type {string} */ name) => {
    setup.names[seat] = name;
    Object.assign(setup, { typing: name ? seat : null, problem: null });
  };
  /** @type {Attributes["onkeydown"]} */
  const onkeydown = ({ key, isComposing, target }) => {
    if (key === "Enter" && !isComposing) target.closest(".seat")?.nextElementSibling?.querySelector("input")?.focus();
  };
  const input = nameInput(wind, setup.names[seat] ?? "", set, {
    onkeydown,
    placeholder: seat ? tr("Name") : tr("Name of the first dealer"),
    enterkeyhint: "next",
  });
  const clear =
    setup.names[seat] && button("clear", () => set(""), { label: tr("Clear {wind}", { wind }) }, icon("close"));
  return el(".seat", el("span", wind), input, clear);
}

/**
 * Members whose names hold what is being typed; failing that, anyone for the next empty seat.
 * @param {Recorder} recorder @param {string[]} players
 */
function suggestions({ setup, members }, players) {
  const free = members.filter((name) => !players.includes(name));
  const typing = setup.typing ?? -1;
  const typed = players[typing]?.toLowerCase();
  const matching =
    typed && !members.includes(players[typing]) ? free.filter((name) => name.toLowerCase().includes(typed)) : [];
  const seat = matching.length ? typing : players.indexOf("");
  const take = (/** @type {string} */ name) => {
    setup.names[seat] = name;
    Object.assign(setup, { typing: null, problem: null });
  };
  const shown = (matching.length ? matching : free).slice(0, MOST_SUGGESTED);
  return (
    seat >= 0 &&
    el(
      ".chips",
      { role: "group", "aria-label": tr("Members") },
      shown.map((name) => button("chip", () => take(name), {}, playerName(name))),
    )
  );
}
