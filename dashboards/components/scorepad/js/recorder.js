// The Record page: the list of games, or the one that the address names as `?draft=ID`.

import { newId } from "../../web/channel.js";
import { el } from "../../web/dom.js";
import { icon } from "../../web/icons.js";
import { tr, trN } from "../../web/messages.js";
import { Draft } from "./draft.js";
import { takeOverEarlier } from "./earlier.js";
import { endedView, missingView } from "./ended.js";
import { Line } from "./line.js";
import { lobbyView } from "./lobby.js";
import { gamesWithUnsent } from "./outbox.js";
import { button, localTime, notice } from "./parts.js";
import { closeTiles, pickedWinner, playingView } from "./playing.js";
import { Round } from "./round.js";
import { store } from "./storage.js";

/** @import { Child, GameAnswer, GameRequest, Known, Listed, Lobby, NewGame, RecordData } from "./types.js" */
/** @import { Screen, Setup } from "./types.js" */

const DRAFT_ID = /^[a-z0-9]{8,32}$/;

export class Recorder {
  followsOtherTabs = true;
  /** @type {Lobby | null} */
  lobby = null;
  /** @type {Draft | null} */
  draft = null;
  /** Other games of which this browser holds something unsent. @type {Draft[]} */
  others = [];
  /** The request that was last answered for each of those. @type {Map<string, string>} */
  answered = new Map();
  /** The setup as it was last stored. */
  written = "";

  /** @param {RecordData} data @param {() => void} changed @param {AbortSignal} signal */
  constructor({ club, kinds, standings, table }, changed, signal) {
    /** @type {string} */
    this.club = club;
    this.kinds = kinds;
    this.standings = standings;
    /** The one game of a table's own link. */
    this.table = table;
    this.round = new Round(changed, signal);
    takeOverEarlier(club);
    /** @type {Setup} */
    this.setup = store.recall(`${club}:setup`) ?? { rules: null, length: null, names: [], typing: null };
    const named = table ?? new URLSearchParams(location.search).get("draft") ?? "";
    if (DRAFT_ID.test(named)) this.open(named);
    this.line = new Line({ wanted: () => this.request, heard: this.hear.bind(this), changed, refreshes: true }, signal);
  }

  /** @param {string} id */
  open(id) {
    return (this.draft = new Draft(this.club, id));
  }

  /** @param {NewGame} game @param {Screen} screen */
  start(game, screen) {
    const draft = this.open(newId());
    draft.send({ do: "start", ...game, started: localTime() });
    draft.desk.screen = screen;
  }

  /**
   * What was left unsent in another game goes first, so that nobody has to open that again.
   * @returns {GameRequest | {draft: null}}
   */
  get request() {
    const errands = this.others.map(({ request }) => ({ ...request, trial: null }));
    const errand = errands.find((request) => this.answered.get(request.draft) !== JSON.stringify(request));
    return errand ?? this.draft?.request ?? { draft: null };
  }

  /** @param {GameAnswer} answer @param {GameRequest | {draft: null}} request */
  hear(answer, request) {
    const { draft } = this;
    if (request.draft && request.draft !== draft?.id) {
      this.answered.set(request.draft, JSON.stringify(request));
      const other = this.others.find(({ id }) => id === request.draft) ?? new Draft(this.club, request.draft);
      if (answer.done) other.hear(answer, request);
      return;
    }
    this.error = answer.error;
    if (answer.lobby) this.takeLobby(answer.lobby);
    if (!answer.done || !draft || request.draft === null) return;
    const isNew = !draft.game;
    this.round.hear(draft.id, answer);
    draft.hear(answer, request);
    if (draft.refused?.do === "start" && isNew) {
      this.setup.problem = draft.refusal?.message;
      draft.settle(draft.refused, []);
      this.leave();
    } else if (isNew && request.unsent[0]?.do === "start")
      Object.assign(this.setup, { names: [], typing: null, problem: null });
    else if (
      draft.ended === "discarded" &&
      !draft.unsent.length &&
      request.unsent.some((change) => change.do === "discard")
    )
      this.leave();
  }

  /** Games that have ended leave their copies here until now. @param {Lobby} lobby */
  takeLobby(lobby) {
    this.lobby = lobby;
    for (const id of new Set(["copy", "desk"].flatMap((part) => store.keptUnder(`${this.club}:${part}:`)))) {
      if (id !== this.draft?.id && !lobby.games.some(({ draft }) => draft === id)) new Draft(this.club, id).forget();
    }
  }

  leave() {
    if (this.table) return;
    const { draft, lobby } = this;
    if (lobby && draft?.ended) lobby.games = lobby.games.filter((game) => game.draft !== draft.id);
    this.draft = null;
  }

  save() {
    const setup = JSON.stringify(this.setup);
    // Tabs hear of each other's writes, and two that disagreed would never stop.
    if (setup !== this.written) store.keep(`${this.club}:setup`, this.setup);
    this.written = setup;
    this.draft?.save();
    const ids = gamesWithUnsent(this.club).filter((id) => id !== this.draft?.id);
    this.others = ids.map((id) => this.others.find((other) => other.id === id) ?? new Draft(this.club, id));
    for (const other of this.others) other.read();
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
    /** @type {Map<string, Listed & {unsent?: true}>} */
    const games = new Map((this.lobby?.games ?? []).map((game) => [game.draft, game]));
    for (const { id, game, unsent } of this.others) {
      const players = (game ?? unsent.find((change) => change.do === "start"))?.players ?? [];
      games.set(id, { players, ...games.get(id), draft: id, unsent: true });
    }
    return [...games.values()];
  }

  /** Changes when the page should go back to its top. */
  get place() {
    const { draft } = this;
    if (!draft) return null;
    const { screen, correcting } = draft.desk;
    return [
      draft.id,
      screen,
      draft.form.picking,
      !correcting,
      correcting?.hand,
      correcting?.deleting,
      draft.hands.length,
      draft.ended,
      draft.refused?.id,
      draft.isGivingUp,
    ].join();
  }

  get back() {
    const { draft } = this;
    if (!draft?.isKnown()) return null;
    const winner = pickedWinner(draft);
    return winner ? () => closeTiles(draft, winner) : null;
  }

  /** The tick is for the hands so far, so it is not shown where it could be read as the game's. @param {Known} draft */
  status(draft) {
    const waiting = this.line.silent
      ? tr("Offline")
      : draft.unsent.length > 0 && (draft.refusal ? tr("Not saved") : tr("Saving…"));
    const uncounted = (draft.isOver || draft.desk.screen === "end" || draft.game.in_club) && tr("Not counted yet");
    return el("span.status", icon(waiting || uncounted ? "clock" : "check"), waiting || uncounted || tr("Saved"));
  }

  get notices() {
    const { draft } = this;
    const unsent = draft?.unsent.length ?? 0;
    let held = tr("You can carry on: nothing is lost.");
    if (unsent && draft?.outbox.isStored) {
      held = trN(
        "{n} change kept on this device, to be sent when it is back.",
        "{n} changes kept on this device, to be sent when it is back.",
        unsent,
      );
    } else if (unsent) {
      held = trN(
        "{n} change kept only while this page stays open, to be sent when it is back.",
        "{n} changes kept only while this page stays open, to be sent when it is back.",
        unsent,
      );
    }
    const silence = this.line.silent && notice("waiting", `${tr("No connection to Paifu.")} ${held}`);
    const stuck = draft && this.others.find((other) => other.refusal || other.isMissing);
    return el(
      ".notices",
      draft && this.round.view(draft),
      silence || (this.error && notice("problem", this.error)),
      stuck &&
        notice(
          "problem",
          tr("Something entered for another game is not in the club yet."),
          button("chip", () => this.open(stuck.id), {}, tr("Open that game")),
        ),
    );
  }

  view() {
    const { draft } = this;
    if (!draft) return lobbyView(this);
    if (draft.isMissing) return this.lone(missingView(this, draft));
    if (draft.ended && !draft.unsent.length) return this.lone(endedView(this, draft));
    if (draft.isKnown())
      return playingView({
        draft,
        status: this.status(draft),
        notices: this.notices,
        leave: this.table ? null : () => this.leave(),
        code: this.round.codeView(draft),
      });
    return this.lone(
      el("p.aside.wait", tr("Opening the game…")),
      !this.table && (this.line.silent || this.error) && button("plain", () => this.leave(), {}, tr("All games")),
    );
  }

  /** @param {Child[]} children */
  lone(...children) {
    return el(".screen", el(".main", this.notices, children));
  }
}
