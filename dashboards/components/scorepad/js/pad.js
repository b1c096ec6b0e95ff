// Runs a page that is drawn afresh after every tap.

import { el, targetOf } from "../../web/dom.js";
import { patchChildren } from "../../web/patch.js";
import { isIndexed } from "./indexing.js";

/** @import { PadPage } from "./types.js" */

/**
 * A handler only changes the page's state. What follows from that happens here, once.
 * @param {HTMLElement} root @param {(changed: () => void) => PadPage} open @param {AbortSignal} signal
 */
export function startPad(root, open, signal) {
  const page = open(changed);
  let { place } = page;
  let hasMoved = false;
  /** @type {CloseWatcher | null} */
  let closer = null;

  function changed() {
    page.save?.();
    page.line.update();
    const [wasFresh] = root.querySelectorAll(".fresh");
    patchChildren(root, el("", el(isIndexed() ? ".indexed" : "", page.view())));
    // An answer that comes some time after the tap, below the button that asked for it.
    if (!wasFresh) root.querySelectorAll(".fresh")[0]?.scrollIntoView({ block: "nearest", behavior: "smooth" });
    watchBack();
    if (place === page.place) return;
    root.scrollIntoView({ block: "start" });
    [place, hasMoved] = [page.place, true];
  }

  /** A phone's Back gesture, or Escape, closes a screen that lies over the page. The history is left to Streamlit. */
  function watchBack() {
    if (!page.back) {
      closer?.destroy();
      closer = null;
    } else if (!closer && typeof CloseWatcher !== "undefined") {
      closer = new CloseWatcher({ signal });
      closer.onclose = () => {
        closer = null;
        page.back?.();
        changed();
      };
    }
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
