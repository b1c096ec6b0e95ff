import assert from "node:assert/strict";
import test from "node:test";
import { number, percent, signed } from "../../dashboards/components/web/format.js";
import { keepRunning } from "../../dashboards/components/web/running.js";
import { Store } from "../../dashboards/components/web/store.js";
import { parseTiles, tileName } from "../../dashboards/components/web/tiles.js";
import { freshBrowser } from "./browser.js";

test("numbers have their thousands set apart, and a real minus", () => {
  assert.deepEqual([12000, -1500, 51.25, 0].map(signed), ["+12,000", "−1,500", "+51.25", "0"]);
});

test("zero has no sign", () => {
  assert.deepEqual([-0, -0.001].map(number), ["0", "0"]);
});

test("a small chance is not shown as none", () => {
  assert.deepEqual([0, 1, 9, 10, 995].map(percent), ["0%", "<1%", "<1%", "1%", "100%"]);
});

test("tiles are read from their notation and named", () => {
  assert.deepEqual(parseTiles("10m?37z8f").map(tileName), ["1m", "red 5m", "hidden tile", "West", "red dragon", "8f"]);
  assert.deepEqual(parseTiles(undefined), []);
});

test("a store keeps to its own keys, and takes damage for nothing", () => {
  const { items } = freshBrowser();
  Object.assign(items, { "other:a:1": "1", "own:a:2": "{" });
  const store = new Store("localStorage", "own:");
  store.keep("a:3", { hand: 3 });
  assert.deepEqual(store.keptUnder("a:"), ["2", "3"]);
  assert.deepEqual([store.recall("a:1"), store.recall("a:2"), store.recall("a:3")], [null, null, { hand: 3 }]);
  store.keep("a:3", null);
  assert.deepEqual(Object.keys(items), ["other:a:1", "own:a:2"]);
});

test("what a full or forbidden storage refuses lasts as long as the page", () => {
  freshBrowser({ full: true });
  for (const area of ["localStorage", "sessionStorage"]) {
    const store = new Store(area, "own:");
    store.keep("a:1", [1]);
    assert.deepEqual([store.recall("a:1"), store.keptUnder("a:")], [[1], ["1"]]);
    store.keep("a:1", null);
    assert.deepEqual(store.keptUnder("a:"), []);
  }
});

test("a component starts again only for other inputs", () => {
  const [host, signals] = [{}, []];
  const call = (inputs) => keepRunning(host, inputs, (signal) => signals.push(signal));
  const stopped = () => signals.map(({ aborted }) => aborted);
  call([1]);
  call([1]);
  const leave = call([2]);
  assert.deepEqual(stopped(), [true, false]);
  leave();
  call([2]);
  assert.deepEqual(stopped(), [true, true, false]);
});

test("the end of an overtaken call leaves the component running", () => {
  const [host, signals] = [{}, []];
  const [overtaken, latest] = [1, 2].map(() => keepRunning(host, "same", (signal) => signals.push(signal)));
  overtaken();
  assert.equal(signals[0].aborted, false);
  latest();
  assert.equal(signals[0].aborted, true);
});
