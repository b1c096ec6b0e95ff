// Numbers and grades as people read them.

export const GRADES = {
  foul: { sign: "⚑", name: "Foul" },
  penalty: { sign: "⚐", name: "Penalised foul" },
  blunder: { sign: "??", name: "Blunder" },
  mistake: { sign: "?", name: "Mistake" },
  inaccuracy: { sign: "?!", name: "Inaccuracy" },
  info: { sign: "i", name: "Note" },
};

const NUMBERS = new Intl.NumberFormat("en", { maximumFractionDigits: 2 });

export function number(value) {
  return NUMBERS.format(value).replace("-", "−");
}

export function signed(value) {
  return value > 0 ? `+${number(value)}` : number(value);
}

export function trend(value) {
  return value > 0 ? "up" : value < 0 ? "down" : "level";
}

export function percent(perMille) {
  return perMille > 0 && perMille < 10 ? "<1%" : `${Math.round(perMille / 10)}%`;
}

export function counted(count, noun) {
  return `${number(count)} ${noun}${count === 1 ? "" : "s"}`;
}

export function ordinal(place) {
  return ["1st", "2nd", "3rd", "4th"][place - 1];
}
