// The pad's buttons and other small parts.

import { el, svg } from "../../web/dom.js";
import { signed, trend } from "../../web/format.js";

const LONGEST_NAME = 60;
const PICTURES = {
  check: "M5 13l5 5 9-11",
  undo: "M9 5L4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  erase: "M9 5h12v14H9l-6-7zM12 9.5l5 5M17 9.5l-5 5",
  left: "M15 5l-7 7 7 7",
  right: "M9 5l7 7-7 7",
  up: "M5 15l7-7 7 7",
  plus: "M12 5v14M5 12h14",
  close: "M6 6l12 12M18 6L6 18",
  flag: "M6 21V4M6 5h13l-3 4 3 4H6",
  pencil: "M4 20l1-5L16 4l4 4L9 19z",
  tiles: "M3 6h8v12H3zM13 6h8v12h-8zM7 12v.01M17 10v.01M17 14v.01",
  clock: "M12 3a9 9 0 1 0 .01 0M12 7v5l3 2",
  warning: "M12 4l9 16H3zM12 10v4M12 17v.01",
};

export function picture(name) {
  return svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: PICTURES[name] }));
}

/** `options` may hold `on` for a button that stays pressed, `off` to disable it, and a `label`. */
export function button(classes, onclick, options, ...children) {
  const { on, off, label } = options;
  const attributes = { type: "button", onclick, disabled: off ? "" : null, "aria-label": label };
  return el(`button.${classes}`, { ...attributes, "aria-pressed": on === undefined ? null : !!on }, children);
}

/** One of [value, text] pairs. */
export function segments(label, pairs, chosen, choose) {
  const one = ([value, text]) => button("segment", () => choose(value), { on: value === chosen }, text);
  return el(".segments", { role: "group", "aria-label": label }, pairs.map(one));
}

export function chip(text, on, onclick) {
  return button("chip", onclick, { on }, on && picture("check"), text);
}

export function stepper(label, value, most, set) {
  return el(
    ".stepper",
    { role: "group", "aria-label": label },
    el("span", label),
    button("round", () => set(value - 1), { off: value <= 0, label: `${label}: one fewer` }, "−"),
    el("output", String(value)),
    button("round", () => set(value + 1), { off: value >= most, label: `${label}: one more` }, "+"),
  );
}

/** A question and its buttons. `aside` stands at the end of the heading's line. */
export function question(title, aside, ...body) {
  const attributes = { role: "group", "aria-label": title, "data-key": title };
  return el(".question", attributes, el("header", el("h3", title), aside), body);
}

export function playerName(name, shown = name) {
  return el("bdi.name", { title: name }, shown);
}

/** The players' names from East, as short as a column needs them. */
export function columnNames({ players, short, seating }) {
  return seating.map((player) => playerName(players[player], short[player]));
}

export function amount(value) {
  return el(`b.amount.${trend(value)}`, signed(value));
}

/** Each column's name over its gain or loss. */
export function payment(names, deltas) {
  return el(
    ".payment.columns",
    names.map((name, seat) => el("", name, amount(deltas[seat]))),
  );
}

export function notice(kind, text, ...actions) {
  const body = el("", el("p", text), actions.some(Boolean) && el(".actions", actions));
  return el(`.notice.${kind}`, { role: "status" }, picture(kind === "waiting" ? "clock" : "warning"), body);
}

export function toggled(list, item) {
  return list.includes(item) ? list.filter((other) => other !== item) : [...list, item];
}

export function bottomBar(...children) {
  return el(".bar", { "data-key": "bar" }, children);
}

export function nameInput(label, value, set, more = {}) {
  const hints = { maxlength: LONGEST_NAME, autocomplete: "off", autocapitalize: "words", dir: "auto" };
  return el("input", { "aria-label": label, value, oninput: ({ target }) => set(target.value), ...hints, ...more });
}

export function digitsInput(label, value, set) {
  const oninput = ({ target }) => set(target.value.normalize("NFKC"));
  return el("input.digits", { inputmode: "numeric", autocomplete: "off", "aria-label": label, value, oninput });
}

/** The time at the table, without a zone. */
export function localTime() {
  const now = new Date();
  return new Date(now - now.getTimezoneOffset() * 60000).toISOString().slice(0, 19);
}
