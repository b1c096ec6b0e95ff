// The board in the dashboard. Streamlit calls this again whenever the data or the theme changes.

import { mountBoard } from "./mounting.js";

/** @import { BoardData, Mount } from "./types.js" */

/** @param {Mount<BoardData>} mount */
export default function ({ data, parentElement }) {
  return mountBoard(data, parentElement);
}
