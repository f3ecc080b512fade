// The explore page: menus that write a query into the address, and its answer.

(async () => {
  const form = required("#question", HTMLFormElement);
  const filterFields = required("#filters", HTMLElement);
  const result = required("#answer", HTMLElement);
  /** @type {(text: string) => void} */
  const showFault = (text) => result.replaceChildren(element("p", { class: "notice", role: "alert" }, text));
  const cannotLoad = "The figures could not be loaded. Reload the page to try again.";

  form.addEventListener("submit", (event) => event.preventDefault());
  const loaded = /** @type {QueryIndex | undefined} */ (await loadData("explore").catch(() => undefined));
  if (!loaded) return showFault(cannotLoad);
  const index = loaded;
  const overview = new URLSearchParams(index.first.map((word) => [word.slice(0, word.indexOf("=")), word.slice(word.indexOf("=") + 1)]));
  const words = new URLSearchParams(location.search || overview);
  /** The filters that always have a menu, where they vary. The reader adds others. */
  const offered = new Set(["model", "hardware", "engine", "phase", "context", "load"]);
  /** @type {QueryWords | undefined} */
  let answer;
  let turn = 0;

  const isPlot = () => words.has("x");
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

  function showMenus() {
    const filters = soundFilters();
    const data = withData(filters);
    const varying = index.dimensions.filter((d) => querySelect.varies(d, d.ofCells ? data.kinds : data.runs));
    const axes = [...varying.map(({ name, label }) => [name, label]), ["cell", "Cell"]];
    const sets = querySelect.distinct(index.metricsOf, data.runs);
    const metrics = index.metrics.filter((_, i) => sets.some((set) => index.metricSets[set].includes(i))).map(({ name, label }) => [name, label]);
    for (const [name, keyword] of [["down", isPlot() ? "lines" : "rows"], ["across", isPlot() ? "x" : "columns"]]) {
      const [first = "", ...rest] = querySelect.list(words.get(keyword) ?? "");
      offer(select(name), keyword === "x" ? [...axes, ...metrics] : [["", "None"], ...axes], first);
      offer(select(`${name}2`), [["", "None"], ...axes.filter(([value]) => value !== first)], rest.join(","));
    }
    for (const part of form.querySelectorAll("[data-view]")) part.toggleAttribute("hidden", part.getAttribute("data-view") !== (isPlot() ? "plot" : "table"));
    select("view").value = isPlot() ? "plot" : "table";
    offer(select("metric"), metrics, words.get("metric") ?? index.metrics[0].name);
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

  /** @type {(name: string, filters: QueryFilter[], data: {runs: number[], kinds: number[]}) => HTMLElement} A menu of the values that the other filters leave. */
  function filterField(name, filters, data) {
    const d = index.dimensions.find((candidate) => candidate.name === name.replace(/!$/, ""));
    const others = filters.filter(({ dimension }) => dimension !== d);
    const values = d ? valuesIn(d, others.length < filters.length ? withData(others) : data) : [];
    const options = new Map(d ? values.flatMap((v) => querySelect.namesOf(d, v).map((key) => [key || v.label, (d.name === "tag" && key) || key !== v.key ? key : v.label])) : []);
    const menu = element("select", { "data-filter": name });
    offer(menu, [["", name.endsWith("!") ? "None" : "All"], ...options], words.get(name) ?? "");
    return element("label", {}, `${d?.label ?? name}${name.endsWith("!") ? ", except" : ""} `, menu);
  }

  /** Writes the query as a link, an embed and a command. */
  function showForms() {
    const kind = isPlot() ? "plot" : "table";
    /** @type {(text: string) => string} A word as a shell reads it, and an embed too. */
    const quoted = (text) => (/^[\w.,:/@%+=-]*$/.test(text) ? text : text.includes("'") ? `"${text.replace(/["$`\\]/g, "\\$&")}"` : `'${text}'`);
    const query = [...words].map(([name, value]) => (quoted(name) === name ? `${name}=${quoted(value)}` : quoted(`${name}=${value}`))).join(" ");
    required("#as-link", HTMLElement).textContent = `${location.href.replace(/[?#].*/, "")}?${words}`;
    required("#as-embed", HTMLElement).textContent = `{{< ${kind} ${query} >}}`;
    required("#as-command", HTMLElement).textContent = `benchsite ${kind} ${query}${isPlot() ? " -o plot.svg" : ""}`;
    required("#as-readme", HTMLElement).textContent = `<!-- benchsite ${kind} ${query} -->\n<!-- /benchsite -->`;
    required("#copy-markdown", HTMLElement).hidden = isPlot();
  }

  /** @returns {Promise<QueryWords>} */
  async function ask() {
    const q = querySelect.parse(index, words);
    const { runs, readings, other } = await querySelect.choose(index, q);
    const limited = `${words}` !== `${overview}`; // The site's own choice is never refused.
    return new QueryWords(index, q, queryLayout(index, q, runs, readings, limited), other);
  }

  /** @param {boolean} [whole] Show every row. */
  async function update(whole = false) {
    const mine = ++turn;
    result.ariaBusy = "true";
    answer = undefined;
    const asked = ask(); // Its files load while the menus are made.
    showMenus();
    showForms();
    try {
      const worded = await asked;
      if (mine !== turn) return; // The reader has chosen again meanwhile.
      answer = worded; // A table that is too wide to show can still be copied.
      result.replaceChildren(...(isPlot() ? queryDraw.plot(worded) : queryDraw.table(worded, whole)));
      result.querySelectorAll("table").forEach(enhanceGrid);
      enhanceCharts(result);
    } catch (fault) {
      if (mine !== turn) return;
      showFault(fault instanceof QueryError ? fault.message : cannotLoad);
    }
    result.ariaBusy = "false";
  }

  /** @type {(name: string, value: string) => void} */
  const set = (name, value) => (value ? words.set(name, value) : words.delete(name));

  /** Writes the menus of the axes into the query. A dimension that moves onto one is no longer filtered to one value. */
  function readAxes() {
    const [down, across] = ["down", "across"].map((name) => [select(name).value, select(`${name}2`).value].filter(Boolean).join(","));
    for (const keyword of ["rows", "columns", "lines", "x", "relative", "sort"]) words.delete(keyword);
    const plotted = select("view").value === "plot";
    if (plotted) words.delete("show");
    set(plotted ? "lines" : "rows", down);
    set(plotted ? "x" : "columns", plotted ? across || "cell" : querySelect.list(across).filter((name) => !querySelect.metric(index, name)).join(","));
    for (const name of querySelect.list(`${down},${across}`).flatMap((own) => (own === "context" || own === "depth" ? ["context", "depth"] : [own]))) {
      if (!/[,*?]|\.\./.test(words.get(name) ?? "")) words.delete(name);
    }
  }

  form.addEventListener("input", ({ target }) => {
    if (!(target instanceof HTMLSelectElement)) return;
    if (target.dataset.filter) set(target.dataset.filter, target.value);
    else if (target.name === "add") offered.add(target.value);
    else if (querySelect.keywords.includes(target.name)) set(target.name, target.value);
    else readAxes();
    saveState(words);
    update();
  });
  result.addEventListener("click", ({ target }) => target instanceof Element && target.matches(".more") && update(true));
  const copy = required("#copy-markdown", HTMLElement);
  copy.addEventListener("click", () => answer && copyText(copy, queryDraw.markdown(answer)));
  await update();
})();
