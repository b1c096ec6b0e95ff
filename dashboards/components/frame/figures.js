// On the Club and Player pages: follows links and chart marks without loading the app again,
// and explains what is pointed at.

import { find, hasModifier, targetOf } from "../web/dom.js";
import { keepRunning } from "../web/running.js";
import { hideTip, showTip } from "./tips.js";

const FIGURE = "figure";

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

/** @param {Element | null} source */
function showOwnTip(source) {
  const lines = source?.getAttribute("data-tip")?.split("\n");
  if (source && lines) showTip(FIGURE, lines, source.getBoundingClientRect());
  else hideTip(FIGURE);
}

/** Reaching a figure by keyboard or wheel scrolls the page, and its tip should come along. */
function moveTip() {
  showOwnTip(document.querySelector(".pf [data-tip]:is(:hover, :focus-visible)"));
}

/** @param {Event} event */
function onPointing(event) {
  showOwnTip(targetOf(event).closest?.(".pf [data-tip]"));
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
    for (const type of ["popstate", "keydown"]) addEventListener(type, () => hideTip(FIGURE), options);
    document.body.style.colorScheme = colorScheme;
    signal.onabort = () => {
      document.body.style.colorScheme = "";
      hideTip(FIGURE);
    };
  });
}
