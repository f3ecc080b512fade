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
 * @typedef {{x: number, y: number, text: string, figure?: string, name?: string, href?: string}} DrawnPoint
 * @typedef {{name: string, style: number, dashed: boolean, className?: string, href?: string, points: DrawnPoint[]}} DrawnSeries
 * @typedef {{title: string, note: string, x: DrawnAxis, y: DrawnAxis, series: DrawnSeries[], groups?: string[], namesEnds?: boolean}} DrawnChart
 * @typedef {{share: number, label: string, href: string, best?: boolean, failed?: boolean}} DrawnMark
 * @typedef {{name: string, href?: string, facts: string[], figure: string, marks: DrawnMark[]}} DrawnRank
 * @typedef {{title: string, note: string, heads: string[], strips: boolean, ranks: DrawnRank[]}} DrawnRanks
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

/** @type {(chart: DrawnRanks) => HTMLElement} Named rows, each with a bar or a strip of dots. */
function drawRanks({ title, note, heads, strips, ranks }) {
  /** @type {(share: number) => string} */
  const percent = (share) => `${(Math.round(share * 1000) / 10).toFixed(1)}%`;
  /** @type {(own: DrawnMark, i: number, marks: DrawnMark[]) => SVGElement} */
  function mark({ share, label, best, failed }, i, marks) {
    const hint = svgElement("title", {}, label);
    if (!strips) return svgElement("rect", { rx: 2, height: "100%", width: percent(share) }, hint);
    const before = marks.slice(0, i).filter((other) => other.failed === failed && Math.abs(other.share - share) < 0.02).length;
    if (failed) return svgElement("text", { class: "cross", x: percent(0.03 * (1 + (before % 16))), y: 6 + (Math.floor(before / 16) % 3) * 8 }, hint, "×");
    const lanes = [0, -4, 4, -8, 8, -2, 2, -6, 6];
    return svgElement("circle", { class: best ? "leads" : "", r: 4, cx: percent(share), cy: 14 + lanes[before % lanes.length] }, hint);
  }
  /** @type {(words: HTMLElement[], drawing: SVGElement) => HTMLElement} */
  const row = (words, drawing) => element("div", { role: "row" }, ...words, element("span", { class: "marks", "aria-hidden": "true" }, drawing));
  const ticks = strips ? ["0", "50%", "best"].map((label, i) => svgElement("text", { y: 11, x: percent(i / 2) }, label)) : [];
  const head = row(heads.map((text) => element("span", { role: "columnheader" }, text)), svgElement("svg", { height: 14 }, ...ticks));
  const rows = ranks.map(({ name, href, facts, figure, marks }) => {
    const words = [element("span", { role: "rowheader" }, href ? element("a", { href }, name) : name), ...facts.map((fact) => element("span", { role: "cell" }, fact)), element("b", { role: "cell" }, figure)];
    const rules = strips ? ["50%", "100%"].map((x) => svgElement("line", { x1: x, x2: x, y2: "100%" })) : [];
    return row(words, svgElement("svg", strips ? { class: "strip", height: 28 } : { height: 12 }, ...rules, ...marks.flatMap((own, i) => linkedMark(own.href, mark(own, i, marks)))));
  });
  const caption = element("figcaption", {}, element("b", {}, title), " ", element("span", {}, note));
  return element("figure", { class: "chart" }, caption, element("div", { class: "ranks", role: "table", "aria-label": title }, head, ...rows));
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

  /** @type {[boolean, number][]} Whether a name is left of its point and how far below, in the order tried. */
  const spots = [[false, 0], [true, 0], [false, -7], [false, 7]];

  /** @type {(stretch: number[], start: number, end: number, level: number) => boolean} */
  function covers([x1, y1, x2, y2, clear], start, end, level) {
    const [from, to] = [Math.max(start, Math.min(x1, x2)), Math.min(end, Math.max(x1, x2))];
    const levels = [from, to].map((at) => y1 + ((y2 - y1) / (x2 - x1)) * (at - x1));
    return from < to && Math.min(...levels) - clear < level && level < Math.max(...levels) + clear;
  }

  /** @type {(chart: DrawnChart, x: DrawnScale, y: DrawnScale, width: number, margin: number) => {p: DrawnPoint, series: DrawnSeries, name: string, left: boolean, drop: number}[]} The names that cover no mark, no line and no earlier name. */
  function names(chart, x, y, width, margin) {
    const [height, gap, mark, clearOfLine, clearOfMark, clearOfName] = [200, 8, 5, 6, 10, 13];
    /** @type {(p: DrawnPoint) => number[]} */
    const place = (p) => [x.share(p.x) * width, (1 - y.share(p.y)) * height];
    /** @type {number[][]} */
    const taken = [];
    const wanted = chart.series.flatMap((series) => series.points.flatMap((p, i, points) => {
      const [at, level] = place(p);
      taken.push([at - mark, level, at + mark, level, clearOfMark]);
      if (chart.namesEnds && i > 0) taken.push([...place(points[i - 1]), at, level, clearOfLine]);
      const name = chart.namesEnds && i === points.length - 1 ? series.name : p.name;
      return name ? [{ p, series, name }] : [];
    }));
    return wanted.flatMap((own) => {
      const [[at, level], long] = [place(own.p), [...own.name].length * 6.72];
      for (const [left, drop] of spots) {
        const from = left ? at - gap - long : at + gap;
        const misleads = wanted.some((other) => other.series !== own.series && Math.abs(place(other.p)[1] - level - drop) < Math.abs(drop));
        if ((drop && !chart.namesEnds) || misleads || from < 0 || from + long > width + margin + 2 * gap || level + drop > height || taken.some((s) => covers(s, from, from + long, level + drop))) continue;
        taken.push([from, level + drop, from + long, level + drop, clearOfName]);
        return [{ ...own, left, drop }];
      }
      return [];
    });
  }

  /** @type {(series: DrawnSeries[]) => string} An image may hold no links. */
  const roleOf = (series) => (series.some(({ points }) => points[0]?.href) ? "group" : "img");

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
    const named = [220, 540, 860].flatMap((width, layout) => {
      const margin = chart.namesEnds && layout ? 180 : 0;
      return names(chart, x, y, width - margin, margin).map(({ p, series, name, left, drop }) => {
        const text = svgElement("text", { x: percent(p.x), y: down(p.y) + 4 + drop, dx: left ? -8 : 8, "text-anchor": left ? "end" : "start" }, name);
        return { series, drawn: svgElement("g", { class: `name w${layout}` }, p.href ? svgElement("a", { href: p.href }, text) : text) };
      });
    });
    const lines = chart.series.map((series) => {
      const path = svgElement("path", { class: "line", d: `M ${series.points.map((p) => `${across(p.x)} ${down(p.y)}`).join(" ")}` });
      const joined = series.points.length > 1 ? [svgElement("svg", { viewBox: "0 0 1000 200", preserveAspectRatio: "none" }, path)] : [];
      const marks = series.points.flatMap((p) => linkedMark(p.href, marker(series, percent(p.x), down(p.y))));
      return svgElement("g", { class: classOf(series) }, ...joined, ...marks, ...named.filter((name) => name.series === series).map(({ drawn }) => drawn));
    });
    return svgElement(
      "svg",
      { role: roleOf(chart.series), "aria-label": `${chart.title} against ${chart.x.title}` },
      svgElement("g", { class: "y" }, ...levels),
      svgElement("g", { class: "x" }, ...labels, svgElement("text", { x: "50%", y: 240 }, chart.x.title)),
      ...lines,
    );
  }

  /** @type {(chart: DrawnChart, groups: string[], y: DrawnScale) => SVGElement} */
  function bars({ title, x, series }, groups, y) {
    const [height, step, gap] = [12, 15, 28];
    const groupHeight = series.length * step + gap;
    /** @type {(index: number, group: number) => number} */
    const top = (index, group) => group * groupHeight + Math.floor((gap + step - height) / 2) + index * step;
    /** @type {(share: number) => string} */
    const percent = (share) => `${(100 * share).toFixed(1)}%`;
    const drawn = series.map((one, i) => {
      const parts = one.points.flatMap((p) => {
        const [from, to] = [y.share(0), y.share(p.y)].sort((a, b) => a - b);
        return linkedMark(
          p.href,
          svgElement("rect", { rx: 2, height, y: top(i, p.x), x: percent(from), width: percent(to - from) }),
          svgElement("text", { dx: 5, x: percent(to), y: top(i, p.x) + height - 2 }, p.figure ?? p.text),
        );
      });
      return svgElement("g", { class: classOf(one) }, ...parts);
    });
    const names = svgElement("g", { class: "groups" }, ...groups.map((name, i) => svgElement("text", { y: top(0, i) - 5 }, name)));
    return svgElement("svg", { role: roleOf(series), height: groups.length * groupHeight, "aria-label": `${title} by ${x.title}` }, names, ...drawn);
  }

  /** @type {(chart: DrawnChart, x: DrawnScale, y: DrawnScale) => ChartOptions} */
  const options = (chart, x, y) => ({
    xAxis: { type: x.log ? "log" : "value", name: chart.x.title, min: x.low, max: x.high },
    yAxis: { type: y.log ? "log" : "value", min: y.low, max: y.high },
    tooltip: { trigger: chart.x.round ? "item" : "axis" },
    series: chart.series.map(({ name, style, points }) => ({
      name,
      type: chart.groups ? "bar" : "line",
      symbol: symbols[style % symbols.length],
      data: points.map((p) => ({ name: p.text, value: [p.x, p.y, chart.x.label(p.x)] })),
    })),
    xTicks: x.ticks,
    yTicks: y.ticks,
    groups: chart.groups,
    links: chart.series.map(({ href }) => href ?? ""),
  });

  /** @type {(series: DrawnSeries) => HTMLElement} */
  function legendEntry(series) {
    const sample = svgElement("svg", { "aria-hidden": "true" }, svgElement("path", { class: "line", d: "M0 6H22" }), marker(series, 11, 6));
    const link = series.href ? [element("a", { href: series.href, "aria-label": `Open ${series.name}` }, "→")] : [];
    return element("li", {}, element("span", { class: classOf(series) }, sample, element("span", {}, series.name)), ...link);
  }

  /** @type {(chart: DrawnChart) => HTMLElement} */
  return (chart) => {
    const shown = chart.series.filter((series) => !classOf(series).split(" ").includes("off"));
    const points = (shown.length ? shown : chart.series).flatMap((series) => series.points);
    const x = fit(chart.x, points.map((p) => p.x), true);
    const y = fit(chart.y, points.map((p) => p.y), false);
    return element(
      "figure",
      { class: "chart" },
      element("figcaption", {}, element("b", {}, chart.title), " ", element("span", {}, chart.note)),
      element(
        "div",
        { class: chart.groups ? "plot grouped" : chart.namesEnds ? "plot ends" : "plot", "data-options": JSON.stringify(options(chart, x, y)) },
        chart.groups ? bars(chart, chart.groups, y) : picture(chart, x, y),
      ),
      element("ul", { class: "legend" }, ...chart.series.filter(({ name }) => name).map(legendEntry)),
    );
  };
})();
