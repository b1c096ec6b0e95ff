// The keyboard and the mouse wheel.

import { tr } from "../../web/messages.js";
import { tryAgain } from "./quiz.js";

/** @import { Viewer } from "./types.js" */

/**
 * The keys, how the help names them, what they do, and the action, given which key it was.
 * @type {[string[], string, string, (viewer: Viewer, which: number) => unknown][]}
 */
export const KEYS = [
  [["ArrowLeft", "ArrowRight"], "← →", tr("One step"), (v, n) => v.move(n ? 1 : -1)],
  [["ArrowUp", "ArrowDown"], "↑ ↓", tr("This player's decisions"), (v, n) => v.moveDecision(n ? 1 : -1)],
  [["M", "m"], tr("Shift+M M"), tr("Previous and next mistake"), (v, n) => v.moveMistake(n ? 1 : -1)],
  [["PageUp", "PageDown", ",", "."], ", .", tr("Previous and next hand"), (v, n) => v.moveHand(n % 2 ? 1 : -1)],
  [["Home", "End"], tr("Home End"), tr("The deal and the result"), (v, n) => v.go({ step: n ? Infinity : 0 })],
  [[" "], tr("Space"), tr("Autoplay"), (v) => v.togglePlay()],
  [["t"], "T", tr("Try it again"), (v) => tryAgain(v)],
  [["w"], "W", tr("Win chance and expected points"), (v) => v.toggle("forecasts")],
  [["s"], "S", tr("Take the next seat"), (v) => v.sit((v.seat + 1) % v.game.seats.length)],
  [["h"], "H", tr("Hide the other hands"), (v) => v.toggle("hideHands")],
  [["n"], "N", tr("Hide the names"), (v) => v.toggle("hideNames")],
  [["i"], "I", tr("Numbers and letters on tiles"), (v) => v.toggle("indexed")],
];

/** @param {Viewer} viewer @param {KeyboardEvent} event */
export function onKey(viewer, event) {
  const [target] = /** @type {Partial<Element>[]} */ (event.composedPath());
  const isTyping = target.matches?.("input:not([type=range]),textarea,select,[contenteditable]");
  const isPressing = event.key === " " && target.matches?.("button,summary,a");
  const inPopup = target.closest?.("dialog, [role=dialog], [role=menu]");
  if (isTyping || isPressing || inPopup || event.ctrlKey || event.metaKey || event.altKey) return;
  // Caps Lock should not turn a key into its opposite.
  const key = event.key.length === 1 && !event.shiftKey ? event.key.toLowerCase() : event.key;
  const binding = KEYS.find(([keys]) => keys.includes(key));
  if (!binding) return;
  event.preventDefault();
  binding[3](viewer, binding[0].indexOf(key));
}

const WHEEL_STEP = 50; // pixels, so that a trackpad does not race

/**
 * Over the table the wheel steps, but only where the page itself has no need to scroll.
 * @param {HTMLElement} root @param {Viewer} viewer
 */
export function wheelListener(root, viewer) {
  let turned = 0;
  return (/** @type {WheelEvent} */ event) => {
    if (event.ctrlKey || viewer.guessing || root.offsetHeight > innerHeight) return;
    event.preventDefault();
    turned += event.deltaMode ? Math.sign(event.deltaY) * WHEEL_STEP : event.deltaY;
    if (Math.abs(turned) < WHEEL_STEP) return;
    viewer.move(Math.sign(turned));
    turned = 0;
  };
}
