// The home page's search, filters, ranking cell, sorting and ticks. All of its
// state is in the URL.

/**
 * @typedef {{id: string, name: string, phase: string, row: string, load: string}} RankingCell
 * @typedef {{name: string, label: string, options: {value: string, label: string, runs: number[]}[]}} RunFilter
 * @typedef {object} RunList
 * @property {ListedRun[]} runs
 * @property {RunFilter[] | null} filters
 * @property {RunFilter[]} moreFilters
 * @property {RankingCell[]} cells
 * @property {number[][]} cellSets Indexes of cells: those that some run can be ranked at.
 * @property {number[]} setOf Each run's set.
 * @property {ListMetric[]} metrics
 * @property {number} threshold
 */

(async () => {
  const rowsAtOnce = 200; // as in the page without scripts
  const rowsWhileChoosing = 50; // Laying out rows is most of the wait for an answer.
  const cellParts = /** @type {const} */ (["phase", "row", "load"]);
  const form = required("#finder", HTMLFormElement);
  const listing = required("#listing", HTMLElement);
  const tickBar = element("div", { class: "ticked", role: "status" });
  const state = new URLSearchParams(location.search);
  const scrolled = history.state?.scrolled;
  /** @type {Map<RankingCell, Map<string, RunReading>>} */
  const readingsAt = new Map();
  let shown = Number(state.get("shown")) || rowsAtOnce;
  let turn = 0;

  /** @type {(text: string) => HTMLElement} */
  const notice = (text) => element("p", { class: "notice", role: "alert" }, text);

  form.addEventListener("submit", (event) => event.preventDefault());
  const list = /** @type {RunList | undefined} */ (await loadData("runs").catch(() => undefined));
  if (!list) {
    form.replaceWith(notice("The data for searching and filtering could not be loaded. Reload the page to try again."));
    return;
  }
  const { runs, cells, cellSets, setOf, metrics, threshold, moreFilters } = list;
  const filters = [...(list.filters ?? []), ...moreFilters];
  const searchTexts = runs.map((run) =>
    [run.id, run.name, run.hardware, run.engine, run.quantization, run.date, run.tool, ...(run.tags ?? [])].join(" ").toLowerCase(),
  );
  for (const { options } of list.filters ?? []) {
    for (const option of options) option.runs.forEach((i) => (searchTexts[i] += ` ${option.label.toLowerCase()}`));
  }
  const modelOf = new Map(filters.find(({ name }) => name === "model")?.options.flatMap((option) => option.runs.map((i) => [i, option])));

  /** @param {string} name */
  const select = (name) => required(`select[name="${CSS.escape(name)}"]`, HTMLSelectElement, form);

  /** @returns {number[]} The indexes of the runs that the search and the filters leave. */
  function matchingRuns() {
    const words = (state.get("q") ?? "").toLowerCase().split(/\s+/);
    const kept = filters
      .filter(({ name }) => state.get(name))
      .map(({ name, options }) => new Set(options.find(({ value }) => value === state.get(name))?.runs));
    return [...runs.keys()].filter((i) => kept.every((some) => some.has(i)) && words.every((word) => searchTexts[i].includes(word)));
  }

  /**
   * @param {number[]} matching
   * @returns {RankingCell[]} The cells that any of the runs has. The commonest in which text is generated is first.
   */
  function cellsOf(matching) {
    const [uses, counts] = [cellSets.map(() => 0), cells.map(() => 0)];
    for (const i of matching) uses[setOf[i]]++;
    cellSets.forEach((set, i) => set.forEach((cell) => (counts[cell] += uses[i])));
    /** @param {number} i */
    const isPrefill = (i) => Number(cells[i].id.startsWith("prefill"));
    return [...cells.keys()].filter((i) => counts[i]).sort((a, b) => isPrefill(a) - isPrefill(b) || counts[b] - counts[a]).map((i) => cells[i]);
  }

  /**
   * Runs of several models are ranked only when the reader asks for it.
   * @param {number[]} matching
   * @param {RankingCell[]} offered
   * @returns {{cell: RankingCell | undefined, optional: boolean}}
   */
  function chosenCell(matching, offered) {
    const optional = new Set(matching.flatMap((i) => modelOf.get(i) ?? [])).size > 1;
    const asked = state.has("at") || metrics.some(({ slug }) => slug === state.get("sort"));
    return { optional, cell: optional && !asked ? undefined : (offered.find(({ id }) => id === state.get("at")) ?? offered[0]) };
  }

  /**
   * Offers in each of the cell's three fields what goes with the fields before it.
   * @param {RankingCell[]} offered
   * @param {{cell: RankingCell | undefined, optional: boolean}} choice
   */
  function showCell(offered, { cell, optional }) {
    let left = cells.filter((other) => offered.includes(other));
    for (const part of cells.length ? cellParts : []) {
      const options = [...new Set(left.map((other) => other[part]))].map((label) => new Option(label));
      select(part).replaceChildren(...(optional && part === "phase" ? [new Option("Not ranked", "")] : []), ...options);
      select(part).value = cell?.[part] ?? "";
      select(part).disabled = !options.length;
      left = left.filter((other) => other[part] === cell?.[part]);
    }
  }

  /** @returns {string} The id of the commonest cell that keeps as much of the three fields as exists. */
  function cellFromFields() {
    let candidates = select("phase").value ? cellsOf(matchingRuns()) : [];
    for (const part of cellParts) {
      const agreeing = candidates.filter((cell) => cell[part] === select(part).value);
      if (agreeing.length) candidates = agreeing;
    }
    return candidates[0]?.id ?? "";
  }

  /** @type {(title: string, subtitle: string) => HTMLElement[]} */
  const heading = (title, subtitle) => [element("h2", {}, title), element("p", { class: "subtitle" }, subtitle)];

  const peakColumn = { name: "", title: "Its own peak, total tok/s" };
  const textColumn = () => /** @type {const} */ (["name", "hardware", "engine", "date"]).find((name) => name === state.get("sort"));
  const direction = () => (state.has("reverse") ? -1 : 1);

  /** @param {{run: ListedRun}[]} places */
  function sortByText(places) {
    const column = textColumn();
    if (column) places.sort((a, b) => compareValues(a.run[column] || undefined, b.run[column] || undefined, direction()));
  }

  /** @type {(matching: ListedRun[]) => {parts: HTMLElement[], sort?: string, sign: number}} */
  function unranked(matching) {
    const places = matching.sort(newestFirst).map((run) => ({ run }));
    sortByText(places);
    const rows = places.slice(0, shown).map(({ run }) => listRow(run, "", [peakCell(run)]));
    const rule = `${textColumn() ? "" : "Newest first. "}Runs of different models are not ranked.`;
    return { parts: [...heading("Runs", rule), listTable("All runs", [peakColumn], rows)], sort: textColumn(), sign: direction() };
  }

  /** @type {(matching: ListedRun[], cell: RankingCell | undefined) => {parts: HTMLElement[], sort?: string, sign: number}} */
  function ranking(matching, cell) {
    const readings = (cell && readingsAt.get(cell)) ?? new Map();
    // A figure that none of the runs has cannot order them.
    const metric = Math.max(0, metrics.findIndex(({ slug }, i) => slug === state.get("sort") && matching.some(({ id }) => readings.get(id)?.[0][i] > 0)));
    const { slug, label, unit, better } = metrics[metric];
    const sign = better === "lower" ? 1 : -1;
    const { ranked, apart } = rankRuns(matching, readings, metric, sign, threshold);
    [ranked, apart].forEach(sortByText);
    if (!textColumn() && direction() < 0) ranked.reverse();

    const parts = [];
    if (cell && ranked.length) {
      const rule = `Ranked by ${label.replace(/^[A-Z][a-z]/, (start) => start.toLowerCase())} ${unit}. Runs tie (=) within ${threshold}% of the better, or twice that where noise covers the gap.`;
      const rows = ranked.slice(0, shown).map((place) => rankedRow(place, metrics, metric));
      const columns = metrics.map((m) => ({ name: m.slug, title: `${m.label} ${m.unit}` }));
      parts.push(...heading(cell.name, rule), ...mixedTools(ranked), listTable("Ranked runs", columns, rows));
    }
    if (apart.length && shown > ranked.length) {
      const columns = [{ name: "", title: "At this cell", text: true }, peakColumn];
      const rows = apart.slice(0, shown - ranked.length).map(apartRow);
      parts.push(...heading("Not ranked", "These runs have no valid result at this cell."), listTable("Runs that are not ranked", columns, rows));
    }
    return { parts, sort: textColumn() ?? slug, sign: (textColumn() ? 1 : sign) * direction() };
  }

  /** @type {(matching: ListedRun[], choice: {cell: RankingCell | undefined, optional: boolean}) => void} */
  function draw(matching, { cell, optional }) {
    const { parts, sort, sign } = optional && !cell ? unranked(matching) : ranking(matching, cell);
    const rest = matching.length - shown;
    if (rest > 0) parts.push(element("p", { class: "actions" }, element("button", { type: "button", class: "more" }, `Show more (${formatNumber(rest, 0)} left)`)));
    if (!matching.length) parts.push(...heading("No run matches", "Try fewer words, or set a filter back to All."));

    const focused = document.activeElement instanceof HTMLElement && document.activeElement.dataset.sort;
    listing.replaceChildren(...parts);
    for (const button of listing.querySelectorAll("button")) {
      if (sort && button.dataset.sort === sort) button.parentElement?.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
    }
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

  async function update() {
    const mine = ++turn;
    const matching = matchingRuns();
    const offered = cellsOf(matching);
    const choice = chosenCell(matching, offered);
    const { cell } = choice;
    showCell(offered, choice);
    listing.ariaBusy = "true";
    if (cell && !readingsAt.has(cell)) {
      const readings = /** @type {[string, ...RunReading][] | undefined} */ (await loadData(`rank/${cell.id}`).catch(() => undefined));
      if (readings) readingsAt.set(cell, new Map(readings.map(([id, ...reading]) => [id, reading])));
    }
    if (mine !== turn) return; // The reader has chosen again meanwhile.
    if (cell && !readingsAt.has(cell)) listing.replaceChildren(notice(`The figures for ${cell.name} could not be loaded. Choose the cell again, or reload the page.`));
    else draw(matching.map((i) => runs[i]), choice);
    listing.ariaBusy = "false";
  }

  /** @param {Record<string, string>} changes An empty value removes its parameter. */
  function change(changes) {
    for (const [name, value] of Object.entries({ shown: "", ...changes })) {
      if (value) state.set(name, value);
      else state.delete(name);
    }
    shown = Number(state.get("shown")) || rowsWhileChoosing;
    saveState(state);
    update();
  }

  form.addEventListener("input", ({ target }) => {
    if (!(target instanceof HTMLInputElement || target instanceof HTMLSelectElement)) return;
    if (!cellParts.some((part) => part === target.name)) change({ [target.name]: target.value });
    else change(cellFromFields() ? { at: cellFromFields() } : { at: "", sort: "", reverse: "" });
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
  await update();
  document.querySelector(".pager")?.remove();
  if (scrolled) scrollTo(0, scrolled);
})();
