// What outlasts a reload. A browser may refuse storage; the pad then says so when it matters.

export function recall(key, storage = "localStorage") {
  try {
    return JSON.parse(window[storage].getItem(`paifu:pad:${key}`));
  } catch {
    return null;
  }
}

/** Says whether it worked. A value of null is forgotten. */
export function keep(key, value, storage = "localStorage") {
  try {
    if (value === null) window[storage].removeItem(`paifu:pad:${key}`);
    else window[storage].setItem(`paifu:pad:${key}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** What follows the prefix in each key that has it. */
export function keptUnder(prefix) {
  const start = `paifu:pad:${prefix}`;
  try {
    return Object.keys(localStorage).flatMap((key) => (key.startsWith(start) ? key.slice(start.length) : []));
  } catch {
    return [];
  }
}

/** `crypto.randomUUID` needs HTTPS, which a club's own network does not have. */
export function newId() {
  return [...crypto.getRandomValues(new Uint8Array(12))].map((byte) => (byte % 36).toString(36)).join("");
}
