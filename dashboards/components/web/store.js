// What outlasts a reload. A browser may refuse storage, or be full: what it refuses lasts as long as the page.

export class Store {
  /** @type {Map<string, string>} */
  unstored = new Map();

  /** @param {"localStorage" | "sessionStorage"} area @param {string} prefix */
  constructor(area, prefix) {
    this.area = area;
    this.prefix = prefix;
  }

  /** @template Value @param {string} key @returns {Value | null} */
  recall(key) {
    try {
      return JSON.parse(this.unstored.get(key) ?? window[this.area].getItem(this.prefix + key) ?? "null");
    } catch {
      return null;
    }
  }

  /** A value of null is forgotten. @param {string} key @param {unknown} value */
  keep(key, value) {
    this.unstored.delete(key);
    try {
      if (value === null) window[this.area].removeItem(this.prefix + key);
      else window[this.area].setItem(this.prefix + key, JSON.stringify(value));
    } catch {
      if (value !== null) this.unstored.set(key, JSON.stringify(value));
    }
  }

  /** What follows `start` in each key that has it. @param {string} start */
  keptUnder(start) {
    const loose = under([...this.unstored.keys()], start);
    try {
      return [...new Set([...under(Object.keys(window[this.area]), this.prefix + start), ...loose])];
    } catch {
      return loose;
    }
  }
}

/** @param {string[]} keys @param {string} start */
function under(keys, start) {
  return keys.flatMap((key) => (key.startsWith(start) ? key.slice(start.length) : []));
}
