// One game as this browser knows it: the club's copy, the changes that the club has not yet
// confirmed, and the desk, on which lies what is half entered. All of it is stored at every tap.
//
// A change leaves the outbox only when the server names its id as done. One that the server refuses
// holds up those behind it until the scorer settles it, and what is then sent has a new id.

import { newId } from "../../web/channel.js";
import { blankForm, entryOf, formOf, isSameEntry, pointsOf, winnerEntry } from "./form.js";
import { Outbox } from "./outbox.js";
import { missingTiles } from "./picker.js";
import { gapAt, idsOf, indexFor, placeAt, renamed, withChange } from "./slips.js";
import { store } from "./storage.js";

/** @import { Change, Copy, Desk, Enter, Entry, Game, GameAnswer, GameRequest, Hand, Known } from "./types.js" */
/** @import { NewGame, Question, Sent, Slip, Trial } from "./types.js" */

const SENT_AT_ONCE = 100;
const UNNAMED = "unnamedhand";

/** @returns {Slip} */
function blankSlip() {
  return { form: blankForm(), after: [], before: [] };
}

/** @param {Slip} slip */
function isUntouched({ hand, form }) {
  return !hand && JSON.stringify(form) === JSON.stringify(blankForm());
}

/** @returns {Desk} */
function blankDesk() {
  return { next: blankSlip(), waiting: [], correcting: null, screen: "hand", scores: [], seats: null, entered: null };
}

export class Draft {
  /** @type {Copy} */
  copy = {};
  /** The copy's, or the preview of a hand that is on its way. @type {Game | undefined} */
  game;
  /** @type {Sent[]} */
  unsent = [];
  /** Those of them that the game on show does not take in. @type {Sent[]} */
  unscored = [];
  /** @type {Hand[]} */
  hands = [];
  /**
   * The last answer to a question, and what it is an answer `to`.
   * @type {(Trial & {to: string, revision: number}) | null}
   */
  trial = null;
  /** Whether the scorer has asked once to delete a game that the club lacks. */
  isGivingUp = false;
  /** The revision that an answer fell short of, until the next one. @type {number | undefined} */
  doubted;

  /** @param {string} club @param {string} id */
  constructor(club, id) {
    this.id = id;
    this.copyKey = `${club}:copy:${id}`;
    this.deskKey = `${club}:desk:${id}`;
    this.outbox = new Outbox(club, id);
    /** @type {Desk} */
    this.desk = Object.assign(blankDesk(), store.recall(this.deskKey));
    this.read();
    this.written = this.tapped;
  }

  /** Takes in what other tabs have sent and heard. */
  read() {
    const items = this.outbox.read();
    /** @type {Copy | null} */
    const stored = store.recall(this.copyKey);
    if (stored) this.copy = stored;
    else if (items.length && this.copy.game) store.keep(this.copyKey, this.copy);
    const { game, menu, refusal } = this.copy;
    this.menu = menu;
    this.unsent = items.map(({ change }) => change);
    this.refused = this.unsent.find(({ id }) => id === refusal?.change);
    this.refusal = this.refused && refusal;
    // Until the club answers, a hand's preview stands for it on the scoreboard.
    const preview = !this.refusal && items[0]?.preview?.revision === game?.revision && items[0]?.preview;
    this.game = preview || game;
    this.unscored = preview ? this.unsent.slice(1) : this.unsent;
    this.hands = this.unscored.reduce(withChange, this.game?.hands ?? []);
    // From its first tap a form stays with the hand that was then in play, whatever other phones enter.
    if (isUntouched(this.desk.next)) Object.assign(this.desk.next, gapAt(this.hands, this.hands.length));
  }

  /** @returns {this is Known} */
  isKnown() {
    return !!this.game && !!this.menu;
  }

  /** The desk, but for what changes without a tap. */
  get tapped() {
    const { next } = this.desk;
    return JSON.stringify({ ...this.desk, next: isUntouched(next) ? null : next });
  }

  save() {
    this.read();
    // An idle tab must not write over what is being entered in another.
    if (this.tapped !== this.written) store.keep(this.deskKey, this.desk);
    this.written = this.tapped;
  }

  /** A game that has ended needs no copy here, unless something has yet to reach it. */
  forget() {
    if (this.outbox.read().length) return;
    store.keep(this.copyKey, null);
    store.keep(this.deskKey, null);
  }

  /** @param {Change["do"][]} kinds */
  isSending(...kinds) {
    return this.unsent.some((change) => kinds.includes(change.do));
  }

  get isMissing() {
    return !!this.copy.missing && !this.isSending("start");
  }

  /** "saved" or "discarded", if the club says so. */
  get ended() {
    return this.isSending("reopen") ? null : this.game?.ended;
  }

  get isEnding() {
    return !this.refusal && this.isSending("finish", "discard");
  }

  /** Whether the scores and the dealer take in every hand entered. */
  get isCurrent() {
    return !this.unscored.length;
  }

  get slip() {
    return this.desk.correcting ?? this.desk.next;
  }

  get form() {
    return this.slip.form;
  }

  get entry() {
    return this.menu ? entryOf(this.menu, this.form) : null;
  }

  /** Where the hand in the form starts, if that is known. */
  get start() {
    const following = this.hands[indexFor(this.hands, this.slip)];
    return following ? following.start : this.isCurrent ? this.game?.next : null;
  }

  get isOver() {
    return this.isCurrent && !this.game?.next && !this.desk.correcting && !this.desk.next.hand;
  }

  /** A hand of the game that the new one in the form may well be a second entry of. */
  get rival() {
    const { slip, hands, entry, menu } = this;
    if (slip.was || slip.settles) return null;
    const at = indexFor(hands, slip);
    if (hands[at] && !slip.before.includes(hands[at].id) && hands[at].id !== slip.hand) return hands[at];
    const last = hands[at - 1];
    const isNews = last && !slip.hand && ![this.desk.entered, slip.follows].includes(last.id);
    return isNews && entry && menu && isSameEntry(menu, entry, last.entry) ? last : null;
  }

  get finalScores() {
    const typed = this.game?.players.map((_, player) => pointsOf(this.desk.scores[player]));
    return typed?.every((score) => score !== null) ? typed : null;
  }

  /** @param {Entry} entry @param {string} hand @returns {Enter} */
  changeFor(entry, hand) {
    const { after, before, was } = this.slip;
    return { do: "enter", hand: this.slip.hand ?? hand, entry, after, before, was };
  }

  /** What the screen wants worked out. @returns {Question | null} */
  get question() {
    const { menu, desk } = this;
    if (!menu || this.refusal || this.ended || this.isMissing || this.isEnding) return null;
    if (desk.screen === "scores" && !this.hands.length) return this.finalScores && { scores: this.finalScores };
    if (desk.screen === "end" || this.isOver) return {};
    const { form, entry } = this;
    const asked = (/** @type {Entry} */ one) => ({ ...this.changeFor(one, UNNAMED), id: UNNAMED });
    const winner = form.wins.find(({ seat }) => seat === form.picking);
    if (!winner) return entry && { change: asked(entry) };
    if (missingTiles(menu.keyboard, winner.tiles) > 1) return null;
    return {
      change: asked({ kind: "win", riichi: form.riichi, source: form.source, wins: [winnerEntry(menu, form, winner)] }),
      picking: true,
    };
  }

  /** The answer to `question`, once it is here. */
  get answer() {
    const { trial, copy } = this;
    return trial?.to === JSON.stringify(this.question) && trial.revision === copy.game?.revision && !this.unsent.length
      ? trial
      : null;
  }

  /** @returns {GameRequest} */
  get request() {
    return { draft: this.id, unsent: this.unsent.slice(0, SENT_AT_ONCE), trial: this.question, doubted: this.doubted };
  }

  /** @param {GameAnswer} answer @param {GameRequest} request */
  hear({ done = [], refusal, game, menu, saved, trial }, request) {
    this.read();
    // Another tab may have heard a later answer. If asking again gives the same, a backup was restored.
    const known = this.copy.missing ? 0 : (this.copy.game?.revision ?? 0);
    this.doubted = (game?.revision ?? 0) < known && request.doubted !== known ? known : undefined;
    // That the club lacks a game is no verdict on a change, which can go in once the game is back.
    const lost = { ...this.copy, missing: true, refusal: refusal?.cause === "missing" ? null : refusal };
    if (!this.doubted) store.keep(this.copyKey, game ? { game, menu, saved, refusal } : lost);
    for (const id of done) this.outbox.remove(id);
    this.trial = trial && game ? { ...trial, to: JSON.stringify(request.trial), revision: game.revision } : null;
    this.read();
  }

  /**
   * What does not concern a hand that is held up need not wait behind it, and may clear its way.
   * @param {Change} change @param {Game} [preview]
   */
  send(change, preview) {
    this.read();
    const held = this.refused ? this.unsent.slice(this.unsent.indexOf(this.refused)) : [];
    const isHeld = "hand" in change && held.some((other) => "hand" in other && other.hand === change.hand);
    this.outbox.add(change, { ahead: isHeld ? undefined : this.refused?.id, preview });
    this.read();
  }

  /**
   * Puts these changes in the place of the refused one. With `sameAs`, its hand is that other.
   * @param {Sent} refused @param {Change[]} changes @param {string} [sameAs]
   */
  settle(refused, changes, sameAs) {
    const items = this.outbox.read();
    const at = items.findIndex(({ change }) => change.id === refused.id);
    if (at < 0) return; // another tab was first
    if (sameAs && refused.do === "enter") {
      for (const { turn, change } of items.slice(at + 1)) {
        // Deleting a second entry must spare the first.
        this.outbox.write({ turn, change: change.do === "enter" ? renamed(change, refused.hand, sameAs) : change });
      }
      for (const slip of [this.desk.next, ...this.desk.waiting])
        Object.assign(slip, renamed(slip, refused.hand, sameAs));
    }
    for (const change of changes) this.outbox.add(change, { ahead: refused.id });
    this.outbox.remove(refused.id);
    this.read();
  }

  confirm() {
    const { desk, slip, answer, entry, refused } = this;
    if (!entry) return;
    const change = this.changeFor(entry, newId());
    const named = (/** @type {Hand} */ hand) => (hand.id === UNNAMED ? { ...hand, id: change.hand } : hand);
    const preview = answer?.game && { ...answer.game, hands: answer.game.hands.map(named) };
    if (refused?.do === "enter" && slip.settles === refused.id) this.settle(refused, [{ ...refused, entry }]);
    else this.send(change, preview);
    if (!slip.was) desk.entered = change.hand;
    this.putAway();
  }

  /** Closes the form, and brings back what it had pushed aside. */
  putAway() {
    const { desk } = this;
    if (desk.correcting) desk.correcting = null;
    else desk.next = desk.waiting.pop() ?? blankSlip();
  }

  /** The hand goes back into the form, so that a slip of the finger loses nothing. */
  undo() {
    const { desk, hands } = this;
    const { id, entry } = hands[hands.length - 1];
    this.send({ do: "delete", hand: id, was: entry });
    desk.waiting.push(desk.next);
    Object.assign(desk, {
      next: { hand: id, form: formOf(entry), ...placeAt(hands, hands.length - 1) },
      correcting: null,
      screen: "hand",
    });
  }

  /** @param {string} id */
  correct(id) {
    const at = idsOf(this.hands).indexOf(id);
    const { entry } = this.hands[at];
    const settles = this.refused?.do === "enter" && this.refused.hand === id && this.refused.id;
    Object.assign(this.desk, {
      correcting: { hand: id, was: entry, form: formOf(entry), ...placeAt(this.hands, at), settles },
      screen: "hand",
    });
  }

  /** @param {string} id */
  insertBefore(id) {
    this.desk.correcting = { form: blankForm(), ...gapAt(this.hands, idsOf(this.hands).indexOf(id)) };
  }

  deleteCorrected() {
    const { hand, was } = this.slip;
    if (hand && was) this.send({ do: "delete", hand, was });
    this.putAway();
  }

  /** @param {"finish" | "discard"} how @param {number[] | null} [scores] */
  end(how, scores) {
    this.send({ do: how, hands: this.hands.map(({ entry }) => entry), scores, was: this.game?.typed });
    if (how === "discard") this.desk.screen = "hand";
  }

  /**
   * Starts again a game that the club has lost, with all that this browser knows of it.
   * @param {Omit<NewGame, "players">} choice
   */
  recover({ rules, length }) {
    if (!this.copy.game) return;
    const { players, seating, started, hands } = this.copy.game;
    const ahead = this.unsent[0]?.id;
    this.outbox.add({ do: "start", rules, length, players, seating, started }, { ahead });
    hands.forEach(({ id, entry }, at) =>
      this.outbox.add({ do: "enter", hand: id, entry, after: idsOf(hands.slice(0, at)), before: [] }, { ahead }),
    );
  }
}
