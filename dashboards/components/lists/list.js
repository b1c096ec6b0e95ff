// Draws games or outcomes. Text only ever goes in as text.

const SIGNS = { good: "✓", same: "=", doubt: "!", bad: "✕" };
const PLACES = ["1st", "2nd", "3rd", "4th"];

function make(tag, className, ...children) {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children.filter(Boolean));
  return element;
}

/** Text that may be too long for its place, and is then read by pointing at it. */
function clipped(className, text) {
  return Object.assign(make("span", className, text), { title: text });
}

/** A real link, for new tabs and copying. A plain click stays in this session, which is quicker. */
function link(page, game, go, className, ...children) {
  const element = make("a", className, ...children);
  element.href = `/${page}?${new URLSearchParams({ game })}`;
  element.onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    element.classList.add("opening");
    go({ page, game });
  };
  return element;
}

function seat({ name, place, score, result }) {
  const medal = place && make("span", "place", String(place));
  if (medal) medal.title = PLACES[place - 1];
  const points = make("span", "points", score, result && make("span", "result", ` ${result}`));
  return make("span", `seat place-${place}`, medal, make("span", "who", clipped("name", name), points));
}

function game(row, editable, go) {
  const when = make("span", "when", make("b", "", row.day), make("small", "", row.time));
  const marks = make(
    "span",
    "marks",
    make("small", "", row.rules),
    row.findings && make("span", "mark doubt", `! ${row.findings}`),
    ...row.marks.map((mark) => make("span", "mark", mark)),
  );
  const title = row.about ? make("b", "", row.title) : clipped("title", row.title);
  const what = make("span", "what", title, row.about && make("span", "about", row.about), marks);
  const seats = make("span", "seats", ...row.seats.map(seat));
  const open = row.about
    ? link("replay", row.key, go, "game sample", what, seats)
    : link("replay", row.key, go, "game", when, what, seats);
  return make("li", "", open, editable && pencil(row, go));
}

function pencil(row, go) {
  const element = link("admin", row.key, go, "edit");
  element.title = element.ariaLabel = "Correct or remove this game";
  element.innerHTML = '<svg viewBox="0 0 20 20"><path d="M3.5 16.5l1-4 9-9 3 3-9 9zM11.5 5.5l3 3"/></svg>';
  return element;
}

function outcome({ source, tone, verdict, details, key }, go) {
  const mark = make("span", `mark ${tone}`, `${SIGNS[tone]} ${verdict}`);
  const lines = details.map((detail) => make("span", "about", detail));
  const what = make("span", "what", make("span", "source", source), ...lines);
  return make("li", "outcome", mark, what, key && link("replay", key, go, "open", "Open"));
}

export default function ({ data, parentElement, setTriggerValue }) {
  // Drawing the same again would swallow a click, and lose the focus and the place scrolled to.
  const text = JSON.stringify(data);
  const old = parentElement.querySelector("ul");
  if (old?.drawn === text) return;
  const go = (target) => setTriggerValue("go", target);
  const list = data.games
    ? make("ul", "games", ...data.games.map((row) => game(row, data.editable, go)))
    : make("ul", "outcomes", ...data.outcomes.map((line) => outcome(line, go)));
  list.drawn = text;
  old ? old.replaceWith(list) : parentElement.append(list);
}
