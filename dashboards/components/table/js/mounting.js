// Puts the views together.

import { el, find, targetOf } from "../../web/dom.js";
import { keepRunning } from "../../web/running.js";
import { useBitmapFaces } from "./bitmaps.js";
import { controlsView } from "./controls.js";
import { Game } from "./game.js";
import { onKey, wheelListener } from "./keys.js";
import { recallMoment, recallPreferences, remember } from "./memory.js";
import { notesView } from "./notes.js";
import { nowView } from "./now.js";
import { overviewView } from "./overview.js";
import { sheetView } from "./sheet.js";
import { tableView } from "./table.js";
import { toolsView } from "./tools.js";
import { Viewer } from "./viewer.js";

/** @import { BoardData, Borne } from "./types.js" */

// Browsers limit how often the address may change.
const REMEMBER_AFTER_MS = 250;

/** @param {BoardData} data @param {ShadowRoot} host */
export function mountBoard(data, host) {
  const { players, firstHand, hands } = data.game;
  useBitmapFaces(host);
  return keepRunning(host, [data.start, players, firstHand, hands.length], (signal) => {
    const root = el(".board", document.importNode(find(host, "template").content, true));
    host.append(root);
    signal.addEventListener("abort", () => root.remove());
    startBoard(root, data, signal);
  });
}

/** @param {HTMLElement} root @param {BoardData} data @param {AbortSignal} signal */
function startBoard(root, { mark, game, start }, signal) {
  let rememberTimer = 0;
  const viewer = new Viewer(new Game(game, start.game), recallPreferences(), () => {
    for (const draw of views) draw();
    Object.assign(root.dataset, { hand: viewer.hand, step: viewer.step, seat: viewer.seat });
    root.classList.toggle("reviewed", viewer.game.isReviewed);
    clearTimeout(rememberTimer);
    rememberTimer = setTimeout(remember, REMEMBER_AFTER_MS, start.game, viewer);
  });
  const builders = [tableView, sheetView, controlsView, nowView, notesView, overviewView, toolsView];
  const views = builders.map((build) => build(root, viewer, start.game));
  const isBareLink = [start.hand, start.step, start.seat].every((part) => part === null);
  viewer.go(isBareLink ? { seat: firstKnownSeat(viewer.game), ...recallMoment(start.game) } : start);

  /** @param {Event} event */
  const takeInstalment = (event) => {
    const { detail } = /** @type {CustomEvent<Borne>} */ (event);
    if (detail.mark !== mark) return; // it was for the board before this one
    viewer.game.take(detail.instalment);
    viewer.onChange();
  };
  document.addEventListener("paifu:instalment", takeInstalment, { signal });
  document.dispatchEvent(new Event("paifu:board"));

  root.onclick = (event) => afterClick(root, event);
  find(root, ".table").onwheel = wheelListener(root, viewer);
  document.addEventListener("keydown", (event) => onKey(viewer, event), { signal });
  signal.addEventListener("abort", () => {
    viewer.onChange = () => {}; // an answer from the server may still be on its way
    clearTimeout(viewer.timer);
    clearTimeout(rememberTimer);
  });
}

/** @param {HTMLElement} root @param {MouseEvent} event */
function afterClick(root, event) {
  const target = targetOf(event);
  // A button that kept the focus would take the space bar from autoplay.
  if (event.detail) target.closest("button")?.blur();
  // On a small screen the lists lie below the table, where their effect would go unseen.
  const stage = find(root, ".stage");
  const leadsToTable = target.closest(".note, .practise, .hand-row, .span");
  if (leadsToTable && stage.getBoundingClientRect().top < 0) stage.scrollIntoView();
  // There the answer to a guess lies below the table, too.
  else if (target.closest(".table, .quiz, .what-if, .note-card"))
    root.querySelector(".quiz")?.scrollIntoView({ block: "nearest" });
}

/** A log that shows only one hand is that player's own. @param {Game} game */
function firstKnownSeat(game) {
  return Math.max(
    0,
    game.frame(0, 0).seats.findIndex(({ hand }) => !hand?.includes("?")),
  );
}
