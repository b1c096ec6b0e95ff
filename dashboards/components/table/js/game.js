// The game as Python sent it, and ways to look things up in it.

import { tr } from "../../web/messages.js";

/** @import { Changes, Frame, GameData, Hand, Instalment, Moment, Note, SentOption } from "./types.js" */

/** Stands in where a record has only final scores. @type {Hand} */
const NO_HAND = {
  label: "",
  round: "",
  honba: 0,
  sticks: 0,
  scores: [],
  dealer: 0,
  winds: [],
  dice: [],
  moves: false,
  outcome: null,
  frames: [{}],
  rivers: [],
  decisions: {},
  calls: [],
  opinions: [],
  odds: null,
  needs: [],
};
const SEAT_KEYS = "hand drawn melds bonus riichi open shanten needs copies furiten".split(" "); // English: keys

export class Game {
  /** @type {Frame[][]} */
  wholeFrames = [];
  reviewed = 0;
  /** @type {Instalment[]} */
  early = [];
  /** @type {Note[]} */
  notes = [];
  /** @type {Instalment["summaries"]} */
  summaries = [];
  /** @type {string[]} */
  reasons = [];

  /** @param {GameData} data @param {string} key in links */
  constructor(data, key = "") {
    this.key = key;
    this.title = data.title;
    this.about = data.about;
    this.players = data.players;
    this.riichi = data.riichi;
    this.hasServer = !data.standalone;
    this.reviewer = data.reviewer;
    this.usualWin = data.usualWin;
    this.lessonsShown = data.lessonsShown;
    this.words = data.words;
    this.away = data.away;
    this.hands = data.hands;
    this.firstHand = data.firstHand;
    this.standing = data.standing;
    this.finished = data.finished;
    this.unchecked = data.unchecked;
    this.formats = data.formats;
    this.seats = data.players.map((_, seat) => seat);
    this.add({ ...data, hands: [] });
  }

  /** More of the review. One that has overtaken another waits for it. @param {Instalment} instalment */
  take(instalment) {
    const waiting = [...this.early, instalment].sort((a, b) => a.reviewed - b.reviewed);
    this.early = [];
    for (const each of waiting) {
      if (each.reviewed - each.hands.length > this.reviewed) this.early.push(each);
      else this.add(each);
    }
  }

  /** @param {Instalment} instalment */
  add({ reviewed, hands, notes, summaries, reasons }) {
    if (reviewed < this.reviewed) return; // it came again
    hands.forEach((advice, n) => Object.assign(this.hands[reviewed - hands.length + n], advice));
    Object.assign(this, { reviewed, notes, summaries, reasons });
    for (const note of notes) {
      note.step = Math.min(note.step, this.lastStep(note.hand));
    }
  }

  get isReviewed() {
    return this.summaries.length > 0;
  }

  /** For the views, which draw again when it changes. */
  get progress() {
    return [this.reviewed, this.isReviewed];
  }

  /** @param {number} number */
  hand(number) {
    return this.hands[number] ?? NO_HAND;
  }

  /** @param {number} hand */
  lastStep(hand) {
    return this.hand(hand).frames.length - 1;
  }

  /**
   * The whole table after an event. Frames arrive as changes, and are added up once a hand.
   * @param {number} hand @param {number} step
   */
  frame(hand, step) {
    /** @type {Changes & Record<string, unknown>} */
    let sum = {};
    this.wholeFrames[hand] ??= this.hand(hand).frames.map((changes) => {
      sum = { ...sum, ...changes };
      const [act, seat, text, tiles, shout] = sum.say ?? [];
      const ofSeat = (/** @type {number} */ n) => Object.fromEntries(SEAT_KEYS.map((key) => [key, sum[key + n]]));
      /** @type {unknown} */
      const whole = { ...sum, say: { act, seat, text, tiles, shout }, seats: this.seats.map(ofSeat) };
      return /** @type {Frame} */ (whole); // the first frame holds all that is always there
    });
    return this.wholeFrames[hand][step];
  }

  /**
   * The discard that is event number `event`, if this seat had a choice and its options are known.
   * @param {number} hand @param {number} event @param {number} seat
   */
  decision(hand, event, seat) {
    const found = this.hand(hand).decisions[event];
    if (found?.seat !== seat || !found.options.length) return null;
    const fault = this.notes.find((note) => note.faultsDiscard && note.hand === hand && note.event === event);
    return { ...found, hand, event, fault, options: found.options.map((o) => readOption(o, this.reasons)) };
  }

  /** The moments just before the seat's discards, where it had a choice, and each hand's end. @param {number} seat */
  decisionMoments(seat) {
    return this.hands.flatMap(({ decisions }, hand) => [
      ...Object.entries(decisions)
        .filter(([, decision]) => decision.seat === seat)
        .map(([event]) => ({ hand, step: Number(event) - 1 })),
      { hand, step: this.lastStep(hand) },
    ]);
  }

  /**
   * A seat's notes and the fouls of all, or with `seat` null everything; the heaviest first.
   * @param {number | null} seat
   */
  notesFor(seat) {
    return this.notes.filter((note) => seat === null || note.seat === seat || ["foul", "penalty"].includes(note.grade));
  }

  /**
   * Those notes, each with its repeats.
   * @param {number | null} seat
   */
  lessonsFor(seat) {
    /** @type {Map<unknown, Note[]>} */
    const found = new Map();
    for (const note of this.notesFor(seat)) found.set(note.lesson ?? note, [...(found.get(note.lesson) ?? []), note]);
    return [...found.values()];
  }

  /** @param {number} seat */
  mistakeMoments(seat) {
    return this.notesFor(seat)
      .filter((note) => note.grade !== "info")
      .sort(byMoment);
  }

  /** @param {number} number */
  handLabel(number) {
    const { label, honba } = this.hand(number);
    return honba ? `${label}-${honba}` : label;
  }

  /** To the place of so many leading digits of a usual win. @param {number} points @param {number} digits */
  rounded(points, digits) {
    const unit = 10 ** (`${this.usualWin}`.length - digits);
    return Math.round(points / unit) * unit;
  }

  /** @param {number} shanten */
  distance(shanten) {
    if (shanten < 0) return tr("Complete");
    return shanten === 0 ? this.words.ready : this.away[shanten];
  }
}

/** @param {Moment} a @param {Moment} b */
export function byMoment(a, b) {
  return a.hand - b.hand || a.step - b.step;
}

/** @param {SentOption} list @param {string[]} reasons */
export function readOption(list, reasons) {
  const [name, shanten, acceptance, preference, good, risk, danger, why, ...rest] = list;
  const [accepted, copies, furiten, waits, forecast] = rest;
  const dangerReasons = why.map((index) => reasons[index]);
  const figures = { shanten, acceptance, preference, risk, danger, dangerReasons };
  return { name, good: !!good, accepted, copies, furiten: !!furiten, waits, forecast, ...figures };
}
