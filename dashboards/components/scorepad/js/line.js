// The line to Python, by way of ../../web/relay.js.
//
// A request says all that the pad wants just now, and may be answered any number of times. So the
// line needs no queue: it sends the newest request, and sends again until an answer comes.

import { newId } from "./storage.js";

const RETRY_MS = 3000;
const REFRESH_MS = 15000;
const TRIES_UNTIL_SILENT = 2;

/** Streamlit covers the page with a dialog when it loses the server, but the pad works on. */
function closeConnectionDialog() {
  const dialog = document.querySelector('[data-testid="stDialog"]');
  if (dialog?.textContent.includes("Connection error")) dialog.querySelector('[aria-label="Close"]')?.click();
}

export class Line {
  /** `wanted()` gives the request or null; `heard(answer, request)` takes the answer. */
  constructor({ wanted, heard, changed, refreshes = false }) {
    Object.assign(this, { wanted, heard, changed, refreshes });
    this.awaited = new Map();
    this.listener = ({ detail }) => this.receive(detail);
    document.addEventListener("paifu:answer", this.listener);
    // A phone that is picked up again should not show the game as it was when it was put down.
    this.waker = () => this.refreshes && !document.hidden && !this.awaited.size && this.send();
    document.addEventListener("visibilitychange", this.waker);
    this.watcher = new MutationObserver(closeConnectionDialog);
    this.watcher.observe(document.body, { childList: true, subtree: true });
  }

  get silent() {
    return this.awaited.size > TRIES_UNTIL_SILENT;
  }

  /** Call after any change. While an answer is due, the request waits for it. */
  update() {
    if (!this.awaited.size && JSON.stringify(this.wanted()) !== this.lastSent) this.send();
  }

  send() {
    clearTimeout(this.timer);
    this.lastSent = JSON.stringify(this.wanted());
    const request = JSON.parse(this.lastSent);
    if (!request) return this.awaited.clear();
    const id = newId();
    this.awaited.set(id, request);
    this.timer = setTimeout(() => this.retry(), RETRY_MS);
    document.dispatchEvent(new CustomEvent("paifu:request", { detail: { ...request, id } }));
  }

  retry() {
    this.send();
    this.changed();
  }

  receive(answer) {
    // A relay that has only just started announces itself with no answer, and has missed ours.
    if (!answer?.id && this.awaited.size === 1) this.send();
    const request = this.awaited.get(answer?.id);
    if (!request) return;
    this.awaited.clear();
    this.lastSent = JSON.stringify(request); // a later one, whose answer is no longer awaited, goes again
    clearTimeout(this.timer);
    if (this.refreshes || answer.error) {
      this.timer = setTimeout(() => this.send(), answer.error ? RETRY_MS : REFRESH_MS);
    }
    this.heard(answer, request);
    this.changed();
  }

  stop() {
    this.watcher.disconnect();
    clearTimeout(this.timer);
    document.removeEventListener("paifu:answer", this.listener);
    document.removeEventListener("visibilitychange", this.waker);
  }
}
