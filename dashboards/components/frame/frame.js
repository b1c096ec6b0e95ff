// What must outlast a reload: the demo club, in the address, and the pass and choices, in cookies.

import { targetOf } from "../web/dom.js";
import { LANGUAGE } from "../web/messages.js";
import { keepRunning } from "../web/running.js";
import { explainTerms } from "./terms.js";

/** @import { Mount, Term } from "../web/types.js" */

const LOOK_EVERY_MS = 200;

// Streamlit clears the address's query on a change of page. Setting it again from Python would
// add a step to the history each time, and the Back button would never get past it.
function keepDemoInAddress() {
  const url = new URL(location.href);
  const game = url.searchParams.get("game") ?? "";
  if (url.searchParams.has("club") || /^(demo|club)-/.test(game)) return;
  url.searchParams.set("club", "demo");
  history.replaceState(history.state, "", url);
}

function dropDemoFromAddress() {
  const url = new URL(location.href);
  if (!url.searchParams.has("club")) return;
  url.searchParams.delete("club");
  history.replaceState(history.state, "", url);
}

/**
 * By the second click of a double click, another button may stand where the first one was.
 * @param {MouseEvent} event
 */
function ignoreSecondClick(event) {
  const isButton = targetOf(event).closest?.(".stButton button, .stFormSubmitButton button");
  if (isButton && event.detail > 1) event.stopPropagation();
}

/** @param {Mount<{demo: boolean, cookies: string[], glossary: Term[]}>} mount */
export default function ({ data, parentElement }) {
  document.addEventListener("click", ignoreSecondClick, true);
  document.documentElement.lang = LANGUAGE;
  const secure = location.protocol === "https:" ? "; Secure" : "";
  for (const cookie of data.cookies) {
    document.cookie = `${cookie}; Path=/; SameSite=Strict${secure}`;
  }
  if (!data.demo) dropDemoFromAddress();
  return keepRunning(parentElement, [data.demo, data.glossary], (signal) => {
    explainTerms(data.glossary, signal);
    const timer = data.demo ? setInterval(keepDemoInAddress, LOOK_EVERY_MS) : 0;
    signal.onabort = () => clearInterval(timer);
  });
}
