// The choice of what to practise, and the glossary.

import { button, chip, notice, segments } from "../../scorepad/js/parts.js";
import { rulesChooser } from "../../scorepad/js/rules.js";
import { el, terms } from "../../web/dom.js";
import { icon } from "../../web/icons.js";
import { REGION, tr } from "../../web/messages.js";

/** @import { Drills } from "./types.js" */

const WHEN = new Intl.DateTimeFormat(REGION, { dateStyle: "medium", timeStyle: "short" });

/** @param {Drills} page */
export function menuView(page) {
  const { data, showsGlossary } = page;
  const words = data.glossary.map(([title, , meaning]) => /** @type {[string, string]} */ ([title, meaning]));
  return el(
    ".screen",
    el("header.title", el("h1", tr("Drills"))),
    page.error && notice("problem", page.error),
    mistakesCard(page),
    el(
      "section.card.padded",
      el("h2", tr("Endless practice")),
      el(
        ".rules",
        rulesChooser(data.kinds, page.rules, (key) => page.chooseRules(key)),
      ),
      data.drills[page.rules].map(([kind, title]) => drillRow(page, kind, title)),
      el("p.aside", tr("Five right in a row take you up a level. Your progress stays in this browser.")),
    ),
    el(
      ".chips",
      chip(tr("Glossary"), showsGlossary, () => (page.showsGlossary = !showsGlossary)),
    ),
    showsGlossary && terms("dl.card.padded.glossary", words),
  );
}

/** @param {Drills} page */
function mistakesCard(page) {
  const { players } = page.data;
  const { due, fresh, next } = page.queue;
  const names = players.map((name, at) =>
    el("option", { value: at, selected: name === page.player ? "" : null }, name),
  );
  const chooser = el(
    "select",
    { "aria-label": tr("Your name"), onchange: ({ target }) => page.choosePlayer(players[Number(target.value)]) },
    !page.player && el("option", { selected: "", disabled: "" }, tr("Choose your name")),
    names,
  );
  const standing = () => {
    if (!players.length) return tr("Add the logs of your games, and your mistakes come back here as puzzles.");
    if (!page.player) return tr("Your mistakes come back as puzzles, until you get them right.");
    if (!page.mistakes) return tr("Looking through your games…");
    if (due.length + fresh.length) return tr("{due} to repeat, {fresh} new.", { due: due.length, fresh: fresh.length });
    return next
      ? tr("All done. The next one is due on {when}.", { when: WHEN.format(next * 1000) })
      : tr("No mistake so far. New games are reviewed in the background.");
  };
  const start = button(
    "primary",
    () => page.askMistake(),
    { off: !(due.length + fresh.length) },
    tr("Practise my mistakes"),
  );
  const has = players.length > 0;
  return el(
    "section.card.padded",
    el("h2", tr("My mistakes")),
    has && chooser,
    el("p.aside", standing()),
    has && start,
  );
}

/** @param {Drills} page @param {string} kind @param {string} title */
function drillRow(page, kind, title) {
  const { level, right, asked } = page.progress(kind);
  const levels = Array.from(
    { length: page.data.levels },
    (_, at) => /** @type {[number, string]} */ ([at + 1, `${at + 1}`]),
  );
  const score = asked > 0 && el("small", tr("{right} of {asked} right", { right, asked }));
  return el(
    ".drill",
    button("plain", () => page.askDrill(kind), {}, el("span", title), score, icon("right")),
    segments(tr("{drill}: level", { drill: title }), levels, level, (one) => page.chooseLevel(kind, one)),
  );
}
