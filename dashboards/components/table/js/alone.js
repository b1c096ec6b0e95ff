// The board on a page of the club's website, with no server behind it.

import { find } from "../../web/dom.js";
import { mountBoard } from "./mounting.js";

const data = JSON.parse(find(document.body, "script[type]").textContent);
const query = new URLSearchParams(location.search);
for (const part of ["hand", "step", "seat"]) {
  if (/^\d+$/.test(query.get(part) ?? "")) data.start[part] = Number(query.get(part));
}
const host = find(document.body, "main").attachShadow({ mode: "open" });
host.innerHTML = BOARD;
mountBoard(data, host);
