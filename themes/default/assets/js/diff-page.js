// A diff as a page: the same elements that diff.html makes ahead of time.

/**
 * @param {Difference} d
 * @param {string} root The way from the page to the site's root.
 * @param {string} [wanted] The name of a metric to show first.
 * @returns {HTMLElement[]}
 */
function diffElements(d, root, wanted) {
  const words = diffWords;

  /** @type {(a: DiffSource, b: DiffSource) => string} */
  const address = (a, b) => `${root}compare/index.html?${new URLSearchParams({ a: a.id, b: b.id })}`;

  /** @type {(text: string, kind: string) => HTMLElement[]} */
  const paragraph = (text, kind) => (text ? [element("p", { class: kind }, text)] : []);

  /** @type {(id: string, title: string, ...content: HTMLElement[]) => HTMLElement} */
  const section = (id, title, ...content) => element("section", { id }, element("h2", {}, title), ...content);

  function header() {
    const [outcome, tone] = [diffRules.say(d.outcome), diffRules.tones[d.outcome] ?? "level"];
    const verdict = element("p", { class: "verdict" }, element("b", { class: `outcome ${tone}` }, outcome), " ", diffSentence.reasons(d).join(" · "));
    const [a, b] = [d.a, d.b].map(({ id, title, line }, i) => {
      const [link, apart] = [element("a", { href: `${root}runs/${encodeURI(id)}/index.html` }, title), diffSentence.apart(d, i ? "b" : "a")];
      return element("p", {}, element("b", {}, "AB"[i]), " ", link, " ", ...(apart ? [element("strong", {}, apart), " "] : []), element("small", {}, line));
    });
    const { headline, lines } = diffSentence.head(d);
    const rest = lines.length ? [element("ul", { class: "diff-lines" }, ...lines.map((line) => element("li", {}, line)))] : [];
    const swap = element("a", { class: "button swap needs-js", href: address(d.b, d.a) }, "Swap");
    return element("header", { class: "lead diff-lead" }, verdict, element("h1", {}, headline), ...rest, element("div", { class: "sides" }, a, b, swap));
  }

  function warnings() {
    const items = words.warnings(d).map((warning) => element("li", {}, warning));
    return items.length ? [element("ul", { class: "notice", "aria-label": "Caveats" }, ...items)] : [];
  }

  function settings() {
    const { rows: changed, same, unknown, incidental, extra } = d.settings;
    /** @type {(title: string, pairs: SettingPair[], absent: string) => HTMLElement[]} */
    const fold = (title, pairs, absent) =>
      pairs.length
        ? [element("details", pairs === extra ? { open: "" } : {}, element("summary", {}, `${title} (${formatNumber(pairs.length, 0)})`), diffTables.settings(title, "dense", pairs, absent))]
        : [];
    return section(
      "settings",
      "Settings",
      ...paragraph(words.settingsNote(d), "subtitle"),
      ...(changed.length ? [diffTables.settings("Settings that differ", "changes", changed, "not set")] : []),
      ...fold("Other facts that differ", extra, "not stated"),
      ...fold("The same in both", same, ""),
      ...fold("Not known for both runs", unknown, "unknown"),
      ...fold("Ports, paths and the like, which do not count", incidental, "not set"),
    );
  }

  /** @type {(g: DiffGrid, metric: DiffMetric) => {label: string, subtitle: string, table: HTMLElement}} */
  function panel(g, metric) {
    const what = metric.lowerIsBetter ? `${metric.label}${metric.unit && ` in ${metric.unit}`}, lower is better` : `${metric.label} ${metric.unit}`.trim();
    const subtitle = g.list ? what : `${what} · ${g.loads.length === 1 ? words.load(g.loads[0]) : "change from A to B"}`;
    return { label: metric.label, subtitle, table: diffTables.changes(g, metric, d.threshold) };
  }

  /** @type {(g: DiffGrid, trends: DiffTrend[]) => DiffMetric[]} The metrics that a phase shows cell by cell. */
  function shownMetrics(g, trends) {
    const moves = d.moves.filter((m) => m.phase === g.phase && (m.standsIn || !m.metric.score));
    const alone = !g.list && g.loads.length === 1 && g.loads[0].concurrency === 1;
    /** @type {(name?: string) => DiffMetric[]} */
    const measured = (name) => trends.map((t) => t.metric).filter((metric) => metric.name === name);
    const metrics = [
      ...measured(wanted),
      ...measured(moves.find((m) => m.leads)?.metric.name),
      ...(moves[0]?.standsIn ? [] : [diffRules.total]),
      ...moves.map((m) => m.metric),
      ...diffRules.usual.filter((name) => !alone || name !== "per_request_tps").flatMap(measured),
    ];
    return [...new Set(metrics)].slice(0, diffRules.mostMatrices);
  }

  /** @type {(g: DiffGrid) => HTMLElement} */
  function phase(g) {
    const id = g.phase.replaceAll("_", "-");
    const trends = d.trends.filter((t) => t.phase === g.phase);
    const panels = shownMetrics(g, trends).map((metric) => panel(g, metric));
    if (trends.length > panels.length) {
      panels.push({ label: "All metrics", subtitle: diffRules.say("means"), table: diffTables.means(trends, address(d.a, d.b)) });
    }
    const choices = panels.map(({ label }, i) => element("label", {}, element("input", { type: "radio", name: id, ...(i ? {} : { checked: "" }) }), label));
    const chooser = panels.length > 1 ? [element("fieldset", { class: "switch" }, element("legend", {}, "Metric"), ...choices)] : [];
    const shown = panels.map(({ subtitle, table }) => element("div", { class: "panel" }, ...paragraph(subtitle, "subtitle"), table));
    return section(id, words.heading(g.phase), element("div", { class: "switched" }, ...chooser, ...shown));
  }

  const grids = diffTables.grids(d);
  const capacity = diffTables.capacity(grids);
  const charts = diffCharts(grids);
  return [
    header(),
    ...warnings(),
    element("div", { class: "causes" }, settings(), ...(capacity ? [section("capacity", "Capacity", ...paragraph(words.budgetNote(d), "subtitle"), capacity)] : [])),
    ...grids.map(phase),
    ...[words.noiseNote(d), words.rateNote(d), words.unmatchedNote(d)].flatMap((note) => paragraph(note, "footnote")),
    ...(charts.length ? [section("charts", "Charts", element("div", { class: "charts" }, ...charts))] : []),
  ];
}

/**
 * Overlays the curves of two runs, A dashed and B solid.
 * @param {DiffGrid[]} grids
 * @returns {HTMLElement[]}
 */
function diffCharts(grids) {
  /** @typedef {{name: string, style: number, dashed: boolean, cells: DiffMeasurement[]}} DiffLine */
  const [total, perRequest, ttft] = ["total_tps", "per_request_tps", "ttft_ms"].map(diffRules.metric);

  /** @type {(cells: DiffCell[], suffix: string, style: number) => DiffLine[]} */
  const linePair = (cells, suffix, style) => [
    { name: `A${suffix}`, style, dashed: true, cells: cells.flatMap((c) => c.a ?? []) },
    { name: `B${suffix}`, style, dashed: false, cells: cells.flatMap((c) => c.b ?? []) },
  ];

  /** @type {(g: DiffGrid, lines: DiffLine[], metric: DiffMetric, x: DrawnAxis, across: (cell: CellKey) => number | undefined) => HTMLElement[]} */
  function plot(g, lines, metric, x, across) {
    /** @type {(cell: DiffMeasurement) => DrawnPoint[]} */
    function point(cell) {
      const [px, py] = [across(cell), diffing.valueOf(cell, metric)];
      if (cell.status !== "valid" || px === undefined || py === undefined) return [];
      return [{ x: px, y: py, text: `${formatFigure(py, metric.decimals)} ${metric.unit}` }];
    }
    const series = lines.map((line) => ({ ...line, points: line.cells.flatMap(point) })).filter(({ points }) => points.length > 0);
    if (!series.some(({ points }) => points.length > 1)) return [];
    const values = series.flatMap(({ points }) => points.map(({ y }) => y));
    const log = metric.lowerIsBetter && Math.min(...values) > 0 && Math.max(...values) > 100 * Math.min(...values);
    const note = `${metric.unit}${log ? ", log scale" : ""} · ${diffWords.spaced(g.phase)}`;
    return [drawChart({ title: metric.title, note, x, y: { title: "", log, label: plainTick }, series })];
  }

  /** @type {(value: number) => string} */
  const plainTick = (value) => (value >= 1e6 ? `${formatShort(value / 1e6)}M` : formatShort(value));

  /** @type {(g: DiffGrid) => HTMLElement[]} */
  function againstLoad(g) {
    const byRate = g.loads.some((load) => load.request_rate > 0);
    const pairs = g.rows.flatMap((row, style) => {
      const cells = row.cells.flatMap((c) => (c && diffTables.hasFigure(c) && c.key.request_rate > 0 === byRate ? [c] : []));
      return cells.length > 1 ? [linePair(cells, ` · ${row.label}${row.label.includes(" ") ? "" : " context"}`, style)] : [];
    });
    const lines = pairs.filter((_, i) => [0, Math.floor(pairs.length / 2), pairs.length - 1].includes(i)).flat();
    const x = { title: byRate ? "Offered requests a second" : "Requests at once", log: true, label: plainTick };
    return [total, byRate ? ttft : perRequest].flatMap((metric) => plot(g, lines, metric, x, (key) => key.request_rate || key.concurrency || undefined));
  }

  /** @type {(p: DiffMeasurement, c: DiffMeasurement) => boolean} */
  const onlyDeeper = (p, c) =>
    c.context > p.context &&
    c.output_length === p.output_length &&
    c.workload === p.workload &&
    c.tool === p.tool &&
    (c.cached_tokens + p.cached_tokens === 0 || c.context - c.cached_tokens === p.context - p.cached_tokens);

  /** @type {(g: DiffGrid) => HTMLElement[]} */
  function againstContext(g) {
    const cells = g.rows.map((row) => row.first);
    if (!cells.every((c, i) => i === 0 || onlyDeeper(cells[i - 1].key, c.key))) return [];
    const [a, b] = linePair(cells, "", 0);
    return plot(g, [{ ...a, style: 4 }, b], total, { title: "Context", log: false, label: formatTokens }, (key) => key.context);
  }

  const charts = grids.filter((g) => g.loads.length > 1).flatMap(againstLoad);
  return charts.length ? charts : grids.filter((g) => g.loads.length === 1 && !g.list).flatMap(againstContext);
}
