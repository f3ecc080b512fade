// Reads a query's words and selects its measurements, as the Go package query
// does. Names, values and their order come from Go, as numbers in data/explore.js.

/**
 * @typedef {{key: string, label: string, said: string, number: number | null}} QueryValue
 * @typedef {object} QueryDimension
 * @property {string} name
 * @property {string} label
 * @property {QueryValue[]} values
 * @property {number[]} of The place in values of each run's value, or each kind of cell's.
 * @property {boolean} ofCells
 * @property {boolean} ordered
 * @property {string[]} [follows]
 * @property {string} [group] For a part of the setup, such as "Launch" or "Settings".
 * @property {Record<string, string[]>} [aliases] The further names of values, by key.
 * @property {string[][]} [parts] For the dimension "run", each value's label in parts.
 *
 * @typedef {{name: string, slug: string, label: string, title: string, unit: string, decimals: number, better?: string, score?: boolean}} QueryMetric
 * @typedef {{dimensions: string[], texts: string[]}} QueryAspect A part of a cell's label, for each kind.
 * @typedef {object} QueryIndex
 * @property {number} stamp
 * @property {number} threshold
 * @property {string[]} first The words of the overview's first table.
 * @property {string[]} ids
 * @property {Record<string, number[]>} addresses The runs that claim each further id.
 * @property {string[]} dates
 * @property {Record<number, string>} failures The reason of a run's failed attempt.
 * @property {QueryDimension[]} dimensions
 * @property {string[]} telling
 * @property {QueryAspect[]} aspects
 * @property {QueryMetric[]} metrics
 * @property {Record<string, (number | null)[]>} scores Each score of every run.
 * @property {number[]} fileOf Each kind's file of figures.
 * @property {number[][]} kindSets
 * @property {number[]} kindsOf Each run's set of kinds.
 * @property {number[][]} metricSets
 * @property {number[]} metricsOf Each run's set of metrics.
 *
 * @typedef {{stamp: number, kinds: Record<number, {runs: number[], doubts: number[]}>, doubts: [string, string][]}} CellsFile A doubt is a status and its reason.
 * @typedef {{stamp: number, kinds: Record<number, {values: (number | undefined)[], noise: Record<number, number>}>}} FiguresFile
 * @typedef {{run: number, kind: number, value: number | null, noise?: number, status: string, reason: string, column: number, metric: number, whole?: boolean}} QueryReading Its metric is a place among the query's. A score is about a whole run.
 * @typedef {{metric: QueryMetric, passes: (value: number | null | undefined) => boolean, said: string}} QueryLimit A filter on a metric.
 * @typedef {{dimension: QueryDimension, matches: boolean[], not: boolean}} QueryFilter
 * @typedef {object} Query
 * @property {string[]} rows
 * @property {string[]} columns
 * @property {string[]} lines
 * @property {string} x
 * @property {string} form
 * @property {QueryMetric[]} metrics
 * @property {string} relative
 * @property {string} keep
 * @property {string} sort
 * @property {string} title
 * @property {string[]} show
 * @property {QueryFilter[]} filters
 * @property {QueryLimit[]} limits
 * @property {boolean} byMetric The metrics are on an axis.
 * @property {boolean} onlyScores
 */

/** An error whose message is meant for the reader. */
class QueryError extends Error {}

const querySelect = (() => {
  const keywords = ["rows", "columns", "x", "lines", "metric", "relative", "keep", "sort", "title", "show", "form"];

  /** @type {(text: string) => string[]} */
  const list = (text) => text.split(",").map((item) => item.trim()).filter(Boolean);
  /** @type {(text: string) => string} */
  const letters = (text) => text.toLowerCase().replace(/[^\p{L}\p{Nd}]/gu, "");

  /** @type {(known: string[]) => string} */
  function choices(known) {
    const most = 30;
    return `Choose from ${known.slice(0, most).join(", ")}${known.length > most ? " and others" : ""}.`;
  }

  /** @type {(noun: string, name: string, known: string[]) => QueryError} */
  const unknown = (noun, name, known) => new QueryError(`There is no ${noun} “${name}”. ${choices(known)}`);

  /** @type {(index: QueryIndex, name: string) => QueryDimension} */
  function dimension({ dimensions }, name) {
    const found = dimensions.find((d) => d.name === name) ?? dimensions.find((d) => [name, name.replace(/^settings\./, "")].some((spelling) => letters(d.name) === letters(spelling)));
    if (found) return found;
    throw unknown("dimension", name, dimensions.filter(({ values }) => values.some(({ key }) => key)).map((d) => d.name));
  }

  /** @type {(index: QueryIndex, name: string) => QueryMetric | undefined} */
  const metric = ({ metrics }, name) => metrics.find((m) => m.name.toLowerCase() === name.toLowerCase() || m.slug.toLowerCase() === name.toLowerCase().replaceAll("_", "-"));

  /** @type {(index: QueryIndex, name: string) => QueryMetric | undefined} The metric that a name means, unless a dimension has it. */
  const metricNamed = (index, name) => (index.dimensions.some((d) => d.name === name) ? undefined : metric(index, name));

  /** @type {(m: QueryMetric, text: string, not: boolean) => QueryLimit} */
  function limit(m, text, not) {
    const [low, high = low, ...rest] = text.split("..");
    const [from, to] = [Number(low || -Infinity), Number(high || Infinity)];
    if (!(low + high) || rest.length || Number.isNaN(from) || Number.isNaN(to)) throw new QueryError(`“${text}” is no range of numbers. Write one such as ..2000 or 0.8..`);
    const span = low === high ? low : !low ? `at most ${high}` : !high ? `at least ${low}` : `${low} to ${high}`;
    return { metric: m, passes: (v) => v != null && (from <= v && v <= to) !== not, said: [m.label, not && "not", span, m.unit].filter(Boolean).join(" ") };
  }

  /** @type {(text: string) => number} Reads "0.5", "32k" or "2/s", and is NaN for other text. */
  function amount(text) {
    const [, digits, suffix] = /^([\d.]+)(k|m|\/s)?$/i.exec(text) ?? [];
    const scale = { k: 1 << 10, m: 1 << 20 }[suffix?.toLowerCase()];
    return scale ? Math.round(Number(digits) * scale) : Number(digits);
  }

  /** @type {(d: QueryDimension, item: string) => ((v: QueryValue) => boolean)[]} The ways to take an item of a filter, the strictest first. */
  function readingsOf(d, item) {
    /** @type {(normal: (text: string) => string) => (v: QueryValue) => boolean} */
    const spelled = (normal) => (v) => normal(item) !== "" && [v.key, v.label].some((text) => normal(text) === normal(item));
    /** @type {((v: QueryValue) => boolean)[]} */
    const ways = [(v) => v.key === item, spelled((text) => text.toLowerCase())];
    if (item.includes("..") && d.ordered) {
      /** @type {(v: QueryValue, bound: string, side: number) => boolean} */
      const beyond = (v, bound, side) => {
        if (!bound) return true;
        if (v.number !== null || d.ofCells) return side * ((v.number ?? NaN) - amount(bound)) >= 0;
        const at = d.values.findIndex(({ key }) => key === bound);
        const holds = (d.name === "date" && v.key.startsWith(bound)) || v.key.replace(/^v/, "").startsWith(`${bound.replace(/^v/, "")}.`);
        return side * (at < 0 ? naturalOrder.compare(v.key, bound) : d.values.findIndex(({ key }) => key === v.key) - at) >= 0 || (side < 0 && holds);
      };
      const [low, high] = item.split("..");
      return [...ways, (v) => v.key !== "" && beyond(v, low, 1) && beyond(v, high, -1)];
    }
    if (/[*?]/.test(item)) {
      const source = item.replace(/[.+^${}()|[\]\\]/g, "\\$&").replace(/[-_ ]/g, "[-_ ]").replaceAll("?", ".").replaceAll("*", ".*");
      const pattern = new RegExp(`^${source}$`, "is");
      return [...ways, (v) => v.key !== "" && (pattern.test(v.key) || pattern.test(v.label))];
    }
    const n = amount(item);
    if (!Number.isNaN(n)) {
      ways.push((v) => v.number === n);
      if (d.ofCells && d.name !== "load") ways.push((v) => v.number !== null && sameLength(v.number, n, false));
      if (d.ordered) return ways;
    }
    return [...ways, spelled(letters)];
  }

  /** @type {(d: QueryDimension, v: QueryValue) => string[]} What a value answers to: a run has several tags. */
  const namesOf = (d, v) => (d.name === "tag" ? v.key.split(", ") : [v.key, ...(d.aliases && Object.hasOwn(d.aliases, v.key) ? d.aliases[v.key] : [])]);

  /** @type {(d: QueryDimension, text: string) => boolean[]} Which of a dimension's values a filter's text names. */
  function match(d, text) {
    const matches = d.values.map(() => false);
    /** @type {(fits: (v: QueryValue) => boolean) => boolean} */
    const mark = (fits) => d.values.filter((v, i) => namesOf(d, v).some((key) => fits({ ...v, key })) && (matches[i] = true)).length > 0;
    if (mark((v) => v.key === text || v.label === text) && d.name !== "tag") return matches;
    for (const item of text.split(",").map((part) => part.trim())) {
      if (!readingsOf(d, item).some(mark)) throw unknown(d.name, item, d.values.map(({ key }) => key).filter(Boolean));
    }
    return matches;
  }

  /** @type {(index: QueryIndex, id: string) => string[]} The ids of the runs that claim an id, as in the Go package slug. */
  function claimants({ ids, addresses }, id) {
    const slug = id.normalize("NFKC").toLowerCase().match(/(?:[\p{L}\p{Nd}]\p{M}*|(?<=\d)\.(?=\d))+/gu)?.join("-") ?? "";
    for (const spelling of [id, id.toLowerCase(), slug]) {
      if (ids.includes(spelling)) return [spelling];
      if (Object.hasOwn(addresses, spelling)) return addresses[spelling].map((run) => ids[run]);
    }
    return [];
  }

  /** @type {(index: QueryIndex, d: QueryDimension, text: string) => boolean[]} Like match, for run=. Only what is no id is a label or a pattern. */
  function matchRuns(index, d, text) {
    if (text.includes(",") && d.values.some(({ label }) => label === text)) return match(d, text);
    const each = text.split(",").map((part) => part.trim()).map((item) => {
      const ids = /[*?]/.test(item) ? [] : claimants(index, item);
      if (ids.length > 1) throw new QueryError(`${ids.length} runs claim the id “${item}”. ${choices(ids)}`);
      return ids.length ? d.values.map(({ key }) => key === ids[0]) : match(d, item);
    });
    return d.values.map((_, i) => each.some((matches) => matches[i]));
  }

  /** @type {(index: QueryIndex, words: URLSearchParams) => Query} */
  function parse(index, words) {
    /** @param {string} name */
    const text = (name) => words.get(name)?.trim() ?? "";
    const metrics = list(text("metric") || index.metrics[0].name).map((name) => {
      const found = metric(index, name);
      if (!found) throw unknown("metric", name, index.metrics.map((m) => m.name));
      return found;
    });
    if (!["", "best", "latest"].includes(text("keep"))) throw unknown("way to keep", text("keep"), ["best", "latest"]);
    const forms = ["bars", "dots", "lines", "scatter"];
    if (text("form") && !forms.includes(text("form"))) throw unknown("form", text("form"), forms);
    /** @type {QueryLimit[]} */
    const limits = [];
    const filters = [...words].filter(([name]) => !keywords.includes(name)).flatMap(([name, values]) => {
      const m = metricNamed(index, name.replace(/!$/, ""));
      if (m) limits.push(limit(m, values.trim(), name.endsWith("!")));
      if (m) return [];
      const d = dimension(index, name.replace(/!$/, ""));
      return { dimension: d, matches: d.name === "run" ? matchRuns(index, d, values.trim()) : match(d, values.trim()), not: name.endsWith("!") };
    });
    const [rows, columns, lines, show] = ["rows", "columns", "lines", "show"].map((name) => list(text(name)));
    const [byMetric, onlyScores] = [[...rows, ...columns].includes("metric"), metrics.every((m) => m.score)];
    return { show, limits, byMetric, onlyScores, rows, columns, lines, metrics, filters, x: text("x"), form: text("form"), relative: text("relative"), keep: text("keep"), sort: text("sort"), title: text("title") };
  }

  /** @type {(of: number[], items: number[]) => number[]} The numbers that some runs or kinds have, each once and in order. */
  function distinct(of, items) {
    /** @type {number[]} */
    const found = [];
    for (const i of items) found[of[i]] = of[i];
    return found.filter(() => true); // Without the holes.
  }

  /** @type {(d: QueryDimension, items: number[]) => boolean} Whether some runs or kinds disagree. */
  const varies = (d, items) => d.values.length > 1 && items.some((i) => d.of[i] !== d.of[items[0]]);

  /** @type {(index: QueryIndex, filters: QueryFilter[]) => {runs: number[], kinds: number[]}} What passes, and of the kinds only those that the runs have. */
  function passing(index, filters) {
    /** @type {(items: number[], ofCells: boolean) => number[]} */
    const passed = (items, ofCells) =>
      filters.filter((f) => f.dimension.ofCells === ofCells).reduce((left, { dimension: { of }, matches, not }) => left.filter((i) => matches[of[i]] !== not), items);
    const runs = passed(index.ids.map((_, run) => run), false);
    const kinds = new Set(distinct(index.kindsOf, runs).flatMap((set) => index.kindSets[set]));
    return { runs, kinds: passed([...kinds], true).sort((a, b) => a - b) };
  }

  /** @type {(index: QueryIndex, m: QueryMetric, runs: number[], kinds: number[]) => Promise<QueryReading[]>} Loads only the files that hold the kinds. */
  async function readings(index, m, runs, kinds) {
    const wanted = new Uint8Array(index.ids.length);
    for (const run of runs) wanted[run] = 1;
    /** @type {QueryReading[]} */
    const found = [];
    const files = [...new Set(kinds.map((kind) => index.fileOf[kind]))];
    const loaded = /** @type {[CellsFile, FiguresFile][]} */ (await Promise.all(files.map((n) => Promise.all(["cells", m.name].map((name) => loadData(`explore/${name}-${n}`))))));
    if (loaded.flat().some(({ stamp }) => stamp !== index.stamp)) throw new QueryError("The site has changed since this page was opened. Reload it.");
    for (const kind of kinds) {
      const [cells, figures] = loaded[files.indexOf(index.fileOf[kind])];
      const { values, noise } = figures.kinds[kind];
      const { runs: owners, doubts } = cells.kinds[kind];
      owners.forEach((run, i) => {
        if (!wanted[run]) return;
        const [status, reason] = cells.doubts[doubts[i]];
        found.push({ run, kind, value: values[i] ?? null, noise: noise[i], status, reason, column: 0, metric: 0 });
      });
    }
    return found;
  }

  /** @type {(index: QueryIndex, q: Query) => boolean} Whether a score has one figure for a run. */
  const scoresOnce = (index, q) =>
    (q.onlyScores || q.rows.includes("metric")) &&
    ![...q.rows, ...q.columns, ...q.lines, ...(metricNamed(index, q.x) ? [] : list(q.x))].some((name) => (name === "cell" ? !q.onlyScores : name !== "metric" && dimension(index, name).ofCells)) &&
    (metricNamed(index, q.x)?.score ?? !metricNamed(index, q.x));

  /** @type {(index: QueryIndex, q: Query) => Promise<{runs: number[], readings: QueryReading[], other: OtherFigure}>} What a query's filters leave. */
  async function choose(index, q) {
    const { runs: passed, kinds } = passing(index, q.filters);
    const runs = passed.filter((run) => q.limits.every(({ metric: m, passes }) => !m.score || passes(index.scores[m.name][run])));
    const placed = q.byMetric ? q.metrics : q.metrics.slice(0, 1);
    const others = [...q.metrics.slice(placed.length), ...q.limits.map((l) => l.metric), metricNamed(index, q.x) ?? []].flat();
    const loaded = await Promise.all([...placed, ...others].map((m) => readings(index, m, runs, kinds)));
    const figures = loaded.slice(placed.length).map((some) => new Map(some.map((r) => [`${r.run} ${r.kind}`, r.value])));
    /** @type {OtherFigure} */
    const other = (r, m) => (m.score ? index.scores[m.name][r.run] : figures[others.indexOf(m)].get(`${r.run} ${r.kind}`));
    const chosen = placed.flatMap((m, n) => {
      let cells = loaded[n].filter((r) => q.limits.every((l) => l.passes(other(r, l.metric))));
      if (m.score && scoresOnce(index, q)) {
        const kind = cells[0]?.kind; // With one kind, all runs are rivals.
        cells = [...new Set(cells.map(({ run }) => run))].map((run) => ({ run, kind, value: index.scores[m.name][run], status: "valid", reason: "", column: 0, metric: n, whole: true }));
      }
      for (const r of cells) r.metric = n;
      return cells.filter(({ value, status }) => value !== null || (status !== "valid" && status !== "suspect"));
    });
    return { runs, readings: chosen, other };
  }

  /** @type {(index: QueryIndex, q: Query) => boolean} Whether a plot is of points: its x is a score or a size. */
  const isScatter = (index, q) => {
    const [across, isSize] = [metricNamed(index, q.x), ["params_b", "active_b", "size_gb"].includes(q.x)];
    if (q.form === "scatter" && !across && !isSize) throw new QueryError("A scatter needs a metric or a size across.");
    return q.form ? q.form === "scatter" : Boolean(across?.score) || isSize;
  };

  /** @type {(d: QueryDimension, r: QueryReading) => number} The index of a reading's value. */
  const at = (d, r) => (d.name === "metric" ? r.metric : d.of[d.ofCells ? r.kind : r.run]);

  return { keywords, list, unknown, at, dimension, metric, metricNamed, namesOf, match, parse, distinct, varies, passing, choose, isScatter };
})();
