// Building and updating elements. Text only ever goes in as text, never as markup.

import { patchChildren } from "./patch.js";

/** @import { Attributes, Child, Content, Named } from "./types.js" */

/**
 * `el("button.primary", {onclick}, "Text")`. Children that are null or false are left out.
 * @template {string} Selector @param {Selector} selector @param {Content} content
 */
export function el(selector, ...content) {
  const [tag, ...classes] = selector.split(".");
  const element = /** @type {Named<Selector>} */ (document.createElement(tag || "div"));
  if (classes.length) element.className = classes.join(" ").trim();
  fill(element, content);
  return element;
}

/** @param {keyof SVGElementTagNameMap} tag @param {Content} content */
export function svg(tag, ...content) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), content);
}

/** @param {Element} element @param {Content} content */
function fill(element, content) {
  const attributes = /** @type {Attributes} */ (content[0]?.constructor === Object ? content.shift() : {});
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) Object.assign(element, { [name]: value });
    else if (value != null) element.setAttribute(name, String(value));
  }
  append(element, /** @type {Child} */ (content));
  return element;
}

/** @param {Element} element @param {Child} child */
function append(element, child) {
  if (Array.isArray(child)) for (const one of child) append(element, one);
  else if (typeof child === "string") element.append(plain(child));
  else if (child) element.append(child);
}

/** Characters that would reverse the line are spelt out, as `parsers.text.plain` does. @param {string} text */
function plain(text) {
  return text.replace(/[\u202a-\u202e\u2066-\u206f]/g, (mark) => `\\u${mark.charCodeAt(0).toString(16)}`);
}

/** A part that is always there. @template {string} Selector @param {ParentNode} root @param {Selector} selector */
export function find(root, selector) {
  return /** @type {Named<Selector>} */ (root.querySelector(selector));
}

/** A row of a table's headings. @param {Child[]} headings */
export function headRow(...headings) {
  const cells = headings.map((heading) => heading && el("th", heading));
  return el("tr", cells);
}

/** Terms with their meanings or amounts. @param {string} selector @param {[Child, Child][]} pairs */
export function terms(selector, pairs) {
  const rows = pairs.map(([term, meaning]) => el("div", el("dt", term), el("dd", meaning)));
  return el(selector, rows);
}

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/**
 * Update an element's children, but only if `inputs` differ from those of the last time.
 * @param {Element} element @param {unknown} inputs @param {() => Child} build
 */
export function redraw(element, inputs, build) {
  const signature = JSON.stringify(inputs);
  if (drawnFrom.get(element) === signature) return false;
  drawnFrom.set(element, signature);
  patchChildren(element, el("div", build()));
  return true;
}

/**
 * Scroll a list, and never the page, until the item is in view.
 * @param {Element} list @param {Element | null} [item]
 */
export function reveal(list, item) {
  if (!(item instanceof HTMLElement)) return;
  const bottom = item.offsetTop + item.offsetHeight - list.clientHeight;
  list.scrollTop = Math.min(item.offsetTop, Math.max(list.scrollTop, bottom));
}

/** @param {Event} event */
export function targetOf(event) {
  return /** @type {HTMLElement} */ (event.target);
}

/** With one of these keys, a click on a link is the browser's: a new tab, say. @param {MouseEvent} event */
export function hasModifier(event) {
  return event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
}

/** @param {string} name @param {string} text */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}
