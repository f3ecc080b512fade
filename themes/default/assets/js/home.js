// The home page's search, filters, sorting and ticks. All of its state is in the URL.

/**
 * @typedef {"id" | "name" | "hardware" | "engine" | "quantization" | "date" | "tool" | "peak" | "peakCell"} ListedText
 * @typedef {Record<ListedText, string> & {tags?: string[]}} ListedRun
 * @typedef {{name: string, label: string, options: {value: string, label: string, runs: number[]}[]}} RunFilter
 * @typedef {{runs: ListedRun[], filters: RunFilter[] | null, moreFilters: RunFilter[]}} RunList
 * @typedef {{name: ListedText, note?: ListedText, title: string, look: string}} ListColumn
 */

(async () => {
  const rowsAtOnce = 200; // as in the page without scripts
  const rowsWhileChoosing = 50; // Laying out rows is most of the wait for an answer.
  /** @type {ListColumn[]} */
  const columns = [
    { name: "name", title: "Run", look: "wrap" },
    { name: "peak", note: "peakCell", title: "Its own peak, total tok/s", look: "" },
    { name: "hardware", title: "Hardware", look: "text wrap" },
    { name: "engine", note: "quantization", title: "Engine", look: "text" },
    { name: "date", note: "tool", title: "Measured", look: "text" },
  ];
  const sortable = columns.filter(({ name }) => name !== "peak"); // Peaks are at different cells.
  const form = required("#finder", HTMLFormElement);
  const listing = required("#listing", HTMLElement);
  const tickBar = element("div", { class: "ticked", role: "status" });
  const state = new URLSearchParams(location.search);
  const scrolled = history.state?.scrolled;
  let shown = Number(state.get("shown")) || rowsAtOnce;

  form.addEventListener("submit", (event) => event.preventDefault());
  const list = /** @type {RunList | undefined} */ (await loadData("runs").catch(() => undefined));
  if (!list) {
    form.replaceWith(element("p", { class: "notice", role: "alert" }, "The data for searching and filtering could not be loaded. Reload the page to try again."));
    return;
  }
  const { runs, moreFilters } = list;
  const filters = [...(list.filters ?? []), ...moreFilters];
  const searchTexts = runs.map((run) =>
    [run.id, run.name, run.hardware, run.engine, run.quantization, run.date, run.tool, ...(run.tags ?? [])].join(" ").toLowerCase(),
  );
  for (const { options } of list.filters ?? []) {
    for (const option of options) option.runs.forEach((i) => (searchTexts[i] += ` ${option.label.toLowerCase()}`));
  }

  /** @param {string} name */
  const select = (name) => required(`select[name="${CSS.escape(name)}"]`, HTMLSelectElement, form);

  /** @returns {ListedRun[]} The runs that the search and the filters leave. */
  function matchingRuns() {
    const words = (state.get("q") ?? "").toLowerCase().split(/\s+/);
    const kept = filters
      .filter(({ name }) => state.get(name))
      .map(({ name, options }) => new Set(options.find(({ value }) => value === state.get(name))?.runs));
    return runs.filter((_, i) => kept.every((some) => some.has(i)) && words.every((word) => searchTexts[i].includes(word)));
  }

  /** @type {(run: ListedRun, column: ListColumn) => HTMLElement} */
  function cell(run, { name, note, look }) {
    if (name !== "name") return element("td", { class: look }, run[name] || "—", ...(note && run[note] ? [" ", element("small", {}, run[note])] : []));
    const tick = element("input", { type: "checkbox", value: run.id, "aria-label": `Compare ${run.name}` });
    return element("th", { scope: "row", class: look }, tick, element("a", { href: `runs/${encodeURIComponent(run.id)}/index.html` }, run.name));
  }

  /** @type {(column: ListColumn) => HTMLElement} */
  function header(column) {
    const { name, title, look } = column;
    const th = element("th", { scope: "col", class: look.startsWith("text") ? "text" : "" });
    th.append(sortable.includes(column) ? element("button", { type: "button", "data-sort": name }, title) : title);
    if (sortable.includes(column) && name === state.get("sort")) th.ariaSort = state.has("reverse") ? "descending" : "ascending";
    return th;
  }

  /**
   * Leaves out the columns that are empty in every row.
   * @param {string} caption
   * @param {ListedRun[]} rows
   */
  function runTable(caption, rows) {
    const filled = columns.filter(({ name, note = name }) => rows.some((run) => run[name] || run[note]));
    const head = element("thead", {}, element("tr", {}, ...filled.map(header)));
    const body = element("tbody", {}, ...rows.map((run) => element("tr", {}, ...filled.map((column) => cell(run, column)))));
    const table = element("table", { class: "runs" }, element("caption", {}, caption), head, body);
    return element("div", { class: "scroll", role: "group", tabindex: "0", "aria-label": caption }, table);
  }

  function draw() {
    const matching = matchingRuns().sort((a, b) => Number(a.date < b.date) - Number(a.date > b.date));
    const by = sortable.find(({ name }) => name === state.get("sort"))?.name;
    if (by) matching.sort((a, b) => compareValues(a[by] || undefined, b[by] || undefined, state.has("reverse") ? -1 : 1));
    const [measured, rest] = [matching.filter(({ peak }) => peak), matching.filter(({ peak }) => !peak)];

    /** @type {HTMLElement[]} */
    const parts = measured.length ? [runTable("Runs", measured.slice(0, shown))] : [];
    if (rest.length) {
      const summary = `${formatCount(rest.length, "run")} without a valid speed`;
      const open = !measured.length || listing.querySelector("details")?.open;
      parts.push(element("details", open ? { open: "" } : {}, element("summary", {}, summary), runTable(summary, rest.slice(0, shown))));
    }
    const left = Math.max(0, measured.length - shown) + Math.max(0, rest.length - shown);
    if (left) parts.push(element("p", { class: "actions" }, element("button", { type: "button", class: "more" }, `Show more (${formatNumber(left, 0)} left)`)));
    if (!matching.length && runs.length) parts.push(element("p", {}, "No run matches. Try fewer words, or set a filter back to All."));
    if (matching.length < runs.length) form.hidden = false;

    const focused = document.activeElement instanceof HTMLElement && document.activeElement.dataset.sort;
    listing.replaceChildren(...parts);
    if (focused) [...listing.querySelectorAll("button")].find(({ dataset }) => dataset.sort === focused)?.focus();
    showTicks();
  }

  function showTicks() {
    const [a, b] = state.getAll("tick");
    for (const box of listing.querySelectorAll("input")) box.checked = box.value === a || box.value === b;
    const clear = element("button", { type: "button" }, "Clear");
    clear.addEventListener("click", () => setTicks([]));
    if (b) {
      const href = `compare/index.html?${new URLSearchParams({ a, b })}`;
      tickBar.replaceChildren("2 runs ticked", element("a", { class: "button primary", href }, "Open their diff"), clear);
    } else {
      tickBar.replaceChildren(...(a ? ["Tick a second run to compare", clear] : []));
    }
  }

  /** @param {string[]} ids */
  function setTicks(ids) {
    state.delete("tick");
    for (const id of ids.slice(-2)) state.append("tick", id);
    saveState(state);
    showTicks();
  }

  /** @param {Record<string, string>} changes An empty value removes its parameter. */
  function change(changes) {
    for (const [name, value] of Object.entries({ shown: "", ...changes })) {
      if (value) state.set(name, value);
      else state.delete(name);
    }
    shown = Number(state.get("shown")) || rowsWhileChoosing;
    saveState(state);
    draw();
  }

  form.addEventListener("input", ({ target }) => {
    if (target instanceof HTMLInputElement || target instanceof HTMLSelectElement) change({ [target.name]: target.value });
  });
  listing.addEventListener("click", ({ target }) => {
    if (target instanceof HTMLInputElement) {
      const others = state.getAll("tick").filter((id) => id !== target.value);
      setTicks(target.checked ? [...others, target.value] : others);
    } else if (target instanceof HTMLAnchorElement) {
      history.replaceState({ scrolled: scrollY }, ""); // The browser would restore it before the rows are there.
    } else if (target instanceof HTMLElement && target.dataset.sort) {
      const again = target.parentElement?.hasAttribute("aria-sort") && !state.has("reverse");
      change({ sort: target.dataset.sort, reverse: again ? "1" : "" });
    } else if (target instanceof HTMLElement && target.matches(".more")) {
      change({ shown: String(shown + rowsAtOnce) });
    }
  });

  const search = required("input[name=q]", HTMLInputElement, form);
  if (search.value) state.set("q", search.value); // Typed while the list was loading.
  search.value = state.get("q") ?? "";
  if (moreFilters.length) {
    const fields = moreFilters.map(({ name, label }) => element("label", {}, label, " ", element("select", { name }, new Option("All", ""))));
    const more = form.appendChild(element("details", {}, element("summary", {}, "More filters"), element("div", { class: "fields" }, ...fields)));
    more.open = moreFilters.some(({ name }) => state.get(name));
  }
  for (const { name, options } of filters) {
    const wanted = state.get(name) ?? "";
    select(name).append(...options.map((option) => new Option(`${option.label} (${option.runs.length})`, option.value)));
    if (wanted && !options.some(({ value }) => value === wanted)) select(name).append(new Option(`${wanted} (0)`, wanted));
    select(name).value = wanted;
  }
  listing.after(tickBar);
  draw();
  document.querySelector(".pager")?.remove();
  if (scrolled) scrollTo(0, scrolled);
})();
