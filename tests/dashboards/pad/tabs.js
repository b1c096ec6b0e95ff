// Runs the pad's own script in Node, once for each tab, with as much of a browser as it uses.
// A line of JSON comes in for each thing that happens to a tab, and one goes out with what it shows.

import { createInterface } from "node:readline";
import vm from "node:vm";

class Element {
  constructor(nodeName, nodeValue) {
    Object.assign(this, {
      nodeName,
      nodeValue,
      nodeType: nodeValue === undefined ? 1 : 3,
      childNodes: [],
      className: "",
      named: new Map(),
    });
  }

  get attributes() {
    return [...this.named].map(([name, value]) => ({ name, value }));
  }
  get dataset() {
    return { key: this.named.get("data-key") };
  }
  get lastChild() {
    return this.childNodes.at(-1);
  }
  get className() {
    return this.named.get("class") ?? "";
  }
  get text() {
    return (
      this.nodeValue ??
      this.childNodes
        .map(({ text }) => text)
        .filter(Boolean)
        .join(" ")
    );
  }
  get value() {
    return this.typed ?? this.named.get("value");
  }
  set className(value) {
    this.named?.set("class", value);
  }
  set value(value) {
    this.typed = value;
  }
  getAttributeNames() {
    return [...this.named.keys()];
  }
  getAttribute(name) {
    return this.named.get(name);
  }
  hasAttribute(name) {
    return this.named.has(name);
  }
  setAttribute(name, value) {
    this.named.set(name, String(value));
  }
  removeAttribute(name) {
    this.named.delete(name);
  }
  remove() {
    this.parent?.childNodes.splice(this.parent.childNodes.indexOf(this), 1);
  }
  querySelectorAll() {
    return [];
  }
  scrollIntoView() {}
  addEventListener() {}
  closest() {
    return this;
  }
  matches() {
    return true;
  }

  append(...children) {
    for (const child of children)
      this.insert(this.childNodes.length, child instanceof Element ? child : new Element("#text", String(child)));
  }

  insert(place, node) {
    node.remove();
    node.parent = this;
    this.childNodes.splice(place, 0, node);
  }

  replaceWith(node) {
    this.parent.insert(this.parent.childNodes.indexOf(this), node);
    this.remove();
  }

  /** Each element below this one, with the label of the nearest group around it. */
  *walk(group = "") {
    for (const child of this.childNodes.filter(({ nodeType }) => nodeType === 1)) {
      yield [child, group];
      yield* child.walk(
        child.named.has("role") || child.nodeName === "SECTION" ? (child.named.get("aria-label") ?? group) : group,
      );
    }
  }
}

const phones = {};
const tabs = {};
let source;
let seed = 1;

function storageOf(items, isFull) {
  const methods = {
    getItem: (key) => items[key] ?? null,
    removeItem: (key) => delete items[key],
    setItem: (key, value) => {
      if (isFull) throw new Error("QuotaExceededError");
      items[key] = value;
    },
  };
  return new Proxy(items, { get: (_, name) => methods[name] });
}

function listening(fields) {
  const listeners = {};
  const addEventListener = (type, listener) => (listeners[type] ??= []).push(listener);
  const dispatchEvent = (event) => listeners[event.type]?.forEach((listener) => listener(event));
  return { addEventListener, dispatchEvent, ...fields };
}

function open({ phone, address, data, full }) {
  const tab = { root: new Element("DIV"), requests: [], timers: new Map(), location: new URL(address), phone };
  let timers = 0;
  const createElement = (tag) => new Element(tag.toUpperCase());
  const document = listening({ createElement, createElementNS: (_, tag) => createElement(tag) });
  document.addEventListener("paifu:request", ({ detail }) => tab.requests.push(detail));
  const window = listening({
    document,
    location: tab.location,
    history: { replaceState: (_state, _title, url) => (tab.location.href = url) },
    localStorage: storageOf((phones[phone] ??= {}), full),
    crypto: { getRandomValues: (bytes) => bytes.map(() => (seed = (seed * 48271) % 2147483647) >> 8) },
    setTimeout: (action) => tab.timers.set(++timers, action) && timers,
    clearTimeout: (timer) => tab.timers.delete(timer),
    MutationObserver: class {
      observe() {}
    },
    AbortController,
    CustomEvent,
    URL,
    URLSearchParams,
  });
  window.window = window;
  vm.createContext(window);
  vm.runInContext("structuredClone = (value) => JSON.parse(JSON.stringify(value))", window);
  source.runInContext(window);
  window.start({ data, parentElement: { querySelector: () => tab.root } });
  return Object.assign(tab, { window });
}

function controlsOf(tab) {
  return [...tab.root.walk()].filter(([element]) => ["BUTTON", "INPUT", "SELECT"].includes(element.nodeName));
}

const happenings = {
  open() {},
  look() {},
  answer: (tab, { answer }) => tab.window.document.dispatchEvent({ type: "paifu:answer", detail: answer }),
  storage: (tab) => tab.window.dispatchEvent({ type: "storage" }),
  wait(tab) {
    const due = [...tab.timers.values()];
    tab.timers.clear();
    for (const action of due) action();
  },
  tap(tab, { control }) {
    const [target] = controlsOf(tab)[control];
    target.onclick({ target });
    tab.root.onclick({ target });
  },
  type(tab, { control, text }) {
    const [target] = controlsOf(tab)[control];
    target.value = text;
    (target.oninput ?? target.onchange)({ target });
    tab.root.onchange({ target });
  },
};

function respond(told) {
  if (told.script) return (source = new vm.Script(told.script.replace("export default", "start ="))) && {};
  if (told.stored)
    return Object.entries(Object.assign((phones[told.stored] ??= {}), told.items)).filter(([key]) =>
      key.includes(":unsent:"),
    );
  const tab = told.what === "open" ? (tabs[told.tab] = open(told)) : tabs[told.tab];
  happenings[told.what](tab, told);
  const controls = controlsOf(tab).map(([element, group]) => ({
    label: element.named.get("aria-label") ?? element.text,
    group,
    kind: element.className.split(" ")[0],
    value: element.value ?? null,
    on: element.named.get("aria-pressed") === "true",
    off: element.named.has("disabled"),
    tiles: [...element.walk()].flatMap(([one]) => one.className.match(/^tile t-(\w+)/)?.[1] ?? []),
  }));
  return { text: tab.root.text, controls, address: tab.location.href, requests: tab.requests.splice(0) };
}

createInterface({ input: process.stdin }).on("line", (line) => {
  try {
    console.log(JSON.stringify(respond(JSON.parse(line))));
  } catch (error) {
    console.log(JSON.stringify({ failure: error.stack }));
  }
});
