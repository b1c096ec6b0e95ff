import assert from "node:assert/strict";
import test from "node:test";
import { Game } from "../../dashboards/components/table/js/game.js";
import { scoreAxis } from "../../dashboards/components/table/js/graph.js";
import { onKey } from "../../dashboards/components/table/js/keys.js";
import { chooseTile, puzzles, tryAgain } from "../../dashboards/components/table/js/quiz.js";
import { compareOption, describeOption } from "../../dashboards/components/table/js/reasons.js";
import { askServer } from "../../dashboards/components/table/js/server.js";
import { Viewer } from "../../dashboards/components/table/js/viewer.js";
import { freshBrowser } from "./browser.js";

const BEST = ["9p", 1, 20, 800, 1, 0, [null, 0, 0], [0, 0, 0], "14m", "44", 0, []];
const PLAYED = ["5m", 1, 12, 200, 0, 95, [null, 15, 80], [0, 0, 1], "1m", "4", 0, []];

/** Two hands of four events. Seat 0 discards badly at event 2 of each, and seat 1 fouls once. */
function viewerOf(changes = {}) {
  const hand = {
    label: "East 1",
    winds: ["East", "South", "West"],
    frames: [{ left: 55, hand0: "5m9p", hand1: "123s" }, { left: 54, drawn0: "1z" }, { drawn0: null }, { open1: true }],
    decisions: { 2: { seat: 0, played: "5m", options: [BEST, PLAYED] } },
    outcome: { at: 3 },
  };
  const mistake = { grade: "mistake", seat: 0, event: 2, step: 1, retry: true };
  const notes = [
    { grade: "foul", seat: 1, hand: 1, event: 9, step: 9 },
    { ...mistake, hand: 1 },
    { ...mistake, hand: 0 },
    { ...mistake, hand: 0 },
  ];
  const wording = { words: { ready: "Tenpai" }, away: ["0-shanten", "1-shanten"], reasons: ["", "no suji"] };
  const data = { players: ["A", "B", "C"], hands: [hand, hand], notes, ...wording };
  return new Viewer(new Game({ ...data, ...changes }), {}, () => {});
}

/** Where the viewer is after each key. */
function visited(viewer, ...keys) {
  return keys.map((key) => {
    onKey(viewer, { key, composedPath: () => [{}], preventDefault() {} });
    return `${viewer.hand}:${viewer.step}`;
  });
}

test("a frame holds all that came before it, and nothing later", () => {
  const { game } = viewerOf();
  const { left, seats } = game.frame(0, 2);
  assert.deepEqual([left, seats[0].hand, seats[0].drawn, seats[1].hand], [54, "5m9p", null, "123s"]);
  assert.deepEqual([game.frame(0, 0).left, game.frame(0, 1).seats[0].drawn], [55, "1z"]);
});

test("steps run on into the next hand, and stop at both ends of the game", () => {
  const keys = ["ArrowLeft", "End", "ArrowRight", "ArrowLeft", ".", ".", "ArrowRight", ",", ","];
  assert.deepEqual(visited(viewerOf(), ...keys), ["0:0", "0:3", "1:0", "0:3", "1:0", "1:3", "1:3", "1:0", "0:0"]);
});

test("decisions and mistakes come in the order of play", () => {
  assert.deepEqual(visited(viewerOf(), "ArrowDown", "ArrowDown", "ArrowDown", "ArrowUp"), ["0:1", "0:3", "1:1", "0:3"]);
  // The second is typed with Caps Lock on. The last is another seat's foul, placed beyond its hand's end.
  assert.deepEqual(visited(viewerOf(), "m", "M", "m"), ["0:1", "1:1", "1:3"]);
});

test("a game without hands stays where it is", () => {
  const viewer = viewerOf({ hands: [], notes: [] });
  assert.deepEqual(new Set(visited(viewer, "ArrowRight", "ArrowDown", ".", "m", "t", " ", "End")), new Set(["0:0"]));
  assert.equal(viewer.timer, 0);
});

test("autoplay stops by itself at the end", (context) => {
  context.mock.timers.enable({ apis: ["setTimeout"] });
  const viewer = viewerOf();
  viewer.togglePlay();
  for (let step = 0; step < 6; step++) context.mock.timers.tick(4000);
  assert.deepEqual([viewer.hand, viewer.step, viewer.timer], [1, 3, 0]);
});

test("a quiz hides notes and hands until a good discard is found", () => {
  const viewer = viewerOf();
  assert.equal(puzzles(viewer).length, 2, "two notes on one discard are one puzzle");
  tryAgain(viewer);
  chooseTile(viewer, "5m");
  assert.deepEqual([viewer.step, viewer.notesHere.length, viewer.canSee(0), viewer.canSee(1)], [1, 0, true, false]);
  chooseTile(viewer, "9p");
  assert.deepEqual([viewer.quiz.found, viewer.notesHere.length, viewer.canSee(1)], [true, 2, true]);
});

test("an option is described by its own figures, and weighed against the best", () => {
  const viewer = viewerOf();
  const decision = viewer.game.decision(0, 2, 0);
  const [best, played] = decision.options;
  assert.equal(
    describeOption(viewer, played),
    "Leaves the hand 1-shanten, with 12 useful tiles. Danger 10% in all: West 8% (no suji), South 2%.",
  );
  assert.equal(compareOption(decision, played), "Discarding 9p keeps 8 more and is safer (0%).");
  assert.equal(
    compareOption(decision, { ...played, acceptance: 23 }),
    "Discarding 9p is safer (0%), though it keeps 3 fewer.",
  );
  assert.equal(compareOption(decision, best), "");
});

test("the graph's axis has round ticks, even when all scores are equal", () => {
  assert.deepEqual(scoreAxis([-1200, 25000, 48000]).ticks, [0, 20000, 40000]);
  assert.deepEqual(scoreAxis([0, 0]).ticks, [0]);
});

test("requests go one at a time, and again to a relay that starts late", async () => {
  const { requests, answer } = freshBrowser();
  const answers = [askServer("download", { hand: 1 }), askServer("download", { hand: 2 })];
  for (const draws of [7, 8]) {
    await new Promise(setImmediate);
    answer(null);
    answer({ id: "stale", draws: 0 });
    answer({ id: requests.at(-1).id, draws });
  }
  assert.deepEqual(
    (await Promise.all(answers)).map(({ draws }) => draws),
    [7, 8],
  );
  assert.equal(requests.map(({ hand }) => hand).join(), "1,1,2,2");
});

test("instalments count in the order of the hands, however they come", () => {
  const hands = [0, 1].map(() => ({ frames: [{}], calls: [] }));
  const { game } = viewerOf({ hands, reviewed: 0, notes: [], summaries: [] });
  const first = { reviewed: 1, hands: [{ calls: ["a"] }], notes: [], summaries: [], reasons: [] };
  const last = { ...first, reviewed: 2, hands: [{ calls: ["b"] }], summaries: [{}] };
  game.take(last);
  assert.deepEqual(game.progress, [0, false]);
  game.take(first);
  game.take(first);
  assert.deepEqual(
    [game.progress, hands.map(({ calls }) => calls)],
    [
      [2, true],
      [["a"], ["b"]],
    ],
  );
});
