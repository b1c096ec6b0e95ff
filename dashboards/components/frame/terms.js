// The glossary's words explain themselves wherever they stand. They are underlined as highlights,
// so no page or component has to mark them, and none has its elements changed.

import { hideTip, showTip } from "./tips.js";

/** @import { Term } from "../web/types.js" */

const TERM = "term";
const SETTLE_MS = 300;
const REACH = 4; // pixels around a word
// Names are users' own, and a tap on a control is meant for the control.
const NEVER = "bdi, .name, style, script, svg, textarea, option, h1, dialog, .pf-tip, [data-tip], .glossary"; // English: selectors
const CONTROLS = "button, a[href], summary, label, [role=option]"; // English: selectors

/** @param {Term[]} glossary @param {AbortSignal} signal */
export function explainTerms(glossary, signal) {
  const terms = new Map(glossary.flatMap((term) => term[1].map((form) => [form, term])));
  const forms = [...terms.keys()].sort((a, b) => b.length - a.length).map((form) => form.replace(/[^\p{L} -]/gu, "."));
  const pattern = new RegExp(`(?<!\\p{sc=Latin}|Hong\\s)(?:${forms.join("|")})(?!\\p{sc=Latin})`, "giu");
  let timer = 0;
  const watcher = new MutationObserver(() => {
    clearTimeout(timer);
    timer = setTimeout(underline, SETTLE_MS);
  });

  /** @param {Node} text @returns {[Range, Term][]} */
  function termsIn(text) {
    const found = [...(text.nodeValue ?? "").matchAll(pattern)];
    if (!found.length || text.parentElement?.closest(NEVER)) return [];
    return found.flatMap(({ 0: word, index }) => {
      const [range, term] = [new Range(), terms.get(word.toLowerCase())];
      range.setStart(text, index);
      range.setEnd(text, index + word.length);
      return term ? [[range, term]] : [];
    });
  }

  /** Each term once in a piece of text. @param {Node} root @returns {Range[]} */
  function rangesIn(root) {
    watcher.observe(root, { childList: true, characterData: true, subtree: true });
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_TEXT);
    /** @type {Range[]} */
    const ranges = [];
    for (let node = walker.nextNode(); node; node = walker.nextNode()) {
      if (node instanceof Element) ranges.push(...(node.shadowRoot ? rangesIn(node.shadowRoot) : []));
      else {
        const firsts = termsIn(node).filter(([, term], at, all) => all.findIndex((one) => one[1] === term) === at);
        if (firsts.length && !node.parentElement?.closest(CONTROLS)) ranges.push(...firsts.map(([range]) => range));
      }
    }
    return ranges;
  }

  function underline() {
    CSS.highlights?.set(TERM, new Highlight(...rangesIn(document.body)));
  }

  /** @param {MouseEvent} event */
  function explain(event) {
    const [target] = event.composedPath();
    const { clientX: x, clientY: y } = event;
    const isFree = target instanceof Element && !(event.type === "click" && target.closest(CONTROLS));
    for (const [range, [title, , meaning]] of isFree ? [...target.childNodes].flatMap(termsIn) : []) {
      const box = [...range.getClientRects()].find(
        ({ left, right, top, bottom }) =>
          x > left - REACH && x < right + REACH && y > top - REACH && y < bottom + REACH,
      );
      if (box) return showTip(TERM, [title, meaning], box);
    }
    hideTip(TERM);
  }

  const options = { signal, capture: true };
  addEventListener("pointermove", (event) => event.pointerType === "mouse" && explain(event), options);
  addEventListener("click", explain, options);
  for (const type of ["scroll", "keydown", "popstate"]) addEventListener(type, () => hideTip(TERM), options);
  signal.addEventListener("abort", () => {
    watcher.disconnect();
    clearTimeout(timer);
  });
  underline();
}
