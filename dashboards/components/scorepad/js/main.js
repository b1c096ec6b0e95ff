// Starts the pad. Streamlit calls this again whenever the data or the theme changes.

import { find } from "../../web/dom.js";
import { keepRunning } from "../../web/running.js";
import { Calculator } from "./calculator.js";
import { startPad } from "./pad.js";
import { Recorder } from "./recorder.js";

/** @import { CalculatorData, Mount, RecordData } from "./types.js" */

/** @param {Mount<RecordData | CalculatorData>} mount */
export default function ({ data, parentElement: host }) {
  return keepRunning(host, [data.page, data.club, data.kinds], (signal) => {
    /** @param {() => void} changed */
    const open = (changed) =>
      data.page === "record" ? new Recorder(data, changed, signal) : new Calculator(data, changed, signal);
    startPad(find(host, ".pad"), open, signal);
  });
}
