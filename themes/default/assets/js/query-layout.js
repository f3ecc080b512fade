// Puts a query's measurements in rows and columns, as the Go package query does in layout.go.

/**
 * @typedef {{dimension: QueryDimension, index: number}[]} QueryHead
 * @typedef {QueryReading & {among: number, best: boolean, tooNoisy?: boolean, open: string, who?: string, change?: number}} QueryPlace A failed attempt has the kind -1.
 * @typedef {{head: QueryHead, places: (QueryPlace | undefined)[], leader: number}} QueryRow
 * @typedef {{head: QueryHead, wins: number, ofBest: number, base: boolean}} QueryColumn
 * @typedef {{dimension: QueryDimension, shown: QueryValue[], along: number}} QueryDifference Along is 0 within rows, 1 between columns, 2 between rows.
 * @typedef {object} QueryTable
 * @property {QueryRow[]} rows
 * @property {QueryColumn[]} columns
 * @property {QueryDimension[]} rowAxis
 * @property {QueryDimension[]} columnAxis
 * @property {QueryDimension[]} facts Those of show=.
 * @property {QueryDimension[]} split
 * @property {string[]} shared What all cells and runs have in common.
 * @property {QueryDifference[]} differences
 * @property {number} commonRows
 *
 * @typedef {object} QueryLayout A table, and what it was made from.
 * @property {QueryIndex} index
 * @property {Query} q
 * @property {number[]} runs
 * @property {QueryTable} table
 * @property {QueryMetric[]} metrics
 * @property {QueryDimension[]} varying
 * @property {QueryDimension[]} cellDimensions
 * @property {(name: string) => QueryDimension} named
 * @property {(metric: number, a: number, b: number) => number} better
 */

const queryLayout = (() => {
  const { at } = querySelect;
  const statuses = ["valid", "suspect", "error", "over_capacity", "not_run"];
  /** Of rows times columns, as in table.go. */
  const maxPlaces = 500_000;
  /** The number of columns from which a table has no room to name a chosen run. */
  const roomyColumns = 4;

  /** @type {(readings: QueryReading[], axis: QueryDimension[], head: QueryHead, found: (head: QueryHead, readings: QueryReading[]) => void) => void} */
  function groups(readings, [dimension, ...rest], head, found) {
    if (!dimension) return found(head, readings);
    /** @type {QueryReading[][]} */
    const byValue = [];
    for (const r of readings) (byValue[at(dimension, r)] ??= []).push(r);
    byValue.forEach((alike, index) => groups(alike, rest, [...head, { dimension, index }], found));
  }

  /** @type {(readings: QueryReading[], d: QueryDimension) => boolean} Two readings in one place differ. */
  const collide = (readings, d) => readings.some((r, i) => i > 0 && r.column === readings[i - 1].column && at(d, r) !== at(d, readings[i - 1]));

  /** @type {(readings: QueryReading[], d: QueryDimension) => boolean} The figures of a row differ. */
  function mixes(readings, d) {
    const first = readings.find(({ value }) => value !== null);
    return first !== undefined && readings.some((r) => r.value !== null && at(d, r) !== at(d, first));
  }

  /** @type {(index: QueryIndex, kinds: number[], shown: string[]) => {cell: QueryDimension, shared: string}} */
  function openCell({ aspects }, kinds, shown) {
    const agreed = aspects.filter(({ texts }) => kinds.every((k) => texts[k] === texts[kinds[0]]));
    const open = aspects.filter((a) => !agreed.includes(a) && !a.dimensions.some((name) => shown.includes(name)));
    /** @type {(some: QueryAspect[], kind: number) => string} */
    const say = (some, kind) => some.map(({ texts }) => texts[kind]).filter(Boolean).join(" · ");
    const labels = kinds.map((k) => say(open, k) || say(agreed, k) || "other");
    const distinct = [...new Set(labels)];
    /** @type {number[]} */
    const of = [];
    kinds.forEach((k, i) => (of[k] = distinct.indexOf(labels[i])));
    const values = distinct.map((label) => ({ key: label, label, said: label, number: null }));
    return { cell: { name: "cell", label: "Cell", values, of, ofCells: true, ordered: false }, shared: say(agreed, kinds[0]) };
  }

  /** @type {(metrics: QueryMetric[]) => QueryDimension} */
  function metricDimension(metrics) {
    const labels = metrics.map((m) => `${m.label}${m.unit && `, ${m.unit}`}${m.better === "lower" ? " ↓" : ""}`);
    return { name: "metric", label: "Metric", of: [], ofCells: true, ordered: false, values: labels.map((label, i) => ({ key: metrics[i].name, label, said: label, number: null })) };
  }

  /** @type {(index: QueryIndex, name: string) => QueryDimension | undefined} */
  function scoreDimension(index, name) {
    const m = querySelect.metricNamed(index, name);
    if (!m || !index.scores[m.name]) return undefined;
    const texts = index.scores[m.name].map((score) => (score === null ? "" : formatFigure(score, m.decimals)));
    const distinct = [...new Set(texts)];
    const values = distinct.map((key) => ({ key, label: key || "not recorded", said: key, number: null }));
    return { name: m.name, label: m.label, of: texts.map((text) => distinct.indexOf(text)), ofCells: false, ordered: false, values };
  }

  class Layout {
    /**
     * @param {QueryIndex} index
     * @param {Query} q
     * @param {number[]} runs
     * @param {QueryReading[]} readings
     * @param {string[][]} axes The names of the rows' dimensions, and the columns'.
     */
    constructor(index, q, runs, readings, axes) {
      this.index = index;
      this.q = q;
      this.runs = runs;
      /** @param {string} name */
      this.named = (name) => querySelect.dimension(index, name);
      const shown = axes.flat().map((name) => (name === "cell" || name === "metric" ? name : this.named(name).name));
      const twice = shown.find((name, i) => shown.indexOf(name) < i);
      if (twice) throw new QueryError(`${twice} is on an axis twice. Choose it once.`);
      const { cell, shared } = openCell(index, [...new Set(readings.map(({ kind }) => kind))].sort((a, b) => a - b), shown);
      const whole = readings.every((r) => r.whole);
      if (whole) cell.values[0] = { key: "Whole run", label: "Whole run", said: "Whole run", number: null };
      this.metrics = q.byMetric ? q.metrics : q.metrics.slice(0, 1);
      const made = [cell, metricDimension(this.metrics)];
      /** @param {string} name */
      const own = (name) => made.find((d) => d.name === name) ?? this.named(name);
      const [[rowAxis, columnAxis], facts] = [axes.map((names) => names.map(own)), q.show.map((name) => scoreDimension(index, name) ?? own(name))];
      this.acrossCells = columnAxis.some((d) => d.ofCells && d.name !== "metric");
      this.cell = cell;
      this.cellDimensions = index.dimensions.filter((d) => d.ofCells);
      this.varying = index.telling.map(this.named).filter((d) => querySelect.varies(d, runs));
      /** @type {QueryTable} */
      this.table = { rows: [], columns: [], rowAxis, columnAxis, facts, split: [], shared: [whole ? "" : shared, ...q.limits.map(({ said }) => said)], differences: [], commonRows: 0 };
      this.readings = readings;
    }

    /** @type {(metric: number, a: number, b: number) => number} */
    better = (metric, a, b) => (this.metrics[metric].better === "lower" ? a - b : b - a);

    /** @param {boolean} limited */
    place(limited) {
      const { table } = this;
      /** @type {QueryReading[]} */
      const inColumns = [];
      groups(this.readings, table.columnAxis, [], (head, readings) => {
        for (const r of readings) {
          r.column = table.columns.length;
          inColumns.push(r);
        }
        table.columns.push({ head, wins: 0, ofBest: NaN, base: false });
      });
      /** @type {[QueryHead, QueryReading[]][]} */
      const rows = [];
      /** @type {(head: QueryHead, readings: QueryReading[]) => void} */
      const split = (head, readings) => {
        const by = this.splitter(readings);
        if (by && !table.split.includes(by)) table.split.push(by);
        if (by) groups(readings, [by], head, split);
        else rows.push([head, readings]);
      };
      groups(inColumns, table.rowAxis, [], split);
      if (limited) this.checkSize(rows.length, table.columns.length);
      for (const [head, readings] of rows) this.addRow(head, readings);
    }

    /** @type {(rows: number, columns: number) => void} */
    checkSize(rows, columns) {
      if (columns <= 1 || rows * columns <= maxPlaces) return;
      const [down, across, most] = [rows, columns, maxPlaces].map((n) => n.toLocaleString("en"));
      const [shape, cure] = this.q.x ? [`${down} lines by ${across} values across`, "choose dimensions with fewer values"] : [`${down} rows by ${across} columns`, "move a dimension from the columns to the rows"];
      throw new QueryError(`${shape} are more than the limit of ${most} places. Add a filter, or ${cure}.`);
    }

    /** @type {(head: QueryHead, readings: QueryReading[]) => void} */
    addRow = (head, readings) => {
      const { table, cell } = this;
      const hidesCell = this.q.keep === "best" && cell.values.length > 1 && !table.columnAxis.includes(cell) && !head.some((c) => c.dimension === cell);
      /** @type {[QueryReading[], number[]]} */
      const [kept, among] = [[], table.columns.map(() => 0)];
      for (const r of readings) {
        if (!among[r.column]++ || this.prefer(kept[r.column], r) > 0) kept[r.column] = r;
      }
      const places = among.map((count, column) => {
        if (!count) return undefined;
        const { run, kind, value, noise, status, reason, metric, whole } = kept[column];
        const who = count > 1 && among.length < roomyColumns ? this.who(kept[column], readings) : "";
        return { run, kind, value, noise, status, reason, metric, whole, column, who, among: count, best: false, open: hidesCell && !whole ? cell.values[cell.of[kind]].label : "" };
      });
      table.rows.push({ head, places, leader: -1 });
    };

    /** @type {(kept: QueryReading, row: QueryReading[]) => string} What tells a run from the others that it was chosen from. */
    who = (kept, row) => {
      const { facts } = this.table;
      let rivals = row.filter((r) => r.column === kept.column);
      const telling = [...facts, ...this.varying].filter((d) => {
        const before = rivals.length;
        rivals = rivals.filter((r) => at(d, r) === at(d, kept));
        return rivals.length < before && !facts.includes(d);
      });
      return QueryWords.join(" · ", ...telling.slice(0, 2).map((d) => d.values[at(d, kept)].said));
    };

    /**
     * @param {QueryReading[]} readings
     * @returns {QueryDimension | undefined} The dimension by which their row must be split.
     */
    splitter(readings) {
      const { cell, q, table } = this;
      /** @type {(name: string) => boolean} */
      const strays = (name) => !table.columnAxis.some((d) => d.name === name || d === cell) && mixes(readings, this.named(name));
      if (strays("phase") || collide(readings, this.named("phase"))) return q.keep === "best" ? this.named("phase") : cell;
      if (q.keep === "best") return undefined;
      /** @type {(d: QueryDimension) => boolean} */
      const unlike = (d) => collide(readings, d) || (!this.acrossCells && mixes(readings, d));
      const ofCells = unlike(cell) || strays("load") ? cell : this.cellDimensions.find(unlike);
      if (ofCells || q.keep === "latest" || !collide(readings, this.named("run"))) return ofCells;
      let [by, fewest] = [this.named("run"), Infinity];
      for (const d of this.varying.filter((candidate) => collide(readings, candidate))) {
        const { size } = new Set(readings.map((r) => at(d, r)));
        if (size < fewest) [by, fewest] = [d, size];
      }
      return by;
    }

    /** @type {(a: QueryReading, b: QueryReading) => number} The one to keep first. */
    prefer = (a, b) => {
      const { dates } = this.index;
      const best = this.q.keep === "latest" ? 0 : statuses.indexOf(a.status) - statuses.indexOf(b.status) || this.better(a.metric, a.value ?? 0, b.value ?? 0);
      return best || Number(dates[b.run] > dates[a.run]) - Number(dates[b.run] < dates[a.run]) || b.run - a.run || (this.q.keep === "latest" ? 0 : a.kind - b.kind);
    };

    fillFailures() {
      if (this.q.onlyScores || this.q.limits.length) return;
      const { rows, columns } = this.table;
      const tool = this.named("tool");
      for (const run of this.runs.filter((r) => r in this.index.failures)) {
        /** @type {(part: {head: QueryHead}) => boolean} */
        const holds = ({ head }) => head.every(({ dimension, index }) => dimension.ofCells || dimension.of[run] === index);
        for (const row of rows.filter(holds)) {
          columns.forEach((own, column) => {
            // Its tool must be one that measures this cell.
            const alike = () => (this.acrossCells ? rows.map(({ places }) => places[column]) : row.places);
            if (holds(own) && alike().some((p) => p && p.kind >= 0 && tool.of[p.run] === tool.of[run])) row.places[column] ??= { run, kind: -1, metric: 0, value: null, status: "error", reason: this.index.failures[run], column, among: 1, best: false, open: "" };
          });
        }
      }
    }
  }

  /** @type {(index: QueryIndex, q: Query, runs: number[], readings: QueryReading[], limited: boolean) => QueryTable} A plot's rows are its lines. */
  return (index, q, runs, readings, limited) => {
    if (!readings.some(({ value }) => value !== null)) throw new QueryError("No figure fits. Drop a filter, or choose another metric.");
    const isRanked = q.form === "bars" && !q.lines.length;
    if (q.form && !q.x) throw new QueryError("A form is for a plot. Choose what goes across.");
    if (["bars", "dots"].includes(q.form) && querySelect.metricNamed(index, q.x)) throw new QueryError("Bars and dots need a dimension across, and not a metric.");
    if (q.relative && (isRanked || q.form === "dots" || querySelect.isScatter(index, q))) throw new QueryError("This plot draws no line to be against.");
    if (q.x && ((q.show.length && !isRanked) || [...q.lines, ...querySelect.list(q.x)].includes("metric"))) throw new QueryError("Facts and an axis of metrics are for a table. Drop them from a plot.");
    const usual = q.onlyScores && q.columns.every((name) => name === "metric") ? "run" : "cell";
    let axes = [q.rows.length || q.columns.includes("cell") ? q.rows : [usual], q.columns];
    if (querySelect.isScatter(index, q)) axes = [q.lines.length ? q.lines : ["run"], []];
    else if (isRanked || q.form === "dots") axes = [querySelect.list(q.x), q.lines];
    else if (q.x) axes = [q.lines, querySelect.metricNamed(index, q.x) ? ["load"] : querySelect.list(q.x)];
    const layout = new Layout(index, isRanked ? { ...q, sort: q.sort || "best" } : q, runs, readings, axes);
    layout.place(limited);
    layout.fillFailures();
    queryRank.rank(layout);
    queryRank.sortRows(layout);
    queryDifferences(layout);
    if (q.relative && q.x) queryRank.relateLines(layout);
    else if (q.relative) queryRank.relateColumns(layout);
    return layout.table;
  };
})();
