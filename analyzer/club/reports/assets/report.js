// Draws each chart from the plotly figure beside it, and again at the paper's width for printing.
// Plotly's own script would be nine tenths of the file, so this draws what `charts/` uses of it.
/** @typedef {Record<string, any>} Spec */
/** @typedef {{low: number, high: number, ticks: [number, string][], spec: Spec}} Axis */
(() => {
  // As report.css prints: A4 less its margins in CSS pixels, between two charts, and their zoom.
  const [PAPER, GAP, ZOOM] = [700, 20, 0.8];
  const [DAY, LINE] = [86400000, 16];
  /** @type {Record<string, string>} */
  const DASHES = { dash: "8 6", dot: "2 4", dashdot: "8 4 2 4" };
  const locale = document.documentElement.lang;
  const ruler = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));
  ruler.font = `12px ${getComputedStyle(document.body).fontFamily}`;

  /** @param {Element} parent @param {string} name @param {Spec} attributes */
  function add(parent, name, attributes = {}) {
    const node = parent.appendChild(document.createElementNS("http://www.w3.org/2000/svg", name));
    for (const [key, value] of Object.entries(attributes)) if (value != null) node.setAttribute(key, value);
    return node;
  }

  /** Plotly's labels are a little HTML. It is only parsed, and its text taken. @param {string} label */
  const parsed = (label) => new DOMParser().parseFromString(`${label}`.replaceAll("<br>", "\n"), "text/html").body;
  const widthOf = (/** @type {string} */ label) => ruler.measureText(parsed(label).textContent).width;

  /** @param {Element} parent @param {string} label @param {number} x @param {number} y @param {Spec} more */
  function write(parent, label, x, y, anchor = "middle", more = {}) {
    const text = add(parent, "text", { x, y, "text-anchor": anchor, "dominant-baseline": "central", ...more });
    for (const part of parsed(label).childNodes) {
      const look = { fill: (part instanceof HTMLElement && part.style.color) || null };
      add(text, "tspan", { ...look, "font-weight": part.nodeName === "B" ? 650 : null }).textContent = part.textContent;
    }
  }

  const tip = (/** @type {Element} */ node, /** @type {string} */ label) =>
    label && (add(node, "title").textContent = parsed(label).textContent);
  const numeric = (/** @type {number | string} */ value) => (typeof value === "string" ? Date.parse(value) : value);

  /** Each bar's two ends along its length, stacked. @param {Spec[]} traces @param {string} along */
  function stacked(traces, along) {
    /** @type {number[]} */
    const sums = [];
    for (const trace of traces.filter(({ type }) => type === "bar")) {
      trace.ends = trace[along].map((/** @type {number} */ size, /** @type {number} */ n) => [
        sums[n] ?? 0,
        (sums[n] = (sums[n] ?? 0) + (size ?? 0)),
      ]);
    }
    return sums;
  }

  /** First days of months, or else days. @param {number} low @param {number} high @param {number} rough @returns {[number, string][]} */
  function dates(low, high, rough) {
    const [start, byMonth] = [new Date(low), rough > 20 * DAY];
    const step = Math.ceil(rough / DAY / (byMonth ? 30.5 : 1));
    const [year, month, day] = [start.getUTCFullYear(), start.getUTCMonth(), start.getUTCDate()];
    const nth = (/** @type {number} */ n) =>
      byMonth ? Date.UTC(year, month + 1 + n * step) : Date.UTC(year, month, day + 1 + n * step);
    const format = new Intl.DateTimeFormat(locale, {
      [byMonth ? "year" : "day"]: "numeric",
      month: "short",
      timeZone: "UTC",
    });
    const marks = Array.from({ length: Math.ceil((high - low) / rough) + 1 }, (_, n) => nth(n));
    return marks.filter((mark) => mark <= high).map((mark) => [mark, format.format(mark)]);
  }

  /** @param {Spec} spec @param {number[]} values @param {number} most @returns {Axis} */
  function axisOf(spec, values, most) {
    const [least, greatest] = [Math.min(...values), Math.max(...values)];
    const room = (greatest - least) * (spec.type === "date" ? 0.7 / values.length : 0.06) || 1;
    const [low, high] = spec.range?.map(numeric) ?? [least && least - room, greatest + room];
    if (spec.tickvals) return { low, high, spec, ticks: spec.ticktext.map((/** @type {string} */ t, n = 0) => [n, t]) };
    const rough = (high - low) / Math.min(most, (spec.nticks ?? 99) + 1);
    if (spec.type === "date") return { low, high, spec, ticks: dates(low, high, rough) };
    const unit = 10 ** Math.floor(Math.log10(rough));
    const step = spec.dtick ?? unit * ([1, 2, 5].find((times) => times * unit >= rough) ?? 10);
    const style = spec.tickformat?.endsWith("%") ? "percent" : "decimal";
    const useGrouping = !!spec.tickformat?.startsWith(",");
    const format = new Intl.NumberFormat(locale, { style, useGrouping, maximumFractionDigits: 2 });
    const first = Math.ceil(low / step);
    const marks = Array.from({ length: Math.floor(high / step) - first + 1 }, (_, n) => (first + n) * step || 0);
    return { low, high, spec, ticks: marks.map((mark) => [mark, format.format(mark).replace("-", "−")]) };
  }

  /** @param {Spec[]} traces @param {"x" | "y"} name @returns {number[]} */
  function valuesOf(traces, name) {
    const isLength = traces.some(({ type, orientation }) => type === "bar" && (orientation === "h") === (name === "x"));
    const points = traces.flatMap((trace) =>
      (trace[name] ?? []).flatMap((/** @type {number} */ value, /** @type {number} */ n) => {
        const { array = [], arrayminus = [] } = trace[`error_${name}`] ?? {};
        return value === null ? [] : [numeric(value) - (arrayminus[n] ?? 0), numeric(value) + (array[n] ?? 0)];
      }),
    );
    return isLength ? [0, ...stacked(traces, name), ...points] : points;
  }

  /** @typedef {(value: number | string) => number} Scale */
  /** @type {Record<string, (svg: Element, trace: Spec, x: Scale, y: Scale) => void>} */
  const MARKS = {
    bar(svg, trace, x, y) {
      const lying = trace.orientation === "h";
      const thick = 0.7 * Math.abs(lying ? y(1) - y(0) : x(trace.x[1]) - x(trace.x[0]));
      for (const [n, [from, to]] of trace.ends.entries()) {
        const box = lying
          ? { x: x(from), y: y(trace.y[n]) - thick / 2, width: x(to) - x(from), height: thick }
          : { x: x(trace.x[n]) - thick / 2, y: y(to), width: thick, height: y(from) - y(to) };
        tip(add(svg, "rect", { ...box, rx: trace.marker.cornerradius, fill: trace.marker.color }), trace.hovertext[n]);
        if (trace.text?.[n] && box.width > widthOf(trace.text[n]))
          write(svg, trace.text[n], box.x + box.width / 2, y(trace.y[n]), "middle", { fill: trace.textfont.color });
      }
    },
    scatter(svg, { mode, line, marker = {}, ...trace }, x, y) {
      const known = [...trace.x.keys()].filter((n) => trace.x[n] !== null && trace.y[n] !== null);
      const points = known.map((n) => `${x(trace.x[n])},${y(trace.y[n])}`).join(" ");
      if (trace.fill) add(svg, "polygon", { points, fill: trace.fillcolor });
      if (mode.includes("lines")) {
        const look = { stroke: line.color, "stroke-width": line.width, "stroke-dasharray": DASHES[line.dash] };
        add(svg, "polyline", { points, fill: "none", ...look });
      }
      for (const n of mode.includes("markers") ? known : []) {
        const [cx, cy, r] = [x(trace.x[n]), y(trace.y[n]), (marker.size[n] ?? marker.size) / 2];
        const look = { fill: marker.color ?? line.color, stroke: marker.line?.color };
        const corners = [cx, cy - r - 1, cx + r + 1, cy, cx, cy + r + 1, cx - r - 1, cy].join(" ");
        const shape = marker.symbol === "diamond" ? { points: corners } : { cx, cy, r };
        if (r) tip(add(svg, "points" in shape ? "polygon" : "circle", { ...shape, ...look }), trace.hovertext?.[n]);
        if (!mode.includes("text")) continue;
        const [down, across] = [
          ["top", "middle", "bottom"],
          ["left", "center", "right"],
        ].map((words, part) => words.indexOf(trace.textposition[n].split(" ")[part]) - 1);
        write(svg, trace.text[n], cx + 8 * across, cy + 13 * down, ["end", "middle", "start"][across + 1]);
      }
    },
    heatmap(svg, { z, text, hovertext, colorscale, zmin, zmax, textfont }, x, y) {
      const [width, height] = [x(1) - x(0) - 3, y(1) - y(0) - 3];
      for (const [row, shares] of z.entries()) {
        for (const [column, share] of shares.entries()) {
          if (share === null) continue;
          const lean = Math.max(-1, Math.min(1, (2 * (share - zmin)) / (zmax - zmin) - 1));
          const fill = `color-mix(in srgb, ${colorscale[lean < 0 ? 0 : 2][1]} ${Math.abs(lean) * 100}%, ${colorscale[1][1]})`; // English: CSS
          const cell = add(svg, "rect", { x: x(column - 0.5), y: y(row - 0.5), width, height, style: `fill: ${fill}` });
          tip(cell, hovertext[row][column]);
          const size = Math.min(12, (12 * width) / (widthOf(text[row][column]) + 2));
          write(svg, text[row][column], x(column) - 1, y(row) - 1, "middle", {
            fill: textfont.color,
            "font-size": size,
          });
        }
      }
    },
  };

  /** @param {Element} svg @param {Spec} trace @param {Scale} x @param {Scale} y */
  function whiskers(svg, trace, x, y) {
    for (const name of ["x", "y"].filter((name) => trace[`error_${name}`])) {
      const { array, arrayminus, color } = trace[`error_${name}`];
      for (const n of [...array.keys()].filter((n) => array[n] !== null)) {
        const [less, more] = [trace[name][n] - arrayminus[n], trace[name][n] + array[n]];
        const [x1, x2, y1, y2] =
          name === "x" ? [less, more, trace.y[n], trace.y[n]] : [trace.x[n], trace.x[n], less, more];
        add(svg, "line", { x1: x(x1), x2: x(x2), y1: y(y1), y2: y(y2), stroke: color, "stroke-width": 1.2 });
      }
    }
  }

  /** @param {HTMLElement} chart @param {number} width */
  function draw(chart, width) {
    const { data, layout } = JSON.parse(chart.nextElementSibling?.textContent ?? "");
    const { margin, xaxis, yaxis } = layout;
    const upright = axisOf(yaxis, valuesOf(data, "y"), layout.height / 55);
    const longest = Math.max(...upright.ticks.map(([, label]) => widthOf(label)));
    const [left, right] = [longest + 14 + (yaxis.title ? LINE + 4 : 0), width - margin.r];
    const level = axisOf(xaxis, valuesOf(data, "x"), Math.max(2, (right - left) / 85));
    const onTop = xaxis.side === "top";
    const slanted = onTop && longest + 4 > (right - left) / level.ticks.length;
    const top = margin.t + (slanted ? longest : onTop ? LINE : 0);
    const height = layout.height + (slanted ? longest - 40 : 0);
    const bottom = height - margin.b - (onTop ? 0 : LINE) - (xaxis.title ? LINE + 4 : 0);
    /** @type {Scale[]} */
    const [x, y] = [
      (value) => left + ((numeric(value) - level.low) / (level.high - level.low)) * (right - left),
      (value) => bottom - ((numeric(value) - upright.low) / (upright.high - upright.low)) * (bottom - top),
    ];
    chart.replaceChildren();
    chart.style.height = `${height}px`;
    const svg = add(chart, "svg", { width, height });
    for (const [value, label] of level.ticks) {
      const [at, line] = [x(value), onTop ? top - 9 : bottom + 11];
      if (xaxis.showgrid ?? xaxis.type !== "date")
        add(svg, "line", { class: "grid", x1: at, x2: at, y1: top, y2: bottom });
      const turned = { transform: slanted ? `rotate(-90 ${at} ${line})` : null, class: "xtick" };
      write(svg, label, at, line, slanted ? "start" : "middle", turned);
    }
    for (const [value, label] of upright.ticks) {
      const look = value === 0 && yaxis.zeroline !== false ? "zero" : "grid";
      if (yaxis.showgrid !== false) add(svg, "line", { class: look, x1: left, x2: right, y1: y(value), y2: y(value) });
      write(svg, label, left - 7, y(value), "end", { class: "ytick" });
    }
    if (xaxis.title) write(svg, xaxis.title.text, (left + right) / 2, height - 12, "middle", { class: "xtick" });
    if (yaxis.title)
      write(svg, yaxis.title.text, -(top + bottom) / 2, 9, "middle", { class: "xtick", transform: "rotate(-90)" });
    for (const trace of data) {
      MARKS[trace.type](svg, trace, x, y);
      whiskers(svg, trace, x, y);
    }
    for (const note of layout.annotations ?? []) {
      const line = note.yref === "paper" ? top - 10 : y(note.y);
      write(svg, note.text, right + note.xshift, line, note.xanchor === "right" ? "end" : "start");
    }
  }

  /** @param {boolean} forPaper */
  function drawAll(forPaper) {
    for (const chart of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(".chart"))) {
      const across = chart.closest(".charts")?.children.length ?? 1;
      const width = forPaper ? Math.floor((PAPER - GAP * (across - 1)) / across / ZOOM) : chart.clientWidth;
      if (chart.querySelector("svg")?.getAttribute("width") !== `${width}`) draw(chart, width);
    }
    document.body.toggleAttribute("data-drawn", true);
  }

  let printing = false;
  addEventListener("resize", () => drawAll(printing));
  addEventListener("beforeprint", () => drawAll((printing = true)));
  addEventListener("afterprint", () => drawAll((printing = false)));
  drawAll(false);
})();
