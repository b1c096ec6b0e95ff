// The Record page: the list of games, or the one that the address names as `?draft=ID`.

import { el } from "../../web/dom.js";
import { counted } from "../../web/format.js";
import { Draft } from "./draft.js";
import { Line } from "./line.js";
import { lobbyView } from "./lobby.js";
import { button, notice, picture } from "./parts.js";
import { playingView } from "./playing.js";
import { standingView } from "./sheet.js";
import { keep, keptUnder, newId, recall } from "./storage.js";

const DRAFT_ID = /^[a-z0-9]{8,32}$/;
const CHANGE_NAMES = { enter: "A hand", undo: "The undo", finish: "The game", discard: "Discarding the game" };

export class Recorder {
  constructor({ club, kinds, standings }, changed) {
    Object.assign(this, { club, kinds, standings, lobby: null, draft: null });
    this.setup = recall(`${club}:setup`) ?? { rules: null, length: null, names: [], typing: null };
    const named = new URLSearchParams(location.search).get("draft") ?? "";
    if (DRAFT_ID.test(named)) this.open(named);
    const wanted = () => this.draft?.request ?? { draft: null };
    this.line = new Line({ wanted, heard: (answer, request) => this.hear(answer, request), changed, refreshes: true });
  }

  open(id) {
    this.draft = id && new Draft(this.club, id);
  }

  start(game, screen) {
    const now = new Date();
    const started = new Date(now - now.getTimezoneOffset() * 60000).toISOString().slice(0, 19);
    this.open(newId());
    this.draft.send({ do: "start", ...game, started });
    this.draft.kept.screen = screen;
  }

  hear(answer, request) {
    this.error = answer.error;
    if (answer.lobby) this.takeLobby(answer.lobby);
    const { draft } = this;
    if (!answer.done || request.draft !== draft?.id) return;
    const [first] = request.unsent;
    draft.hear(answer, request);
    if (first?.do === "start" && answer.refusal?.change === first.id) {
      this.setup.problem = answer.refusal.message;
      this.forget();
    } else if (first?.do === "start") Object.assign(this.setup, { names: [], typing: null, problem: null });
    else if (draft.ended && !answer.saved && request.unsent.some((change) => change.do === "discard")) this.forget();
  }

  /** Games that ended on another device leave their copies here until now. */
  takeLobby(lobby) {
    this.lobby = lobby;
    for (const id of keptUnder(`${this.club}:draft:`)) {
      const key = `${this.club}:draft:${id}`;
      if (!lobby.games.some(({ draft }) => draft === id) && !recall(key)?.unsent?.length) keep(key, null);
    }
  }

  forget() {
    keep(this.draft.key, null);
    if (this.lobby) this.lobby.games = this.lobby.games.filter(({ draft }) => draft !== this.draft.id);
    this.open(null);
  }

  save() {
    keep(`${this.club}:setup`, this.setup);
    this.draft?.save();
    const url = new URL(location.href);
    if (this.draft) url.searchParams.set("draft", this.draft.id);
    else url.searchParams.delete("draft");
    // Replacing the address adds nothing to the Back button's history.
    if (url.href !== location.href && url.pathname.endsWith("/record")) history.replaceState(history.state, "", url);
  }

  get members() {
    return this.lobby?.members ?? [];
  }

  /** The club's unfinished games, and any of which this browser holds something that it lacks. */
  get unfinished() {
    const games = new Map((this.lobby?.games ?? []).map((game) => [game.draft, game]));
    for (const draft of keptUnder(`${this.club}:draft:`)) {
      const { unsent = [], game } = recall(`${this.club}:draft:${draft}`) ?? {};
      if (unsent.length) games.set(draft, { players: (game ?? unsent[0]).players, ...games.get(draft), draft, unsent: true });
    }
    return [...games.values()];
  }

  /** Changes when the page should go back to its top. */
  get place() {
    const { draft } = this;
    return draft && [draft.id, draft.kept.screen, draft.form.picking, draft.kept.correcting?.hand, draft.hands.length, !draft.ended].join();
  }

  get status() {
    const { unsent, refusal } = this.draft.kept;
    const waiting = this.line.silent ? "Offline" : unsent.length > 0 && (refusal ? "Not saved" : "Saving…");
    return el("span.status", picture(waiting ? "clock" : "check"), waiting || "Saved");
  }

  get notices() {
    const { draft } = this;
    const unsent = draft?.kept.unsent.length ?? 0;
    const where = draft?.isStored ? "on this device" : "only while this page stays open";
    const held = unsent ? `${counted(unsent, "change")} kept ${where}, to be sent when it is back.` : "You can carry on: nothing is lost.";
    const silence = this.line.silent && notice("waiting", `No connection to Paifu. ${held}`);
    return el(".notices", silence || (this.error && notice("problem", this.error)), draft?.kept.refusal && this.refusalNotice());
  }

  refusalNotice() {
    const { draft } = this;
    const { refusal, unsent } = draft.kept;
    const change = unsent.find(({ id }) => id === refusal.change);
    const hand = change.do === "enter" && (change.hand ?? change.id);
    return notice(
      "problem",
      `${CHANGE_NAMES[change.do]} was not saved. ${refusal.message}`,
      refusal.conflict && button("chip", () => draft.sendAgain(), {}, "Save it anyway"),
      hand && !refusal.conflict && !draft.ended && button("chip", () => draft.correct(hand), {}, "Correct it"),
      button("chip", () => draft.dropRefused(), {}, "Drop it"),
    );
  }

  view() {
    const { draft } = this;
    if (!draft) return lobbyView(this);
    const { game, unsent, refusal } = draft.kept;
    if (draft.ended) return this.endedView(draft.ended.saved);
    const ending = !refusal && unsent.find((change) => ["finish", "discard"].includes(change.do));
    if (game && !ending) return playingView({ draft, status: this.status, notices: this.notices, leave: () => this.open(null) });
    const doing = ending ? { finish: "Saving the game…", discard: "Discarding the game…" }[ending.do] : "Opening the game…";
    return this.lone(el("p.aside.wait", doing), (this.line.silent || this.error) && button("plain", () => this.open(null), {}, "All games"));
  }

  lone(...children) {
    return el(".screen", el(".main", this.notices, children));
  }

  endedView(saved) {
    const again = (names) => () => {
      this.setup.names = [...names];
      if (this.draft.kept.unsent.length) this.open(null);
      else this.forget();
    };
    if (!saved || saved.removed) {
      const text = saved ? "The organiser has removed this game from the club." : "This club has no such game. It may have been discarded.";
      return this.lone(el(".card.padded", el("p", text), button("primary", again([]), {}, "Record a game")));
    }
    return this.lone(
      el(".saved.felt", picture("check"), el("h1", "Saved to the club")),
      el(".card.padded", standingView(saved)),
      el("a.primary", { href: `${this.standings}?kind=${saved.kind}` }, "See the standings"),
      el(".actions", button("plain", again(saved.players), {}, "Same players again"), button("plain", again([]), {}, "New game")),
    );
  }
}
