// A score sheet as a table, with a menu of roles above each column.

import { el, find, redraw } from "../web/dom.js";
import { number } from "../web/format.js";
import { tr } from "../web/messages.js";

/**
 * @import { Mount } from "../web/types.js"
 * @import { Column, Row, Sheet } from "./types.js"
 */

const MARKS = { bad: "✕", doubt: "?", out: "–" };

/** @param {Column} column @param {Mount<Sheet>} mount */
function heading({ column, title, letter, role }, { data, setTriggerValue }) {
  /** @param {[string, string]} choice */
  const option = ([value, text]) => el("option", { value, selected: value === role ? "" : null }, text);
  const menu = el(
    "select",
    {
      onchange: ({ target }) => setTriggerValue("role", { column, role: target.value }),
      "aria-label": tr("What column {title} holds", { title: title || letter }),
    },
    role === "unknown" && el("option", { selected: "", disabled: "" }, tr("Choose…")),
    data.roles.map(([label, choices]) => el("optgroup", { label }, choices.map(option))),
  );
  return el(`th.${role}`, { scope: "col" }, menu, el("span", { title }, title || el("i", letter)));
}

/** @param {Row} row @param {Column[]} columns */
function line({ label, mark, cells }, columns) {
  const filled = cells.map((cell, at) => el(`td.${columns[at].role}`, cell));
  return el(`tr.${mark}`, el("th", { scope: "row" }, mark ? `${MARKS[mark]} ${label}` : label), filled);
}

/** @param {Mount<Sheet>} mount */
export default function (mount) {
  const { data, parentElement } = mount;
  const isNew = !parentElement.querySelector(".sheet");
  if (isNew) parentElement.append(el("div.sheet", { tabindex: 0, role: "region", "aria-label": tr("The sheet") }));
  const sheet = find(parentElement, "div.sheet");
  redraw(sheet, data, () => {
    const headings = data.columns.map((column) => heading(column, mount));
    const rows = data.rows.map((row) => line(row, data.columns));
    return [
      el("table", el("thead", el("tr", el("td"), headings)), el("tbody", rows)),
      data.more > 0 && el("p", tr("Rows not shown here: {rows}.", { rows: number(data.more) })),
    ];
  });
  const doubt = sheet.querySelector("th.unknown");
  if (isNew && doubt instanceof HTMLElement)
    sheet.scrollLeft = doubt.offsetLeft + doubt.offsetWidth - sheet.clientWidth;
}
