// A game being written down: its taps, kept in this browser, and the place at which they go in.

import { Line } from "../../scorepad/js/line.js";
import { localTime } from "../../scorepad/js/parts.js";
import { newId } from "../../web/channel.js";
import { Store } from "../../web/store.js";
import { setupView } from "./setup.js";
import { sheetView } from "./sheet.js";

/** @import { Sheet, Start, Transcript, WriteData } from "./types.js" */

const store = new Store("localStorage", "paifu:written:");
const ofThisTab = new Store("sessionStorage", "paifu:written:");

/** @returns {Start} */
function firstHand() {
  return { wind: 0, dealer: 0, honba: 0, sticks: 0, scores: null };
}

export class Writer {
  followsOtherTabs = true;
  /** The hand in view, or null for the last. @type {number | null} */
  shownHand = null;
  /** The tap that is being mended: the next one replaces it, or goes in before it. @type {{at: number, inserts: boolean} | null} */
  cursor = null;
  /** The word whose ways are being offered. @type {string | null} */
  choosing = null;
  /** @type {"look" | "keep" | null} */
  saving = null;
  /** The hands before each change. @type {string[][][]} */
  past = [];
  /** The last answer, and the request `to` which it came. @type {(Sheet & {to: string}) | null} */
  sheet = null;
  error = "";
  typed = "";
  /** @type {string | null} */
  deleting = null;
  setup = {
    rules: /** @type {string | null} */ (null),
    length: null,
    names: ["", "", "", ""],
    start: firstHand(),
    late: false,
  };

  /** @param {WriteData} data @param {() => void} changed @param {AbortSignal} signal */
  constructor(data, changed, signal) {
    this.data = data;
    this.setup.rules = this.games[0]?.rules ?? null;
    /** @type {string | null} */
    this.id = ofThisTab.recall("open");
    /** @param {Sheet & {error?: string}} answer @param {object} request */
    const heard = (answer, request) => {
      this.error = answer.error ?? "";
      if (!answer.error) this.sheet = { ...answer, to: JSON.stringify(request) };
    };
    this.line = new Line({ wanted: () => this.request, heard, changed }, signal);
  }

  /** It is read afresh each time, since another tab may write too. @returns {Transcript | null} */
  get transcript() {
    return this.id ? store.recall(`game:${this.id}`) : null;
  }

  get games() {
    const all = store.keptUnder("game:").flatMap((id) => {
      /** @type {Transcript | null} */
      const transcript = store.recall(`game:${id}`);
      return transcript ? { id, ...transcript } : [];
    });
    return all.sort((a, b) => b.started.localeCompare(a.started));
  }

  get hand() {
    return Math.min(this.shownHand ?? Infinity, (this.transcript?.hands.length ?? 1) - 1);
  }

  get place() {
    return `${this.id} ${this.hand} ${!!this.cursor}`;
  }

  get request() {
    const { transcript, hand, cursor, saving } = this;
    return transcript && { transcript, hand, before: cursor?.at ?? null, save: saving };
  }

  /** Whether the answer on the screen is to the taps so far. */
  get isCurrent() {
    return this.sheet?.to === JSON.stringify(this.request);
  }

  /** @param {string | null} id */
  open(id) {
    Object.assign(this, { id, shownHand: null, cursor: null, saving: null, past: [], sheet: null, error: "" });
  }

  /** @param {{rules: string, length: string, players: string[], start: Start}} game */
  start(game) {
    this.open(newId());
    store.keep(`game:${this.id}`, { ...game, started: localTime(), hands: [[]], finished: false });
  }

  /** @param {string} id */
  forget(id) {
    store.keep(`game:${id}`, null);
  }

  /** @param {Partial<Transcript>} changes */
  change(changes, undoable = true) {
    const { transcript } = this;
    if (!transcript) return;
    if (undoable && changes.hands) this.past.push(transcript.hands);
    store.keep(`game:${this.id}`, { ...transcript, ...changes });
    Object.assign(this, { choosing: null, saving: null });
  }

  /** @param {number} at @param {number} removed @param {string[]} added */
  splice(at, removed, added) {
    const hands = this.transcript?.hands ?? [];
    const taps = hands[this.hand].toSpliced(at, removed, ...added);
    if (taps.length <= (this.sheet?.room ?? Infinity)) this.change({ hands: hands.with(this.hand, taps) });
  }

  /** @param {string[]} taps */
  tap(...taps) {
    const { cursor } = this;
    this.splice(cursor?.at ?? Infinity, Number(cursor?.inserts === false), taps);
    this.cursor = cursor?.inserts ? { ...cursor, at: cursor.at + taps.length } : null;
  }

  removeChosen() {
    if (this.cursor) this.splice(this.cursor.at, 1, []);
    this.cursor = null;
  }

  /** The last change; after a reload, the last tap. */
  undo() {
    const hands = this.transcript?.hands ?? [];
    const last = hands.at(-1) ?? [];
    const shorter = last.length || hands.length === 1 ? hands.with(-1, last.slice(0, -1)) : hands.slice(0, -1);
    this.change({ hands: this.past.pop() ?? shorter }, false);
    this.cursor = null;
  }

  nextHand() {
    this.change({ hands: [...(this.transcript?.hands ?? []), []], finished: false });
    this.shownHand = null;
  }

  save() {
    ofThisTab.keep("open", this.id);
  }

  view() {
    const { transcript } = this;
    return transcript ? sheetView(this, transcript) : setupView(this);
  }
}
