// The row of tools: what to show, a link, downloads, and help.

import { download, el, find, terms } from "../../web/dom.js";
import { icon } from "../../web/icons.js";
import { tr, trIn } from "../../web/messages.js";
import { tile } from "../../web/tiles.js";
import { GRADES, gradeBadge } from "./icons.js";
import { KEYS } from "./keys.js";
import { linkTo } from "./memory.js";
import { askServer } from "./server.js";

/** @import { Child, Grade, Icon, Preferences, Viewer } from "./types.js" */

/** @type {[preference: keyof Preferences, picture: Icon, label: string, title: string][]} */
const SWITCHES = [
  ["hideHands", "eye", trIn("the others' tiles", "Hands"), tr("Hide the other hands")],
  ["hideNames", "name", tr("Names"), tr("Hide the names")],
  ["indexed", "index", tr("Index"), tr("Numbers and letters on tiles")],
];
const TILE_MARKS = [
  ["7s", "from-draw", tr("Discarded straight from the draw")],
  ["7s", "taken", tr("Called by another player")],
  ["7s", "turned", tr("Declared riichi")],
  ["7s", "dora", tr("Dora")],
  ["7s", "cause", tr("The cause of furiten, or of a note")],
  ["1f", "scores", tr("A flower that scores for its seat")],
];

/** @param {HTMLElement} root @param {Viewer} viewer @param {string} key */
export function toolsView(root, viewer, key) {
  const dialog = find(root, "dialog");
  dialog.onclick = ({ target }) => target === dialog && dialog.close();
  /** @param {string} title @param {Child} content */
  const open = (title, content) => {
    const close = el("button", { onclick: () => dialog.close() }, tr("Close"));
    dialog.replaceChildren(el(".sheet-of-paper", el("header", el("h2", title), close), content));
    dialog.showModal();
  };
  /** @param {Icon} picture @param {string} label @param {string} title @param {() => void} onclick */
  const tool = (picture, label, title, onclick) =>
    el("button.tool", { title, "aria-label": title, onclick }, icon(picture), el("small", label));
  const switches = SWITCHES.map(([name, ...look]) => tool(...look, () => viewer.toggle(name)));
  const served = [
    tool("link", tr("Link"), tr("Link to this moment"), () => open(tr("Link to this moment"), linkPanel(key, viewer))),
    tool("download", tr("Save"), tr("Download the game"), () => open(tr("Download the game"), downloadPanel(viewer))),
  ];
  find(root, ".tools").append(
    ...switches,
    ...(viewer.game.hasServer ? served : []),
    tool("help", tr("Help"), tr("Keys and marks"), () => open(tr("Keys and marks"), helpPanel())),
  );
  return () => {
    SWITCHES.forEach(([name], n) => switches[n].setAttribute("aria-pressed", `${!!viewer.preferences[name]}`));
    root.classList.toggle("indexed", !!viewer.preferences.indexed);
  };
}

/** @param {string} key @param {Viewer} viewer */
function linkPanel(key, viewer) {
  const link = linkTo(key, viewer);
  /** @type {HTMLInputElement} */
  const field = el("input", { value: link, readonly: "", "aria-label": tr("Link"), onfocus: () => field.select() });
  const status = el("p.aside", tr("It opens this game, hand, step and seat."));
  // There is no clipboard on a plain http address other than this computer's.
  navigator.clipboard?.writeText(link).then(
    () => status.prepend(tr("Copied."), " "),
    () => {},
  );
  return [field, status];
}

/** @param {Viewer} viewer */
function downloadPanel(viewer) {
  const { game } = viewer;
  const status = el("p.aside", { role: "status" });
  const fetchAs = async (/** @type {string} */ format) => {
    status.textContent = tr("Preparing…");
    const { name, text, error } = await askServer("download", { format, nameless: !!viewer.preferences.hideNames });
    status.textContent = error ?? tr("Saved as {name}", { name: name ?? "" });
    if (name && text !== undefined) download(name, text);
  };
  const formats = game.formats.filter(([, , , lossless]) => game.riichi || lossless);
  const choices = formats.map(([format, name, use]) =>
    el("button.format", { onclick: () => fetchAs(format) }, el("b", name), el("small", use)),
  );
  return [choices, status];
}

function helpPanel() {
  /** @type {[Child, string][]} */
  const keys = KEYS.map(([, names, does]) => [names.split(" ").map((name) => el("kbd", name)), does]);
  /** @type {[Child, string][]} */
  const marks = TILE_MARKS.map(([name, pose, meaning]) => [tile(name, pose), meaning]);
  marks.push(
    [tr("Prefer"), tr("How likely the review is to pick this discard; ★ is its first choice and ▼ was played")],
    [tr("Accept"), tr("Unseen tiles that would then improve the hand; ↓ is a step back from ready")],
    [tr("Danger"), tr("The chance that somebody can win on the tile")],
  );
  const initials = (/** @type {string[]} */ words) => words.map((word) => word[0]).join(" ");
  /** @type {[Child, string][]} */
  const timeline = [
    [el("span.shouted.by-call", initials([tr("Chii"), tr("Pon"), tr("Kan")])), tr("On the timeline: a call")],
    [el("span.shouted", initials([tr("Riichi")])), tr("Declared riichi")],
    [el("span.shouted", "★"), tr("A win")],
  ];
  for (const grade of /** @type {Grade[]} */ (Object.keys(GRADES)))
    timeline.push([gradeBadge(grade), GRADES[grade].name]);
  return el(".help", terms("dl.keys", keys), terms("dl", timeline), terms("dl", marks));
}
