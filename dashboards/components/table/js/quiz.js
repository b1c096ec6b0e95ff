// "Try it again": the answer is hidden, and any discard that is about as good is accepted.

import { el } from "../../web/dom.js";
import { tr } from "../../web/messages.js";
import { parseTiles, tile, tileName } from "../../web/tiles.js";
import { byMoment } from "./game.js";
import { describeOption } from "./reasons.js";

/** @import { Decision, Option, Quiz, Tile, Viewer, Wish } from "./types.js" */

/** The bottom seat's mistakes that another discard would have avoided, in the order of play. @param {Viewer} viewer */
export function puzzles({ game, seat }) {
  const notes = game.notes.filter((note) => note.retry && note.seat === seat);
  const moments = notes.map(({ hand, event }) => ({ hand, step: event - 1 })).sort(byMoment);
  return moments.filter((moment, n) => n === 0 || byMoment(moment, moments[n - 1]));
}

/** @param {Viewer} viewer @param {Wish} moment */
export function startQuiz(viewer, moment) {
  viewer.go(moment, { quiz: { tried: [], solved: false, found: false } });
}

/** The discard at hand if there is one, and otherwise the next mistake. @param {Viewer} viewer */
export function tryAgain(viewer) {
  const { decision } = viewer;
  if (decision && !viewer.quiz) {
    return startQuiz(viewer, { step: decision.event - 1 });
  }
  const next = viewer.nearest(puzzles(viewer), 1) ?? puzzles(viewer)[0];
  if (next) startQuiz(viewer, next);
}

/**
 * A click on one of the bottom seat's tiles: a guess in a quiz, and otherwise a question.
 * @param {Viewer} viewer @param {Tile} name
 */
export function chooseTile(viewer, name) {
  const { choice } = viewer;
  const option = choice?.options.find((candidate) => candidate.name === name);
  if (!choice || !option) return;
  if (!viewer.quiz || viewer.quiz.solved) return viewer.change({ focus: name });
  const { fault, played } = choice;
  const isRight = name === played && fault?.declare != null ? fault.declare === !!viewer.quiz.riichi : option.good;
  const quiz = { ...viewer.quiz, tried: [...viewer.quiz.tried, name], solved: isRight, found: isRight };
  viewer.change({ quiz, focus: isRight ? name : null });
}

/** @param {Decision} choice @param {Option | undefined} found */
function solution({ options, played, fault }, found) {
  if (fault?.declare != null && (found?.name ?? played) === played) {
    const given = { tile: tileName(played) };
    return fault.declare ? tr("Declare riichi with {tile}.", given) : tr("Cut {tile}, and stay silent.", given);
  }
  const best = options.find(({ good }) => good) ?? options[0];
  const given = { tile: tileName((found ?? best).name) };
  if (!found) return tr("The first choice is {tile}.", given);
  return found === best
    ? tr("Yes: {tile} is the first choice.", given)
    : tr("Yes: {tile} is about as good as the first choice.", given);
}

/** @param {Viewer} viewer */
export function quizPanel(viewer) {
  const { quiz, choice } = viewer;
  if (!quiz || !choice) return null;
  const last = choice.options.find(({ name }) => name === quiz.tried.at(-1));
  const stop = el("button", { onclick: () => viewer.change({ quiz: null }) }, tr("Stop"));
  if (quiz.solved) {
    const next = viewer.nearest(puzzles(viewer), 1);
    return el(
      `.quiz.${quiz.found ? "right" : ""}`,
      el("h3", quiz.found && "✓ ", solution(choice, quiz.found ? last : undefined)),
      el(".actions", next && el("button.primary", { onclick: () => startQuiz(viewer, next) }, tr("Next one")), stop),
    );
  }
  const focus = choice.fault?.declare == null ? choice.options.find(({ good }) => good)?.name : null;
  const giveUp = () => viewer.change({ quiz: { ...quiz, solved: true }, focus });
  // Each tile may be tried again the other way.
  const declare = () => viewer.change({ quiz: { ...quiz, tried: [], riichi: !quiz.riichi } });
  return el(
    ".quiz",
    // Above the tiles, since on a phone held sideways nothing below them is in view.
    last
      ? el(
          "p.wrong",
          el("b", "✗ ", tr("There is better than {tile}.", { tile: tileName(last.name) }), " "),
          describeOption(viewer, last),
        )
      : el("h3", tr("Your turn: what would you discard?")),
    el(".candidates", candidates(viewer, choice, quiz)),
    el(
      ".actions",
      choice.riichi !== null && el("button", { "aria-pressed": !!quiz.riichi, onclick: declare }, tr("With riichi")),
      el("button", { onclick: giveUp }, tr("Show the answer")),
      stop,
    ),
  );
}

/**
 * In the order of the hand, since that of the options would give the answer away.
 * @param {Viewer} viewer @param {Decision} choice @param {Quiz} quiz
 */
function candidates(viewer, choice, quiz) {
  const { hand, drawn } = viewer.frame.seats[viewer.seat];
  const held = [...new Set(parseTiles(hand + (drawn ?? "")))];
  return held
    .filter((name) => choice.options.some((option) => option.name === name))
    .map((name) => {
      const disabled = quiz.tried.includes(name) ? "" : null;
      return el("button", { disabled, onclick: () => chooseTile(viewer, name) }, tile(name));
    });
}
