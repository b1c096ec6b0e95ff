// Starts the pad. Streamlit calls this again whenever the data or the theme changes.

import { el } from "../../web/dom.js";
import { patchChildren } from "../../web/patch.js";
import { Calculator } from "./calculator.js";
import { Recorder } from "./recorder.js";

export default function ({ data, parentElement: host }) {
  const signature = JSON.stringify([data.page, data.club, data.kinds]);
  if (host.pad?.signature !== signature) {
    host.pad?.stop();
    host.pad = { signature, stop: startPad(host.querySelector(".pad"), data) };
  }
  return () => {
    host.pad?.stop();
    host.pad = null;
  };
}

/** A handler only changes the page's state. What follows from that happens here, once. */
function startPad(root, data) {
  const page = new (data.page === "record" ? Recorder : Calculator)(data, changed);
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

  // The second tap of a double tap would land on whatever the first one brought up.
  function dropSecondTap(event) {
    if (hasMoved && event.detail > 1) event.stopPropagation();
    hasMoved = false;
  }

  root.onclick = ({ target }) => {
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
  root.oninput = ({ target }) => target.matches("input") && changed();
  root.onchange = changed;
  // Streamlit cannot see that a key went to one of our fields, and would take it for a shortcut.
  root.onkeydown = root.onkeyup = (event) => event.stopPropagation();
  root.addEventListener("click", dropSecondTap, true);
  // Another tab has entered or heard something.
  if (page instanceof Recorder) window.addEventListener("storage", changed);
  changed();
  return () => {
    page.line.stop();
    root.removeEventListener("click", dropSecondTap, true);
    window.removeEventListener("storage", changed);
  };
}
