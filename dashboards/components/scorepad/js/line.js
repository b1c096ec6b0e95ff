// The line to Python, by way of web/channel.js.
//
// A request says all that the pad wants just now, and may be answered any number of times. So the
// line needs no queue: it sends the newest request, and sends again until an answer comes.

import { newId, onAnswer, sendRequest } from "../../web/channel.js";
import { find } from "../../web/dom.js";

const RETRY_MS = 3000;
const REFRESH_MS = 15000;
const TRIES_UNTIL_SILENT = 2;

/** Streamlit covers the page with a dialog when it loses the server, but the pad works on. */
function closeConnectionDialog() {
  const dialog = document.querySelector('[data-testid="stDialog"]');
  if (dialog?.textContent.includes("Connection error")) find(dialog, '[aria-label="Close"]')?.click(); // English: Streamlit's
}

/** @template {object} Request @template {{error?: string}} Answer */
export class Line {
  /** By their ids. @type {Map<string, Request>} */
  awaited = new Map();
  timer = 0;

  /**
   * @param {object} page
   * @param {() => Request | null} page.wanted
   * @param {(answer: Answer, request: Request) => void} page.heard
   * @param {() => void} page.changed
   * @param {boolean} [page.refreshes] whether to ask again now and then
   * @param {AbortSignal} signal
   */
  constructor(page, signal) {
    this.page = page;
    onAnswer(signal, this.receive.bind(this));
    // A phone that is picked up again should not show the game as it was when it was put down.
    const wake = () => page.refreshes && !document.hidden && !this.awaited.size && this.send();
    document.addEventListener("visibilitychange", wake, { signal });
    const watcher = new MutationObserver(closeConnectionDialog);
    watcher.observe(document.body, { childList: true, subtree: true });
    signal.addEventListener("abort", () => {
      watcher.disconnect();
      clearTimeout(this.timer);
    });
  }

  get silent() {
    return this.awaited.size > TRIES_UNTIL_SILENT;
  }

  /** Call after any change. While an answer is due, the request waits for it. */
  update() {
    if (!this.awaited.size && JSON.stringify(this.page.wanted()) !== this.lastSent) this.send();
  }

  send() {
    clearTimeout(this.timer);
    this.lastSent = JSON.stringify(this.page.wanted());
    const request = JSON.parse(this.lastSent);
    if (!request) return this.awaited.clear();
    const id = newId();
    this.awaited.set(id, request);
    this.timer = setTimeout(() => this.retry(), RETRY_MS);
    sendRequest({ ...request, id });
  }

  retry() {
    this.send();
    this.page.changed();
  }

  /** @param {(Answer & {id: string}) | null} answer */
  receive(answer) {
    if (!answer?.id && this.awaited.size === 1) this.send();
    const request = answer && this.awaited.get(answer.id);
    if (!request) return;
    this.awaited.clear();
    this.lastSent = JSON.stringify(request); // a later one, whose answer is no longer awaited, goes again
    clearTimeout(this.timer);
    if (this.page.refreshes || answer.error) {
      this.timer = setTimeout(() => this.send(), answer.error ? RETRY_MS : REFRESH_MS);
    }
    this.page.heard(answer, request);
    this.page.changed();
  }
}
