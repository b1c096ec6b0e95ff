// What a game has from its event: its table and the server's clock. And the code for its own link.

import { el } from "../../web/dom.js";
import { icon } from "../../web/icons.js";
import { tr, trN } from "../../web/messages.js";

/** @import { Draft, GameAnswer } from "./types.js" */

export class Round {
  /** @type {(Pick<GameAnswer, "event" | "code" | "closed"> & {draft: string, at: number}) | null} */
  told = null;
  showsCode = false;
  timer = 0;

  /** @param {() => void} changed @param {AbortSignal} signal */
  constructor(changed, signal) {
    this.changed = changed;
    signal.addEventListener("abort", () => clearTimeout(this.timer));
  }

  /** @param {string} draft @param {GameAnswer} answer */
  hear(draft, { event, code, closed }) {
    this.told = { draft, event, code, closed, at: Date.now() };
    this.tick();
  }

  tick() {
    clearTimeout(this.timer);
    if (!this.told?.event?.running || !this.minutes) return;
    const shown = this.minutes;
    this.timer = setTimeout(() => {
      if (shown !== this.minutes) this.changed();
      this.tick();
    }, 1000);
  }

  /** It counts on from the server's last word, so a phone's own clock may be wrong, or offline. */
  get minutes() {
    const { event, at = 0 } = this.told ?? {};
    if (event?.left == null) return null;
    return Math.max(0, Math.ceil((event.left - (event.running ? (Date.now() - at) / 1000 : 0)) / 60));
  }

  /** @param {Draft} draft */
  view(draft) {
    const event = this.told?.draft === draft.id && this.told.event;
    if (!event) return null;
    const minutes = draft.ended ? null : this.minutes;
    const left = minutes ? trN("{n} minute left", "{n} minutes left", minutes) : tr("Time is up");
    return el(
      `.in-round.${minutes === 0 ? "up" : ""}`,
      el("b", event.title),
      minutes !== null && [el("b", { role: "timer" }, icon("clock"), left), el("small", event.rule)],
    );
  }

  /** @param {Draft} draft */
  codeView(draft) {
    const code = this.told?.draft === draft.id && this.told.code;
    if (!code) return null;
    const toggle = () => (this.showsCode = !this.showsCode);
    return el(
      ".table-code",
      el("button.plain", { onclick: toggle, "aria-expanded": this.showsCode }, tr("Let the table record it")),
      this.showsCode && [
        el("a", { href: code.link, target: "_blank" }, el("img", { src: code.picture, alt: tr("This game's link") })),
        el("p.aside", tr("Whoever scans this can record this one game, without the password.")),
      ],
    );
  }
}
