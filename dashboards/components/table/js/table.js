// The table: four sides around a centre, with the chosen seat at the bottom.

import { el, find, redraw, targetOf } from "../../web/dom.js";
import { slotted, tr, trN } from "../../web/messages.js";
import { meldElement, parseTiles, setTiles, tilesOf } from "../../web/tiles.js";
import { die } from "./icons.js";
import { drawOverlay } from "./overlay.js";
import { drawPlate } from "./plate.js";
import { chooseTile } from "./quiz.js";

/** @import { Look, Posed, Side, Tile, Viewer } from "./types.js" */

/** @type {Record<number, string[]>} */
const SIDES = { 3: ["bottom", "right", "left"], 4: ["bottom", "right", "top", "left"] };
const RIVER_WIDTH = 6;
const RIVER_ROWS = 4; // more rows than these make the tiles smaller
const INDICATOR_SLOTS = 5;

/** @param {HTMLElement} root @param {Viewer} viewer */
export function tableView(root, viewer) {
  const [table, felt] = [find(root, ".table"), find(root, ".felt")];
  const sides = SIDES[viewer.game.seats.length].map((name) => buildSide(felt, name));
  const seatAt = (/** @type {number} */ place) => (viewer.seat + place) % sides.length;
  sides.forEach((side, place) => (side.plate.onclick = () => viewer.sit(seatAt(place))));
  sides[0].hand.onclick = (event) => chooseTile(viewer, targetOf(event).dataset.tile ?? "");

  return () => {
    table.hidden = !viewer.current.moves;
    if (!viewer.current.moves) return;
    const dora = parseTiles(viewer.frame.dora);
    /** @type {Look} */
    const look = { shine: (name) => (dora.includes(name) ? "dora" : ""), dora, causes: causes(viewer) };
    sides.forEach((side, place) => drawSide(side, viewer, seatAt(place), look));
    drawOverlay(sides[0], viewer);
    drawCentre(felt, viewer);
  };
}

/** @param {HTMLElement} felt @param {string} name */
function buildSide(felt, name) {
  const side = {
    hand: el(".hand"),
    overlay: el(".overlay"),
    melds: el(".melds"),
    river: el(".river"),
    rim: el(".rim"),
    plate: el("button.plate", { title: tr("Take this seat") }),
    bonus: el(".bonus"),
  };
  const edge = el(".edge", el(".held", side.overlay, side.hand), side.melds);
  const turned = el(".towards-seat", side.rim, side.river);
  felt.append(el(`.side.${name}`, turned, edge, el(".corner", side.plate, side.bonus)));
  return side;
}

/**
 * The discards to light up: those that the notes here, or the bottom seat's furiten, point to.
 * @param {Viewer} viewer
 */
function causes(viewer) {
  const notes = viewer.notesHere;
  const seats = [viewer.seat, ...notes.filter((n) => n.grade === "foul").flatMap((n) => n.seat ?? [])];
  const furiten = seats.map((seat) => viewer.frame.seats[seat].furiten?.cause);
  return [...notes.map((note) => note.cause), ...furiten];
}

/** @param {Side} side @param {Viewer} viewer @param {number} seat @param {Look} look */
function drawSide(side, viewer, seat, look) {
  const { frame, current } = viewer;
  const own = frame.seats[seat];
  drawHand(side.hand, viewer, seat, look);
  drawRiver(side.river, viewer, seat, look);
  drawPlate(side.plate, viewer, seat);
  redraw(side.melds, [own.melds, look.dora], () => own.melds.map((m) => meldElement(m, look.shine)));
  setTiles(
    side.bonus,
    own.bonus.map(([name, scores]) => [name, scores ? "scores" : ""]),
  );
  side.rim.classList.toggle("on-turn", frame.turn === seat);
  const stick = frame.paid.includes(seat);
  redraw(side.rim, [current.winds[seat], stick], () =>
    stick ? el("span.stick", { role: "img", "aria-label": tr("riichi stick") }) : current.winds[seat],
  );
}

/** @param {HTMLElement} row @param {Viewer} viewer @param {number} seat @param {Look} look */
function drawHand(row, viewer, seat, look) {
  const { hand, drawn } = viewer.frame.seats[seat];
  const visible = viewer.canSee(seat);
  /** @param {Tile} name @returns {Posed} */
  const pose = (name, more = "") => (visible ? [name, `${look.shine(name)} ${more}`] : ["?", more]);
  const tiles = parseTiles(hand).map((name) => pose(name));
  const wins = viewer.outcome?.wins.some((win) => win.seat === seat && win.source === null);
  if (drawn) tiles.push(pose(drawn, wins ? "drawn winning" : "drawn")); // English: CSS
  setTiles(row, tiles);
}

/** @param {HTMLElement} river @param {Viewer} viewer @param {number} seat @param {Look} look */
function drawRiver(river, viewer, seat, look) {
  const { step, frame, outcome } = viewer;
  /** @type {Posed[]} */
  const tiles = viewer.current.rivers[seat]
    .filter((discard) => discard.at <= step)
    .map((discard) => {
      const poses = [
        look.shine(discard.tile),
        discard.riichi && "turned",
        discard.drawn && "from-draw",
        (discard.taken ?? Infinity) <= step && "taken",
        discard.at === frame.offer && (outcome?.wins.length ? "winning" : "latest"),
        look.causes.includes(discard.at) && "cause",
      ];
      return [discard.tile, poses.filter(Boolean).join(" ")];
    });
  const rows = Math.max(RIVER_ROWS, Math.ceil(tiles.length / RIVER_WIDTH));
  while (river.children.length < rows) river.append(el(".row"));
  river.style.setProperty("--rows", `${rows}`);
  [...river.children].forEach((row, n) => {
    setTiles(row, tiles.slice(n * RIVER_WIDTH, (n + 1) * RIVER_WIDTH));
  });
}

/** @param {HTMLElement} felt @param {Viewer} viewer */
function drawCentre(felt, { game, current, frame }) {
  const round = game.riichi ? current.label : tr("{round} round", { round: current.round });
  redraw(find(felt, ".round"), round, () => round);
  const extras = [
    current.honba > 0 && tr("{honba} honba", { honba: current.honba }),
    frame.sticks > 0 && trN("{n} stick", "{n} sticks", frame.sticks),
  ].filter(Boolean);
  redraw(find(felt, ".counters"), [frame.left, extras], () => [
    el("div", slotted(trN("{count} tile left", "{count} tiles left", frame.left), { count: el("b", `${frame.left}`) })),
    el(
      ".extras",
      extras.map((extra) => el("span", extra)),
    ),
  ]);
  redraw(find(felt, ".indicators"), [frame.indicators, current.dice], () => {
    const shown = parseTiles(frame.indicators);
    const slots = Array.from({ length: game.riichi ? INDICATOR_SLOTS : 0 }, (_, n) => shown[n] ?? "?");
    return [
      slots.length > 0 && el("span.tiles", { title: tr("Dora indicators") }, tilesOf(slots)),
      el("span.dice", current.dice.map(die)),
    ];
  });
}
