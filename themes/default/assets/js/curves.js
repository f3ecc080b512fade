// Keeps a page's overlaid curves legible as the reader shows and hides them: no
// two share a colour, the axes fit those that show, and the address has the choice.

(() => {
  const colours = ["s0", "s1", "s2", "s3", "s5", "s6", "s7"]; // s4 is the frontier's grey.
  const state = new URLSearchParams(location.search);

  /** @type {(entry: Element) => boolean} */
  const isShown = (entry) => !entry.classList.contains("off");
  /** @type {(entry: Element) => string | undefined} */
  const colourOf = (entry) => [...entry.classList].find((name) => /^s\d$/.test(name));

  /**
   * Draws a chart again for the entries of its legend.
   * @param {HTMLElement} plot
   * @param {HTMLElement[]} entries
   */
  function refit(plot, entries) {
    /** @type {ChartOptions} */
    const options = JSON.parse(plot.dataset.options ?? "");
    const drawn = [...plot.querySelectorAll("g.series")];
    const series = options.series.map(({ name = "", data }, i) => {
      const { className } = entries.find((entry) => entry.textContent === name) ?? { className: drawn[i].getAttribute("class") ?? "" };
      const style = Number(drawn[i].querySelector("use")?.getAttribute("href")?.slice(2));
      return { name, style, className, dashed: false, points: data.map(({ value: [x, y] }) => ({ x, y, text: "" })) };
    });
    const labels = new Map(options.series.flatMap(({ data }) => data.map(({ value }) => [value[0], value[2]])));
    const round = options.tooltip.trigger === "item";
    const chart = drawChart({
      title: plot.closest(".chart")?.querySelector("b")?.textContent ?? "",
      note: "",
      x: { title: Reflect.get(options.xAxis, "name"), log: Reflect.get(options.xAxis, "type") === "log", round, label: (x) => (round ? roundTick(x) : (labels.get(x) ?? "")) },
      y: { title: "", log: Reflect.get(options.yAxis, "type") === "log", label: roundTick },
      series,
    });
    const fitted = required(".plot", HTMLElement, chart);
    const { xAxis, yAxis, xTicks, yTicks } = JSON.parse(fitted.dataset.options ?? "");
    required("svg", SVGElement, plot).replaceWith(required("svg", SVGElement, fitted));
    plot.dataset.options = JSON.stringify({ ...options, xAxis, yAxis, xTicks, yTicks });
  }

  /**
   * @param {Element} overlay
   * @param {string} parameter
   */
  function manage(overlay, parameter) {
    const entries = [...overlay.querySelectorAll("button")].filter((button) => button.matches(".legend .series"));
    let shown = entries.filter(isShown);

    /** @param {HTMLButtonElement[]} wanted The oldest gives way when there are more than colours. */
    function show(wanted) {
      const kept = shown.filter((entry) => wanted.slice(-colours.length).includes(entry));
      for (const entry of wanted.slice(-colours.length).filter((other) => !kept.includes(other))) {
        const own = colourOf(entry) ?? "";
        const free = colours.filter((colour) => !kept.map(colourOf).includes(colour));
        entry.classList.replace(own, free.includes(own) ? own : free[0]);
        kept.push(entry);
      }
      shown = kept;
      for (const entry of entries) {
        entry.classList.toggle("off", !shown.includes(entry));
        entry.ariaPressed = String(shown.includes(entry));
      }
      for (const plot of overlay.querySelectorAll(".plot")) if (plot instanceof HTMLElement) refit(plot, entries);
    }

    // charts.js has toggled the entry by now.
    overlay.addEventListener("click", ({ target }) => {
      const entry = entries.find((candidate) => target instanceof Node && candidate.contains(target));
      if (!entry) return;
      show(isShown(entry) ? [...shown, entry] : shown.filter((other) => other !== entry));
      state.delete(parameter);
      for (const name of shown.length ? shown.map(({ textContent }) => textContent ?? "") : [""]) state.append(parameter, name);
      saveState(state);
    });
    if (state.has(parameter)) {
      show(state.getAll(parameter).flatMap((name) => entries.filter(({ textContent }) => textContent === name)));
      for (const entry of shown) entry.closest("details")?.setAttribute("open", "");
    }
  }

  for (const section of document.querySelectorAll("section[id]")) {
    section.querySelectorAll(".linked").forEach((overlay, i) => manage(overlay, `${section.id}-${i + 1}`));
  }
})();
