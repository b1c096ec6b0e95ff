// As much of a browser as the logic needs: storage, and a document that carries events.

/** Gives each test an empty storage. A `full` one takes nothing new. */
export function freshBrowser({ full = false } = {}) {
  const items = {};
  const methods = {
    getItem: (key) => items[key] ?? null,
    removeItem: (key) => delete items[key],
    setItem(key, value) {
      if (full) throw new Error("QuotaExceededError");
      items[key] = value;
    },
  };
  globalThis.window = { localStorage: new Proxy(items, { get: (_, name) => methods[name] }) };
  globalThis.document = new EventTarget();
  globalThis.MutationObserver = class {
    observe() {}
    disconnect() {}
  };
  const requests = [];
  document.addEventListener("paifu:request", ({ detail }) => requests.push(detail));
  const answer = (detail) => document.dispatchEvent(new CustomEvent("paifu:answer", { detail }));
  return { items, requests, answer };
}
