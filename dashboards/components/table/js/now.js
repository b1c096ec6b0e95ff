// The panel about this moment: what happened, the notes on it, and the hand, options or outcome.

import { el, find, redraw } from "../../web/dom.js";
import { percent, signed } from "../../web/format.js";
import { icon } from "../../web/icons.js";
import { lowered, slotted, tr, trN } from "../../web/messages.js";
import { tileRow, tilesWithCopies } from "../../web/tiles.js";
import { gradeBadge, nameOf } from "./icons.js";
import { linkTo } from "./memory.js";
import { needsPanel } from "./odds.js";
import { optionsPanel } from "./options.js";
import { outcomePanel, standingTable } from "./outcome.js";
import { quizPanel, tryAgain } from "./quiz.js";

/** @import { Call, Note, Opinion, Viewer } from "./types.js" */

const FURITEN_TITLES = {
  "own-discard": tr("Furiten"),
  temporary: tr("Furiten until the next turn"),
  riichi: tr("Furiten for the rest of the hand"),
};

/** @param {HTMLElement} root @param {Viewer} viewer */
export function nowView(root, viewer) {
  const [caption, here, detail, body] = [".caption", ".here", ".detail", ".now-body"].map((s) => find(root, s));

  // Setting the scroll position forces a layout, which most steps can do without.
  let [scrolled, lastSubject] = [false, ""];
  body.onscroll = () => (scrolled = body.scrollTop > 0);
  return () => {
    const { hand, step, seat, preferences, quiz, focus, decision, outcome, notesHere } = viewer;
    redraw(caption, [hand, step, seat, preferences, viewer.guessing], () => captionOf(viewer));
    redraw(here, [notesHere, quiz, preferences], () => [
      quizPanel(viewer),
      notesHere.map((note) => noteCard(viewer, note)),
    ]);
    const own = decision?.event ?? viewer.frame.seats[seat];
    const about = outcome ? preferences : [own, callChance(viewer), opinionsHere(viewer), isCutOff(viewer)];
    const inputs = [hand, seat, about, focus, viewer.guessing, step === 0];
    redraw(detail, [inputs, preferences, !quiz, viewer.current.needs.length], () => detailOf(viewer));
    const subject = JSON.stringify([inputs, notesHere, quiz]);
    if (scrolled && subject !== lastSubject) body.scrollTop = 0;
    lastSubject = subject;
  };
}

/** @param {Viewer} viewer */
function captionOf(viewer) {
  const { act, seat, text, tiles } = viewer.frame.say;
  const secret = act === "draw" && seat != null && !viewer.canSee(seat);
  const where = viewer.game.handLabel(viewer.hand);
  const said = text ?? (where ? tr("The result of the hand") : tr("The result of the game"));
  const parts = slotted(said, { name: seat != null && nameOf(viewer, seat), tiles: tileRow(secret ? "?" : tiles) });
  return [
    parts.map((part) => (typeof part === "string" ? part.trim() && el("span", part.trim()) : part)),
    el("small", where),
  ];
}

/** @param {Viewer} viewer @param {Note} note */
function noteCard(viewer, note) {
  const canRetry = note.retry && !viewer.quiz;
  return el(
    `.note-card.${note.grade}`,
    el(
      "h3",
      gradeBadge(note.grade),
      note.title,
      !!note.cost && el("span.cost", { title: tr("Expected points given up") }, signed(-note.cost)),
      canRetry && el("button", { onclick: () => tryAgain(viewer) }, icon("retry"), tr("Try it again")),
    ),
    el("p", note.message),
  );
}

/** @param {Viewer} viewer */
function isCutOff({ game, hand, step, current }) {
  return !current.outcome && step === game.lastStep(hand);
}

/** @param {Viewer} viewer */
function detailOf(viewer) {
  const { game, outcome, decision, current } = viewer;
  if (viewer.guessing) return null;
  if (outcome) return outcomePanel(viewer, outcome);
  if (!game.hands.length && game.standing) return standingTable(viewer);
  return [
    isCutOff(viewer) && el("p.aside", tr("The record stops here, without a result.")),
    viewer.step === 0 && needsPanel(viewer),
    callPanel(callChance(viewer)),
    opinionsHere(viewer).map((opinion) => opinionPanel(viewer, opinion)),
    decision ? optionsPanel(viewer, decision) : current.moves && handPanel(viewer),
    current.moves && viewer.frame.seats[viewer.seat].shanten != null && whatIf(viewer),
  ];
}

/** From just before the discard, where there is one. @param {Viewer} viewer */
function whatIf(viewer) {
  const { decision } = viewer;
  const study = () => open(linkTo(viewer.game.key, viewer, "calculator", decision ? decision.event - 1 : viewer.step));
  return el(
    ".actions.what-if",
    decision && !viewer.quiz && el("button", { onclick: () => tryAgain(viewer) }, icon("retry"), tr("Guess it")),
    viewer.game.hasServer && el("button", { onclick: study }, icon("tiles"), tr("What if…")),
  );
}

/** @param {Viewer} viewer */
function callChance({ current, step, seat }) {
  return current.calls.find((call) => call.event === step && call.seat === seat);
}

/** At a discard, they stay in view once it is made. @param {Viewer} viewer */
function opinionsHere({ current, step, seat, decision }) {
  const before = decision ? decision.event - 1 : step;
  return current.opinions.filter((each) => each.seat === seat && [step, before].includes(each.event));
}

/** @param {Viewer} viewer @param {Opinion} opinion */
function opinionPanel({ game }, { moves }) {
  const liked = moves.filter(([, , share], place) => !place || share >= 5);
  return el(
    ".opinion",
    el("b", game.reviewer),
    liked.map(([name, tiles, share]) => el("span", name, tiles && tileRow(tiles), el("small", percent(share)))),
  );
}

/** @param {Call} [call] */
function callPanel(call) {
  if (!call) return null;
  const preference = el("small", tr("Preference for calling: {preference}", { preference: percent(call.preference) }));
  return el(".call-chance", call.called ? tr("Called with") : tr("Let it go, holding"), tileRow(call.own), preference);
}

/** @param {Viewer} viewer */
function handPanel({ game, frame, seat, current }) {
  const { shanten, needs, copies, furiten } = frame.seats[seat];
  if (shanten == null || needs == null || copies == null)
    return el("p.aside", tr("How near {wind} is to a win is not known.", { wind: current.winds[seat] }));
  const total = [...copies].reduce((sum, digit) => sum + Number(digit), 0);
  const wanted = shanten
    ? trN("{n} unseen tile would bring it nearer:", "{n} unseen tiles would bring it nearer:", total)
    : trN("Its waits, with {n} tile unseen:", "Its waits, with {n} tiles unseen:", total);
  return el(
    ".progress",
    el("h3", tr("{wind}'s hand: {distance}", { wind: current.winds[seat], distance: lowered(game.distance(shanten)) })),
    needs !== "" && [el("p", wanted), tilesWithCopies(needs, copies)],
    furiten && el(".note-card.blunder", el("h3", FURITEN_TITLES[furiten.kind]), el("p", furiten.why)),
  );
}
