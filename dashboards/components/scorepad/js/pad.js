// Runs a page that is drawn afresh after every tap.

import { el, targetOf } from "../../web/dom.js";
import { patchChildren } from "../../web/patch.js";

/** @import { PadPage } from "./types.js" */

/**
 * A handler only changes the page's state. What follows from that happens here, once.
 * @param {HTMLElement} root @param {(changed: () => void) => PadPage} open @param {AbortSignal} signal
 */
export function startPad(root, open, signal) {
  const page = open(changed);
  let { place } = page;
  let hasMoved = false;

  function changed() {
    page.save();
    page.line.update();
    patchChildren(root, el("", page.view()));
    if (place === page.place) return;
    root.scrollIntoView({ block: "start" });
    [place, hasMoved] = [page.place, true];
  }

  /** The second tap of a double tap would land on whatever the first one brought up. @param {MouseEvent} event */
  function dropSecondTap(event) {
    if (hasMoved && event.detail > 1) event.stopPropagation();
    hasMoved = false;
  }

  root.onclick = (event) => {
    const target = targetOf(event);
    if (!target.closest("button")) return;
    const before = new Set(root.querySelectorAll(".question, .bar"));
    changed();
    // What a tap brings up should lie neither below the edge of a small screen, nor over a question.
    const fresh = [...root.querySelectorAll(".questions .question, .questions + .bar")].find(
      (part) => !before.has(part),
    );
    if (!fresh || hasMoved) return;
    hasMoved = fresh.matches(".bar");
    const shown = hasMoved ? target.closest(".winner, .questions") : fresh;
    shown?.scrollIntoView({ block: "nearest", behavior: "smooth" });
  };
  root.oninput = (event) => targetOf(event).matches("input") && changed();
  root.onchange = changed;
  // Streamlit cannot see that a key went to one of our fields, and would take it for a shortcut.
  root.onkeydown = root.onkeyup = (event) => event.stopPropagation();
  root.addEventListener("click", dropSecondTap, { capture: true, signal });
  // Another tab has entered or heard something.
  if (page.followsOtherTabs) window.addEventListener("storage", changed, { signal });
  changed();
}
