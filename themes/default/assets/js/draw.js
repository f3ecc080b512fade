// Draws a chart in the browser as the Go package chart does ahead of time, so
// that charts.js can treat both alike. The x axis has a tick at each measured value.

/**
 * @typedef {{title: string, log: boolean, label: (value: number) => string}} DrawnAxis
 * @typedef {{x: number, y: number, text: string}} DrawnPoint
 * @typedef {{name: string, style: number, dashed: boolean, points: DrawnPoint[]}} DrawnSeries
 * @typedef {{title: string, note: string, x: DrawnAxis, y: DrawnAxis, series: DrawnSeries[]}} DrawnChart
 * @typedef {{log: boolean, low: number, high: number, ticks: ChartTick[], share: (value: number) => number}} DrawnScale
 */

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...(Node | string)} children
 * @returns {SVGElement}
 */
function svgElement(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...children);
  return made;
}

const drawChart = (() => {
  const symbols = ["circle", "rect", "triangle", "diamond", "path://M0 0H10L5 10Z"];

  /** @type {(low: number, high: number) => number[]} */
  function decades(low, high) {
    const first = Math.floor(Math.log10(low));
    const last = Math.max(first + 1, Math.ceil(Math.log10(high)));
    return Array.from({ length: last - first + 1 }, (_, i) => Number(`1e${first + i}`));
  }

  /** @type {(high: number) => number[]} */
  function roundSteps(high) {
    if (high <= 0) return [0, 1];
    const magnitude = Number(`1e${Math.floor(Math.log10(high / 5))}`);
    const step = ([1, 2, 2.5, 5].find((factor) => 5 * factor * magnitude >= high) ?? 10) * magnitude;
    return [0, 1, 2, 3, 4, 5].filter((i) => (i - 1) * step < high).map((i) => i * step);
  }

  /** @type {(axis: DrawnAxis, measured: number[], isAcross: boolean) => DrawnScale} */
  function fit(axis, measured, isAcross) {
    let values = [...new Set(measured)].sort((a, b) => a - b);
    const log = axis.log && values[0] > 0;
    if (!isAcross) values = log ? decades(values[0], Math.max(...values)) : roundSteps(Math.max(...values));
    const [low, high] = [values[0], Math.max(...values)];
    /** @type {(value: number) => number} */
    const share = (value) => (log ? Math.log(value / low) / Math.log(high / low) : (value - low) / (high - low));
    const ticks = [];
    let taken = -Infinity;
    for (const value of values) {
      const label = axis.label(value);
      const half = (label.length * 0.024) / 2;
      if (isAcross && share(value) - half < taken) continue;
      taken = share(value) + half + 0.02;
      ticks.push({ value, label });
    }
    return { log, low, high, ticks, share };
  }

  /** @type {(series: DrawnSeries) => string} */
  const classOf = ({ style, dashed }) => `series s${style % 8}${dashed ? " dashed" : ""}`;

  /** @type {(series: DrawnSeries, x: string | number, y: number) => SVGElement} */
  const marker = ({ style }, x, y) => svgElement("use", { href: `#m${style % symbols.length}`, x, y });

  /** @type {(chart: DrawnChart, x: DrawnScale, y: DrawnScale) => SVGElement} */
  function picture(chart, x, y) {
    /** @type {(value: number) => number} */
    const across = (value) => Math.round(x.share(value) * 1000);
    /** @type {(value: number) => number} */
    const down = (value) => Math.round((1 - y.share(value)) * 200);
    /** @type {(value: number) => string} */
    const percent = (value) => `${(across(value) / 10).toFixed(1)}%`;

    const levels = y.ticks.flatMap(({ value, label }) => [
      svgElement("line", { x2: "100%", y1: down(value), y2: down(value) }),
      svgElement("text", { x: -10, y: down(value) }, label),
    ]);
    const labels = x.ticks.map(({ value, label }) => svgElement("text", { x: percent(value), y: 220 }, label));
    const lines = chart.series.map((series) => {
      const path = svgElement("path", { class: "line", d: `M ${series.points.map((p) => `${across(p.x)} ${down(p.y)}`).join(" ")}` });
      const joined = series.points.length > 1 ? [svgElement("svg", { viewBox: "0 0 1000 200", preserveAspectRatio: "none" }, path)] : [];
      return svgElement("g", { class: classOf(series) }, ...joined, ...series.points.map((p) => marker(series, percent(p.x), down(p.y))));
    });
    return svgElement(
      "svg",
      { role: "img", "aria-label": `${chart.title} against ${chart.x.title}` },
      svgElement("g", { class: "y" }, ...levels),
      svgElement("g", { class: "x" }, ...labels, svgElement("text", { x: "50%", y: 240 }, chart.x.title)),
      ...lines,
    );
  }

  /** @type {(chart: DrawnChart, x: DrawnScale, y: DrawnScale) => ChartOptions} */
  const options = (chart, x, y) => ({
    xAxis: { type: x.log ? "log" : "value", name: chart.x.title, min: x.low, max: x.high },
    yAxis: { type: y.log ? "log" : "value", min: y.low, max: y.high },
    tooltip: { trigger: "axis" },
    series: chart.series.map(({ name, style, points }) => ({
      name,
      type: "line",
      symbol: symbols[style % symbols.length],
      data: points.map((p) => ({ name: p.text, value: [p.x, p.y, chart.x.label(p.x)] })),
    })),
    xTicks: x.ticks,
    yTicks: y.ticks,
  });

  /** @type {(series: DrawnSeries) => HTMLElement} */
  function legendEntry(series) {
    const sample = svgElement("svg", { "aria-hidden": "true" }, svgElement("path", { class: "line", d: "M0 6H22" }), marker(series, 11, 6));
    return element("li", {}, element("span", { class: classOf(series) }, sample, element("span", {}, series.name)));
  }

  /** @type {(chart: DrawnChart) => HTMLElement} */
  return (chart) => {
    const points = chart.series.flatMap((series) => series.points);
    const x = fit(chart.x, points.map((p) => p.x), true);
    const y = fit(chart.y, points.map((p) => p.y), false);
    return element(
      "figure",
      { class: "chart" },
      element("figcaption", {}, element("b", {}, chart.title), " ", element("span", {}, chart.note)),
      element("div", { class: "plot", "data-options": JSON.stringify(options(chart, x, y)) }, picture(chart, x, y)),
      element("ul", { class: "legend" }, ...chart.series.map(legendEntry)),
    );
  };
})();
