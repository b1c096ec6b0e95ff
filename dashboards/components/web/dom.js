// Building and updating elements. Text only ever goes in as text, never as markup.

import { patchChildren } from "./patch.js";

/** `el("button.primary", {onclick}, "Text")`. Children that are null or false are left out. */
export function el(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag || "div");
  if (classes.length) element.className = classes.join(" ").trim();
  return fill(element, children);
}

export function svg(tag, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), children);
}

function fill(element, children) {
  const attributes = children[0]?.constructor === Object ? children.shift() : {};
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element[name] = value;
    else if (value != null) element.setAttribute(name, value);
  }
  element.append(...present(children));
  return element;
}

function present(children) {
  return [children]
    .flat(Infinity)
    .filter((child) => child != null && child !== false)
    .map(plain);
}

/**
 * Characters that would reverse the rest of the line are spelt out, as `parsers.text.plain` does.
 * @param {Node | string | number} child
 */
function plain(child) {
  if (typeof child !== "string") return child;
  return child.replace(/[\u202a-\u202e\u2066-\u206f]/g, (mark) => `\\u${mark.charCodeAt(0).toString(16)}`);
}

/** Update an element's children, but only if `inputs` differ from those of the last time. */
export function redraw(element, inputs, build) {
  const signature = JSON.stringify(inputs);
  if (element.signature === signature) return false;
  element.signature = signature;
  patchChildren(element, el("div", build()));
  return true;
}

export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** Scroll a list, and never the page, until the item is in view. */
export function reveal(list, item) {
  if (!item) return;
  const bottom = item.offsetTop + item.offsetHeight - list.clientHeight;
  list.scrollTop = Math.min(item.offsetTop, Math.max(list.scrollTop, bottom));
}
