// Numbers as people read them.

import { LANGUAGE, tr } from "./messages.js";

const NUMBERS = new Intl.NumberFormat(LANGUAGE, { maximumFractionDigits: 2, signDisplay: "negative" });
const SHARES = new Intl.NumberFormat(LANGUAGE, { style: "percent" });

/** @param {number} value */
export function number(value) {
  return NUMBERS.format(value).replace("-", "−");
}

/** @param {number} value */
export function signed(value) {
  return value > 0 ? `+${number(value)}` : number(value);
}

/** With as many decimals as the rest of its column. @param {number} value @param {(number | null)[]} column */
export function signedAmong(value, column) {
  const digits = Math.max(...column.map((one) => (one ?? 0).toFixed(2).split(".")[1].replace(/0+$/, "").length));
  const decimals = { minimumFractionDigits: digits, maximumFractionDigits: digits };
  return value.toLocaleString(LANGUAGE, { ...decimals, signDisplay: "exceptZero" }).replace("-", "−");
}

export function trend(value = 0) {
  return value > 0 ? "up" : value < 0 ? "down" : "level";
}

/** @param {number} perMille */
export function percent(perMille) {
  return perMille > 0 && perMille < 10 ? `<${SHARES.format(0.01)}` : SHARES.format(Math.round(perMille / 10) / 100);
}

/** @param {number} place */
export function ordinal(place) {
  return [tr("1st"), tr("2nd"), tr("3rd"), tr("4th")][place - 1];
}
