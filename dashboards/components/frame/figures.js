// On the Club and Player pages: follows links and chart marks without loading the app again,
// and explains what is pointed at.

import { el, find, hasModifier, targetOf } from "../web/dom.js";
import { keepRunning } from "../web/running.js";

const EDGE = 8;

/**
 * As much of a Plotly chart as is used here. Its `meta` says how a mark's `customdata` goes into a link.
 * @typedef {(click: {points: {customdata?: string[]}[]}) => void} Follow
 * @typedef {object} Chart
 * @property {{meta?: {link: string, parameters: [name: string, prefix: string][]}}} layout
 * @property {(type: string, listener: Follow) => void} [on]
 * @property {(type: string, listener: Follow) => void} removeListener
 * @property {Follow} [follow]
 */

/**
 * Streamlit takes this as it takes the Back button: it runs the page that the address names.
 * @param {string | URL} link
 */
function visit(link) {
  const [from, to] = [new URL(location.href), new URL(link, location.href)];
  const whose = (/** @type {URL} */ url) => `${url.pathname} ${url.searchParams.get("name")}`;
  if (to.href === from.href) return;
  history.pushState(null, "", to);
  dispatchEvent(new PopStateEvent("popstate"));
  if (whose(from) !== whose(to)) document.querySelector('[data-testid="stMain"]')?.scrollTo(0, 0);
}

/** @param {MouseEvent} event */
function onClick(event) {
  const link = targetOf(event).closest?.(".pf a[href]");
  if (!(link instanceof HTMLAnchorElement) || hasModifier(event)) return;
  event.preventDefault();
  visit(link.href);
  link.closest(".pf-pager")?.closest("section")?.scrollIntoView({ block: "start" });
}

/** @param {Event} event */
function listenToChart(event) {
  const chart = /** @type {(Element & Chart) | null} */ (targetOf(event).closest?.(".js-plotly-plot"));
  if (!chart?.on) return;
  chart.classList.toggle("pf-leads", Boolean(chart.layout.meta));
  chart.follow ??= ({ points: [{ customdata }] }) => {
    const { link, parameters = [] } = chart.layout.meta ?? {};
    if (!link || (parameters.length && !customdata)) return;
    const url = new URL(link, location.href);
    parameters.forEach(([name, prefix], at) => url.searchParams.set(name, prefix + customdata?.[at]));
    visit(url);
  };
  chart.removeListener("plotly_click", chart.follow);
  chart.on("plotly_click", chart.follow);
}

function hideTip() {
  document.querySelector(".pf-tip")?.remove();
}

/** @param {Element | null} source */
function showTip(source) {
  hideTip();
  const lines = source
    ?.getAttribute("data-tip")
    ?.split("\n")
    .map((line) => el("div", line));
  if (!source || !lines) return;
  const tip = el(".pf-tip", { role: "tooltip" }, lines);
  document.body.append(tip);
  const [at, own] = [source, tip].map((element) => element.getBoundingClientRect());
  const left = Math.min(at.left + (at.width - own.width) / 2, innerWidth - own.width - EDGE);
  const fitsBelow = at.bottom + own.height + 2 * EDGE < innerHeight;
  tip.style.left = `${Math.max(left, EDGE)}px`;
  tip.style.top = `${fitsBelow ? at.bottom + EDGE : at.top - own.height - EDGE}px`;
}

/** Reaching a figure by keyboard or wheel scrolls the page, and its tip should come along. */
function moveTip() {
  showTip(document.querySelector(".pf [data-tip]:is(:hover, :focus-visible)"));
}

/** @param {Event} event */
function onPointing(event) {
  showTip(targetOf(event).closest?.(".pf [data-tip]"));
}

export default function () {
  // A dialog stands outside the app's element, and would take the light colours on a dark page.
  const { colorScheme } = getComputedStyle(find(document, ".stApp"));
  return keepRunning(document, colorScheme, (signal) => {
    const options = { signal, capture: true };
    addEventListener("click", onClick, options);
    for (const type of ["pointerover", "pointerdown"]) addEventListener(type, listenToChart, options);
    for (const type of ["pointerover", "focusin"]) addEventListener(type, onPointing, options);
    addEventListener("scroll", moveTip, options);
    for (const type of ["popstate", "keydown"]) addEventListener(type, hideTip, options);
    document.body.style.colorScheme = colorScheme;
    signal.onabort = () => {
      document.body.style.colorScheme = "";
      hideTip();
    };
  });
}
