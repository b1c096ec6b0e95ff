// One game as this browser knows it: the club's copy, the changes that the club has not yet
// acknowledged, and what is half entered. All of it is stored at every tap.
//
// A change leaves `unsent` only when the server names it as done, and the server makes no change
// twice. One that it refuses holds up those behind it, until the scorer says what to do.

import { blankForm, entryOf, formOf, winnerEntry } from "./form.js";
import { missingTiles } from "./picker.js";
import { keep, newId, recall } from "./storage.js";

function deviceId() {
  const id = recall("device", "sessionStorage") ?? newId();
  keep("device", id, "sessionStorage");
  return id;
}

export class Draft {
  constructor(club, id) {
    Object.assign(this, { id, key: `${club}:draft:${id}`, device: deviceId(), trial: null });
    const blank = { game: null, menu: null, unsent: [], refusal: null, form: blankForm(), correcting: null, screen: "hand", scores: [] };
    this.kept = { ...blank, ...recall(this.key) };
  }

  /** Once the club has the whole game, or none of it, this browser needs no copy. */
  save() {
    const copy = this.ended && !this.kept.unsent.length ? null : this.kept;
    // An idle tab must not write over what another tab of this browser has yet to send.
    const text = JSON.stringify(copy);
    if (text !== this.written) this.isStored = keep(this.key, copy);
    this.written = text;
  }

  /** The game with the unsent changes laid over it. A hand not yet worked out has no `deltas`. */
  get hands() {
    let hands = this.kept.game?.hands ?? [];
    for (const change of this.kept.unsent) {
      const id = change.hand ?? change.id;
      if (change.do === "undo") hands = hands.filter((hand) => hand.id !== id);
      if (change.do !== "enter") continue;
      const known = hands.find((hand) => hand.id === id);
      const hand = { ...(change.previewed ? known : { start: known?.start }), id, entry: change.entry, unsent: true };
      hands = known ? hands.map((other) => (other === known ? hand : other)) : [...hands, hand];
    }
    return hands;
  }

  /** Whether the scores and the dealer take in every hand entered. */
  get isCurrent() {
    return this.kept.unsent.every((change) => change.previewed);
  }

  get form() {
    return this.kept.correcting?.form ?? this.kept.form;
  }

  get entry() {
    return entryOf(this.kept.menu, this.form);
  }

  /** Where the hand in the form starts, if that is known. */
  get start() {
    const { correcting, game } = this.kept;
    if (correcting) return this.hands.find(({ id }) => id === correcting.hand)?.start;
    return this.isCurrent ? game.next : null;
  }

  get isOver() {
    return this.isCurrent && !this.kept.game.next && !this.kept.correcting;
  }

  get finalScores() {
    const { scores, game } = this.kept;
    const typed = game.players.map((_, seat) => scores[seat]);
    return typed.every((score) => score?.digits) ? typed.map(({ digits, minus }) => (minus ? -digits : +digits)) : null;
  }

  /** What the screen wants worked out. */
  get question() {
    const { menu, screen, correcting, unsent, refusal } = this.kept;
    if (!menu || refusal || this.ended || unsent.some((change) => ["finish", "discard"].includes(change.do))) return null;
    if (screen === "scores") return this.finalScores && { ending: true, scores: this.finalScores };
    if (screen === "end" || this.isOver) return { ending: true };
    const { form, entry } = this;
    const winner = form.wins.find(({ seat }) => seat === form.picking);
    if (!winner) return entry && { entry, hand: correcting?.hand };
    if (missingTiles(menu.keyboard, winner.tiles) > 1) return null;
    const alone = { kind: "win", riichi: form.riichi, source: form.source, wins: [winnerEntry(menu, form, winner)] };
    return { entry: alone, hand: correcting?.hand, picking: winner.seat };
  }

  /** The answer to `question`, once it is here. */
  get answer() {
    return this.trial?.to === JSON.stringify(this.question) && !this.kept.unsent.length ? this.trial : null;
  }

  get request() {
    return { draft: this.id, unsent: this.kept.refusal ? [] : this.kept.unsent, trial: this.question };
  }

  hear({ done, refusal, game, menu, saved, trial }, request) {
    const { kept } = this;
    kept.unsent = kept.unsent.filter(({ id }) => !done.includes(id));
    if (refusal) kept.refusal = refusal;
    // An answer from before a hand was confirmed must not take its preview off the scoreboard.
    const isLate = !kept.refusal && kept.unsent.some((change) => change.previewed) && game?.revision <= kept.game.revision;
    if (game && !isLate) {
      Object.assign(kept, { game, menu });
      for (const change of kept.unsent) change.previewed = false;
    }
    this.ended = !game && !kept.unsent.some((change) => change.do === "start") && { saved };
    this.trial = trial ? { ...trial, to: JSON.stringify(request.trial) } : null;
    if (kept.correcting && !this.hands.some(({ id }) => id === kept.correcting.hand)) kept.correcting = null;
  }

  send(change) {
    const { kept } = this;
    kept.unsent.push(structuredClone({ id: newId(), device: this.device, seen: kept.game?.revision ?? 0, ...change }));
    this.trial = null;
  }

  confirm() {
    const { kept, entry, answer } = this;
    const [id, hand] = [newId(), kept.correcting?.hand];
    const refused = kept.unsent.find((change) => change.id === kept.refusal?.change);
    if (hand && refused?.do === "enter" && hand === (refused.hand ?? refused.id)) {
      refused.entry = structuredClone(entry);
      this.sendAgain();
    } else this.send({ do: "enter", id, hand, entry, previewed: !!answer?.game });
    if (answer?.game) {
      const named = (one) => (one.id === answer.hand ? { ...one, id: hand ?? id } : one);
      kept.game = { ...answer.game, hands: answer.game.hands.map(named) };
    }
    if (hand) kept.correcting = null;
    else kept.form = blankForm();
  }

  /** The hand goes back into the form, so that a slip of the finger loses nothing. */
  undo() {
    const last = this.hands.at(-1);
    this.send({ do: "undo", hand: last.id });
    Object.assign(this.kept, { form: formOf(last.entry), correcting: null, screen: "hand" });
  }

  correct(id) {
    const { entry } = this.hands.find((hand) => hand.id === id);
    Object.assign(this.kept, { correcting: { hand: id, form: formOf(entry) }, screen: "hand" });
  }

  sendAgain() {
    const { kept } = this;
    for (const change of kept.unsent) change.seen = kept.game?.revision ?? 0;
    kept.refusal = null;
  }

  dropRefused() {
    const { kept } = this;
    kept.unsent = kept.unsent.filter(({ id }) => id !== kept.refusal.change);
    kept.correcting = null;
    this.sendAgain();
  }
}
