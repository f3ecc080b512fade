// The home page's search, filters, ranking cell, sorting and ticks. All of its
// state is in the URL.

/**
 * @typedef {{id: string, name: string, phase: string, row: string, load: string, runs: number}} RankingCell
 * @typedef {object} RunList
 * @property {ListedRun[]} runs
 * @property {{name: string, options: {value: string, label: string, runs: number[]}[]}[] | null} filters
 * @property {RankingCell[]} cells
 * @property {string} firstCell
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
  /** @type {Map<RankingCell | undefined, Map<string, RunReading>>} */
  const readingsAt = new Map();
  let shown = rowsAtOnce;

  form.addEventListener("submit", (event) => event.preventDefault());
  const list = /** @type {RunList} */ (await loadData("runs"));
  const filters = list.filters ?? [];
  const searchTexts = list.runs.map((run) =>
    [run.id, run.name, run.hardware, run.engine, run.quantization, run.date, run.tool, ...(run.tags ?? [])].join(" ").toLowerCase(),
  );
  for (const { options } of filters) {
    for (const { label, runs } of options) runs.forEach((i) => (searchTexts[i] += ` ${label.toLowerCase()}`));
  }

  /** @param {string} name */
  const select = (name) => required(`select[name=${name}]`, HTMLSelectElement, form);

  /** @returns {RankingCell | undefined} */
  function chosenCell() {
    return list.cells.find(({ id }) => id === state.get("at")) ?? list.cells.find(({ id }) => id === list.firstCell);
  }

  /** @returns {ListedRun[]} */
  function matchingRuns() {
    const words = (state.get("q") ?? "").toLowerCase().split(/\s+/);
    const kept = filters
      .filter(({ name }) => state.get(name))
      .map(({ name, options }) => new Set(options.find(({ value }) => value === state.get(name))?.runs));
    return list.runs.filter((_, i) => kept.every((runs) => runs.has(i)) && words.every((word) => searchTexts[i].includes(word)));
  }

  /**
   * Offers in each of the cell's three fields what goes with the fields before it.
   * @param {RankingCell} cell
   */
  function showCell(cell) {
    let offered = list.cells;
    for (const part of cellParts) {
      select(part).replaceChildren(...[...new Set(offered.map((other) => other[part]))].map((label) => new Option(label)));
      select(part).value = cell[part];
      offered = offered.filter((other) => other[part] === cell[part]);
    }
  }

  /**
   * Keeps as much of the three fields as exists, and then takes the commonest cell.
   * @returns {RankingCell}
   */
  function cellFromFields() {
    let candidates = list.cells;
    for (const part of cellParts) {
      const agreeing = candidates.filter((cell) => cell[part] === select(part).value);
      if (agreeing.length) candidates = agreeing;
    }
    return candidates.reduce((best, cell) => (cell.runs > best.runs ? cell : best));
  }

  /**
   * @param {string} title
   * @param {string} subtitle
   * @returns {HTMLElement[]}
   */
  const heading = (title, subtitle) => [element("h2", {}, title), element("p", { class: "subtitle" }, subtitle)];

  /**
   * @param {RankingCell | undefined} cell
   * @param {Map<string, RunReading>} readings
   */
  function draw(cell, readings) {
    const sort = state.get("sort") ?? "total";
    const reversed = state.has("reverse");
    const metric = Math.max(0, rankingMetrics.findIndex(({ name }) => name === sort));
    const { ranked, apart } = rankRuns(matchingRuns(), readings, metric, list.threshold);
    const textColumn = /** @type {const} */ (["name", "hardware", "engine", "date"]).find((name) => name === sort);
    const sign = (textColumn ? 1 : rankingMetrics[metric].sign) * (reversed ? -1 : 1);
    if (textColumn) {
      for (const places of [ranked, apart]) {
        places.sort((a, b) => compareValues(a.run[textColumn] || undefined, b.run[textColumn] || undefined, sign));
      }
    } else if (reversed) {
      ranked.reverse();
    }

    const parts = [];
    if (cell && ranked.length) {
      const rule = `Ranked by ${rankingMetrics[metric].words}. Runs within ${list.threshold}% of each other tie (=).`;
      const rows = ranked.slice(0, shown).map((place) => rankedRow(place, metric));
      parts.push(...heading(cell.name, rule), ...mixedTools(ranked), listTable("Ranked runs", rankingMetrics, rows));
    }
    if (apart.length && shown > ranked.length) {
      const columns = [{ name: "", title: "At this cell", text: true }, { name: "", title: "Its own peak, total tok/s" }];
      const rows = apart.slice(0, shown - ranked.length).map(apartRow);
      parts.push(...heading("Not ranked", "These runs have no valid result at this cell."), listTable("Runs that are not ranked", columns, rows));
    }
    const rest = ranked.length + apart.length - shown;
    if (rest > 0) parts.push(element("p", { class: "actions" }, element("button", { type: "button", class: "more" }, `Show more (${formatNumber(rest, 0)} left)`)));
    if (!parts.length) parts.push(...heading("No run matches", "Try fewer words, or set a filter back to All."));

    const focused = document.activeElement instanceof HTMLElement && document.activeElement.dataset.sort;
    listing.replaceChildren(...parts);
    for (const button of listing.querySelectorAll("button")) {
      if (button.dataset.sort === sort) button.parentElement?.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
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
    const cell = chosenCell();
    if (cell) showCell(cell);
    listing.ariaBusy = "true";
    if (cell && !readingsAt.has(cell)) {
      readingsAt.set(cell, new Map(/** @type {[string, RunReading][]} */ (await loadData(`rank/${cell.id}`))));
    }
    if (cell !== chosenCell()) return; // The reader has chosen again meanwhile.
    draw(cell, readingsAt.get(cell) ?? new Map());
    listing.ariaBusy = "false";
  }

  /** @param {Record<string, string>} changes An empty value removes its parameter. */
  function change(changes) {
    for (const [name, value] of Object.entries(changes)) {
      if (value) state.set(name, value);
      else state.delete(name);
    }
    shown = rowsWhileChoosing;
    saveState(state);
    update();
  }

  form.addEventListener("input", ({ target }) => {
    if (!(target instanceof HTMLInputElement || target instanceof HTMLSelectElement)) return;
    change(cellParts.some((part) => part === target.name) ? { at: cellFromFields().id } : { [target.name]: target.value });
  });
  listing.addEventListener("click", ({ target }) => {
    if (target instanceof HTMLInputElement) {
      const others = state.getAll("tick").filter((id) => id !== target.value);
      setTicks(target.checked ? [...others, target.value] : others);
    } else if (target instanceof HTMLElement && target.dataset.sort) {
      const again = target.dataset.sort === (state.get("sort") ?? "total") && !state.has("reverse");
      change({ sort: target.dataset.sort, reverse: again ? "1" : "" });
    } else if (target instanceof HTMLElement && target.matches(".more")) {
      shown += rowsAtOnce;
      update();
    }
  });

  const search = required("input[name=q]", HTMLInputElement, form);
  if (search.value) state.set("q", search.value); // Typed while the list was loading.
  search.value = state.get("q") ?? "";
  for (const { name, options } of filters) {
    select(name).append(...options.map(({ value, label, runs }) => new Option(`${label} (${runs.length})`, value)));
    select(name).value = state.get(name) ?? "";
  }
  listing.after(tickBar);
  await update();
  document.querySelector(".pager")?.remove();
})();
