// One puzzle. The verdict stays at the foot of the screen, with the reasons above it.

import { indexKey } from "../../scorepad/js/indexing.js";
import { bottomBar, button, chip, notice, toggled } from "../../scorepad/js/parts.js";
import { cutsView, splitsView } from "../../scorepad/js/study.js";
import { el } from "../../web/dom.js";
import { icon } from "../../web/icons.js";
import { lessonView } from "../../web/lesson.js";
import { tr } from "../../web/messages.js";
import { meldElement, tile, tileName, tileRow } from "../../web/tiles.js";
import { handView, spotView, tileKeys } from "./spot.js";

/** @import { Drills, Puzzle, Spot, Tile, Won } from "./types.js" */

const RIICHI_MARK = "r"; // as in analyzer/learn/puzzle.py

/** @param {Drills} page */
export function puzzleView(page) {
  const { puzzle, wanted } = page;
  const drill = wanted?.drill;
  const title = page.data.drills[page.rules].find(([kind]) => kind === drill?.kind)?.[1] ?? tr("My mistakes");
  const problem = page.error || (page.line.silent && tr("Paifu is not answering."));
  return el(
    ".screen.puzzle",
    el(
      "header.title",
      button("round", () => page.ask(null), { label: tr("All drills") }, icon("left")),
      el("h1", title),
      drill && el("span.aside", tr("Level {level}", { level: drill.level })),
      indexKey("round"),
    ),
    puzzle ? body(page, puzzle) : problem ? notice("problem", problem) : el("p.aside.wait", tr("Dealing…")),
  );
}

/** @param {Drills} page @param {Puzzle} puzzle */
function body(page, puzzle) {
  const { spot, won, seat = null } = puzzle;
  const held = (/** @type {Tile} */ name, /** @type {string} */ pose) => heldTile(page, puzzle, name, pose);
  const own = spot?.rows.find((row) => row.seat === seat);
  return [
    spot && ownSpot(spot, seat),
    own && el(".rack.felt", handView(own, puzzle.how === "hand" ? held : tile)),
    won && wonView(won),
    el("h2.question-text", puzzle.question),
    choices(page, puzzle),
    page.wasRight !== null && [reasons(page, puzzle), verdict(page, puzzle)],
  ];
}

/** A row alone says what it holds, and is left out if that is nothing. @param {Spot} spot @param {number | null} seat */
function ownSpot(spot, seat) {
  const [only] = spot.rows.length === 1 ? spot.rows : [];
  if (!only) return spotView(spot, seat, (row) => row.seat === seat && el("small.you", tr("You")));
  const about = only.river.length
    ? tr("Your discards")
    : tr("{hand}, and you are {wind}", { hand: spot.about, wind: only.wind });
  const shows = only.river.length + only.melds.length > 0 || only.bonus;
  return shows
    ? spotView({ ...spot, about, rows: [{ ...only, wind: "" }] }, null, () => null)
    : el("p.aside.about", about);
}

/** Once it is answered. @param {Drills} page @param {Puzzle} puzzle @param {string[]} keys */
function markOf({ wasRight, chosen }, { right }, keys) {
  if (wasRight === null) return "";
  if (keys.some((key) => right.includes(key))) return "right";
  return keys.some((key) => chosen.includes(key)) ? "wrong" : "other";
}

/** @param {Drills} page @param {Puzzle} puzzle @param {Tile} name @param {string} pose */
function heldTile(page, puzzle, name, pose) {
  const key = name + (page.withRiichi ? RIICHI_MARK : "");
  const off = page.wasRight === null && !puzzle.answers.some(([one]) => one === key);
  const classes = `held.${pose}.${markOf(page, puzzle, [name, name + RIICHI_MARK])}`;
  return button(classes, () => page.answer([key]), { off, label: tileName(name) }, tile(name));
}

/** @param {Drills} page @param {Puzzle} puzzle */
function choices(page, puzzle) {
  const { answers, how } = puzzle;
  const isOpen = page.wasRight === null;
  if (how === "hand") {
    const mayDeclare = isOpen && answers.some(([key]) => key.endsWith(RIICHI_MARK));
    return (
      mayDeclare &&
      el(
        ".chips",
        chip(tr("With riichi"), page.withRiichi, () => (page.withRiichi = !page.withRiichi)),
      )
    );
  }
  if (how === "buttons") {
    const buttons = answers.map(([key, label, tiles]) =>
      button(`choice.${markOf(page, puzzle, [key])}`, () => page.answer([key]), {}, label, tiles && tileRow(tiles)),
    );
    return el(".answer-buttons", buttons);
  }
  const tap = (/** @type {Tile} */ name) => isOpen && (page.chosen = toggled(page.chosen, name));
  const look = (/** @type {Tile} */ name) => ({
    classes: markOf(page, puzzle, [name]),
    on: page.chosen.includes(name),
  });
  const check = button("primary", () => page.answer(page.chosen), { off: !page.chosen.length }, tr("Check"));
  const names = answers.map(([key]) => key);
  return [tileKeys(names, tap, look), isOpen && bottomBar(check)];
}

/** @param {Won} won */
function wonView({ about, hand, tile: last, melds, beside }) {
  const labelled = beside.map(([label, tiles]) => el("span.labelled-tiles", el("small", label), tileRow(tiles)));
  return el(
    ".spot.felt.won",
    el("header", about),
    el(".own", tileRow(hand), el("span.drawn", tile(last, "completes"))),
    el(
      ".laid",
      melds.map((meld) => meldElement(meld)),
    ),
    el(".beside", labelled),
  );
}

/** @param {Drills} page @param {Puzzle} puzzle */
function reasons(page, { why, why_not: whyNot, waits = [], cuts = [], lesson, link }) {
  const said = why.slice(1).flatMap((sentence) => (sentence === whyNot[page.chosen[0]] ? [] : el("p", sentence)));
  const parts = [
    ...said,
    ...splitsView(waits),
    lesson && lessonView(lesson),
    cutsView(cuts, page, !!link),
    link && el("a.link", { href: link, target: "_blank" }, tr("See it in the replay")),
  ];
  return parts.some(Boolean) && el(".card.why", parts);
}

/** @param {Drills} page @param {Puzzle} puzzle */
function verdict(page, { answers, right, why, why_not: whyNot, how }) {
  const named = answers
    .filter(([key]) => right.includes(key))
    .map(
      ([key, label]) =>
        label ||
        (key.endsWith(RIICHI_MARK) ? tr("{tile} with riichi", { tile: tileName(key.slice(0, 2)) }) : tileName(key)),
    );
  const title = page.wasRight ? tr("Right") : tr("Not quite");
  return bottomBar(
    el(
      `.verdict.${page.wasRight ? "up" : "down"}`,
      { role: "status" },
      el("h2", icon(page.wasRight ? "check" : "close"), title),
      !page.wasRight && how !== "tiles" && el("p", tr("The answer: {answers}.", { answers: named.join(", ") })),
      [why[0], whyNot[page.chosen[0]]].map((sentence) => !!sentence && el("p", sentence)),
    ),
    button("primary", () => page.askNext(), {}, tr("Next")),
  );
}
