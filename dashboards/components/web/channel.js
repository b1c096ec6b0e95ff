// A component's end of the way to Python. relay.js is the other.

/** @param {{id: string}} request */
export function sendRequest(request) {
  document.dispatchEvent(new CustomEvent("paifu:request", { detail: request }));
}

/**
 * An answer carries the id of its request. A relay that has only just started announces itself
 * with none, and has missed what was sent before.
 * @template Answer @param {AbortSignal} signal @param {(answer: (Answer & {id: string}) | null) => unknown} listener
 */
export function onAnswer(signal, listener) {
  document.addEventListener("paifu:answer", (event) => listener(/** @type {CustomEvent} */ (event).detail), { signal });
}

/** `crypto.randomUUID` needs HTTPS, which a club's own network does not have. */
export function newId() {
  return [...crypto.getRandomValues(new Uint8Array(12))].map((byte) => (byte % 36).toString(36)).join("");
}
