// Where the viewer is in the game, and everything that they can do. The views only read it.

import { byMoment } from "./game.js";

const AUTOPLAY_MS = { draw: 450, deal: 1200, other: 800, end: 4000 };

export class Viewer {
  constructor(game, preferences, onChange) {
    Object.assign(this, { game, preferences, onChange });
    this.hand = this.step = this.seat = 0;
    this.everyone = false; // list the notes on all players
    this.focus = null; // the option whose reasons are shown
    this.quiz = null; // see quiz.js
    this.outlooks = {}; // see outlook.js
    this.timer = null;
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
    const isHere = (note) => note.step === this.step || note.event === event || note.step >= from;
    return this.game.notesFor(this.seat).filter((note) => note.hand === this.hand && isHere(note));
  }

  name(seat) {
    return this.preferences.hideNames ? `Player ${"ABCD"[seat]}` : this.game.players[seat];
  }

  canSee(seat) {
    const hidden = this.preferences.hideHands || this.guessing;
    return !hidden || seat === this.seat || !!this.frame.seats[seat].open;
  }

  change(changes) {
    Object.assign(this, changes);
    this.onChange();
  }

  /** Any part of the moment may be left out or out of range. Moving ends autoplay and a quiz. */
  go({ hand, step, seat }, changes = {}) {
    const within = (value, most) => Math.max(0, Math.min(value, most));
    clearTimeout(this.timer);
    hand = within(hand ?? this.hand, this.game.hands.length - 1);
    step = within(step ?? 0, this.game.lastStep(hand));
    seat = within(seat ?? this.seat, this.game.seats.length - 1);
    this.change({ hand, step, seat, focus: null, quiz: null, timer: null, ...changes });
  }

  sit(seat) {
    this.go({ step: this.step, seat });
  }

  move(direction) {
    const hand = this.hand + direction;
    const step = this.step + direction;
    if (step >= 0 && step <= this.game.lastStep(this.hand)) this.go({ step });
    else if (this.game.hands[hand]) this.go({ hand, step: direction > 0 ? 0 : Infinity });
  }

  moveHand(direction) {
    if (direction < 0 && this.step > 0) this.go({ step: 0 });
    else if (this.game.hands[this.hand + direction]) this.go({ hand: this.hand + direction });
    else if (direction > 0) this.go({ step: Infinity });
  }

  moveDecision(direction) {
    const found = this.nearest(this.game.decisionMoments(this.seat), direction);
    if (found) this.go(found);
  }

  moveMistake(direction) {
    const found = this.nearest(this.game.mistakeMoments(this.seat), direction);
    if (found) this.go({ hand: found.hand, step: found.step });
  }

  nearest(moments, direction) {
    const beyond = moments.filter((moment) => byMoment(moment, this) * direction > 0);
    return beyond.at(direction > 0 ? 0 : -1);
  }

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
    const wait = atEnd ? AUTOPLAY_MS.end : (AUTOPLAY_MS[this.frame.say.act] ?? AUTOPLAY_MS.other);
    this.change({ timer: setTimeout(() => this.playOn(), wait) });
  }
}
