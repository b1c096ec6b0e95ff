// Only the differences between what is shown and what is wanted reach the page. What stays needs
// no new layout, keeps the keyboard's focus, and is never taken from under a finger.

const HANDLERS = /** @type {const} */ (["onclick", "oninput", "onchange", "onkeydown"]);
const FIELDS = ["INPUT", "SELECT"];

/** @typedef {HTMLElement & {value?: string}} Part */

/** @param {Element} shown @param {Element} fresh */
export function patchChildren(shown, fresh) {
  const children = /** @type {Part[]} */ ([...fresh.childNodes]);
  children.forEach((child, place) => {
    const old = /** @type {Part | undefined} */ (shown.childNodes[place]);
    if (!old) shown.append(child);
    else if (old.nodeName !== child.nodeName || old.dataset?.key !== child.dataset?.key) old.replaceWith(child);
    else if (old.nodeName !== "#text") patchElement(old, child);
    else if (old.nodeValue !== child.nodeValue) old.nodeValue = child.nodeValue;
  });
  while (shown.childNodes.length > children.length) shown.lastChild?.remove();
}

/** @param {Part} shown @param {Part} fresh */
function patchElement(shown, fresh) {
  for (const name of shown.getAttributeNames()) {
    if (!fresh.hasAttribute(name)) shown.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (shown.getAttribute(name) !== value) shown.setAttribute(name, value);
  }
  for (const handler of HANDLERS) {
    if (shown[handler] !== fresh[handler]) Object.assign(shown, { [handler]: fresh[handler] });
  }
  const { value } = fresh;
  patchChildren(shown, fresh);
  if (FIELDS.includes(shown.nodeName) && shown.value !== value) shown.value = value;
}
