// The changes to one game that the club has not confirmed, in order.
//
// Each is stored under its own id. Tabs share the storage but no lock, so a tab that wrote a whole
// list would write over what another had just added.

import { newId } from "../../web/channel.js";
import { store } from "./storage.js";

/** @import { Change, Game, Item } from "./types.js" */

/** The games for which this browser holds a change. @param {string} club */
export function gamesWithUnsent(club) {
  return [...new Set(store.keptUnder(`${club}:unsent:`).map((key) => key.split(":")[0]))];
}

export class Outbox {
  /** @param {string} club @param {string} game */
  constructor(club, game) {
    this.prefix = `${club}:unsent:${game}:`;
  }

  read() {
    /** @type {Item[]} */
    const items = store.keptUnder(this.prefix).flatMap((id) => store.recall(this.prefix + id) ?? []);
    return items.sort((one, other) => one.turn - other.turn || (one.change.id < other.change.id ? -1 : 1));
  }

  get isStored() {
    return store.keptUnder(this.prefix).every((id) => !store.unstored.has(this.prefix + id));
  }

  /**
   * At the end, or just ahead of the change with the id `ahead`.
   * @param {Change} change @param {{id?: string, ahead?: string, preview?: Game}} options
   */
  add(change, { id = newId(), ahead, preview } = {}) {
    const items = this.read();
    const place = items.findIndex((item) => item.change.id === ahead);
    const earlier = (place < 0 ? items.at(-1) : items[place - 1])?.turn ?? 0;
    this.write({
      turn: place < 0 ? earlier + 1 : (earlier + items[place].turn) / 2,
      change: { ...change, id },
      preview,
    });
  }

  /** @param {Item} item */
  write(item) {
    store.keep(this.prefix + item.change.id, item);
  }

  /** @param {string} id */
  remove(id) {
    store.keep(this.prefix + id, null);
  }
}
