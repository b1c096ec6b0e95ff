// Draws each chart from the JSON beside it, and again at the width of the paper for printing.
(() => {
  // As report.css prints: A4 less its margins in CSS pixels, between two charts, and their zoom.
  const [PAPER, GAP, ZOOM] = [700, 20, 0.8];
  const charts = [...document.querySelectorAll(".chart")];
  let printing = false;

  const widthOf = (chart) => {
    const across = chart.closest(".charts").children.length;
    return printing ? Math.floor((PAPER - GAP * (across - 1)) / across / ZOOM) : chart.clientWidth;
  };
  const isStale = (chart) => chart.layout?.width !== widthOf(chart);
  const distance = (chart) => Math.abs(chart.getBoundingClientRect().top);

  const draw = (chart) => {
    const { data, layout, config } = JSON.parse(chart.nextElementSibling.textContent);
    Plotly.newPlot(chart, data, { ...layout, width: widthOf(chart) }, { ...config, responsive: false });
  };

  // One at a time and the nearest first, so that the page can be read and scrolled meanwhile.
  let timer;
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
