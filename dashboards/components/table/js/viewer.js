// Where the viewer is in the game, and everything that they can do. The views only read it.

import { tr } from "../../web/messages.js";
import { byMoment } from "./game.js";

/** @import { Game, Moment, Note, Preferences, Quiz, Tile, Wish } from "./types.js" */

/** @type {Record<string, number>} */
const AUTOPLAY_MS = { draw: 450, deal: 1200, other: 800, end: 4000 };

export class Viewer {
  hand = 0;
  step = 0;
  seat = 0;
  /** List the notes on all players. */
  everyone = false;
  /** The option whose reasons are shown. @type {Tile | null} */
  focus = null;
  /** @type {Quiz | null} */
  quiz = null;
  /** Autoplay's, or 0. */
  timer = 0;

  /** @param {Game} game @param {Preferences} preferences @param {() => void} onChange */
  constructor(game, preferences, onChange) {
    this.game = game;
    this.preferences = preferences;
    this.onChange = onChange;
  }

  get current() {
    return this.game.hand(this.hand);
  }

  get frame() {
    return this.game.frame(this.hand, this.step);
  }

  /** The hand's outcome, once the viewer has reached it. */
  get outcome() {
    const { outcome } = this.current;
    return outcome && this.step >= Math.min(outcome.at, this.game.lastStep(this.hand)) ? outcome : null;
  }

  /** The discard that the bottom seat is about to make. */
  get choice() {
    return this.game.decision(this.hand, this.step + 1, this.seat);
  }

  /** That, or the discard that it has just made. */
  get decision() {
    return this.choice ?? this.game.decision(this.hand, this.step, this.seat);
  }

  /** The answer is being kept from the player. */
  get guessing() {
    return this.quiz !== null && !this.quiz.solved;
  }

  /** The notes about this very moment. Those on a discard show before it and after. */
  get notesHere() {
    if (this.guessing) return [];
    const event = this.decision?.event;
    const from = this.outcome ? Math.min(this.outcome.at, this.step) : Infinity;
    const isHere = (/** @type {Note} */ note) => note.step === this.step || note.event === event || note.step >= from;
    return this.game.notesFor(this.seat).filter((note) => note.hand === this.hand && isHere(note));
  }

  /** @param {number} seat */
  name(seat) {
    return this.preferences.hideNames ? tr("Player {abcd}", { abcd: "ABCD"[seat] }) : this.game.players[seat];
  }

  /** @param {number} seat */
  canSee(seat) {
    const hidden = this.preferences.hideHands || this.guessing;
    return !hidden || seat === this.seat || !!this.frame.seats[seat].open;
  }

  /** @param {Partial<Viewer>} changes */
  change(changes) {
    Object.assign(this, changes);
    this.onChange();
  }

  /**
   * Any part of the moment may be left out or out of range. Moving ends autoplay and a quiz.
   * @param {Wish} wish @param {Partial<Viewer>} changes
   */
  go({ hand, step, seat }, changes = {}) {
    /** @param {number} value @param {number} most */
    const within = (value, most) => Math.max(0, Math.min(value, most));
    clearTimeout(this.timer);
    hand = within(hand ?? this.hand, this.game.hands.length - 1);
    step = within(step ?? 0, this.game.lastStep(hand));
    seat = within(seat ?? this.seat, this.game.seats.length - 1);
    this.change({ hand, step, seat, focus: null, quiz: null, timer: 0, ...changes });
  }

  /** @param {number} seat */
  sit(seat) {
    this.go({ step: this.step, seat });
  }

  /** @param {number} direction */
  move(direction) {
    const hand = this.hand + direction;
    const step = this.step + direction;
    if (step >= 0 && step <= this.game.lastStep(this.hand)) this.go({ step });
    else if (this.game.hands[hand]) this.go({ hand, step: direction > 0 ? 0 : Infinity });
  }

  /** @param {number} direction */
  moveHand(direction) {
    if (direction < 0 && this.step > 0) this.go({ step: 0 });
    else if (this.game.hands[this.hand + direction]) this.go({ hand: this.hand + direction });
    else if (direction > 0) this.go({ step: Infinity });
  }

  /** @param {number} direction */
  moveDecision(direction) {
    const found = this.nearest(this.game.decisionMoments(this.seat), direction);
    if (found) this.go(found);
  }

  /** @param {number} direction */
  moveMistake(direction) {
    const found = this.nearest(this.game.mistakeMoments(this.seat), direction);
    if (found) this.go({ hand: found.hand, step: found.step });
  }

  /** @param {Moment[]} moments @param {number} direction */
  nearest(moments, direction) {
    const beyond = moments.filter((moment) => byMoment(moment, this) * direction > 0);
    return beyond.at(direction > 0 ? 0 : -1);
  }

  /** @param {keyof Preferences} preference */
  toggle(preference) {
    this.change({ preferences: { ...this.preferences, [preference]: !this.preferences[preference] } });
  }

  togglePlay() {
    if (this.timer) this.go({ step: this.step });
    else this.playOn();
  }

  playOn() {
    this.move(1);
    const atEnd = this.step === this.game.lastStep(this.hand);
    if (atEnd && this.hand >= this.game.hands.length - 1) return this.go({ step: this.step });
    const wait = atEnd ? AUTOPLAY_MS.end : (AUTOPLAY_MS[this.frame.say.act ?? ""] ?? AUTOPLAY_MS.other);
    this.change({ timer: setTimeout(() => this.playOn(), wait) });
  }
}
