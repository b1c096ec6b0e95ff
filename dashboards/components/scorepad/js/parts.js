// The pad's buttons and other small parts.

import { el } from "../../web/dom.js";
import { signed, trend } from "../../web/format.js";
import { icon } from "../../web/icons.js";
import { tr } from "../../web/messages.js";

/** @import { Action, Attributes, ButtonOptions, Child, Game, Item } from "./types.js" */

const LONGEST_NAME = 60;

/** @param {string} classes @param {Action | null} onclick @param {ButtonOptions} options @param {Child[]} children */
export function button(classes, onclick, options, ...children) {
  const { on, off, label } = options;
  const attributes = { type: "button", onclick, disabled: off ? "" : null, "aria-label": label };
  return el(`button.${classes}`, { ...attributes, "aria-pressed": on }, children);
}

/**
 * One of these values is chosen.
 * @template Value @param {string} label @param {[value: Value, text: string][]} pairs
 * @param {Value} chosen @param {(value: Value) => unknown} choose
 */
export function segments(label, pairs, chosen, choose) {
  const buttons = pairs.map(([value, text]) => button("segment", () => choose(value), { on: value === chosen }, text));
  return el(".segments", { role: "group", "aria-label": label }, buttons);
}

/** @param {string} text @param {boolean} on @param {Action} onclick */
export function chip(text, on, onclick) {
  return button("chip", onclick, { on }, on && icon("check"), text);
}

/** @param {string} label @param {number} value @param {number} most @param {(value: number) => unknown} set */
export function stepper(label, value, most, set, shown = String(value)) {
  return el(
    ".stepper",
    { role: "group", "aria-label": label },
    el("span", label),
    button("round", () => set(value - 1), { off: value <= 0, label: tr("{label}: one fewer", { label }) }, "−"),
    el("output", shown),
    button("round", () => set(value + 1), { off: value >= most, label: tr("{label}: one more", { label }) }, "+"),
  );
}

/**
 * A question and its buttons. `aside` stands at the end of the heading's line.
 * @param {string} title @param {Child} aside @param {Child[]} body
 */
export function question(title, aside, ...body) {
  const attributes = { role: "group", "aria-label": title, "data-key": title };
  return el(".question", attributes, el("header", el("h3", title), aside), body);
}

/** @param {string} name */
export function playerName(name, shown = name) {
  return el("bdi.name", { title: name }, shown);
}

/** The players' names from East, as short as a column needs them. @param {Game} game */
export function columnNames({ players, short, seating }) {
  return seating.map((player) => playerName(players[player], short[player]));
}

/** @param {number} value */
export function amount(value, written = signed(value)) {
  return el(`b.amount.${trend(value)}`, written);
}

/** Each column's name over its gain or loss. @param {Child[]} names @param {number[]} deltas */
export function payment(names, deltas) {
  return el(
    ".payment.columns",
    names.map((name, seat) => el("", name, amount(deltas[seat]))),
  );
}

/** @param {"waiting" | "problem"} kind @param {string} text @param {Child[]} actions */
export function notice(kind, text, ...actions) {
  const body = el("", el("p", text), actions.some(Boolean) && el(".actions", actions));
  return el(`.notice.${kind}`, { role: "status" }, icon(kind === "waiting" ? "clock" : "warning"), body);
}

/** @template Item @param {Item[]} list @param {Item} item */
export function toggled(list, item) {
  return list.includes(item) ? list.filter((other) => other !== item) : [...list, item];
}

/** @param {Child[]} children */
export function bottomBar(...children) {
  return el(".bar", { "data-key": "bar" }, children);
}

/** @param {string} label @param {string} value @param {(name: string) => unknown} set @param {Attributes} more */
export function nameInput(label, value, set, more = {}) {
  const hints = { maxlength: LONGEST_NAME, autocomplete: "off", autocapitalize: "words", dir: "auto" };
  return el("input", { "aria-label": label, value, oninput: ({ target }) => set(target.value), ...hints, ...more });
}

/** @param {string} label @param {string} value @param {(digits: string) => unknown} set */
export function digitsInput(label, value, set) {
  /** @type {Attributes["oninput"]} */
  const oninput = ({ target }) => set(target.value.normalize("NFKC"));
  return el("input.digits", { inputmode: "numeric", autocomplete: "off", "aria-label": label, value, oninput });
}

/** @param {string} label @param {string} value @param {(text: string) => unknown} set @param {Attributes} more */
export function tilesInput(label, value, set, more = {}) {
  const hints = { maxlength: 200, autocapitalize: "none", spellcheck: "false", placeholder: label };
  return nameInput(label, value, set, { ...hints, ...more });
}

/** The time at the table, without a zone. */
export function localTime() {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60000).toISOString().slice(0, 19);
}
