// The drills: which puzzle comes next, and the progress, which never leaves this browser.

import { Line } from "../../scorepad/js/line.js";
import { findRules } from "../../scorepad/js/rules.js";
import { newId } from "../../web/channel.js";
import { Store } from "../../web/store.js";
import { menuView } from "./menu.js";
import { puzzleView } from "./puzzle.js";

/** @import { DrillAnswer, DrillsData, Memory, Mistake, Progress, Puzzle, Tile, Wanted } from "./types.js" */

const store = new Store("localStorage", "paifu:drills:");
const STREAK_FOR_A_LEVEL = 5;

export class Drills {
  /** What is being asked, or null on the menu. @type {Wanted | null} */
  wanted = null;
  /** @type {Puzzle | null} */
  puzzle = null;
  /** The keys that have been chosen. @type {string[]} */
  chosen = [];
  /** Null until it is answered. @type {boolean | null} */
  wasRight = null;
  withRiichi = false;
  /** @type {Tile | null} */
  focus = null;
  /** The player's, the costliest first. @type {Mistake[] | null} */
  mistakes = null;
  error = "";
  showsGlossary = false;

  /** @param {DrillsData} data @param {() => void} changed @param {AbortSignal} signal */
  constructor(data, changed, signal) {
    this.data = data;
    this.rules = findRules(data.kinds, store.recall("rules")).set.key;
    /** @type {string | null} */
    const kept = store.recall(`${data.club}:player`);
    this.player = kept && data.players.includes(kept) ? kept : data.player;
    const wanted = () => this.wanted ?? (this.player ? { player: this.player } : null);
    const isOnMenu = () => !this.wanted; // where new reviews bring new mistakes
    const page = {
      wanted,
      heard: this.heard.bind(this),
      changed,
      get refreshes() {
        return isOnMenu();
      },
    };
    this.line = new Line(page, signal);
  }

  get place() {
    return JSON.stringify(this.wanted);
  }

  /** @param {DrillAnswer} answer @param {Wanted} request */
  heard({ error, puzzle, gone, mistakes }, request) {
    this.error = error ?? "";
    if (mistakes && request.player === this.player) this.mistakes = mistakes;
    if (JSON.stringify(request) !== this.place) return;
    this.puzzle ??= puzzle ?? null;
    if (!gone) return;
    this.mistakes = this.mistakes?.filter((one) => `${one}` !== `${request.mistake}`) ?? null;
    this.askMistake();
  }

  /** @param {string} rules */
  chooseRules(rules) {
    this.rules = rules;
    store.keep("rules", rules);
  }

  /** @param {string} player */
  choosePlayer(player) {
    Object.assign(this, { player, mistakes: null });
    store.keep(`${this.data.club}:player`, player);
  }

  /** @param {Mistake} mistake @returns {Memory | null} */
  memoryOf(mistake) {
    return store.recall(`${this.data.club}:${mistake}`);
  }

  /** Those that are due, the longest first; those never asked; and when the next of the rest is due. */
  get queue() {
    const timed = (this.mistakes ?? []).map((mistake) => ({ mistake, due: this.memoryOf(mistake)?.due }));
    const known = timed.flatMap(({ mistake, due }) => (due ? { mistake, due } : [])).sort((a, b) => a.due - b.due);
    const now = Date.now() / 1000;
    return {
      due: known.filter(({ due }) => due <= now).map(({ mistake }) => mistake),
      fresh: timed.filter(({ due }) => !due).map(({ mistake }) => mistake),
      next: known.find(({ due }) => due > now)?.due,
    };
  }

  /** Each kind of game has its own. @param {string} kind @returns {Progress} */
  progress(kind) {
    return store.recall(this.progressKey(kind)) ?? { level: 1, streak: 0, right: 0, asked: 0 };
  }

  /** @param {string} kind */
  progressKey(kind) {
    return `${findRules(this.data.kinds, this.rules).kind.kind}:${kind}`;
  }

  /** @param {string} kind @param {number} level */
  chooseLevel(kind, level) {
    store.keep(this.progressKey(kind), { ...this.progress(kind), level, streak: 0 });
  }

  /** @param {Wanted | null} wanted */
  ask(wanted) {
    Object.assign(this, {
      wanted,
      puzzle: null,
      chosen: [],
      wasRight: null,
      withRiichi: false,
      focus: null,
      error: "",
    });
  }

  askMistake() {
    const { due, fresh } = this.queue;
    const [mistake] = [...due, ...fresh];
    this.ask(mistake ? { mistake, memory: this.memoryOf(mistake) } : null);
  }

  /** @param {string} kind */
  askDrill(kind) {
    this.ask({ drill: { rules: this.rules, kind, level: this.progress(kind).level, seed: newId() } });
  }

  askNext() {
    if (this.wanted?.drill) this.askDrill(this.wanted.drill.kind);
    else this.askMistake();
  }

  /** @param {string[]} chosen */
  answer(chosen) {
    const { puzzle, wanted } = this;
    if (!puzzle || this.wasRight !== null) return;
    const needed = puzzle.how === "tiles" ? puzzle.right.length : 1;
    const wasRight = chosen.length === needed && chosen.every((key) => puzzle.right.includes(key));
    const cut = puzzle.cuts?.find(({ tile }) => chosen[0].startsWith(tile));
    Object.assign(this, { chosen, wasRight, focus: cut?.tile ?? null });
    if (puzzle.after) store.keep(`${this.data.club}:${wanted?.mistake}`, puzzle.after[Number(wasRight)]);
    if (!wanted?.drill) return;
    const { level, streak, right, asked } = this.progress(wanted.drill.kind);
    const rises = wasRight && streak + 1 >= STREAK_FOR_A_LEVEL && level < this.data.levels;
    const now = { level: level + Number(rises), streak: wasRight && !rises ? streak + 1 : 0 };
    store.keep(this.progressKey(wanted.drill.kind), { ...now, right: right + Number(wasRight), asked: asked + 1 });
  }

  view() {
    return this.wanted ? puzzleView(this) : menuView(this);
  }
}
