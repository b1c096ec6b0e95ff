// Asking Python for something. The relay carries one request at a time.

import { newId, onAnswer, sendRequest } from "../../web/channel.js";
import { tr } from "../../web/messages.js";

/** @import { Answers } from "./types.js" */

const PATIENCE_MS = 60000;
/** @type {Promise<unknown>} */
let lastRequest = Promise.resolve();

/**
 * @template {keyof Answers} Ask @param {Ask} ask @param {object} details
 * @returns {Promise<Partial<Answers[Ask]> & {error?: string}>}
 */
export function askServer(ask, details) {
  const answer = lastRequest.then(() => exchange({ ...details, ask, id: newId() }));
  lastRequest = answer;
  return answer;
}

/** @template {{id: string}} Request @param {Request} request @returns {Promise<object>} */
function exchange(request) {
  return new Promise((resolve) => {
    const waiting = new AbortController();
    const finish = (/** @type {object} */ answer) => {
      clearTimeout(timer);
      waiting.abort();
      resolve(answer);
    };
    const timer = setTimeout(finish, PATIENCE_MS, { error: tr("Paifu did not answer. Is it running?") });
    onAnswer(waiting.signal, (answer) =>
      answer?.id ? answer.id === request.id && finish(answer) : sendRequest(request),
    );
    sendRequest(request);
  });
}
