// Streamlit calls a component again whenever its data or the theme changes, without ending it.

/** @type {WeakMap<Node, {signature: string, ending: AbortController}>} */
const running = new WeakMap();

/**
 * Starts the component, unless it is running on the same `inputs`. It is to stop at the signal.
 * Gives what Streamlit is to call when the component leaves the page.
 * @param {Node} host @param {unknown} inputs @param {(signal: AbortSignal) => void} start
 */
export function keepRunning(host, inputs, start) {
  const [signature, last] = [JSON.stringify(inputs), running.get(host)];
  const run = last?.signature === signature ? { ...last } : { signature, ending: new AbortController() };
  running.set(host, run);
  if (run.ending !== last?.ending) {
    last?.ending.abort();
    start(run.ending.signal);
  }
  return () => {
    // Streamlit also ends a call that a later one overtook while the script was loading.
    if (running.get(host) !== run) return;
    running.delete(host);
    run.ending.abort();
  };
}
