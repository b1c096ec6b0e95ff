// The changes to one game that the club has not confirmed, in order.
//
// Each is stored under its own id. Tabs share the storage but no lock, so a tab that wrote a whole
// list would write over what another had just added.

import { isStored, keep, keptUnder, newId, recall } from "./storage.js";

/** The games for which this browser holds a change. */
export function gamesWithUnsent(club) {
  return [...new Set(keptUnder(`${club}:unsent:`).map((key) => key.split(":")[0]))];
}

export class Outbox {
  constructor(club, game) {
    this.prefix = `${club}:unsent:${game}:`;
  }

  /** Each holds a `change`, its `turn`, and perhaps a `preview` of the game that it makes. */
  read() {
    const items = keptUnder(this.prefix).flatMap((id) => recall(this.prefix + id) ?? []);
    return items.sort((one, other) => one.turn - other.turn || (one.change.id < other.change.id ? -1 : 1));
  }

  get isStored() {
    return keptUnder(this.prefix).every((id) => isStored(this.prefix + id));
  }

  /** At the end, or just ahead of the change with the id `ahead`. */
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

  write(item) {
    keep(this.prefix + item.change.id, item);
  }

  remove(id) {
    keep(this.prefix + id, null);
  }
}
