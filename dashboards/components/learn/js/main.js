// Starts the drills or the move-by-move recorder.

import { startPad } from "../../scorepad/js/pad.js";
import { find } from "../../web/dom.js";
import { keepRunning } from "../../web/running.js";
import { Drills } from "./drills.js";
import { Writer } from "./writer.js";

/** @import { DrillsData, Mount, WriteData } from "./types.js" */

/** @param {Mount<DrillsData | WriteData>} mount */
export default function ({ data, parentElement: host }) {
  return keepRunning(host, [data.page, data.club, data.kinds], (signal) => {
    /** @param {() => void} changed */
    const open = (changed) =>
      data.page === "drills" ? new Drills(data, changed, signal) : new Writer(data, changed, signal);
    startPad(find(host, ".pad"), open, signal);
  });
}
