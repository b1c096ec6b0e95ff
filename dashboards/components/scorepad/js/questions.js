// The questions about a hand. Each appears once the one before it has its answer.

import { el } from "../../web/dom.js";
import { icon } from "../../web/icons.js";
import { tr, trIn } from "../../web/messages.js";
import { tilesOf } from "../../web/tiles.js";
import { chooseWinner, chosenValue, entryOf, mayBeLiable, wayOf } from "./form.js";
import { button, chip, columnNames, digitsInput, notice, playerName, question, segments, toggled } from "./parts.js";
import { noTiles } from "./picker.js";

/** @import { ButtonOptions, Entry, Form, FuButton, HanButton, Picked, Table, Tile, Winner } from "./types.js" */

/** @param {Table} table */
export function questionsView(table) {
  const { form, menu } = table;
  /** @type {[Entry["kind"], string][]} */
  const kinds = [
    ["win", tr("Win")],
    ["draw", trIn("a hand's outcome", "Draw")],
    ["penalty", menu.words.penalty],
  ];
  const choose = (/** @type {Entry["kind"]} */ kind) => kind !== form.kind && Object.assign(form, { kind, seats: [] });
  const questions = { win: winQuestions, draw: drawQuestions, penalty: penaltyQuestions }[form.kind];
  return el(".questions", segments(tr("Outcome"), kinds, form.kind, choose), questions(table));
}

/**
 * A button for each player.
 * @param {Table} table @param {(seat: number) => unknown} onclick
 * @param {(seat: number) => ButtonOptions & {text?: string | false}} about gives its options, and perhaps another text
 */
function seatButtons({ game }, onclick, about) {
  const names = columnNames(game);
  const buttons = game.seating.map((seat, column) => {
    const { text, ...options } = about(seat);
    const label = text || game.players[seat];
    return button(
      "choice.player",
      () => onclick(seat),
      { ...options, label },
      text ? el("b", text) : names[column],
      options.on && icon("check"),
    );
  });
  return el(".columns", buttons);
}

/** @param {Table} table */
function winQuestions(table) {
  const { form, menu } = table;
  const hasWon = (/** @type {number} */ seat) => form.wins.some((winner) => winner.seat === seat);
  const toggleSeveral = () => Object.assign(form, { several: !form.several, wins: form.wins.slice(0, 1) });
  const several =
    menu.winners > 1 && chip(menu.riichi ? tr("Double ron") : tr("Several winners"), form.several, toggleSeveral);
  const alone = form.wins.length === 1;
  const source = (/** @type {number} */ seat) => ({
    on: form.source === seat,
    off: hasWon(seat) && !alone,
    text: hasWon(seat) && alone && menu.words.self_drawn,
  });
  return [
    question(
      tr("Who won?"),
      several,
      seatButtons(
        table,
        (seat) => chooseWinner(form, seat, menu.winners),
        (seat) => ({ on: hasWon(seat) }),
      ),
    ),
    form.wins.length > 0 &&
      question(
        tr("From whom?"),
        null,
        seatButtons(table, (seat) => (form.source = seat), source),
      ),
    form.source !== null &&
      form.riichi.includes(form.source) &&
      !hasWon(form.source) &&
      el("p.aside", tr("If the winning tile was the one that declared riichi, take that stick off above.")),
    form.source !== null && form.wins.map((winner) => winnerQuestions(table, winner)),
  ];
}

/** @param {Table} table @param {Winner} winner */
function winnerQuestions(table, winner) {
  const { form, menu } = table;
  const { players } = table.game;
  const whose = form.wins.length > 1 && el("h2", playerName(players[winner.seat]));
  const robbed = menu.robbing && !winner.byTiles && wayOf(form, winner) === "discard";
  const mayAsk = mayBeLiable(menu, form, winner);
  const asked = mayAsk && (winner.asksLiable || winner.liable !== null);
  const toggleLiable = () => Object.assign(winner, { asksLiable: !asked, liable: null });
  const liable = (/** @type {number} */ seat) => ({ on: winner.liable === seat, off: seat === winner.seat });
  return el(
    ".winner",
    { role: "group", "aria-label": tr("Hand of {name}", { name: players[winner.seat] }) },
    whose,
    winner.byTiles && winner.tiles ? tilesQuestion(table, winner, winner.tiles) : valueQuestions(table, winner),
    (robbed || mayAsk) &&
      el(
        ".chips",
        mayAsk && chip(tr("Somebody is liable"), asked, toggleLiable),
        robbed && chip(menu.words.robbing_kong, winner.robbed, () => (winner.robbed = !winner.robbed)),
      ),
    asked &&
      question(
        tr("Who is liable?"),
        null,
        seatButtons(table, (seat) => (winner.liable = seat), liable),
      ),
  );
}

/** @param {Form} form @param {Winner} winner */
function pickTiles(form, winner) {
  Object.assign(winner, { byTiles: true, tiles: winner.tiles ?? noTiles() });
  Object.assign(form, { picking: winner.seat, mode: "hand" });
}

/** @param {Table} table @param {Winner} winner */
function valueQuestions({ form, menu, game, start }, winner) {
  const { han: unit } = menu.words;
  const chosen = chosenValue(menu, form, winner);
  // The dealer collects more, and who deals is not known while an earlier hand is still unsent.
  const deals = !!start && game.seating[start.dealer] === winner.seat;
  const note = (/** @type {HanButton | FuButton} */ { notes }) =>
    notes && (start || notes[0] === notes[1]) && el("small", notes[Number(deals)]);
  const han = (/** @type {HanButton} */ value) => {
    const options = { on: value === chosen, label: value.name ?? `${value.han} ${unit}` };
    return button("choice", () => (winner.han = value.han), options, el("b", value.label), note(value));
  };
  const fu = (/** @type {FuButton} */ value) =>
    button(
      "choice",
      () => (winner.fu = value.fu),
      { on: value.fu === winner.fu, label: tr("{fu} fu", { fu: value.fu }) },
      el("b", `${value.fu}`),
      note(value),
    );
  const byTiles = button("chip", () => pickTiles(form, winner), {}, icon("tiles"), tr("Tap the tiles"));
  return [
    question(tr("How many {unit}?", { unit }), byTiles, el(`.grid.${unit}`, menu.values[wayOf(form, winner)].map(han))),
    chosen?.fus && question(tr("How many fu?"), null, el(".grid.fu", chosen.fus.map(fu))),
  ];
}

/** @param {Table} table @param {Winner} winner @param {Picked} tiles */
function tilesQuestion({ form, menu }, winner, { hand, melds, flowers, norths, dora, ura }) {
  const byCount = button(
    "chip",
    () => (winner.byTiles = false),
    {},
    tr("Enter the {han} instead", { han: menu.words.han }),
  );
  /** @param {Tile} one @param {Tile} other */
  const byName = (one, other) => (one[1] + one[0]).localeCompare(other[1] + other[0]);
  const groups = [hand.slice(0, -1).sort(byName), hand.slice(-1), ...melds.map((meld) => meld.tiles)];
  const aside = { Flowers: [...flowers].sort(), Norths: Array(norths).fill("4z"), Dora: dora, Ura: ura };
  /** @param {Tile[]} names */
  const row = (names, title = "") => names.length > 0 && el("span", title && el("small", title), tilesOf(names));
  const faces = [groups.map((names) => row(names)), Object.entries(aside).map(([title, names]) => row(names, title))];
  return question(
    tr("The hand"),
    byCount,
    button("tiles-shown.felt", () => pickTiles(form, winner), { label: tr("Change the tiles") }, faces, icon("pencil")),
  );
}

/** @param {Table} table */
function drawQuestions(table) {
  const { form, menu } = table;
  const chosen = menu.draws.find(({ reason }) => reason === form.reason);
  const reasons = menu.draws.map((draw) => chip(draw.title, draw === chosen, () => (form.reason = draw.reason)));
  const inRiichi = (/** @type {number} */ seat) => form.riichi.includes(seat);
  const ready = (/** @type {number} */ seat) => ({
    on: form.ready.includes(seat) || inRiichi(seat),
    off: inRiichi(seat),
  });
  return [
    chosen?.ready &&
      question(
        tr("Who was tenpai?"),
        null,
        seatButtons(table, (seat) => (form.ready = toggled(form.ready, seat)), ready),
      ),
    menu.draws.length > 1 && question(tr("What kind of draw?"), null, el(".chips", reasons)),
    chosen?.seats && question(tr("Whose nagashi?"), null, seatsQuestion(table)),
    !menu.riichi && el("p.aside", tr("The wall ran out, and nobody won.")),
  ];
}

/** @param {Table} table */
function seatsQuestion(table) {
  const { form } = table;
  return seatButtons(
    table,
    (seat) => (form.seats = toggled(form.seats, seat)),
    (seat) => ({ on: form.seats.includes(seat) }),
  );
}

/** @param {Table} table */
function penaltyQuestions(table) {
  const { form, menu } = table;
  const fine = digitsInput(tr("Points to each opponent"), form.fine, (digits) => (form.fine = digits));
  return [
    question(tr("Who is penalised?"), null, seatsQuestion(table)),
    menu.asks_fine && question(tr("What is each opponent paid?"), null, fine),
    menu.asks_fine &&
      form.fine !== "" &&
      !entryOf(menu, { ...form, seats: [0] }) &&
      notice("problem", tr("Write whole points without a sign, such as 48.")),
    menu.riichi && form.riichi.length > 0 && el("p.aside", tr("This hand's riichi sticks go back to their owners.")),
  ];
}
