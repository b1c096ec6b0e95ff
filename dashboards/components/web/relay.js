// Passes a component's requests to Python, and the answers back. channel.js is the other end.

/** @import { Mount } from "./types.js" */

/** @type {WeakMap<Node, AbortController>} */
const listening = new WeakMap();

/** @param {Mount<unknown>} mount */
export default function ({ data, parentElement, setTriggerValue }) {
  const ending = new AbortController();
  listening.get(parentElement)?.abort();
  listening.set(parentElement, ending);
  const send = (/** @type {Event} */ event) => setTriggerValue("request", /** @type {CustomEvent} */ (event).detail);
  document.addEventListener("paifu:request", send, { signal: ending.signal });
  document.dispatchEvent(new CustomEvent("paifu:answer", { detail: data }));
  return () => ending.abort();
}
