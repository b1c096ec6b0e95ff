// Puts the views together. Streamlit calls this again whenever the data or the theme changes.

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

// Browsers limit how often the address may change.
const REMEMBER_AFTER_MS = 250;

export default function ({ data, parentElement: host }) {
  host.blank ??= host.querySelector(".board").cloneNode(true);
  const { players, firstHand, hands } = data.game;
  const signature = JSON.stringify([data.start, players, firstHand, hands.length]);
  if (host.board?.signature !== signature) {
    host.board?.stop();
    const root = host.blank.cloneNode(true);
    host.querySelector(".board").replaceWith(root);
    host.board = { signature, stop: startBoard(root, data) };
  }
  useBitmapFaces(host);
  return () => {
    host.board?.stop();
    host.board = null;
  };
}

function startBoard(root, { game, start }) {
  let rememberTimer;
  const viewer = new Viewer(new Game(game), recallPreferences(), () => {
    for (const draw of views) draw();
    Object.assign(root.dataset, { hand: viewer.hand, step: viewer.step, seat: viewer.seat });
    clearTimeout(rememberTimer);
    rememberTimer = setTimeout(remember, REMEMBER_AFTER_MS, start.game, viewer);
  });
  const builders = [tableView, sheetView, controlsView, nowView, notesView, overviewView, toolsView];
  const views = builders.map((build) => build(root, viewer, start.game));
  const isBareLink = [start.hand, start.step, start.seat].every((part) => part === null);
  viewer.go(isBareLink ? { seat: firstKnownSeat(viewer.game), ...recallMoment(start.game) } : start);

  root.onclick = (event) => afterClick(root, event);
  root.querySelector(".table").onwheel = wheelListener(root, viewer);
  const listener = (event) => onKey(viewer, event);
  document.addEventListener("keydown", listener);
  return () => {
    document.removeEventListener("keydown", listener);
    viewer.onChange = () => {}; // an answer from the server may still be on its way
    clearTimeout(viewer.timer);
    clearTimeout(rememberTimer);
  };
}

function afterClick(root, { detail, target }) {
  // A button that kept the focus would take the space bar from autoplay.
  if (detail) target.closest("button")?.blur();
  // On a small screen the lists lie below the table, where their effect would go unseen.
  const stage = root.querySelector(".stage");
  const leadsToTable = target.closest(".note, .practise, .hand-row, .span");
  if (leadsToTable && stage.getBoundingClientRect().top < 0) stage.scrollIntoView();
}

/** A log that shows only one hand is that player's own. */
function firstKnownSeat(game) {
  return Math.max(
    0,
    game.frame(0, 0).seats.findIndex(({ hand }) => !hand?.includes("?")),
  );
}
