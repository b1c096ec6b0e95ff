// Mending a name or a seat in a game that has begun.

import { el } from "../../web/dom.js";
import { icon } from "../../web/icons.js";
import { tr } from "../../web/messages.js";
import { WINDS } from "../../web/tiles.js";
import { bottomBar, button, nameInput, playerName } from "./parts.js";

/** @import { Known } from "./types.js" */

/** @param {Known} draft */
export function mendSeats(draft) {
  const { players, seating } = draft.unsent.findLast((change) => change.do === "reseat")?.to ?? draft.game;
  const was = { players, seating };
  Object.assign(draft.desk, { screen: "seats", correcting: null, seats: { was, to: structuredClone(was) } });
}

/** @param {Known} draft */
export function seatsView(draft) {
  if (!draft.desk.seats) return null;
  const { was, to } = draft.desk.seats;
  const rows = to.seating.map((player, seat) => {
    const raise = () => to.seating.splice(seat - 1, 0, ...to.seating.splice(seat, 1));
    const input = nameInput(WINDS[seat], to.players[player], (name) => (to.players[player] = name));
    const up = button(
      "round",
      raise,
      { off: !seat, label: tr("Move up: {name}", { name: to.players[player] }) },
      icon("up"),
    );
    const isLong = draft.game.short[player] !== draft.game.players[player];
    return el(
      ".reseat",
      el(".seat", el("span", WINDS[seat]), input),
      up,
      isLong && el("small", playerName(to.players[player])),
    );
  });
  const close = () => Object.assign(draft.desk, { screen: "hand", seats: null });
  const save = () => {
    draft.send({ do: "reseat", to, was });
    close();
  };
  const off = !to.players.every((name) => name.trim()) || JSON.stringify(to) === JSON.stringify(was);
  return [
    el("header.title", el("h1", tr("Names and seats"))),
    el(
      "p.aside",
      tr(
        "As they sat for the first hand. A player who is renamed or moved keeps their wins, deal-ins and riichi, and all payments are worked out again.",
      ),
    ),
    el(".seats", rows),
    bottomBar(
      el(".actions", button("plain", close, {}, tr("Cancel")), button("primary", save, { off }, tr("Save the change"))),
    ),
  ];
}
