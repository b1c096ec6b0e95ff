// Only the differences between what is shown and what is wanted reach the page. What stays needs
// no new layout, keeps the keyboard's focus, and is never taken from under a finger.

const HANDLERS = ["onclick", "oninput", "onchange", "onkeydown"];
const FIELDS = ["INPUT", "SELECT"];

export function patchChildren(shown, fresh) {
  const children = [...fresh.childNodes];
  children.forEach((child, place) => {
    const old = shown.childNodes[place];
    if (!old) shown.append(child);
    else if (old.nodeName !== child.nodeName || old.dataset?.key !== child.dataset?.key) old.replaceWith(child);
    else patchNode(old, child);
  });
  while (shown.childNodes.length > children.length) shown.lastChild.remove();
}

function patchNode(shown, fresh) {
  if (shown.nodeType === Node.TEXT_NODE) {
    if (shown.data !== fresh.data) shown.data = fresh.data;
    return;
  }
  for (const name of shown.getAttributeNames()) {
    if (!fresh.hasAttribute(name)) shown.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (shown.getAttribute(name) !== value) shown.setAttribute(name, value);
  }
  for (const handler of HANDLERS) {
    if (shown[handler] !== fresh[handler]) shown[handler] = fresh[handler];
  }
  const { value } = fresh;
  patchChildren(shown, fresh);
  if (FIELDS.includes(shown.nodeName) && shown.value !== value) shown.value = value;
}
