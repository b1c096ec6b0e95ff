// The list of fouls and notes, the heaviest first.

import { el, find, redraw, reveal } from "../../web/dom.js";
import { signed } from "../../web/format.js";
import { icon } from "../../web/icons.js";
import { tr, trN } from "../../web/messages.js";
import { gradeBadge, nameOf } from "./icons.js";
import { puzzles, startQuiz } from "./quiz.js";

/** @import { Child, Note, Viewer } from "./types.js" */

/** @param {HTMLElement} root @param {Viewer} viewer */
export function notesView(root, viewer) {
  const [header, list] = [".review header", ".notes"].map((s) => find(root, s));
  return () => {
    const { seat, everyone, preferences, guessing } = viewer;
    const inputs = [seat, everyone, preferences.hideNames, viewer.game.progress];
    redraw(header, inputs, () => notesHeader(viewer));
    const unfolded = [...list.querySelectorAll("details[open]")].map((fold) => fold.className);
    redraw(list, inputs, () => noteRows(viewer));
    for (const name of unfolded) list.querySelector(`.${name}`)?.setAttribute("open", "");
    list.classList.toggle("secret", guessing);
    const here = viewer.notesHere;
    const current = listed(viewer)
      .flat()
      .map((lesson) => lesson.some((note) => here.includes(note)));
    const rows = [...list.querySelectorAll(".note")];
    const newly = rows.find((row, n) => current[n] && !row.classList.contains("current"));
    rows.forEach((row, n) => row.classList.toggle("current", current[n]));
    if (!newly?.closest("details:not([open])")) reveal(list, newly);
  };
}

/** The fouls with the costliest lessons, the other lessons, and the deal-ins. @param {Viewer} viewer */
function listed({ game, everyone, seat }) {
  const lessons = game.lessonsFor(everyone ? null : seat);
  const fouls = lessons.filter(([note]) => note.lesson === undefined && !note.dealIn);
  const remarks = lessons.filter(([note]) => note.lesson !== undefined);
  const dealIns = lessons.filter(([note]) => note.dealIn);
  return [[...fouls, ...remarks.slice(0, game.lessonsShown)], remarks.slice(game.lessonsShown), dealIns];
}

/** @param {Viewer} viewer */
function notesHeader(viewer) {
  /** @param {boolean} everyone @param {Child} label */
  const tab = (everyone, label) =>
    el(
      "button.tab",
      { "aria-pressed": viewer.everyone === everyone, onclick: () => viewer.change({ everyone }) },
      label,
      el("small", `${viewer.game.lessonsFor(everyone ? null : viewer.seat).length}`),
    );
  const [first] = puzzles(viewer);
  const practise = { title: tr("Try each mistake again"), onclick: () => startQuiz(viewer, first) };
  return [
    tab(false, nameOf(viewer, viewer.seat)),
    tab(true, tr("Everyone")),
    first && el("button.practise", practise, icon("retry"), tr("Practise")),
  ];
}

/** @param {Viewer} viewer */
function noteRows(viewer) {
  const { game } = viewer;
  const [first, rest, dealIns] = listed(viewer).map((lessons) => lessons.map((lesson) => noteRow(viewer, lesson)));
  const judged = viewer.everyone ? game.summaries : [game.summaries[viewer.seat]];
  const nothing = judged.some((summary) => summary?.judged)
    ? tr("No fouls, and no mistakes worth a note.")
    : tr("No fouls were found. The record has no discard from a known hand to judge.");
  return [
    first,
    game.isReviewed
      ? !first.length && el("p.aside", nothing)
      : el("p.aside", { role: "status" }, tr("Reviewing the game…")),
    rest.length > 0 &&
      el("details.more", el("summary", trN("{n} smaller point", "{n} smaller points", rest.length)), rest),
    dealIns,
    game.unchecked.length > 0 &&
      el(
        "details.unchecked",
        el("summary", tr("What could not be checked ({unchecked})", { unchecked: game.unchecked.length })),
        el(
          "ul",
          game.unchecked.map((line) => el("li", line)),
        ),
      ),
  ];
}

/** @param {Viewer} viewer @param {Note[]} lesson */
function noteRow(viewer, lesson) {
  const [note] = lesson;
  const cost = lesson.reduce((sum, each) => sum + (each.cost ?? 0), 0);
  const whose = note.seat !== null && (viewer.everyone || note.seat !== viewer.seat) && nameOf(viewer, note.seat);
  return el(
    "button.note",
    { onclick: () => viewer.go(note) },
    gradeBadge(note.grade),
    el("b", note.title, lesson.length > 1 && ` ×${lesson.length}`, cost > 0 && el("span.cost", signed(-cost))),
    el("small", whose && [whose, " · "], viewer.game.handLabel(note.hand)),
    el("span.message", note.message),
  );
}
