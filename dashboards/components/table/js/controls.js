// The buttons and the scrubber.

import { el, redraw } from "../../web/dom.js";
import { gradeBadge, icon } from "./icons.js";

const MARK_SPACING = 0.045; // of the scrubber's length
const TRANSPORT = [
  ["previousHand", "Previous hand", (viewer) => viewer.moveHand(-1)],
  ["previousDecision", "Previous decision", (viewer) => viewer.moveDecision(-1)],
  ["back", "Step back", (viewer) => viewer.move(-1)],
  ["play", "Autoplay", (viewer) => viewer.togglePlay()],
  ["forward", "Step forward", (viewer) => viewer.move(1)],
  ["nextDecision", "Next decision", (viewer) => viewer.moveDecision(1)],
  ["nextHand", "Next hand", (viewer) => viewer.moveHand(1)],
  ["mistake", "Next mistake", (viewer) => viewer.moveMistake(1)],
];

export function controlsView(root, viewer) {
  const [range, marks] = [".scrubber input", ".marks"].map((s) => root.querySelector(s));
  range.oninput = () => viewer.go({ step: range.valueAsNumber });
  const buttons = TRANSPORT.map(([name, label, act]) =>
    el(
      `button.go-${name}`,
      { title: label, "aria-label": label, onclick: () => act(viewer) },
      name === "mistake" ? ["?", icon("forward")] : icon(name),
    ),
  );
  root.querySelector(".transport").append(...buttons);
  const [play, mistake] = [".go-play", ".go-mistake"].map((s) => root.querySelector(s));

  return () => {
    const last = viewer.game.lastStep(viewer.hand);
    range.max = last;
    range.value = viewer.step;
    range.disabled = last === 0;
    range.style.setProperty("--done", last ? viewer.step / last : 0);
    redraw(marks, [viewer.hand, viewer.seat], () => last > 0 && scrubberMarks(viewer, last));
    redraw(play, !viewer.timer, () => icon(viewer.timer ? "pause" : "play"));
    play.setAttribute("aria-pressed", !!viewer.timer);
    mistake.disabled = !viewer.nearest(viewer.game.mistakeMoments(viewer.seat), 1);
  };
}

/** Where marks would lie on each other, the one that matters more stays. */
function scrubberMarks(viewer, last) {
  const { game, hand } = viewer;
  const notes = game
    .notesFor(viewer.seat)
    .filter((note) => note.hand === hand)
    .map(({ step, title, grade }) => ({ step, title, look: gradeBadge(grade) }));
  const shouts = viewer.current.frames.map((_, step) => ({ step, ...game.frame(hand, step).say }));
  const calls = ["win", "discard", "call"]
    .flatMap((act) => shouts.filter((said) => said.act === act && said.shout))
    .map(({ step, act, seat, shout }) => ({
      step,
      title: `${viewer.current.winds[seat]}: ${shout}`,
      look: el(`span.shouted.by-${act}`, act === "win" ? "★" : shout[0]),
    }));
  const kept = [];
  for (const mark of [...notes, ...calls]) {
    if (kept.every(({ step }) => Math.abs(step - mark.step) >= last * MARK_SPACING)) kept.push(mark);
  }
  return kept.map(({ step, title, look }) =>
    el("button.mark", { style: `--at: ${step / last}`, title, tabindex: -1, onclick: () => viewer.go({ step }) }, look),
  );
}
