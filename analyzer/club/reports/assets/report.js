// Draws each chart from the JSON beside it, and again at the width of the paper for printing.
/** @typedef {HTMLElement & {layout?: {width: number}}} Chart */
/** @typedef {{newPlot(chart: Chart, data: object[], layout: object, config: object): void}} Plotly */
(() => {
  const { Plotly } = /** @type {Window & {Plotly?: Plotly}} */ (window);
  // As report.css prints: A4 less its margins in CSS pixels, between two charts, and their zoom.
  const [PAPER, GAP, ZOOM] = [700, 20, 0.8];
  const charts = /** @type {Chart[]} */ ([...document.querySelectorAll(".chart")]);
  let printing = false;

  const widthOf = (/** @type {Chart} */ chart) => {
    const across = chart.closest(".charts")?.children.length ?? 1;
    return printing ? Math.floor((PAPER - GAP * (across - 1)) / across / ZOOM) : chart.clientWidth;
  };
  const isStale = (/** @type {Chart} */ chart) => chart.layout?.width !== widthOf(chart);
  const distance = (/** @type {Chart} */ chart) => Math.abs(chart.getBoundingClientRect().top);

  const draw = (/** @type {Chart} */ chart) => {
    const { data, layout, config } = JSON.parse(chart.nextElementSibling?.textContent ?? "");
    Plotly?.newPlot(chart, data, { ...layout, width: widthOf(chart) }, { ...config, responsive: false });
  };

  // One at a time and the nearest first, so that the page can be read and scrolled meanwhile.
  let timer = 0;
  const catchUp = () => {
    clearTimeout(timer);
    const [nearest] = charts.filter(isStale).sort((a, b) => distance(a) - distance(b));
    document.body.toggleAttribute("data-drawn", !nearest);
    if (nearest) {
      draw(nearest);
      timer = setTimeout(catchUp);
    }
  };

  addEventListener("resize", catchUp);
  addEventListener("beforeprint", () => {
    printing = true;
    charts.filter(isStale).forEach(draw);
  });
  addEventListener("afterprint", () => {
    printing = false;
    catchUp();
  });
  catchUp();
})();
