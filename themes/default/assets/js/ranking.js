// Ranks runs at one cell and draws the tables, as the view package does for the
// page without scripts.

/**
 * @typedef {object} ListedRun
 * @property {string} id
 * @property {string} shortId
 * @property {string} name
 * @property {string} hardware
 * @property {string} engine
 * @property {string} quantization
 * @property {string} date
 * @property {string} tool
 * @property {string} peak
 * @property {string} peakCell
 * @property {string[]} [tags]
 *
 * @typedef {[figures: (number | null)[] | string, noise?: (number | null)[]]} RunReading
 *   Both are in the order of the list's metrics. A text says why there are no figures.
 * @typedef {Sample & {run: ListedRun, figures: (number | null)[], rank: number, tied: boolean, tooNoisy?: boolean, share: number}} RankedRun
 * @typedef {{run: ListedRun, why: string}} ApartRun
 * @typedef {{slug: string, label: string, title: string, unit: string, decimals: number, better: string}} ListMetric
 * @typedef {{name: string, title: string, text?: boolean}} ListColumn
 */

/** The columns that describe a run, each named after the property that it shows. */
const aboutColumns = [
  { name: "hardware", title: "Hardware", text: true },
  { name: "engine", title: "Engine", text: true },
  { name: "date", title: "Measured", text: true },
];

/** @type {(a: ListedRun, b: ListedRun) => number} */
const newestFirst = (a, b) => Number(a.date < b.date) - Number(a.date > b.date);

/**
 * A run shares the rank of the first leader that it ties with, as in the Go function Rank.
 * @param {ListedRun[]} runs
 * @param {Map<string, RunReading>} readings
 * @param {number} metric an index into a reading
 * @param {number} sign 1 when lower is better, else -1
 * @param {number} threshold
 * @returns {{ranked: RankedRun[], apart: ApartRun[]}}
 */
function rankRuns(runs, readings, metric, sign, threshold) {
  /** @type {RankedRun[]} */
  const ranked = [];
  /** @type {ApartRun[]} */
  const apart = [];
  for (const run of runs) {
    const [figures, noise] = readings.get(run.id) ?? [];
    const value = Array.isArray(figures) && figures[metric];
    if (value) ranked.push({ run, figures, value, noise: noise?.[metric], rank: 0, tied: false, share: 0 });
    else apart.push({ run, why: typeof figures === "string" ? figures : "Not measured" });
  }
  ranked.sort((a, b) => sign * (a.value - b.value));
  apart.sort((a, b) => newestFirst(a.run, b.run));

  const longest = ranked.reduce((most, place) => Math.max(most, place.value), 0);
  /** @type {RankedRun[]} */
  const leaders = [];
  ranked.forEach((place, i) => {
    const leader = leaders.find((other) => standingOf(place, other, threshold) === "level");
    place.tooNoisy = standingOf(place, ranked[0], threshold) === "tooNoisy";
    if (leader) place.tied = leader.tied = true;
    else leaders.push(place);
    place.rank = leader?.rank ?? i + 1;
    place.share = place.value / longest;
  });
  return { ranked, apart };
}

/**
 * @param {RankedRun[]} ranked
 * @returns {HTMLElement[]} A caveat when several tools measured the runs.
 */
function mixedTools(ranked) {
  const { size } = new Set(ranked.map(({ run }) => run.tool).filter(Boolean));
  const caveat = `This ranking mixes ${formatCount(size, "benchmark tool")}, each with its own prompts and its own way to count.`;
  return size > 1 ? [element("p", { class: "notice" }, caveat)] : [];
}

/**
 * @param {string} className
 * @param {string} text
 * @param {string} [note]
 * @returns {HTMLTableCellElement}
 */
function listCell(className, text, note) {
  return element("td", { class: className }, text || "—", ...(note ? [" ", element("small", {}, note)] : []));
}

/**
 * @param {ListedRun} run
 * @param {string} badge
 * @param {HTMLTableCellElement[]} figures
 * @returns {HTMLTableRowElement}
 */
function listRow(run, badge, figures) {
  const name = element(
    "th",
    { scope: "row", class: "wrap" },
    element("input", { type: "checkbox", value: run.id, "aria-label": `Compare ${run.id}` }),
    ...(badge ? [element("span", { class: "badge" }, badge), " "] : []),
    element("a", { href: `runs/${encodeURIComponent(run.id)}/index.html` }, run.name),
    " ",
    element("small", {}, run.shortId),
  );
  const about = [listCell("text wrap", run.hardware), listCell("text", run.engine, run.quantization), listCell("text", run.date, run.tool)];
  return element("tr", {}, name, ...figures, ...about);
}

/**
 * @param {RankedRun} place
 * @param {ListMetric[]} metrics
 * @param {number} metric
 * @returns {HTMLTableRowElement}
 */
function rankedRow({ run, figures, rank, tied, tooNoisy, share }, metrics, metric) {
  const cells = figures.map((value, i) => listCell("", formatFigure(value, metrics[i].decimals), tooNoisy && i === metric ? "too noisy to tell" : ""));
  const svg = "http://www.w3.org/2000/svg";
  const bar = document.createElementNS(svg, "svg");
  const fill = bar.appendChild(document.createElementNS(svg, "rect"));
  bar.ariaHidden = "true";
  for (const [name, value] of Object.entries({ rx: "3", height: "100%", width: `${100 * share}%` })) fill.setAttribute(name, value);
  cells[metric].className = "ranked";
  cells[metric].prepend(bar);
  return listRow(run, `${tied ? "=" : ""}${rank}`, cells);
}

/**
 * @param {ApartRun} place
 * @returns {HTMLTableRowElement}
 */
function apartRow({ run, why }) {
  return listRow(run, "", [listCell("text why", why), peakCell(run)]);
}

/** @type {(run: ListedRun) => HTMLTableCellElement} */
const peakCell = (run) => listCell("", run.peak, run.peakCell);

/**
 * A column with a name is a button that sorts by it. One that is empty in every row is left out.
 * @param {string} caption
 * @param {ListColumn[]} figureColumns
 * @param {HTMLTableRowElement[]} rows
 * @returns {HTMLElement}
 */
function listTable(caption, figureColumns, rows) {
  /** @type {ListColumn[]} */
  const columns = [{ name: "name", title: "Run" }, ...figureColumns, ...aboutColumns];
  const headers = columns.map(({ name, title, text }) =>
    element("th", { scope: "col", class: text ? "text" : "" }, name ? element("button", { type: "button", "data-sort": name }, title) : title),
  );
  for (let i = headers.length - 1; i > 0; i--) {
    if (rows.some((row) => row.cells[i].textContent !== "—")) continue;
    headers.splice(i, 1);
    for (const row of rows) row.deleteCell(i);
  }
  const head = element("thead", {}, element("tr", {}, ...headers));
  const table = element("table", { class: "runs" }, element("caption", {}, caption), head, element("tbody", {}, ...rows));
  return element("div", { class: "scroll", role: "group", tabindex: "0", "aria-label": caption }, table);
}
