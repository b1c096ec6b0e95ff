// Whole games are in tests/dashboards/pad/.

import assert from "node:assert/strict";
import test from "node:test";
import {
  blankForm,
  chooseWinner,
  entryOf,
  formOf,
  isSameEntry,
  pointsOf,
  typeScore,
} from "../../dashboards/components/scorepad/js/form.js";
import { Line } from "../../dashboards/components/scorepad/js/line.js";
import { gamesWithUnsent, Outbox } from "../../dashboards/components/scorepad/js/outbox.js";
import { noTiles, Picker } from "../../dashboards/components/scorepad/js/picker.js";
import { idsOf, placesBeside, withChange } from "../../dashboards/components/scorepad/js/slips.js";
import { signedAmong } from "../../dashboards/components/web/format.js";
import { freshBrowser } from "./browser.js";

const VALUES = [{ han: 1, fus: [{ fu: 30 }] }, { han: 5 }];
const MENU = { values: { discard: VALUES, self_drawn: VALUES }, draws: [{ reason: "exhaustive" }], asks_fine: true };
const FIVES = [
  ["5m", "5m", "5m"],
  ["0m", "5m", "5m"],
];
const KEYBOARD = {
  size: 14,
  supply: { "5m": 3, "0m": 1, "1z": 4 },
  plain: { "0m": "5m" },
  melds: [["pung", { "5m": FIVES }]],
  dora: true,
};

test("a typed score is whole points, or it is unclear", () => {
  const read = (text) => {
    const score = {};
    typeScore(score, text);
    return pointsOf(score);
  };
  assert.deepEqual(["32100", "32,100", "32.100", " 32 100 "].map(read), [32100, 32100, 32100, 32100]);
  assert.deepEqual(["-2500", "▲2,500", "2500−", "+2500", "-0"].map(read), [-2500, -2500, -2500, 2500, 0]);
  assert.deepEqual(["32.1", "", "-", "3,21,00", "1e3", "12345678"].map(read), Array(6).fill(null));
});

test("a win is an entry only once every question has its answer", () => {
  const form = blankForm();
  const taps = [
    () => chooseWinner(form, 1, 2),
    () => (form.source = 0),
    () => (form.wins[0].han = 1),
    () => (form.wins[0].fu = 25),
  ];
  for (const tap of taps) {
    tap();
    assert.equal(entryOf(MENU, form), null);
  }
  form.wins[0].fu = 30;
  assert.deepEqual(entryOf(MENU, form).wins, [{ seat: 1, han: 1, fu: 30, liable: null, robbed: false }]);
  form.wins[0].han = 5;
  assert.equal(entryOf(MENU, form).wins[0].fu, null);
});

test("another winner takes over the value, and never wins from themselves by mistake", () => {
  const sourceAfter = (source, seat) => {
    const form = formOf({ kind: "win", source, wins: [{ seat: 1, han: 5 }] });
    chooseWinner(form, seat, 2);
    assert.deepEqual([form.wins[0].seat, form.wins[0].han], [seat, 5]);
    return form.source;
  };
  assert.deepEqual([sourceAfter(0, 2), sourceAfter(1, 2), sourceAfter(2, 2)], [0, 2, null]);
});

test("the order of the taps, and what Python leaves out, make no other entry", () => {
  const draw = { kind: "draw", riichi: [2, 0], ready: [3, 0] };
  assert.ok(isSameEntry(MENU, draw, { kind: "draw", riichi: [0, 2], ready: [3], reason: "exhaustive", seats: [] }));
  assert.ok(!isSameEntry(MENU, draw, { ...draw, ready: [1] }));
});

test("a fine has its limit", () => {
  const fine = (typed) => entryOf(MENU, { ...blankForm(), kind: "penalty", seats: [0], fine: typed })?.fine;
  assert.deepEqual(["0", "1,000,000", "1000001", "-4"].map(fine), [0, 1000000, undefined, undefined]);
});

test("an unsent hand stands where it was meant to", () => {
  const hands = [{ id: "a" }, { id: "b", deltas: [1] }];
  const after = (change) => idsOf(withChange(hands, { do: "enter", after: ["a"], before: [], ...change })).join("");
  assert.deepEqual(
    [after({ hand: "n" }), after({ hand: "n", before: ["b"] }), after({ do: "delete", hand: "a" })],
    ["abn", "anb", "b"],
  );
  assert.equal(withChange(hands, { do: "enter", hand: "b" })[1].deltas, undefined);
});

test("a hand can be the latest of all only where more than its rival came between", () => {
  const last = (ids) =>
    placesBeside(
      [...ids].map((id) => ({ id })),
      { after: ["a"], before: [] },
      "b",
    ).last;
  assert.deepEqual([last("ab"), last("abc")], [false, { after: ["a", "b", "c"] }]);
});

test("two tabs fill one outbox, in order", () => {
  freshBrowser();
  const [one, other] = [new Outbox("club", "game"), new Outbox("club", "game")];
  one.add({}, { id: "z" });
  other.add({}, { id: "y" });
  one.add({}, { id: "x", ahead: "y" });
  other.add({}, { id: "w", ahead: "z" });
  assert.equal(
    one
      .read()
      .map(({ change }) => change.id)
      .join(""),
    "wzxy",
  );
  assert.deepEqual([gamesWithUnsent("club"), gamesWithUnsent("another")], [["game"], []]);
});

test("the picker offers no tile that the set has run out of", () => {
  const picker = new Picker(KEYBOARD, noTiles(), { mode: "pung" });
  picker.action("0m")();
  assert.deepEqual(picker.otherForm(picker.tiles.melds[0]), FIVES[0]);
  picker.state.mode = "dora";
  picker.action("5m")();
  assert.deepEqual([picker.tiles.dora, picker.missing], [["5m"], 11]);
  assert.deepEqual(
    [picker.action("5m"), picker.action("0m"), picker.otherForm(picker.tiles.melds[0])],
    [false, false, false],
  );
});

test("after a set the picker goes back to the hand, and takes the set back once nothing else is left", () => {
  const picker = new Picker(KEYBOARD, noTiles(), { mode: "pung" });
  picker.action("5m")();
  picker.action("1z")();
  assert.deepEqual([picker.tiles.melds.length, picker.tiles.hand], [1, ["1z"]]);
  picker.filling.pop();
  assert.equal(picker.tiles.melds.length, 1);
  picker.filling.pop();
  assert.deepEqual(picker.tiles, noTiles());
});

test("results have as many decimals as the others of their column", () => {
  const written = (column) => column.map((value) => signedAmong(value, column));
  assert.deepEqual(written([68.1, -56, 0]), ["+68.1", "−56.0", "0.0"]);
  assert.deepEqual(written([1200, -50]), ["+1,200", "−50"]);
});

test("the line sends the newest request until it is answered, and nothing once it is stopped", (context) => {
  context.mock.timers.enable({ apis: ["setTimeout"] });
  const { requests, answer } = freshBrowser();
  const [ending, heard] = [new AbortController(), []];
  let hand = 1;
  const line = new Line(
    { wanted: () => ({ hand }), heard: (_, request) => heard.push(request.hand), changed() {} },
    ending.signal,
  );
  line.update();
  hand = 2;
  line.update();
  for (const _ of [1, 2]) context.mock.timers.tick(3000);
  assert.deepEqual([requests.map((request) => request.hand), line.silent], [[1, 2, 2], true]);

  answer({ id: requests[0].id });
  line.update();
  assert.deepEqual([heard, requests.length, line.silent], [[1], 4, false]);
  ending.abort();
  context.mock.timers.tick(60000);
  answer({ id: requests[3].id });
  assert.deepEqual([heard, requests.length], [[1], 4]);
});
