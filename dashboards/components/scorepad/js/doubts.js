// What only the table can settle: two entries for one place, and a change that the club refused.

import { el } from "../../web/dom.js";
import { number } from "../../web/format.js";
import { entryText, isSameEntry } from "./form.js";
import { button, picture } from "./parts.js";
import { placesBeside } from "./slips.js";

const TITLES = {
  start: "The game is not started",
  enter: "This hand is not in the game yet",
  delete: "This hand is not deleted yet",
  reseat: "The names and seats are not changed yet",
  finish: "The game is not saved yet",
  discard: "The game is not discarded",
  reopen: "The game is not open again",
};

/** `rows` are [label, text] and `answers` [text, action, class]. Either may hold false. */
function doubtView(title, text, rows, answers) {
  const row = ([label, told]) => el("", el("dt", label), el("dd", told));
  return el(
    "section.card.padded.doubt",
    { role: "group", "aria-label": "To settle", "data-key": "doubt" },
    el("h2", picture("warning"), title),
    el("p", text),
    el("dl", rows.filter(Boolean).map(row)),
    el(
      ".answers",
      answers.filter(Boolean).map(([label, action, look = "plain"]) => button(look, action, {}, label)),
    ),
  );
}

/** `entry` is this phone's, if it is complete. `move` gives it one of `places`. */
function twoEntriesView(draft, { rival, entry, places, move, drop }) {
  const isSame = entry && isSameEntry(draft.menu, entry, rival.entry);
  const moving = (label, place) => place && [label, () => move(place)];
  return doubtView(
    "One hand, or two?",
    isSame ? "The game already has a hand just like this one." : "A hand was entered here in the meantime.",
    [["In the game", entryText(draft, rival.entry)], entry && ["On this phone", entryText(draft, entry)]],
    [
      [isSame ? "One hand: count it once" : "One hand: keep the game's", drop],
      entry && !isSame && moving("One hand: use this phone's", places.instead),
      moving("Two hands: this phone's came first", places.before),
      moving("Two hands: this phone's came later", places.after),
      moving("This phone's is the latest of all", places.last),
    ],
  );
}

/** For the hand in the form, before it is confirmed. */
export function rivalView(draft) {
  const { rival, slip, entry, hands } = draft;
  const places = slip.after.includes(rival.id) ? { after: { follows: rival.id } } : placesBeside(hands, slip, rival.id);
  const move = (place) => Object.assign(slip, place, place === places.after && { follows: rival.id });
  return twoEntriesView(draft, { rival, entry, places, move, drop: () => draft.putAway() });
}

export function refusalView(draft) {
  const { refused, refusal, game } = draft;
  const rival = game.hands.find(({ id }) => id === refusal.rival);
  const settle = (changes, sameAs) => () => draft.settle(refused, changes, sameAs);
  if (refusal.cause === "taken") {
    const places = placesBeside(game.hands, refused, rival.id);
    const move = (place) => draft.settle(refused, [{ ...refused, ...place }], place.hand);
    return twoEntriesView(draft, { rival, entry: refused.entry, places, move, drop: settle([], rival.id) });
  }
  const isHand = refused.do === "enter";
  const isEnd = ["finish", "discard"].includes(refused.do);
  const reopen = () => {
    draft.settle(refused, [{ do: "reopen" }, refused]);
    // The game was at its end, and is to be saved again.
    if (game.in_club && isHand) draft.desk.screen = "end";
  };
  const was = rival?.entry ?? { players: game.players, seating: game.seating };
  const way = {
    wrong: isHand && ["Correct it", () => draft.correct(refused.hand)],
    changed: !isEnd && [
      refused.do === "delete" ? "Delete it all the same" : "Use this phone's",
      settle([{ ...refused, was }]),
    ],
    gone: ["Put it back into the game", settle([{ ...refused, was: null }])],
    ended: [game.in_club ? "Reopen the game and put it in" : "Bring the game back and put it in", reopen],
    passed: ["Send it again", settle([refused])],
  }[refusal.cause];
  const without = rival || refused.do === "reseat" ? "Keep the game's" : isHand ? "Leave it out" : "Back to the game";
  const rows = [rival && ["In the game", entryText(draft, rival.entry)], ownRow(draft, refused)];
  return doubtView(TITLES[refused.do], refusal.message, rows, [
    way && [...way, rival ? "plain" : "primary"],
    [without, settle([])],
  ]);
}

function ownRow(draft, { do: kind, entry, was, to, scores }) {
  const { players } = draft.game;
  if (kind === "delete") return ["To delete", entryText(draft, was)];
  const seats = to?.seating.map((player) => to.players[player]).join(", ");
  const text = entry
    ? entryText(draft, entry)
    : (seats ?? scores?.map((score, player) => `${players[player]} ${number(score)}`).join(", "));
  return text && ["On this phone", text];
}
