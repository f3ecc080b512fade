// Draws a chart in the browser as the Go package chart does ahead of time, so
// that charts.js can treat both alike.

/**
 * @typedef {object} DrawnAxis
 * @property {string} title
 * @property {boolean} log
 * @property {(value: number) => string} label
 * @property {boolean} [round] Ticks at round values, as the y axis always has, and not at the measured ones.
 * @property {boolean} [close] It is fitted round its values, and not from 0.
 * @property {boolean} [change] The values are changes, on both sides of 0.
 * @typedef {{x: number, y: number, text: string, name?: string, href?: string}} DrawnPoint
 * @typedef {{name: string, style: number, dashed: boolean, className?: string, href?: string, points: DrawnPoint[]}} DrawnSeries
 * @typedef {{title: string, note: string, x: DrawnAxis, y: DrawnAxis, series: DrawnSeries[], namesEnds?: boolean}} DrawnChart
 * @typedef {{share: number, from?: number, label: string, href: string, style?: number, look?: string}} DrawnMark
 * @typedef {{name: string, href?: string, facts: string[], figure: string, marks: DrawnMark[]}} DrawnRank
 * @typedef {{title: string, note: string, heads: string[], strips: boolean, ranks: DrawnRank[]}} DrawnRanks
 * @typedef {{point: DrawnPoint, series: DrawnSeries, name: string, at: number, level: number, long: number, aside: number, drop: number}} DrawnName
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

/** @type {(value: number) => string} */
const roundTick = (value) => (value >= 1e6 ? `${formatShort(value / 1e6)}M` : formatShort(value));

/** @type {(href: string | undefined, ...parts: SVGElement[]) => SVGElement[]} A link for the pointer. The keyboard has names and legends. */
const linkedMark = (href, ...parts) => (href ? [svgElement("a", { tabindex: -1, "aria-hidden": "true", href }, ...parts)] : parts);

/** @type {(share: number) => string} */
const sharePercent = (share) => `${(Math.round(share * 1000) / 10).toFixed(1)}%`;

/** @type {(chart: {title: string, note: string}, ...parts: HTMLElement[]) => HTMLElement} */
const chartFigure = ({ title, note }, ...parts) => element("figure", { class: "chart" }, element("figcaption", {}, element("b", {}, title), " ", element("span", {}, note)), ...parts);

/** @type {(chart: DrawnRanks) => HTMLElement} Named rows, each with a bar or a strip of dots. */
function drawRanks({ title, note, heads, strips, ranks }) {
  /** @type {(own: DrawnMark, i: number, marks: DrawnMark[]) => SVGElement} */
  function mark({ share, from = 0, label, style = 0, look = "" }, i, marks) {
    const hint = svgElement("title", {}, label);
    if (!strips) return svgElement("rect", { rx: 2, height: "100%", class: `s${style % 8}`, x: sharePercent(Math.min(from, share)), width: sharePercent(Math.abs(share - from)) }, hint);
    const before = marks.slice(0, i).filter((other) => (other.look === "cross") === (look === "cross") && Math.abs(other.share - share) < 0.02).length;
    if (look === "cross") return svgElement("text", { class: look, x: sharePercent(0.03 * (1 + (before % 16))), y: 6 + (Math.floor(before / 16) % 3) * 8 }, hint, "×");
    const lanes = [0, -4, 4, -8, 8, -2, 2, -6, 6];
    return svgElement("circle", { class: look, r: 4, cx: sharePercent(share), cy: 14 + lanes[before % lanes.length] }, hint);
  }
  /** @type {(words: HTMLElement[], drawing: SVGElement, look?: string) => HTMLElement} */
  const row = (words, drawing, look = "") => element("div", { role: "row", class: look }, ...words, element("span", { class: "marks", "aria-hidden": "true" }, drawing));
  const ticks = strips ? ["0", "50%", "best"].map((label, i) => svgElement("text", { y: 11, x: sharePercent(i / 2) }, label)) : [];
  const head = row(heads.map((text) => element("span", { role: "columnheader" }, text)), svgElement("svg", { height: 14 }, ...ticks));
  const rows = ranks.map(({ name, href, facts, figure, marks }, n) => {
    const words = [element("span", { role: "rowheader" }, href ? element("a", { href }, name) : name), ...facts.map((fact) => element("span", { role: "cell" }, fact)), element("b", { role: "cell" }, figure)];
    const rules = strips ? ["50%", "100%"].map((x) => svgElement("line", { x1: x, x2: x, y2: "100%" })) : [];
    const drawing = svgElement("svg", strips ? { class: "strip", height: 28 } : { height: 12 }, ...rules, ...marks.flatMap((own, i) => linkedMark(own.href, mark(own, i, marks))));
    return row(words, drawing, name === ranks[n - 1]?.name ? "further" : "");
  });
  return chartFigure({ title, note }, element("div", { class: "ranks", role: "table", "aria-label": title }, head, ...rows));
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

  /** @type {(low: number, high: number) => number[]} */
  function stepsAroundZero(low, high) {
    const step = roundSteps(high - low)[1];
    const first = Math.floor(low / step);
    return Array.from({ length: Math.ceil(high / step) - first + 1 }, (_, i) => (first + i) * step);
  }

  /** @type {(axis: DrawnAxis, measured: number[], isAcross: boolean) => DrawnScale} */
  function fit(axis, measured, isAcross) {
    let values = [...new Set(measured)].sort((a, b) => a - b);
    const log = axis.log && values[0] > 0 && (values.length > 1 || !isAcross);
    if (axis.change) values = stepsAroundZero(Math.min(values[0], -5), Math.max(...values, 5));
    else if (axis.close) values = stepsAroundZero(values[0], Math.max(...values, values[0] + 0.06)); // A tick has three decimals.
    else if (!isAcross || axis.round) values = log ? decades(values[0], Math.max(...values)) : roundSteps(Math.max(...values));
    const margin = Number(values.length === 1);
    const [low, high] = [values[0] - margin, Math.max(...values) + margin];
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
  const classOf = ({ style, dashed, className }) => className ?? `series s${style % 8}${dashed ? " dashed" : ""}`;

  /** @type {(series: DrawnSeries, x: string | number, y: number) => SVGElement} */
  const marker = ({ style }, x, y) => svgElement("use", { href: `#m${style % symbols.length}`, x, y });

  const [height, nameHeight] = [200, 14];

  /** @type {(stretch: number[], start: number, end: number, level: number) => boolean} */
  function covers([x1, y1, x2, y2, clear], start, end, level) {
    const [from, to] = [Math.max(start, Math.min(x1, x2)), Math.min(end, Math.max(x1, x2))];
    const levels = [from, to].map((at) => y1 + ((y2 - y1) / (x2 - x1)) * (at - x1));
    return from < to && Math.min(...levels) - clear < level && level < Math.max(...levels) + clear;
  }

  /** @type {(ends: DrawnName[]) => DrawnName[]} One below another in the order of their points, without those that would stray far. */
  function stacked(ends) {
    const kept = [];
    let free = 0;
    for (const own of ends.sort((a, b) => b.point.y - a.point.y)) {
      const drop = Math.max(0, free - own.level);
      if (drop > 4 * nameHeight || kept.length * nameHeight > height) continue;
      kept.push({ ...own, aside: 20, drop });
      free = own.level + drop + nameHeight;
    }
    return kept.map((own, i, { length }) => ({ ...own, drop: Math.min(own.drop, height - (length - 1 - i) * nameHeight - own.level) }));
  }

  /** @type {(chart: DrawnChart, x: DrawnScale, y: DrawnScale, width: number, margin: number) => DrawnName[]} In the margin, or where they cover no mark, line or name. */
  function names(chart, x, y, width, margin) {
    const [gap, mark, clearOfLine, clearOfMark] = [8, 5, 6, 10];
    /** @type {(p: DrawnPoint) => number[]} */
    const place = (p) => [x.share(p.x) * width, Math.round((1 - y.share(p.y)) * height)];
    /** @type {number[][]} */
    const taken = [];
    const wanted = chart.series.flatMap((series) => series.points.flatMap((point, i, points) => {
      const [at, level] = place(point);
      taken.push([at - mark, level, at + mark, level, clearOfMark]);
      if (chart.namesEnds && i > 0) taken.push([...place(points[i - 1]), at, level, clearOfLine]);
      const name = chart.namesEnds && i === points.length - 1 ? series.name : point.name;
      return name ? [{ point, series, name, at, level, long: [...name].length * 6.72, aside: 0, drop: 0 }] : [];
    }));
    const ends = wanted.filter(({ at, long }) => at === width && long <= margin);
    const placed = stacked(ends);
    taken.push(...placed.map(({ level, drop }) => [width, level + drop, width + margin, level + drop, nameHeight]));
    for (const own of wanted.filter((name) => !ends.includes(name))) {
      const { at, level, long } = own;
      const from = [at + gap, at - gap - long].find((start) => start >= 0 && start + long <= width + margin + 2 * gap && !taken.some((s) => covers(s, start, start + long, level)));
      if (from === undefined) continue;
      taken.push([from, level, from + long, level, nameHeight]);
      placed.push({ ...own, aside: from > at ? gap : -gap });
    }
    return placed;
  }

  /** @type {(chart: DrawnChart, x: DrawnScale, y: DrawnScale) => SVGElement} */
  function picture(chart, x, y) {
    /** @type {(value: number) => string} */
    const across = (value) => sharePercent(x.share(value));
    /** @type {(value: number) => number} */
    const down = (value) => Math.round((1 - y.share(value)) * height);

    const levels = y.ticks.flatMap(({ value, label }) => [
      svgElement("line", { x2: "100%", y1: down(value), y2: down(value) }),
      svgElement("text", { x: -10, y: down(value) }, label),
    ]);
    const labels = x.ticks.map(({ value, label }) => svgElement("text", { x: across(value), y: 220 }, label));
    const named = [[220, 0], [540, 180], [860, 260]].flatMap(([width, room], layout) => {
      const margin = chart.namesEnds ? room : 0;
      return names(chart, x, y, width - margin, margin).map(({ point, series, name, level, aside, drop }) => {
        const text = svgElement("text", { x: aside, y: drop + 4, "text-anchor": aside < 0 ? "end" : "start" }, name);
        const parts = [...(drop ? [svgElement("path", { d: `M5 0L17 ${drop}` })] : []), point.href ? svgElement("a", { href: point.href }, text) : text];
        return { series, drawn: svgElement("g", { class: `name w${layout}` }, svgElement("svg", { x: across(point.x), y: level }, ...parts)) };
      });
    });
    const lines = chart.series.map((series) => {
      const path = svgElement("path", { class: "line", d: `M ${series.points.map((p) => `${Math.round(x.share(p.x) * 1000)} ${down(p.y)}`).join(" ")}` });
      const joined = series.points.length > 1 ? [svgElement("svg", { viewBox: "0 0 1000 200", preserveAspectRatio: "none" }, path)] : [];
      const marks = series.points.flatMap((p) => linkedMark(p.href, marker(series, across(p.x), down(p.y))));
      return svgElement("g", { class: classOf(series) }, ...joined, ...marks, ...named.filter((name) => name.series === series).map(({ drawn }) => drawn));
    });
    const role = chart.series.some(({ points }) => points[0]?.href) ? "group" : "img"; // An image may hold no links.
    return svgElement(
      "svg",
      { role, "aria-label": `${chart.title} against ${chart.x.title}` },
      svgElement("g", { class: "y" }, ...levels),
      svgElement("g", { class: "x" }, ...labels, svgElement("text", { x: "50%", y: 240 }, chart.x.title)),
      ...lines,
    );
  }

  /** @type {(chart: DrawnChart, x: DrawnScale, y: DrawnScale) => ChartOptions} */
  const options = (chart, x, y) => ({
    xAxis: { type: x.log ? "log" : "value", name: chart.x.title, min: x.low, max: x.high },
    yAxis: { type: y.log ? "log" : "value", min: y.low, max: y.high },
    tooltip: { trigger: chart.x.round ? "item" : "axis" },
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
    const link = series.href ? [element("a", { href: series.href, "aria-label": `Open ${series.name}` }, "→")] : [];
    return element("li", {}, element("span", { class: classOf(series) }, sample, element("span", {}, series.name)), ...link);
  }

  /** @type {(chart: DrawnChart) => HTMLElement} */
  return (chart) => {
    const points = chart.series.flatMap((series) => series.points);
    const x = fit(chart.x, points.map((p) => p.x), true);
    const y = fit(chart.y, points.map((p) => p.y), false);
    const plot = element("div", { class: chart.namesEnds ? "plot ends" : "plot", "data-options": JSON.stringify(options(chart, x, y)) }, picture(chart, x, y));
    return chartFigure(chart, plot, element("ul", { class: "legend" }, ...chart.series.filter(({ name }) => name).map(legendEntry)));
  };
})();
