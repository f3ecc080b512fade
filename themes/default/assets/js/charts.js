// Makes the static charts interactive once they scroll into view. Without
// ECharts they stay as they are, and their legends still show and hide lines.

/**
 * @typedef {{value: number, label: string}} ChartTick
 * @typedef {{name: string, value: [number, number, string, number?]}} ChartDatum
 * @typedef {object} ChartOptions As the chart package writes them.
 * @property {object} xAxis
 * @property {object} yAxis
 * @property {{trigger: string}} tooltip
 * @property {{name?: string, data: ChartDatum[]}[]} series
 * @property {ChartTick[]} xTicks
 * @property {ChartTick[]} yTicks
 * @typedef {{seriesIndex: number, data: ChartDatum}} HoveredPoint
 */

/** Call this with a part of the page that a script has added charts to. */
const enhanceCharts = (() => {
  /** @type {Promise<typeof import("echarts")> | undefined} */
  let runtime;
  /** @type {Map<Element, () => void>} */
  const redraws = new Map();

  /** @returns {Promise<typeof import("echarts")>} */
  async function loadRuntime() {
    const source = required("meta[name=chart-runtime]", HTMLMetaElement);
    await loadScript(source.content, source.dataset.integrity);
    return Reflect.get(window, "echarts");
  }

  /**
   * Resolves one of the stylesheet's colours for the present scheme.
   * @param {string} name
   * @returns {string}
   */
  function colour(name) {
    const probe = element("span");
    probe.style.color = `var(--${name})`;
    document.body.append(probe);
    const { color } = getComputedStyle(probe);
    probe.remove();
    return color;
  }

  /**
   * @param {object} base
   * @param {ChartTick[]} ticks
   * @param {boolean} isAcross
   * @returns {object}
   */
  function axis(base, ticks, isAcross) {
    const customValues = ticks.map(({ value }) => value);
    const text = { color: colour("muted"), fontSize: 12, fontFamily: getComputedStyle(document.body).fontFamily };
    /** @param {number} at */
    const formatter = (at) => ticks.find(({ value }) => Math.abs(value - at) <= 1e-9 * Math.abs(at))?.label ?? "";
    return {
      ...base,
      nameLocation: "middle",
      nameGap: 30,
      nameTextStyle: text,
      axisLine: { show: false },
      axisTick: { show: false, customValues },
      axisLabel: { ...text, margin: 10, customValues, formatter },
      splitLine: { show: !isAcross, lineStyle: { color: colour("line") } },
    };
  }

  const tooltipLook = () => ({ backgroundColor: colour("page"), borderColor: colour("line-strong") });

  /**
   * Builds a tooltip from nodes, so that users' text is never read as HTML.
   * @param {ChartOptions} options
   * @param {string[]} colours
   * @param {HoveredPoint[]} points
   * @returns {HTMLElement}
   */
  function tooltip(options, colours, points) {
    const heading = `${Reflect.get(options.xAxis, "name")}: ${points[0].data.value[2]}`;
    const box = element("div", { class: "tooltip" }, element("p", {}, heading));
    for (const { seriesIndex, data } of points) {
      const swatch = element("i", {}, "●");
      swatch.style.color = colours[seriesIndex];
      box.append(swatch, element("span", {}, options.series[seriesIndex].name ?? ""), element("b", {}, data.name));
    }
    return box;
  }

  /**
   * @param {Element} drawn a series of the static drawing
   * @returns {object}
   */
  function strokeOf(drawn) {
    const { color, opacity } = getComputedStyle(drawn);
    const type = drawn.classList.contains("dashed") ? [5, 4] : "solid";
    const width = drawn.classList.contains("band") ? 12 : drawn.classList.contains("dots") ? 0 : 2;
    return { itemStyle: { color, opacity: Number(opacity) }, lineStyle: { type, width, cap: "round", opacity: Number(opacity) } };
  }

  /**
   * Completes a chart's options with the look of its static drawing.
   * @param {HTMLElement} plot
   * @returns {import("echarts").EChartsCoreOption}
   */
  function styledOptions(plot) {
    /** @type {ChartOptions} */
    const options = JSON.parse(plot.dataset.options ?? "");
    const drawn = [...plot.querySelectorAll("g.series")];
    const colours = drawn.map((line) => getComputedStyle(line).color);
    const box = getComputedStyle(plot);
    const ring = { symbolSize: 12, itemStyle: { borderColor: colour("bad"), borderWidth: 3 } };
    return {
      animation: false,
      color: colours,
      grid: {
        top: parseFloat(box.paddingTop),
        right: parseFloat(box.paddingRight),
        bottom: parseFloat(box.paddingBottom),
        left: parseFloat(box.paddingLeft),
      },
      xAxis: axis(options.xAxis, options.xTicks, true),
      yAxis: axis(options.yAxis, options.yTicks, false),
      tooltip: {
        ...options.tooltip,
        ...tooltipLook(),
        confine: true,
        axisPointer: { lineStyle: { color: colour("line-strong") } },
        /** @param {HoveredPoint | HoveredPoint[]} points */
        formatter: (points) => tooltip(options, colours, [points].flat()),
      },
      series: options.series.map((series, i) => ({
        ...series,
        symbolSize: 7,
        showAllSymbol: true,
        triggerLineEvent: true,
        clip: false,
        ...strokeOf(drawn[i]),
        data: drawn[i].classList.contains("off") ? [] : series.data.map((d) => (d.value[3] ? { ...d, ...ring } : d)),
      })),
    };
  }

  /**
   * Lays unseen points on a row's bar or dots, which light up under the pointer. The words beside them stay the page's.
   * @param {HTMLElement} row
   * @returns {import("echarts").EChartsCoreOption}
   */
  function markOptions(row) {
    const frame = row.getBoundingClientRect();
    const data = [...row.querySelectorAll("svg :has(> title)")].map((mark) => {
      const { x, y, width, height } = mark.getBoundingClientRect();
      const value = [x - frame.x + width / 2, y - frame.y + height / 2];
      return { name: mark.firstChild?.textContent, value, symbol: mark.matches("rect") ? "rect" : "circle", symbolSize: [width + 4, height + 4], itemStyle: { color: getComputedStyle(mark).fill } };
    });
    return {
      grid: { top: 0, right: 0, bottom: 0, left: 0 },
      xAxis: { show: false, min: 0, max: frame.width },
      yAxis: { show: false, min: 0, max: frame.height, inverse: true },
      tooltip: { ...tooltipLook(), appendTo: "body", formatter: (/** @type {HoveredPoint} */ point) => element("p", { class: "hint" }, point.data.name) },
      // Without "inherit" ECharts lightens a hovered mark, and loses one whose colour was mixed in CSS.
      series: { type: "scatter", animation: false, clip: false, data, itemStyle: { opacity: 0 }, emphasis: { scale: false, itemStyle: { color: "inherit", opacity: 0.6 } } },
    };
  }

  /** @type {(plot: Element, series: number, mark?: number) => void} Opens the run of a mark, or else that of its series. */
  function follow(plot, series, mark = -1) {
    const marks = (plot.querySelectorAll("g.series")[series] ?? plot.firstElementChild).querySelectorAll(":scope > a");
    const address = (marks[mark] ?? plot.parentElement?.querySelector(`.legend li:nth-child(${series + 1}) a`))?.getAttribute("href");
    if (address) location.assign(address);
  }

  /** @param {HTMLElement} plot A plot, or the marks of one row. */
  async function upgrade(plot) {
    const echarts = await (runtime ??= loadRuntime()).catch(() => undefined);
    if (!echarts) return;
    // The static drawing stays underneath, for screen readers and for print.
    const canvas = element("div", { "aria-hidden": "true" });
    plot.append(canvas);
    const chart = echarts.init(canvas);
    const redraw = () => chart.setOption(plot.matches(".marks") ? markOptions(plot) : styledOptions(plot), true);
    redraw();
    redraws.set(plot, redraw);
    chart.on("click", ({ seriesIndex, dataIndex }) => follow(plot, seriesIndex ?? -1, dataIndex));
    new ResizeObserver(() => {
      chart.resize();
      if (plot.matches(".ends, .marks")) redraw(); // Their options depend on their width.
    }).observe(plot);
    plot.classList.add("live");
  }

  /** @type {(plot: Element, entry: Element, series: number) => void} */
  function makeLegendButton(plot, entry, series) {
    const button = element("button", { type: "button", class: entry.className, "aria-pressed": "true" }, ...entry.childNodes);
    button.addEventListener("click", () => {
      const isOff = button.classList.toggle("off");
      button.ariaPressed = String(!isOff);
      plot.querySelectorAll("g.series")[series].classList.toggle("off", isOff);
      redraws.get(plot)?.();
    });
    entry.replaceWith(button);
  }

  const inView = new IntersectionObserver(
    (entries) => {
      for (const { isIntersecting, target } of entries) {
        if (!isIntersecting || !(target instanceof HTMLElement)) continue;
        inView.unobserve(target);
        upgrade(target);
      }
    },
    { rootMargin: "200px" },
  );
  document.addEventListener("schemechange", () => redraws.forEach((redraw) => redraw()));

  /** @param {ParentNode} within */
  return (within) => {
    for (const plot of within.querySelectorAll(".plot")) {
      plot.parentElement?.querySelectorAll(".legend span.series").forEach((entry, series) => makeLegendButton(plot, entry, series));
      plot.querySelectorAll("g.series").forEach((line, series) => line.querySelector(".line")?.addEventListener("click", () => follow(plot, series)));
    }
    if (document.querySelector("meta[name=chart-runtime]")) within.querySelectorAll(".plot, .marks:has(title)").forEach((plot) => inView.observe(plot));
  };
})();

enhanceCharts(document);
