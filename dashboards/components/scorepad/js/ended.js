// A game that has been saved or discarded, and one that the club does not have.

import { el } from "../../web/dom.js";
import { icon } from "../../web/icons.js";
import { tr, trN } from "../../web/messages.js";
import { entryText } from "./form.js";
import { button } from "./parts.js";
import { chosenGame, gameChooser } from "./rules.js";
import { standingView } from "./sheet.js";

/** @import { Child, Draft, Game, Kind, Recorder } from "./types.js" */

/** @param {Recorder} recorder @param {string} classes @param {string[]} names @param {string} text */
function againButton(recorder, classes, names, text) {
  const again = () => {
    recorder.setup.names = [...names];
    recorder.leave();
  };
  return button(classes, again, {}, text);
}

/** @param {Recorder} recorder @param {string} text @param {Child[]} more */
function noGameView(recorder, text, ...more) {
  return el(
    ".card.padded",
    el("p", text),
    !recorder.table && [againButton(recorder, "primary", [], tr("Record a game")), more],
  );
}

/** @param {Recorder} recorder @param {Draft} draft */
export function endedView(recorder, draft) {
  const { standings } = recorder;
  const { saved, game } = draft.copy;
  const reopen = () => {
    draft.send({ do: "reopen" });
    const scores = (game?.typed ?? []).map((score) => ({ digits: `${Math.abs(score)}`, minus: score < 0 }));
    Object.assign(draft.desk, { screen: game?.typed ? "scores" : saved ? "end" : "hand", scores });
  };
  if (!saved)
    return noGameView(recorder, tr("This game was discarded."), button("plain", reopen, {}, tr("Bring it back")));
  if (saved.removed) return noGameView(recorder, tr("The organiser has removed this game from the club."));
  return [
    el(
      ".saved.felt",
      icon("check"),
      el("h1", saved.held ? tr("Saved, for the organiser to check") : tr("Saved to the club")),
    ),
    saved.held &&
      el(
        ".card.padded",
        tr("{why} It counts once the organiser has settled that on the Admin page.", { why: saved.held }),
      ),
    el(".card.padded", standingView(saved)),
    el(
      "a.primary",
      { href: standings.includes("?") ? standings : `${standings}?kind=${saved.kind}` },
      tr("See the standings"),
    ),
    !recorder.table &&
      el(
        ".actions",
        againButton(recorder, "plain", saved.players, tr("Same players again")),
        againButton(recorder, "plain", [], tr("New game")),
      ),
    !recorder.round.told?.closed && button("link", reopen, {}, tr("Reopen to correct it")),
  ];
}

/** @param {Recorder} recorder @param {Draft} draft */
export function missingView(recorder, draft) {
  const { kinds } = recorder;
  if (recorder.table)
    return noGameView(recorder, tr("This table has been seated afresh. Ask the organiser for its new code."));
  if (!draft.unsent.length || !draft.isKnown()) return noGameView(recorder, tr("This club has no such game."));
  const choice = (draft.desk.recovery ??= likelyChoice(kinds, draft.game));
  const { set, length } = chosenGame(kinds, choice);
  const off = set.winds.length !== draft.game.players.length;
  const giveUp = () => {
    if (!draft.isGivingUp) return void (draft.isGivingUp = true);
    for (const { id } of draft.unsent) draft.outbox.remove(id);
    recorder.leave();
  };
  return [
    el(
      "section.card.padded.doubt",
      el("h2", icon("warning"), tr("The club does not have this game")),
      el(
        "p",
        trN(
          "This phone still has its {n} hand. Check the rules, and it can all go back in.",
          "This phone still has its {n} hands. Check the rules, and it can all go back in.",
          draft.hands.length,
        ),
      ),
      el(
        "ol",
        draft.hands.map(({ entry }) => el("li", entryText(draft, entry))),
      ),
    ),
    gameChooser(kinds, choice),
    button("primary", () => draft.recover({ rules: set.key, length }), { off }, tr("Put the game back")),
    el(
      ".actions",
      button("plain", () => recorder.leave(), {}, tr("All games")),
      button("plain", giveUp, {}, draft.isGivingUp ? tr("Yes, delete it for good") : tr("Delete it from this phone")),
    ),
  ];
}

/** The copy of a game describes its rules in the words of the menu. @param {Kind[]} kinds @param {Game} game */
function likelyChoice(kinds, { about, players }) {
  const sets = kinds.flatMap((kind) => kind.sets).filter(({ winds }) => winds.length === players.length);
  const set = sets.find(({ summary }) => about.endsWith(summary)) ?? sets[0];
  return { rules: set.key, length: set.lengths.find(([, title]) => about.startsWith(title))?.[0] };
}
