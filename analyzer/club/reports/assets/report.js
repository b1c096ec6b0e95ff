// Draws each chart from the JSON beside it, and again at the width of the paper for printing.
(() => {
  const PAPER = 700; // A4 less its margins, in CSS pixels; report.css prints at this width
  const GAP = 20;
  const charts = [...document.querySelectorAll(".chart")];

  for (const chart of charts) {
    const { data, layout, config } = JSON.parse(chart.nextElementSibling.textContent);
    Plotly.newPlot(chart, data, layout, { ...config, responsive: false });
  }

  let printing = false;
  const fit = () => {
    for (const chart of charts) {
      const across = chart.closest(".charts").children.length;
      const width = printing ? (PAPER - GAP * (across - 1)) / across : chart.clientWidth;
      if (width !== chart.layout.width) Plotly.relayout(chart, { width, height: chart.layout.height });
    }
  };
  addEventListener("resize", fit);
  addEventListener("beforeprint", () => { printing = true; fit(); });
  addEventListener("afterprint", () => { printing = false; fit(); });
})();
