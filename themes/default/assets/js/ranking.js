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
 * @typedef {(number | null)[] | string} RunReading Figures in the order of rankingMetrics, or why there are none.
 * @typedef {{run: ListedRun, figures: (number | null)[], rank: number, tied: boolean, share: number}} RankedRun
 * @typedef {{run: ListedRun, why: string}} ApartRun
 * @typedef {{name: string, title: string, text?: boolean}} ListColumn
 */

const rankingMetrics = [
  { name: "total", title: "Total tok/s", words: "total tok/s", decimals: 1, sign: -1 },
  { name: "per-request", title: "Per request tok/s", words: "tok/s per request", decimals: 1, sign: -1 },
  { name: "ttft", title: "TTFT ms", words: "time to first token", decimals: 0, sign: 1 },
];

/** The columns that describe a run, each named after the property that it shows. */
const aboutColumns = [
  { name: "hardware", title: "Hardware", text: true },
  { name: "engine", title: "Engine", text: true },
  { name: "date", title: "Measured", text: true },
];

/**
 * A run within threshold percent of the best of its group ties with it.
 * @param {ListedRun[]} runs
 * @param {Map<string, RunReading>} readings
 * @param {number} metric an index into rankingMetrics
 * @param {number} threshold
 * @returns {{ranked: RankedRun[], apart: ApartRun[]}}
 */
function rankRuns(runs, readings, metric, threshold) {
  /** @type {RankedRun[]} */
  const ranked = [];
  /** @type {ApartRun[]} */
  const apart = [];
  for (const run of runs) {
    const reading = readings.get(run.id);
    if (Array.isArray(reading) && reading[metric]) ranked.push({ run, figures: reading, rank: 0, tied: false, share: 0 });
    else apart.push({ run, why: typeof reading === "string" ? reading : "Not measured" });
  }
  /** @param {RankedRun} place */
  const valueOf = (place) => place.figures[metric] ?? 0;
  const { sign } = rankingMetrics[metric];
  ranked.sort((a, b) => sign * (valueOf(a) - valueOf(b)));
  apart.sort((a, b) => Number(a.run.date < b.run.date) - Number(a.run.date > b.run.date));

  const longest = ranked.reduce((most, place) => Math.max(most, valueOf(place)), 0);
  const rounding = 1e-9; // 105 against 100 is 5%, not a hair more
  let leader = 0;
  ranked.forEach((place, i) => {
    const best = valueOf(ranked[leader]);
    const own = valueOf(place);
    if ((Math.max(best, own) / Math.min(best, own) - 1) * 100 > threshold + rounding) leader = i;
    else if (i > leader) place.tied = ranked[leader].tied = true;
    place.rank = leader + 1;
    place.share = valueOf(place) / longest;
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
 * @param {number} metric
 * @returns {HTMLTableRowElement}
 */
function rankedRow({ run, figures, rank, tied, share }, metric) {
  const cells = figures.map((value, i) => listCell("", formatFigure(value, rankingMetrics[i].decimals)));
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
  return listRow(run, "", [listCell("text why", why), listCell("", run.peak, run.peakCell)]);
}

/**
 * A column with a name is a button that sorts by it.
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
  const head = element("thead", {}, element("tr", {}, ...headers));
  const table = element("table", { class: "runs" }, element("caption", {}, caption), head, element("tbody", {}, ...rows));
  return element("div", { class: "scroll", role: "group", tabindex: "0", "aria-label": caption }, table);
}
