// The buttons and the scrubber.

import { el, find, redraw } from "../../web/dom.js";
import { icon } from "../../web/icons.js";
import { tr, trIn } from "../../web/messages.js";
import { gradeBadge } from "./icons.js";

/** @import { Icon, Viewer } from "./types.js" */

const MARK_SPACING = 0.045; // of the scrubber's length
/** @type {[name: string, picture: Icon, label: string, act: (viewer: Viewer) => void][]} */
const TRANSPORT = [
  ["earlierMistake", "left", tr("Previous mistake"), (viewer) => viewer.moveMistake(-1)],
  ["previousHand", "previousHand", tr("Previous hand"), (viewer) => viewer.moveHand(-1)],
  ["previousDecision", "previousDecision", tr("Previous decision"), (viewer) => viewer.moveDecision(-1)],
  ["back", "left", tr("Step back"), (viewer) => viewer.move(-1)],
  ["play", "play", tr("Autoplay"), (viewer) => viewer.togglePlay()],
  ["forward", "right", tr("Step forward"), (viewer) => viewer.move(1)],
  ["nextDecision", "nextDecision", tr("Next decision"), (viewer) => viewer.moveDecision(1)],
  ["nextHand", "nextHand", tr("Next hand"), (viewer) => viewer.moveHand(1)],
  ["mistake", "right", tr("Next mistake"), (viewer) => viewer.moveMistake(1)],
];

/** @type {[label: string, step: number][]} */
const ENDS = [
  [tr("Deal"), 0],
  [trIn("the end of a hand", "Result"), Infinity],
];

/** @param {HTMLElement} root @param {Viewer} viewer */
export function controlsView(root, viewer) {
  const [range, marks] = [find(root, "input"), find(root, ".marks")];
  range.oninput = () => viewer.go({ step: range.valueAsNumber });
  const buttons = TRANSPORT.map(([name, picture, label, act]) =>
    el(
      `button.go-${name}`,
      { title: label, "aria-label": label, onclick: () => act(viewer) },
      name === "mistake" && "?",
      icon(picture),
      name === "earlierMistake" && "?",
    ),
  );
  const ends = ENDS.map(([label, step]) => el("button.end", { onclick: () => viewer.go({ step }) }, label));
  find(root, ".scrubber").append(...ends);
  find(root, ".transport").append(...buttons);
  const [play, mistake] = [find(root, "button.go-play"), find(root, "button.go-mistake")];

  return () => {
    const last = viewer.game.lastStep(viewer.hand);
    Object.assign(range, { max: last, value: viewer.step, disabled: last === 0 });
    range.style.setProperty("--done", `${last ? viewer.step / last : 0}`);
    redraw(marks, [viewer.hand, viewer.seat, viewer.game.progress], () => last > 0 && scrubberMarks(viewer, last));
    redraw(play, !viewer.timer, () => icon(viewer.timer ? "pause" : "play"));
    play.setAttribute("aria-pressed", `${!!viewer.timer}`);
    const mistakes = viewer.game.mistakeMoments(viewer.seat);
    find(root, "button.go-earlierMistake").disabled = !viewer.nearest(mistakes, -1);
    mistake.disabled = !viewer.nearest(mistakes, 1);
  };
}

/** Where marks would lie on each other, the one that matters more stays. @param {Viewer} viewer @param {number} last */
function scrubberMarks(viewer, last) {
  const { game, hand } = viewer;
  const notes = game
    .notesFor(viewer.seat)
    .filter((note) => note.hand === hand)
    .map(({ step, title, grade }) => ({ step, title, look: gradeBadge(grade) }));
  const shouts = viewer.current.frames.map((_, step) => ({ step, ...game.frame(hand, step).say }));
  const calls = ["win", "discard", "call"].flatMap((kind) =>
    shouts.flatMap(({ step, act, seat, shout }) => {
      if (act !== kind || !shout || seat == null) return [];
      const look = el(`span.shouted.by-${act}`, act === "win" ? "★" : shout[0]);
      return { step, title: `${viewer.current.winds[seat]}: ${shout}`, look };
    }),
  );
  /** @type {typeof notes} */
  const kept = [];
  for (const mark of [...notes, ...calls]) {
    if (kept.every(({ step }) => Math.abs(step - mark.step) >= last * MARK_SPACING)) kept.push(mark);
  }
  return kept.map(({ step, title, look }) =>
    el("button.mark", { style: `--at: ${step / last}`, title, tabindex: -1, onclick: () => viewer.go({ step }) }, look),
  );
}
