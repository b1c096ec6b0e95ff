// Brings one instalment of the review to the board, whichever of the two starts first.

import { keepRunning } from "../../web/running.js";

/** @import { Borne, Mount } from "./types.js" */

/** @type {WeakMap<Node, Borne>} */
const carried = new WeakMap();

/** @param {Mount<Borne>} mount */
export default function ({ data, parentElement }) {
  const deliver = () =>
    document.dispatchEvent(new CustomEvent("paifu:instalment", { detail: carried.get(parentElement) }));
  carried.set(parentElement, data);
  deliver();
  return keepRunning(parentElement, null, (signal) => document.addEventListener("paifu:board", deliver, { signal }));
}
