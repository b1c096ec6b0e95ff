// Sentences in the reader's language, marked as in `parsers/messages.py`: whole, and never glued.

/** `assets.py` puts the reader's catalogue before a component's script. English needs none. */
const known = typeof CATALOGUE === "undefined" ? undefined : CATALOGUE;

export const LANGUAGE = known?.language ?? "en";
/** For dates, which in English put the day first. */
export const REGION = known?.language ?? "en-GB";

/** @typedef {Record<string, string | number>} Given */

/** `tr("{name} won", {name})` @param {string} text @param {Given} given */
export function tr(text, given = {}) {
  return filled(known?.texts[text]?.[0] ?? text, given);
}

/** For a sentence that depends on a count. @param {string} one @param {string} many @param {number} n @param {Given} given */
export function trN(one, many, n, given = {}) {
  return filled(known?.texts[one]?.[known.form(n)] ?? (n === 1 ? one : many), { n, ...given });
}

/** For English that stands for two things. @param {string} context @param {string} text @param {Given} given */
export function trIn(context, text, given = {}) {
  return filled(known?.texts[`${context}\x04${text}`]?.[0] ?? text, given);
}

/** For a label that is named within a sentence. */
export function lowered(label = "") {
  return label.slice(0, 1).toLowerCase() + label.slice(1);
}

/**
 * A worded sentence, with elements in the places that were given no argument.
 * @template T @param {string} sentence @param {Record<string, T>} parts
 */
export function slotted(sentence, parts) {
  return sentence.split(/\{(\w+)\}/).map((piece, at) => (at % 2 ? parts[piece] : piece));
}

/** @param {string} pattern @param {Given} given */
function filled(pattern, given) {
  return pattern.replace(/\{(\w+)\}/g, (slot, name) => String(given[name] ?? slot));
}
