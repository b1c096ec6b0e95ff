// Follows links and chart marks without loading the app again, and explains what is pointed at.

const EDGE = 8;

/** Streamlit takes this as it takes the Back button: it runs the page that the address names. */
function visit(link) {
  const [from, to] = [new URL(location.href), new URL(link, location.href)];
  const whose = (url) => `${url.pathname} ${url.searchParams.get("name")}`;
  if (to.href === from.href) return;
  history.pushState(null, "", to);
  dispatchEvent(new PopStateEvent("popstate"));
  if (whose(from) !== whose(to)) document.querySelector('[data-testid="stMain"]')?.scrollTo(0, 0);
}

function onClick(event) {
  const link = event.target.closest?.(".pf a[href]");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  visit(link.href);
  link.closest(".pf-pager")?.closest("section").scrollIntoView({ block: "start" });
}

/** A chart's `layout.meta` says how a mark's `customdata` goes into a link. */
function listenToChart({ target }) {
  const chart = target.closest?.(".js-plotly-plot");
  if (!chart?.on) return;
  chart.classList.toggle("pf-leads", Boolean(chart.layout.meta));
  chart.follow ??= ({ points: [{ customdata }] }) => {
    const { link, parameters } = chart.layout.meta ?? {};
    if (!link || (parameters.length && !customdata)) return;
    const url = new URL(link, location.href);
    parameters.forEach(([name, prefix], at) => url.searchParams.set(name, prefix + customdata[at]));
    visit(url);
  };
  chart.removeListener("plotly_click", chart.follow);
  chart.on("plotly_click", chart.follow);
}

function hideTip() {
  document.querySelector(".pf-tip")?.remove();
}

function showTip({ target }) {
  hideTip();
  const source = target.closest?.(".pf [data-tip]");
  if (!source) return;
  const tip = Object.assign(document.createElement("div"), { className: "pf-tip", role: "tooltip" });
  for (const textContent of source.dataset.tip.split("\n")) {
    tip.append(Object.assign(document.createElement("div"), { textContent }));
  }
  document.body.append(tip);
  const [at, own] = [source, tip].map((element) => element.getBoundingClientRect());
  const left = Math.min(at.left + (at.width - own.width) / 2, innerWidth - own.width - EDGE);
  const fitsBelow = at.bottom + own.height + 2 * EDGE < innerHeight;
  tip.style.left = `${Math.max(left, EDGE)}px`;
  tip.style.top = `${fitsBelow ? at.bottom + EDGE : at.top - own.height - EDGE}px`;
}

/** Reaching a figure by keyboard or wheel scrolls the page, and its tip should come along. */
function moveTip() {
  const target = document.querySelector(".pf [data-tip]:is(:hover, :focus-visible)");
  if (target) showTip({ target });
  else hideTip();
}

export default function () {
  document.figureListeners?.abort();
  const listeners = (document.figureListeners = new AbortController());
  const options = { signal: listeners.signal, capture: true };
  const listen = (types, listener) => types.forEach((type) => addEventListener(type, listener, options));
  listen(["click"], onClick);
  listen(["pointerover", "pointerdown"], listenToChart);
  listen(["pointerover", "focusin"], showTip);
  listen(["scroll"], moveTip);
  listen(["popstate", "keydown"], hideTip);
  // A dialog stands outside the app's element, and would take the light colours on a dark page.
  document.body.style.colorScheme = getComputedStyle(document.querySelector(".stApp")).colorScheme;
  return () => {
    document.body.style.colorScheme = "";
    listeners.abort();
    hideTip();
  };
}
