// The game as Python sent it, and ways to look things up in it.

// Stands in where a record has only final scores.
const NO_HAND = { label: "", frames: [{}], rivers: [], decisions: {}, moves: false, outcome: null };
const SEAT_KEYS = "hand drawn melds bonus riichi open shanten needs copies furiten".split(" ");

export class Game {
  constructor(data) {
    Object.assign(this, data);
    this.seats = data.players.map((_, seat) => seat);
    this.wholeFrames = [];
    for (const note of this.notes) {
      note.step = Math.min(note.step, this.lastStep(note.hand));
    }
  }

  hand(number) {
    return this.hands[number] ?? NO_HAND;
  }

  lastStep(hand) {
    return this.hand(hand).frames.length - 1;
  }

  /** The whole table after an event. Frames arrive as changes, and are added up once a hand. */
  frame(hand, step) {
    let sum = {};
    this.wholeFrames[hand] ??= this.hand(hand).frames.map((changes) => {
      sum = { ...sum, ...changes };
      const [act, seat, text, tiles, shout] = sum.say ?? [];
      const ofSeat = (n) => Object.fromEntries(SEAT_KEYS.map((key) => [key, sum[key + n]]));
      return { ...sum, say: { act, seat, text, tiles, shout }, seats: this.seats.map(ofSeat) };
    });
    return this.wholeFrames[hand][step];
  }

  /** The discard that is event number `event`, if this seat had a choice and its options are known. */
  decision(hand, event, seat) {
    const found = this.hand(hand).decisions[event];
    if (found?.seat !== seat || !found.options.length) return null;
    return { ...found, hand, event, options: found.options.map((o) => readOption(o, this.reasons)) };
  }

  /** The moments just before the seat's discards, where it had a choice, and each hand's end. */
  decisionMoments(seat) {
    return this.hands.flatMap(({ decisions }, hand) => [
      ...Object.entries(decisions)
        .filter(([, decision]) => decision.seat === seat)
        .map(([event]) => ({ hand, step: event - 1 })),
      { hand, step: this.lastStep(hand) },
    ]);
  }

  /** A seat's notes and the fouls of all, or with `seat` null everything; the heaviest first. */
  notesFor(seat) {
    const isFoul = (note) => note.grade === "foul" || note.grade === "penalty";
    return this.notes.filter((note) => seat === null || note.seat === seat || isFoul(note));
  }

  mistakeMoments(seat) {
    return this.notesFor(seat)
      .filter((note) => note.grade !== "info")
      .sort(byMoment);
  }

  handLabel(number) {
    const { label, honba } = this.hand(number);
    return honba ? `${label}-${honba}` : label;
  }

  distance(shanten) {
    if (shanten < 0) return "Complete";
    return shanten === 0 ? this.words.ready : shanten + this.words.away;
  }
}

export function byMoment(a, b) {
  return a.hand - b.hand || a.step - b.step;
}

/** Chances are in thousandths. */
function readOption(list, reasons) {
  const [name, shanten, acceptance, preference, good, risk, danger, why, ...rest] = list;
  const [accepted, copies, furiten, waits] = rest;
  const dangerReasons = why.map((index) => reasons[index]);
  const figures = { shanten, acceptance, preference, risk, danger, dangerReasons };
  return { name, good: !!good, accepted, copies, furiten: !!furiten, waits, ...figures };
}
