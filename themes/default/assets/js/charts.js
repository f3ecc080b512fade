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
 * @property {string[]} [groups] of a chart of bars
 * @property {string[]} [links] to the run of each series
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
    const options = optionsOf(plot);
    const drawn = [...plot.querySelectorAll("g.series")];
    const colours = drawn.map((line) => getComputedStyle(line).color);
    const box = getComputedStyle(plot);
    const ring = { symbolSize: 12, itemStyle: { borderColor: colour("bad"), borderWidth: 3 } };
    const styled = {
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
        confine: true,
        backgroundColor: colour("page"),
        borderColor: colour("line-strong"),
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
    return options.groups ? { ...styled, ...barOptions(options, drawn) } : styled;
  }

  /**
   * Lays a chart's bars on their sides, where its static drawing has them.
   * @param {ChartOptions} options
   * @param {Element[]} drawn
   * @returns {object}
   */
  function barOptions(options, drawn) {
    const text = { fontSize: 12, fontFamily: getComputedStyle(document.body).fontFamily };
    const [height, step] = [12, 15];
    return {
      xAxis: { ...options.yAxis, show: false },
      yAxis: {
        type: "category",
        data: options.groups,
        inverse: true,
        axisLine: { show: false, onZero: false },
        axisTick: { show: false },
        axisLabel: { ...text, color: colour("soft"), inside: true, interval: 0, margin: 0, verticalAlign: "bottom", padding: [0, 0, (drawn.length * step) / 2 + 2, 0] },
      },
      series: options.series.map((series, i) => {
        const figures = drawn[i].querySelectorAll("text");
        /** @param {{dataIndex: number}} bar */
        const formatter = ({ dataIndex }) => figures[dataIndex].textContent;
        return {
          ...series,
          encode: { x: 1, y: 0 },
          barWidth: height,
          barGap: `${(100 * (step - height)) / height}%`,
          itemStyle: { borderRadius: 2, opacity: drawn[i].classList.contains("dashed") ? 0.45 : 1 },
          label: { ...text, show: true, position: "right", color: colour("muted"), opacity: 1, formatter },
          data: drawn[i].classList.contains("off") ? [] : series.data,
        };
      }),
    };
  }

  /**
   * Opens the run of a mark, or else that of its series. The legend has the same link for the keyboard.
   * @param {HTMLElement} plot
   * @param {number} series
   * @param {number} [mark]
   */
  function follow(plot, series, mark = -1) {
    const marks = plot.querySelectorAll("g.series")[series]?.querySelectorAll(":scope > a");
    const address = marks?.[mark]?.getAttribute("href") ?? optionsOf(plot).links?.[series];
    if (address) location.assign(address);
  }

  /** @param {HTMLElement} plot */
  async function upgrade(plot) {
    const echarts = await (runtime ??= loadRuntime()).catch(() => undefined);
    if (!echarts) return;
    // The static drawing stays underneath, for screen readers and for print.
    const canvas = element("div", { "aria-hidden": "true" });
    plot.append(canvas);
    const chart = echarts.init(canvas);
    const redraw = () => chart.setOption(styledOptions(plot), true);
    redraw();
    redraws.set(plot, redraw);
    chart.on("click", ({ seriesIndex, dataIndex }) => follow(plot, seriesIndex ?? -1, dataIndex));
    new ResizeObserver(() => {
      chart.resize();
      if (plot.classList.contains("ends")) redraw(); // Its margin depends on its width.
    }).observe(plot);
    plot.classList.add("live");
  }

  /**
   * @param {HTMLElement} plot
   * @returns {ChartOptions}
   */
  function optionsOf(plot) {
    return JSON.parse(plot.dataset.options ?? "");
  }

  /**
   * @param {ParentNode} within
   * @returns {HTMLElement[]}
   */
  function plotsIn(within) {
    return [...within.querySelectorAll(".plot[data-options]")].filter((plot) => plot instanceof HTMLElement);
  }

  /** @param {Element} entry */
  function makeLegendButton(entry) {
    const button = element("button", { type: "button", class: entry.className }, ...entry.childNodes);
    button.ariaPressed = String(!entry.classList.contains("off"));
    button.addEventListener("click", () => {
      const isOff = button.classList.toggle("off");
      button.ariaPressed = String(!isOff);
      for (const plot of plotsIn(button.closest(".chart") ?? button)) {
        const index = optionsOf(plot).series.findIndex(({ name }) => name === button.textContent);
        plot.querySelectorAll("g.series")[index]?.classList.toggle("off", isOff);
        redraws.get(plot)?.();
      }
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
    within.querySelectorAll(".legend span.series").forEach(makeLegendButton);
    for (const plot of plotsIn(within)) {
      plot.addEventListener("click", ({ target }) => {
        const series = target instanceof Element && !target.closest("a") && target.closest("g.series");
        if (series) follow(plot, [...plot.querySelectorAll("g.series")].indexOf(series));
      });
    }
    if (document.querySelector("meta[name=chart-runtime]")) plotsIn(within).forEach((plot) => inView.observe(plot));
  };
})();

enhanceCharts(document);
