// Draws games or outcomes.

import { el, hasModifier, svg, targetOf } from "../web/dom.js";
import { ordinal } from "../web/format.js";
import { tr } from "../web/messages.js";
import { keepRunning } from "../web/running.js";

/** @import { Game, ListData, Mount, Outcome } from "./types.js" */

const SIGNS = { good: "✓", same: "=", doubt: "!", bad: "✕" };

/** Text that may be too long, and is then read by pointing at it. @param {string} className @param {string} text */
function clipped(className, text) {
  return el(`span.${className}`, { title: text }, text);
}

/** A real link, for new tabs and copying. @param {"replay" | "admin"} page @param {string} game */
function linkTo(page, game) {
  return { href: `/${page}?${new URLSearchParams({ game })}`, "data-page": page, "data-game": game };
}

/** @param {Game["seats"][number]} seat */
function seatView({ name, place, score, result }) {
  const medal = place !== null && el("span.place", { title: ordinal(place) }, `${place}`);
  const points = el("span.points", score, result && el("span.result", ` ${result}`));
  return el(`span.seat.place-${place}`, medal, el("span.who", clipped("name", name), points));
}

/** @param {Game} game @param {boolean} editable */
function gameView(game, editable) {
  const when = !game.about && el("span.when", el("b", game.day), el("small", game.time));
  const marks = el(
    "span.marks",
    el("small", game.rules),
    game.findings && el("span.mark.doubt", `! ${game.findings}`),
    game.marks.map((mark) => el("span.mark", mark)),
  );
  const title = game.about ? [el("b", game.title), el("span.about", game.about)] : clipped("title", game.title);
  const parts = [when, el("span.what", title, marks), el("span.seats", game.seats.map(seatView))];
  const open = el(`a.game.${game.about ? "sample" : ""}`, linkTo("replay", game.key), parts);
  return el("li", open, editable && pencil(game));
}

/** @param {Game} game */
function pencil({ key }) {
  const title = tr("Correct or remove this game");
  const path = svg("path", { d: "M3.5 16.5l1-4 9-9 3 3-9 9zM11.5 5.5l3 3" });
  return el(
    "a.edit",
    { ...linkTo("admin", key), title, "aria-label": title },
    svg("svg", { viewBox: "0 0 20 20" }, path),
  );
}

/** @param {Outcome} outcome */
function outcomeView({ source, tone, verdict, details, key }) {
  const mark = el(`span.mark.${tone}`, `${SIGNS[tone]} ${verdict}`);
  const lines = details.map((detail) => el("span.about", detail));
  const what = el("span.what", el("span.source", source), lines);
  return el("li.outcome", mark, what, key && el("a.open", linkTo("replay", key), tr("Open")));
}

/** @param {Mount<ListData>} mount */
export default function ({ data, parentElement, setTriggerValue }) {
  // Drawing the same again would swallow a click, and lose the focus and the place scrolled to.
  return keepRunning(parentElement, data, (signal) => {
    const list =
      "games" in data
        ? el(
            "ul.list.games",
            data.games.map((game) => gameView(game, data.editable)),
          )
        : el("ul.list.outcomes", data.outcomes.map(outcomeView));
    // A plain click stays in this session, which is quicker.
    list.onclick = (event) => {
      const link = targetOf(event).closest("a");
      if (!link || hasModifier(event)) return;
      event.preventDefault();
      link.classList.add("opening");
      setTriggerValue("go", { ...link.dataset });
    };
    parentElement.append(list);
    signal.onabort = () => list.remove();
  });
}
