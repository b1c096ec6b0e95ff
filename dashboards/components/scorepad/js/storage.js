// What outlasts a reload, and is shared by this browser's tabs.

const PREFIX = "paifu:pad:";
// A browser may refuse storage, or be full. What it refuses lasts as long as the page.
const unstored = new Map();

export function recall(key) {
  try {
    return JSON.parse(unstored.get(key) ?? localStorage.getItem(PREFIX + key));
  } catch {
    return null;
  }
}

/** A value of null is forgotten. */
export function keep(key, value) {
  unstored.delete(key);
  try {
    if (value === null) localStorage.removeItem(PREFIX + key);
    else localStorage.setItem(PREFIX + key, JSON.stringify(value));
  } catch {
    if (value !== null) unstored.set(key, JSON.stringify(value));
  }
}

export function isStored(key) {
  return !unstored.has(key);
}

/** What follows the prefix in each key that has it. */
export function keptUnder(prefix) {
  const under = (keys, start) => keys.flatMap((key) => (key.startsWith(start) ? key.slice(start.length) : []));
  const loose = under([...unstored.keys()], prefix);
  try {
    return [...new Set([...under(Object.keys(localStorage), PREFIX + prefix), ...loose])];
  } catch {
    return loose;
  }
}

/** `crypto.randomUUID` needs HTTPS, which a club's own network does not have. */
export function newId() {
  return [...crypto.getRandomValues(new Uint8Array(12))].map((byte) => (byte % 36).toString(36)).join("");
}
