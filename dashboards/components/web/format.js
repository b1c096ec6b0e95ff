// Numbers as people read them.

import { tr } from "./messages.js";

const NUMBERS = new Intl.NumberFormat("en", { maximumFractionDigits: 2, signDisplay: "negative" });

/** @param {number} value */
export function number(value) {
  return NUMBERS.format(value).replace("-", "−");
}

/** @param {number} value */
export function signed(value) {
  return value > 0 ? `+${number(value)}` : number(value);
}

export function trend(value = 0) {
  return value > 0 ? "up" : value < 0 ? "down" : "level";
}

/** @param {number} perMille */
export function percent(perMille) {
  return perMille > 0 && perMille < 10 ? "<1%" : `${Math.round(perMille / 10)}%`;
}

/** @param {number} place */
export function ordinal(place) {
  return [tr("1st"), tr("2nd"), tr("3rd"), tr("4th")][place - 1];
}
