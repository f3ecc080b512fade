// Words a table across runs, as the Go package queryview does in table.go and notes.go.

/**
 * @typedef {{text: string, tone?: string, look?: string, note?: string, detail?: string, hint?: string, run?: number, span?: number}} WordedCell
 * @typedef {(p: QueryReading, m: QueryMetric) => number | null | undefined} OtherFigure Another metric of a place's cell.
 */

class QueryWords {
  static wideColumns = 7;

  /** @type {(separator: string, ...parts: (string | undefined)[]) => string} */
  static join = (separator, ...parts) => parts.filter(Boolean).join(separator);
  /** @type {(items: string[]) => string} */
  static and = (items) => QueryWords.join(" and ", items.slice(0, -1).join(", "), items.at(-1));
  /** @type {(dimensions: QueryDimension[]) => string} */
  static inSentence = (dimensions) => QueryWords.and(dimensions.map(({ name }) => name.replace(/^settings\./, "")));
  /** @type {(axis: QueryDimension[]) => string} */
  static axisLabel = (axis) => axis.map(({ label }) => label).join(", ");

  /** @type {(p: QueryPlace | undefined) => p is QueryPlace & {value: number}} */
  static trusted = (p) => p?.status === "valid" && p.value !== null;
  /** @type {(value: number, base: number) => number | undefined} A change in percent, which means nothing from zero or below it. */
  static against = (value, base) => (value < 0 || base <= 0 ? undefined : percentOf(value / base));

  /** @type {(row: QueryRow, p: QueryPlace | undefined) => number} How near a place comes to the best of its row, and 0 if it is not ranked. */
  static ofBest({ places, leader }, p) {
    if (leader < 0 || !QueryWords.trusted(p)) return 0;
    const [low, high] = [p.value, places[leader]?.value ?? 0].sort((a, b) => a - b);
    if (low === high) return 1;
    return low > 0 ? low / high : 0;
  }

  /** @type {(row: QueryRow, p: QueryPlace) => string} The class that shows how a place stands in its row. */
  static shade(row, p) {
    const valid = row.places.filter((other) => other?.status === "valid");
    if (p.best) return row.leader < 0 || valid.filter((other) => other?.best).length <= Math.max(1, valid.length / 3) ? "winner" : "";
    if (row.leader < 0 || !QueryWords.trusted(p) || p.tooNoisy) return "";
    return QueryWords.ofBest(row, p) < 0.5 ? "far" : "behind";
  }

  /** @type {(row: QueryRow) => number} The column of its leader or of its only valid figure, or else -1. */
  static topOf({ places, leader }) {
    const trusted = places.flatMap((p, i) => (QueryWords.trusted(p) ? [i] : []));
    return trusted.length === 1 ? trusted[0] : leader;
  }

  /** @type {(row: QueryRow) => string} How its top stands to the next. */
  static standing(row) {
    const ties = row.places.filter((p) => p?.best).length - 1;
    if (!row.places.some(QueryWords.trusted)) return "no valid figure";
    if (row.leader < 0) return QueryWords.topOf(row) < 0 ? "not ranked" : "alone";
    if (ties) return `tied with ${formatNumber(ties, 0)}`;
    if (row.places.some((p) => p?.tooNoisy)) return "too noisy to tell";
    const ratio = 1 / Math.max(...row.places.map((p, i) => (i === row.leader ? 0 : QueryWords.ofBest(row, p))));
    if (ratio === Infinity) return "leads";
    return `leads by ${ratio >= 2 ? `${formatNumber(ratio, 1)}×` : `${formatNumber(percentOf(ratio), Number(ratio < 1.1))}%`}`;
  }

  /**
   * A run's label loses the parts that all the shown runs have.
   * @param {QueryHead[]} heads
   * @param {number} axis How many of a head's values are of the axis.
   * @returns {string[][][]} For each head, the parts of each of its values.
   */
  static headWords(heads, axis) {
    const runs = heads.flat().flatMap(({ dimension: { parts }, index }) => (parts ? [parts[index]] : []));
    const shared = runs[0]?.filter((part) => runs.every((parts) => parts.includes(part)));
    return heads.map((head) =>
      head.map(({ dimension, index }, i) => {
        const alone = i === 0 && axis > 0 && !head.slice(1, axis).some((c) => c.dimension.name === "cell");
        if (i > 0 && !dimension.values[index].key && ["variant", "label"].includes(dimension.name)) return [];
        if (!dimension.parts) return [dimension.values[index][alone ? "label" : "said"]];
        const telling = dimension.parts[index].filter((part) => !shared.includes(part));
        return telling.length ? telling : dimension.parts[index];
      }),
    );
  }

  /**
   * @param {QueryIndex} index
   * @param {Query} q
   * @param {QueryTable} table
   * @param {OtherFigure} other
   */
  constructor(index, q, table, other) {
    this.index = index;
    this.q = q;
    this.table = table;
    this.other = other;
    const load = querySelect.dimension(index, "load");
    const several = this.has((p) => p !== undefined && p.value !== null && load.values[load.of[p.kind]]?.key !== "1");
    this.metric = q.metrics[0].name === "total_tps" && !several ? { ...q.metrics[0], label: "Speed", title: "Speed" } : q.metrics[0];
    this.rows = QueryWords.headWords(table.rows.map(({ head }) => head), q.x ? 0 : table.rowAxis.length);
    const bareNumbers = !q.x && table.columns.some(({ head: [c] }) => c && !c.dimension.ofCells && c.dimension.values[c.index].number !== null);
    this.columns = QueryWords.headWords(table.columns.map(({ head }) => head), bareNumbers ? 0 : table.columnAxis.length);
    this.ranked = table.rows.filter(({ leader }) => leader >= 0).length;
    const phase = querySelect.dimension(index, "phase");
    /** @type {(p: QueryPlace) => boolean} */
    this.isPrefill = (p) => phase.values[phase.of[p.kind]].key === "prefill";
    this.slowPrefill = this.has((p) => p !== undefined && (p.value ?? 100) < 100 && q.metrics[p.metric].name === "total_tps" && this.isPrefill(p));
  }

  /** @type {(wanted: (p: QueryPlace | undefined) => boolean) => boolean} */
  has = (wanted) => this.table.rows.some(({ places }) => places.some(wanted));
  /** @type {(page: boolean) => boolean} On a page, a wide table's cell has room for its figure alone. */
  terse = (page) => page && this.table.columns.length >= QueryWords.wideColumns;
  /** @type {(i: number) => string} */
  columnName = (i) => QueryWords.join(" · ", ...this.columns[i].flat()) || this.metric.label;
  /** @type {(p: QueryPlace) => string} */
  figure = (p) => formatFigure(p.value, this.isPrefill(p) && this.q.metrics[p.metric].name === "total_tps" && !this.slowPrefill ? 0 : this.q.metrics[p.metric].decimals);

  /** @type {(words: string) => string} The words, if several figures share the lead of a row or, with the metrics across, of a column. */
  ifTied = (words) => {
    const led = this.table.rows.flatMap(({ places }, row) => places.flatMap((p, column) => (p?.best ? [this.q.columns.includes("metric") ? column : row] : [])));
    return new Set(led).size < led.length ? words : "";
  };

  subtitle() {
    const { metric, table } = this;
    const explained = !table.columnAxis.length || table.columnAxis.some(({ name }) => ["run", "label", "cell", "metric"].includes(name));
    const what = QueryWords.join(", ", ...(this.q.byMetric ? ["Metrics"] : [metric.title, metric.unit, metric.better === "lower" ? "lower is better" : ""]), explained ? "" : `by ${QueryWords.inSentence(table.columnAxis)}`);
    return QueryWords.join(" · ", what, ...table.shared);
  }

  /** @returns {{groups: WordedCell[], heads: WordedCell[]}} Without groups, the first is empty. */
  columnHeads(page = false) {
    const { columns, columnAxis, rowAxis, facts } = this.table;
    const parts = columns.map((_, i) => {
      if (this.columns[i].length > 1) return [this.columns[i][0].join(" · "), QueryWords.join(" · ", ...this.columns[i].slice(1).flat())];
      const name = this.columnName(i);
      if (columns.length < QueryWords.wideColumns || columnAxis[0].ofCells) return ["", name];
      const [first, ...others] = this.columns[i][0];
      if (others.length) return [first, others.join(" · ")];
      if (name.includes("·")) return ["", name]; // Its first word would part it from the dot.
      const [group, ...rest] = name.split(" ");
      return [group, rest.join(" ")];
    });
    /** @type {WordedCell[][]} */
    const [groups, heads] = [[{ text: "", span: 1 + facts.length }], [{ text: QueryWords.axisLabel(rowAxis) || "Figure" }, ...facts.map(({ label }) => ({ text: label }))]];
    for (let start = 0, end; start < columns.length; start = end) {
      for (end = start + 1; parts[start][0] && parts[end]?.[0] === parts[start][0]; ) end++;
      const alone = end - start === 1 && columnAxis.length < 2;
      for (let i = start; i < end; i++) heads.push({ text: alone ? this.columnName(i) : parts[i][1], hint: this.columnName(i), look: columns[i].base ? "base" : "" });
      groups.push({ text: alone ? "" : parts[start][0], span: end - start });
    }
    if (!groups.some(({ text }) => text)) return { groups: [], heads };
    const rest = heads.filter(({ text, hint }) => hint && text !== hint);
    const [word] = rest[0]?.text.split(" ") ?? [];
    if (this.terse(page) && !facts.length && rest.every(({ text }) => text.startsWith(`${word} `) && !text.includes("·"))) {
      heads[0].note = word;
      for (const head of rest) head.text = head.text.slice(word.length + 1);
    }
    return { groups, heads };
  }

  /**
   * @param {number} i
   * @returns {WordedCell}
   */
  rowHead(i, page = false) {
    const row = this.table.rows[i];
    const words = this.rows[i].map((parts) => parts.join(" · "));
    const [text = this.metric.label] = words.splice(Math.max(0, this.table.rowAxis.findIndex(({ name }) => name === "cell")), 1);
    const head = { text, note: QueryWords.join(" · ", ...words) };
    if (!page || !this.ranked) return head;
    const top = QueryWords.topOf(row);
    return { ...head, look: "led", detail: QueryWords.join(", ", top < 0 ? "" : this.columnName(top), QueryWords.standing(row)) };
  }

  /** @type {(row: QueryRow) => WordedCell[]} One value if the row's runs agree, else that of each place. */
  facts = ({ places }) =>
    this.table.facts.map((d) => {
      const values = places.flatMap((p) => (p && ((p.kind >= 0 && !p.whole) || !d.ofCells) ? [d.values[querySelect.at(d, p)]] : []));
      const said = new Set(values).size === 1 ? values.slice(0, 1) : values;
      return { text: values.some(({ key }) => key) ? said.map(({ label }) => label).join(" / ") : "—" };
    });

  /**
   * @param {QueryRow} row
   * @param {QueryPlace | undefined} p
   * @returns {WordedCell}
   */
  cell(row, p, page = false) {
    const { places, leader } = row;
    if (!p) return { text: "—", tone: "absent" };
    const [text = "", tone = ""] = { suspect: ["", "suspect"], error: ["Failed", "failed"], over_capacity: ["Over capacity", "over"], not_run: ["Not run", "absent"] }[p.status] ?? [];
    if (p.value === null) return { text, tone, hint: p.reason, run: p.run };
    const spread = p.noise === undefined || formatNumber(p.noise / 2, 1) === "0.0" ? "" : `±${formatNumber(p.noise / 2, 1)}%`;
    const behind = QueryWords.against(p.value, places[leader]?.value ?? 0);
    let [note, gap] = ["", ""];
    if (p.status === "suspect") note = "suspect";
    else if (p.change !== undefined) note = formatChange(p.change);
    else if (!this.q.relative && leader < 0) note = spread;
    else if (!this.q.relative && leader !== p.column && behind !== undefined) gap = formatChange(behind);
    if (!this.terse(page)) [note, gap] = [note || gap, ""];
    const hint = QueryWords.join(" · ", p.reason, gap && `${gap} against the best`, spread && note !== spread ? `spread ${spread}` : "");
    const look = QueryWords.join(" ", QueryWords.shade(row, p), page && this.ranked && p.column === QueryWords.topOf(row) ? "first" : "");
    return { text: this.figure(p), tone: p.best ? "best" : tone, look, note, detail: QueryWords.join(" · ", p.tooNoisy ? "too noisy to tell" : "", this.detail(p)), hint, run: p.run };
  }

  /**
   * @param {QueryPlace} p
   * @returns {string}
   */
  detail(p) {
    const others = (this.q.byMetric ? [] : this.q.metrics.slice(1)).filter((m) => this.other(p, m) != null).map((m) => QueryWords.join(" ", m.label, formatFigure(this.other(p, m), m.decimals), m.unit));
    if (p.among < 2) return QueryWords.join(" · ", ...others, p.open);
    const chosen = `${this.q.keep} of ${formatCount(p.among, p.open ? "cell" : "run")}`;
    return QueryWords.join(" · ", ...others, p.open, QueryWords.join(": ", chosen, p.who ?? ""));
  }

  /** @returns {WordedCell[][]} */
  foot(page = false) {
    const { columns, commonRows } = this.table;
    if (this.ranked < 2) return [];
    const blanks = this.table.facts.map(() => ({ text: "" }));
    const note = page ? QueryWords.join("; ", commonRows ? `geometric mean of ${formatCount(commonRows, "full row")}` : "", this.ifTied("a tie is a win")) : "";
    if (!commonRows) return [[{ text: "Wins", note }, ...blanks, ...columns.map(({ wins }) => ({ text: formatNumber(wins, 0) }))]];
    const top = Math.max(...columns.map(({ ofBest }) => ofBest));
    return [[{ text: "Against the best", note }, ...blanks, ...columns.map(({ ofBest, wins }) => ({ text: `${formatNumber(100 * ofBest, 1)}%`, note: formatCount(wins, "win"), tone: formatNumber(100 * ofBest, 1) === formatNumber(100 * top, 1) ? "best" : "" }))]];
  }

  /**
   * @param {string} rows What to call them.
   * @param {string} columns
   * @returns {string[]}
   */
  warnings(rows, columns) {
    const { split, differences } = this.table;
    const notes = split.length ? [`${rows[0].toUpperCase()}${rows.slice(1)} are split by ${QueryWords.inSentence(split)}, where measurements would otherwise be mixed.`] : [];
    [`within ${rows}`, `between ${columns}`, `between ${rows}`].forEach((where, along) => {
      const said = differences.filter((d) => d.along === along).map(({ dimension, shown }) => {
        const values = shown.map(({ label }) => label).join(", ");
        return `${QueryWords.inSentence([dimension])} (${shown.length > 3 || [...values].length > 60 ? formatCount(shown.length, "value") : values})`;
      });
      if (said.length > 6) said.splice(5, Infinity, `${formatNumber(said.length - 5, 0)} more`);
      if (said.length) notes.push(`Also different ${where}: ${QueryWords.and(said)}.`);
    });
    const depth = querySelect.dimension(this.index, "depth");
    const byContext = [...this.table.rowAxis, ...this.table.columnAxis].some(({ name }) => name === "context");
    if (byContext && this.has((p) => p !== undefined && p.value !== null && this.isPrefill(p) && Boolean(depth.values[depth.of[p.kind]].number))) {
      notes.push("A prefill's context includes its depth: cached tokens, which were not timed.");
    }
    return notes;
  }

  /** @returns {string[]} */
  notes(page = false) {
    const { ranked, q, table } = this;
    const key = [];
    if (q.byMetric && q.metrics.some(({ better }) => better === "lower")) key.push("An arrow means that lower is better.");
    const within = `within ${formatShort(this.index.threshold)}%`;
    if (page && ranked) key.push(`Bold is the best${this.ifTied(` or tied (${within}, or twice that if noisy), plain a tie of many`)}, grey is behind, and orange over 2× behind.`);
    else if (this.has((p) => Boolean(p?.best))) key.push(`The best of a ${q.columns.includes("metric") ? "column" : "row"} is marked${this.ifTied(`, and ties with any ${within} of it, or twice that where noise covers the gap`)}.`);
    const bases = table.columns.flatMap(({ base }, i) => (base ? [this.columnName(i)] : []));
    const base = bases.length === 1 ? bases[0] : `the column with ${q.relative} that is otherwise the same`;
    if (q.relative || (ranked && !this.terse(page))) key.push(q.relative ? `Percentages are changes against ${base}.` : "Percentages are gaps to the best.");
    if (ranked > 1 && !page) key.push(table.commonRows ? `The last row is a geometric mean over the ${formatCount(table.commonRows, "row")} that every column has${this.ifTied("; a tie counts as a win")}.` : this.ifTied("A tie counts as a win."));
    if (this.has((p) => p?.status === "suspect")) key.push("A suspect figure is not ranked.");
    if (this.has((p) => !p)) key.push("A dash was not measured.");
    return [...this.warnings("rows", "columns"), ...(key.length ? [QueryWords.join(" ", ...key)] : [])];
  }
}
