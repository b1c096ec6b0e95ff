// Choosing a rule set, for a game or for the calculator.

import { el } from "../../web/dom.js";
import { tr } from "../../web/messages.js";
import { segments } from "./parts.js";

/** @import { Choice, Kind, RuleSet } from "./types.js" */

/**
 * The set with that key and its kind of game, or else the first of each.
 * @param {Kind[]} kinds @param {string | null} key
 */
export function findRules(kinds, key) {
  const has = (/** @type {RuleSet} */ one) => one.key === key;
  const kind = kinds.find(({ sets }) => sets.some(has)) ?? kinds[0];
  return { kind, set: kind.sets.find(has) ?? kind.sets[0] };
}

/** @param {Kind[]} kinds @param {Choice} choice */
export function chosenGame(kinds, choice) {
  const { set } = findRules(kinds, choice.rules);
  return { set, length: set.lengths.find(([one]) => one === choice.length)?.[0] ?? set.length };
}

/** @param {Kind[]} kinds @param {Choice} choice */
export function gameChooser(kinds, choice) {
  const { set, length } = chosenGame(kinds, choice);
  return [
    el(
      ".rules",
      rulesChooser(kinds, set.key, (rules) => Object.assign(choice, { rules, length: null })),
    ),
    el("p.aside.about", set.summary),
    segments(tr("Length"), set.lengths, length, (one) => (choice.length = one)),
  ];
}

/** @param {Kind[]} kinds @param {string} key @param {(key: string) => unknown} choose */
export function rulesChooser(kinds, key, choose) {
  const { kind, set } = findRules(kinds, key);
  const option = (/** @type {RuleSet} */ one) =>
    el("option", { value: one.key, selected: one === set ? "" : null }, one.title);
  return [
    segments(
      tr("Game"),
      kinds.map((one) => [one, one.title]),
      kind,
      (one) => one !== kind && choose(one.sets[0].key),
    ),
    el("select", { "aria-label": tr("Rules"), onchange: ({ target }) => choose(target.value) }, kind.sets.map(option)),
  ];
}
