// Numbers as people read them.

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

/** @param {number} count @param {string} noun */
export function counted(count, noun) {
  return `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {number} place */
export function ordinal(place) {
  return ["1st", "2nd", "3rd", "4th"][place - 1];
}
