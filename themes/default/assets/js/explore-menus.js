// The explore page's menus, which show a query's words and change them.

/**
 * @param {QueryIndex} index
 * @param {URLSearchParams} words
 * @param {HTMLFormElement} form
 */
function exploreMenus(index, words, form) {
  const filterFields = required("#filters", HTMLElement);
  /** The filters that always have a menu, where they vary. The reader adds others. */
  const offered = new Set(["model", "hardware", "engine", "phase", "context", "load"]);
  const axisWords = ["rows", "columns", "lines", "x"];

  const isPlot = () => words.has("x");
  const onAxes = () => axisWords.flatMap((keyword) => querySelect.list(words.get(keyword) ?? ""));
  /** @type {(name: string) => HTMLSelectElement} */
  const select = (name) => required(`select[name=${name}]`, HTMLSelectElement, form);

  /** @type {(menu: HTMLSelectElement, options: string[][], chosen: string) => void} Keeps a choice that is not on offer, as an address may hold any. */
  function offer(menu, options, chosen) {
    const all = options.some(([value]) => value === chosen) ? options : [...options, [chosen, chosen]];
    menu.replaceChildren(...all.map(([value, label]) => new Option(label, value)));
    menu.value = chosen;
  }

  /** @returns {QueryFilter[]} Those of the address that are right. */
  function soundFilters() {
    return [...words].flatMap((word) => {
      try {
        return querySelect.parse(index, new URLSearchParams([word])).filters;
      } catch {
        return []; // The answer says what is wrong.
      }
    });
  }

  /** @type {(filters: QueryFilter[]) => {runs: number[], kinds: number[]}} The runs and the kinds of cell that have data together. */
  function withData(filters) {
    const { runs, kinds } = querySelect.passing(index, filters);
    const wanted = new Set(kinds);
    const fits = index.kindSets.map((set) => set.some((kind) => wanted.has(kind)));
    return { kinds, runs: runs.filter((run) => fits[index.kindsOf[run]]) };
  }

  /** @type {(d: QueryDimension, data: {runs: number[], kinds: number[]}) => QueryValue[]} */
  function valuesIn(d, { runs, kinds }) {
    return querySelect.distinct(d.of, d.ofCells ? kinds : runs).map((i) => d.values[i]);
  }

  const everything = withData([]);
  /** @type {(d: QueryDimension, data: {runs: number[], kinds: number[]}) => boolean} */
  const variesIn = (d, { runs, kinds }) => querySelect.varies(d, d.ofCells ? kinds : runs);

  /** @type {(runs: number[]) => QueryMetric[]} */
  function metricsOf(runs) {
    const sets = querySelect.distinct(index.metricsOf, runs);
    return index.metrics.filter((_, i) => sets.some((set) => index.metricSets[set].includes(i)));
  }
  const allMetrics = () => metricsOf(withData(soundFilters()).runs).map(({ name }) => name).join(",");

  function show() {
    const filters = soundFilters();
    const data = withData(filters);
    const varying = index.dimensions.filter((d) => variesIn(d, offered.has(d.name) || words.has(d.name) ? everything : data));
    const metrics = metricsOf(everything.runs).map(({ name, label }) => [name, label]);
    const axes = [...varying.map(({ name, label }) => [name, label]), ["cell", "Cell"], ...(isPlot() || metrics.length < 2 ? [] : [["metric", "Metric"]])];
    for (const [name, keyword] of [["down", isPlot() ? "lines" : "rows"], ["across", isPlot() ? "x" : "columns"]]) {
      const [first = "", ...rest] = querySelect.list(words.get(keyword) ?? "");
      offer(select(name), keyword === "x" ? [...axes, ...metrics] : [["", "None"], ...axes], first);
      offer(select(`${name}2`), [["", "None"], ...axes.filter(([value]) => value !== first)], rest.join(","));
    }
    for (const part of form.querySelectorAll("[data-view]")) part.toggleAttribute("hidden", part.getAttribute("data-view") !== (isPlot() ? "plot" : "table"));
    select("view").value = isPlot() ? "plot" : "table";
    offer(select("metric"), onAxes().includes("metric") ? [[allMetrics(), "All"], ...metrics] : metrics, words.get("metric") ?? index.metrics[0].name);
    offer(select("keep"), [["", "Keep apart"], ["best", "The best"], ["latest", "The latest"]], words.get("keep") ?? "");
    const compared = varying.find(({ name }) => name === select(isPlot() ? "down" : "across").value);
    offer(select("relative"), [["", isPlot() ? "Nothing" : "The best"], ...(compared ? valuesIn(compared, data) : []).map(({ key, label }) => [key || label, label])], words.get("relative") ?? "");

    const names = [...new Set([...words.keys()].filter((name) => !querySelect.keywords.includes(name)))];
    const unset = varying.filter(({ name }) => !names.includes(name));
    const order = index.dimensions.map(({ name }) => name);
    const shown = [...names, ...unset.map(({ name }) => name).filter((name) => offered.has(name))].sort((a, b) => order.indexOf(a) - order.indexOf(b));
    const focused = document.activeElement?.getAttribute("data-filter");
    filterFields.replaceChildren(...shown.map((name) => filterField(name, filters, data)));
    [...filterFields.querySelectorAll("select")].find(({ dataset }) => dataset.filter === focused)?.focus();
    offer(select("add"), [["", "Choose…"], ...unset.filter(({ name }) => !offered.has(name)).map(({ name, label }) => [name, label])], "");
    select("add").disabled = select("add").length < 2;
  }

  /** @type {(name: string, filters: QueryFilter[], data: {runs: number[], kinds: number[]}) => HTMLElement} Values that the other filters rule out come last. */
  function filterField(name, filters, data) {
    const d = index.dimensions.find((candidate) => candidate.name === name.replace(/!$/, ""));
    const others = filters.filter(({ dimension }) => dimension !== d);
    /** @type {(within: typeof data) => Map<string, string>} */
    const optionsIn = (within) => new Map(d ? valuesIn(d, within).flatMap((v) => querySelect.namesOf(d, v).map((key) => [key || v.label, (d.name === "tag" && key) || key !== v.key ? key : v.label])) : []);
    const options = optionsIn(others.length < filters.length ? withData(others) : data);
    const chosen = words.get(name) ?? "";
    const further = [...optionsIn(everything)].filter(([value]) => !options.has(value) && value !== chosen);
    const menu = element("select", { "data-filter": name });
    offer(menu, [["", name.endsWith("!") ? "None" : "All"], ...options], chosen);
    if (further.length) menu.append(element("optgroup", { label: "With fewer filters" }, ...further.map(([value, label]) => new Option(label, value))));
    return element("label", {}, `${d?.label ?? name}${name.endsWith("!") ? ", except" : ""} `, menu);
  }

  /** @type {(name: string, value: string) => void} */
  const set = (name, value) => (value ? words.set(name, value) : words.delete(name));

  /** Writes the menus of the axes into the query. A dimension that is new on one is no longer filtered to one value. */
  function readAxes() {
    const before = onAxes();
    const plotted = select("view").value === "plot";
    const [down, across] = ["down", "across"].map((name) => querySelect.list(`${select(name).value},${select(`${name}2`).value}`).filter((own) => !plotted || own !== "metric"));
    for (const keyword of [...axisWords, "relative", "sort"]) words.delete(keyword);
    if (!plotted) words.delete("form");
    else if (down.length || words.get("form") !== "bars") words.delete("show");
    set(plotted ? "lines" : "rows", down.join(","));
    set(plotted ? "x" : "columns", plotted ? across.join(",") || "cell" : across.filter((name) => !querySelect.metricNamed(index, name)).join(","));
    const added = onAxes().filter((name) => !before.includes(name));
    for (const name of added.flatMap((own) => (own === "context" || own === "depth" ? ["context", "depth"] : [own]))) {
      if (!/[,*?]|\.\./.test(words.get(name) ?? "")) words.delete(name);
    }
    if (added.includes("metric") && !words.has("metric")) set("metric", allMetrics());
    if (before.includes("metric") && !onAxes().includes("metric")) set("metric", querySelect.list(words.get("metric") ?? "")[0]);
  }

  /** @type {(menu: HTMLSelectElement) => string} Writes a choice into the query, and returns the name of its word if it has one. */
  function read({ name, value, dataset: { filter } }) {
    const word = filter ?? (querySelect.keywords.includes(name) ? name : "");
    if (word) set(word, value);
    else if (name === "add") offered.add(value);
    else readAxes();
    return word;
  }

  return { show, read, isPlot };
}
