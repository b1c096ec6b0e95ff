// Choosing a rule set, for a game or for the calculator.

import { el } from "../../web/dom.js";
import { segments } from "./parts.js";

/** The set with that key and its kind of game, or else the first of each. */
export function findRules(kinds, key) {
  const has = (one) => one.key === key;
  const kind = kinds.find(({ sets }) => sets.some(has)) ?? kinds[0];
  return { kind, set: kind.sets.find(has) ?? kind.sets[0] };
}

/** `choice` holds a key of the `rules` and a `length`, if either has been chosen. */
export function chosenGame(kinds, choice) {
  const { set } = findRules(kinds, choice.rules);
  return { set, length: set.lengths.some(([one]) => one === choice.length) ? choice.length : set.length };
}

export function gameChooser(kinds, choice) {
  const { set, length } = chosenGame(kinds, choice);
  return [
    el(
      ".rules",
      rulesChooser(kinds, set.key, (rules) => Object.assign(choice, { rules, length: null })),
    ),
    el("p.aside.about", set.summary),
    segments("Length", set.lengths, length, (one) => (choice.length = one)),
  ];
}

export function rulesChooser(kinds, key, choose) {
  const { kind, set } = findRules(kinds, key);
  const option = (one) => el("option", { value: one.key, selected: one === set ? "" : null }, one.title);
  return [
    segments(
      "Game",
      kinds.map((one) => [one, one.title]),
      kind,
      (one) => one !== kind && choose(one.sets[0].key),
    ),
    el("select", { "aria-label": "Rules", onchange: ({ target }) => choose(target.value) }, kind.sets.map(option)),
  ];
}
