// The hand that is being written down. During play all above the keys keeps its height, so none moves.

import { indexKey } from "../../scorepad/js/indexing.js";
import { button, chip, notice, tilesInput } from "../../scorepad/js/parts.js";
import { download, el } from "../../web/dom.js";
import { icon } from "../../web/icons.js";
import { tr, trIn } from "../../web/messages.js";
import { parseTiles, tile, tileName, tileRow, typedTiles } from "../../web/tiles.js";
import { handView, spotView, tileKeys } from "./spot.js";

/** @import { Offer, Sheet, Tapped, Tile, Transcript, Writer } from "./types.js" */

const MORE = "more";
const EXAMPLE = "19m456p789s11z"; // every kind of game has these

/** @param {Writer} page @param {Transcript} transcript */
export function sheetView(page, transcript) {
  const { sheet } = page;
  const silence = page.line.silent && tr("Paifu is not answering. Your taps are kept, and will be read when it does.");
  const problem = page.error || silence;
  const labels = transcript.hands.map((_, at) =>
    el("option", { value: at, selected: at === page.hand ? "" : null }, sheet?.hands[at] ?? `${at + 1}`),
  );
  const turnTo = (/** @type {number} */ shownHand) => Object.assign(page, { shownHand, cursor: null });
  const title = el(
    "header.title",
    button("round", () => page.open(null), { label: tr("All written games") }, icon("left")),
    el(
      "select",
      { "aria-label": trIn("a deal", "Hand"), onchange: ({ target }) => turnTo(Number(target.value)) },
      labels,
    ),
  );
  if (!sheet) return el(".screen", title, problem ? notice("problem", problem) : el("p.aside.wait", tr("Reading…")));
  return el(
    ".screen.two.writing",
    { "aria-busy": !page.isCurrent },
    el(
      ".main",
      title,
      el("", mendingView(page) || (sheet.outcome.length > 0 && outcomeView(page, sheet, transcript))),
      promptView(page, sheet),
      wordsView(page, sheet),
      keysView(page, sheet, transcript),
      typingView(page),
    ),
    el(
      ".side",
      problem && notice("waiting", problem),
      sheet.fouls.map((foul) => notice("problem", foul)),
      spotView(sheet.spot, sheet.seat, (row) => row.hand && handView(row)),
      logView(page, sheet),
      savingView(page, sheet),
    ),
  );
}

/** @param {Writer} page @param {Sheet} sheet */
function promptView(page, { prompt, gathered, spot, seat, fouls, rows }) {
  const own = spot.rows.find((row) => row.seat === seat);
  const key = (/** @type {Tile} */ name, /** @type {string} */ pose) =>
    button(
      `held.${pose}`,
      () => page.tap(name),
      { label: tr("{tile} from the hand", { tile: tileName(name) }) },
      tile(name),
    );
  const latest = rows.at(-1);
  const last = latest?.taps.at(-1);
  return el(
    ".prompt.rack.felt",
    el(
      "header",
      el("h2", { role: "status" }, prompt),
      fouls.length > 0 && el("span.foul-sign", { title: fouls.join(" ") }, icon("flag"), `${fouls.length}`),
      last && !gathered && el("span.labelled-tiles", el("small", `${latest?.title} ${last.word}`), tileRow(last.tiles)),
    ),
    gathered || !own ? el(".own", tileRow(gathered)) : handView(own, key),
  );
}

/** A word with one legal way is one tap. The rest lead to a list of their ways. @param {Writer} page @param {Sheet} sheet */
function wordsView(page, { offers }) {
  const [off, { choosing }] = [!page.isCurrent, page];
  const wordOf = (/** @type {Offer} */ offer) => (offer.usual ? offer.word : MORE);
  const words = new Map(offers.map(wordOf).map((word) => [word, offers.filter((offer) => wordOf(offer) === word)]));
  const way = (/** @type {Offer} */ { tap, word, who, tiles, legal, on }) =>
    button(
      `chip.${legal ? "" : "illegal"}`,
      () => page.tap(tap),
      { off, on: on ?? undefined },
      !legal && icon("flag"),
      `${word} ${who}`,
      tiles && tileRow(tiles),
    );
  const opener = (/** @type {string} */ word) =>
    button(
      "chip",
      () => (page.choosing = choosing === word ? null : word),
      { off, on: choosing === word },
      word === MORE ? tr("More…") : `${word}…`,
    );
  const sorted = [...words].sort(([one], [other]) => Number(one === MORE) - Number(other === MORE));
  const shown = sorted.map(([word, ways]) =>
    word !== MORE && (ways.length === 1 || ways[0].on !== null) ? ways.map(way) : opener(word),
  );
  const ways = choosing && words.get(choosing);
  return el(
    ".words",
    el(".chips", { role: "group", "aria-label": tr("Moves") }, shown),
    ways && el(".chips.ways.card", ways.map(way)),
  );
}

/** @param {Writer} page @param {Sheet} sheet @param {Transcript} transcript */
function keysView(page, { expected }, { rules }) {
  const undo = button("erase", () => page.undo(), { label: tr("Undo") }, icon("undo"));
  const look = (/** @type {Tile} */ name) => ({ classes: expected.includes(name) || !page.isCurrent ? "" : "other" });
  return tileKeys(page.data.tiles[rules] ?? [], (name) => page.tap(name), look, [indexKey("erase"), undo]);
}

/** @param {Writer} page */
function typingView(page) {
  const names = typedTiles(page.typed);
  const isKnown = names?.every((name) => page.data.tiles[page.transcript?.rules ?? ""]?.includes(name));
  const add = () => {
    if (names?.length && isKnown) page.tap(...names);
    page.typed = "";
  };
  const field = tilesInput(
    tr("Or type tiles: {tiles}", { tiles: EXAMPLE }),
    page.typed,
    (text) => (page.typed = text),
    { onkeydown: ({ key, target }) => key === "Enter" && target.parentElement?.querySelector("button")?.click() },
  );
  return el(".typed-tiles", field, button("plain", add, { off: !names?.length || !isKnown }, tr("Add")));
}

/** @param {Writer} page @param {Sheet} sheet @param {Transcript} transcript */
function outcomeView(page, { outcome, goes_on: goesOn }, { hands, finished }) {
  const isLast = page.hand === hands.length - 1;
  return el(
    ".card.padded.outcome",
    outcome.map((line) => el("p", line)),
    isLast && !goesOn && el("p.aside", tr("The game is over.")),
    isLast &&
      goesOn && [
        button("primary", () => page.nextHand(), { off: !page.isCurrent }, tr("Next hand")),
        el(
          ".chips",
          chip(tr("The game ends here"), finished, () => page.change({ finished: !finished })),
        ),
      ],
  );
}

/** @param {Writer} page */
function mendingView(page) {
  const { cursor } = page;
  const mending = cursor && [
    el("p.aside", cursor.inserts ? tr("What you tap goes in before it.") : tr("Tap what it should be.")),
    el(
      ".chips",
      chip(tr("Insert before"), cursor.inserts, () => (page.cursor = { ...cursor, inserts: !cursor.inserts })),
      chip(tr("Delete"), false, () => page.removeChosen()),
      chip(tr("Done"), false, () => (page.cursor = null)),
    ),
  ];
  return mending && el(".card.padded", mending);
}

/** The latest turn first. @param {Writer} page @param {Sheet} sheet */
function logView(page, { rows }) {
  const { cursor } = page;
  const tapped = (/** @type {Tapped} */ { word, tiles, drawn, foul, at }) =>
    button(
      `tapped.${drawn && !word ? "from-wall" : ""}.${foul ? "foul" : ""}`,
      () => (page.cursor = cursor?.at === at ? null : { at, inserts: false }),
      { on: cursor?.at === at },
      word,
      parseTiles(tiles).map((name) => tile(name)),
    );
  const lines = rows.toReversed().map(({ title, taps }) => el("", el("small", title), el(".laid", taps.map(tapped))));
  const hint = el("p.aside", tr("Tap a move to mend it."));
  return rows.length > 0 && el("section.card.padded", { "aria-label": tr("Moves so far") }, hint, el(".log", lines));
}

/** @param {Writer} page @param {Sheet} sheet */
function savingView(page, sheet) {
  const saved = page.isCurrent ? sheet.saved : null;
  const { link, name, text } = saved ?? {};
  const save = (/** @type {"look" | "keep"} */ how, /** @type {string} */ label) =>
    button("plain", () => (page.saving = how), {}, label);
  return el(
    ".card.padded.saving",
    el(".actions", save("look", tr("Replay or download")), page.data.may_keep && save("keep", tr("Keep in the club"))),
    saved &&
      el(
        ".fresh",
        saved.told && el("p", { role: "status" }, saved.told),
        name &&
          el(
            ".actions",
            link && el("a.primary", { href: link }, tr("Open the replay")),
            button("plain", () => download(name, text ?? ""), {}, icon("download"), tr("Download")),
          ),
      ),
  );
}
