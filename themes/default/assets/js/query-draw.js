// Shows a worded query as a table, as a plot or in Markdown, as the Go packages table and view do.

const queryDraw = (() => {
  const { join } = QueryWords;
  const [mostColumns, mostSeries, mostRanks] = [100, 40, 100];
  /** @type {(index: QueryIndex) => number} What is laid out at once, in the time that choosing among the runs leaves. */
  const mostPlaces = ({ ids }) => (ids.length > 2000 ? 250 : 700);

  /** @type {(w: QueryWords, run: number) => string} */
  const runAddress = (w, run) => `${siteRoot.href}runs/${encodeURIComponent(w.index.ids[run])}/index.html`;
  /** @type {(text: string) => HTMLElement} */
  const footnote = (text) => element("p", { class: "footnote" }, text);
  /** @type {(w: QueryWords, i: number, page?: boolean) => WordedCell[]} */
  const rowCells = (w, i, page) => [w.rowHead(i), ...w.facts(w.table.rows[i]), ...w.table.rows[i].places.map((p) => w.cell(w.table.rows[i], p, page))];

  /** @type {(w: QueryWords, c: WordedCell, scope?: string) => HTMLElement} */
  function cellElement(w, c, scope) {
    const cell = element(scope ? "th" : "td");
    for (const [name, value] of [["class", join(" ", c.tone, c.look)], ["scope", scope], ["title", c.hint], ["colspan", c.span]]) {
      if (value) cell.setAttribute(String(name), String(value));
    }
    if (!c.text && c.hint) cell.append(element("span", { class: "visually-hidden" }, c.hint));
    if (c.run !== undefined) cell.append(element("a", { href: runAddress(w, c.run) }, c.text));
    else if (scope?.startsWith("col")) cell.append(...c.text.split(/(?<=_)/).flatMap((piece) => [piece, element("wbr")]));
    else cell.append(c.text);
    for (const small of [c.note, c.detail]) if (small) cell.append(" ", element("small", {}, small));
    return cell;
  }

  /** @type {(w: QueryWords, whole: boolean) => HTMLElement[]} */
  function table(w, whole) {
    const { rows, columns } = w.table;
    if (columns.length > mostColumns) throw new QueryError(`That makes ${formatNumber(columns.length, 0)} columns. Put it in the rows, or add a filter.`);
    const { groups, heads } = w.columnHeads(true);
    const count = whole ? rows.length : Math.min(rows.length, Math.ceil(mostPlaces(w.index) / heads.length));
    /** @type {(cells: WordedCell[]) => HTMLElement} */
    const row = (cells) => element("tr", {}, ...cells.map((c, i) => cellElement(w, c, i ? undefined : "row")));
    const head = element("thead", {}, element("tr", {}, ...heads.map((c) => cellElement(w, c, "col"))));
    if (groups.length) head.prepend(element("tr", { class: "groups" }, ...groups.map((c) => cellElement(w, { span: 1, ...c }, c.text ? "colgroup" : undefined))));
    const body = element("tbody");
    for (let i = 0; i < count; i++) body.append(row(rowCells(w, i, true)));
    const grid = element("table", { class: w.terse(true) ? "grid wide" : "grid" }, element("caption", {}, w.subtitle()), head, body);
    if (w.foot().length) grid.append(element("tfoot", {}, ...w.foot(true).map(row)));
    const more = element("p", { class: "actions" }, element("button", { type: "button", class: "more" }, `Show all ${formatNumber(rows.length, 0)} rows`));
    return [
      ...(w.q.title ? [element("p", { class: "across-title" }, w.q.title)] : []),
      element("p", { class: "subtitle" }, w.subtitle()),
      element("div", { class: "scroll", role: "group", tabindex: "0", "aria-label": w.subtitle() }, grid),
      ...(count < rows.length ? [more] : []),
      ...w.notes(true).map(footnote),
    ];
  }

  /** @type {(w: QueryWords) => {axis: DrawnAxis, groups?: string[], places: number[]}} The x axis of a plot over a dimension. */
  function across(w) {
    const { columns, columnAxis } = w.table;
    const values = columns.map(({ head }) => head[0].dimension.values[head[0].index]);
    /** @type {(v: QueryValue) => string} */
    const scaleOf = (v) => `${v.number === null} ${v.key.endsWith("/s")}`;
    const ordered = w.q.form !== "bars" && columnAxis.length === 1 && columnAxis[0].ordered && values.length > 1 && values.every((v) => v.key && scaleOf(v) === scaleOf(values[0]));
    if (!ordered && w.q.form === "lines") throw new QueryError("Lines need several values across, on one scale. Choose bars.");
    const isLoad = ordered && columnAxis[0].name === "load";
    const labels = values.map((v, i) => (isLoad ? formatShort(v.number ?? 0) : w.columnName(i)));
    const places = values.map((v, i) => (!ordered ? i : columnAxis[0].name === "date" ? Date.parse(v.key) / 864e5 : (v.number ?? i)));
    const title = !isLoad ? QueryWords.axisLabel(columnAxis) : values[0].key.endsWith("/s") ? "Offered requests a second" : "Requests at once";
    const log = isLoad || (ordered && places[0] > 0 && Math.max(...places) >= 16 * places[0]);
    return { axis: { title, log, label: (x) => labels[places.indexOf(x)] }, groups: ordered ? undefined : labels, places };
  }

  /** @type {(w: QueryWords) => string} */
  const plainNote = ({ q, metric, table: { shared } }) => join(" · ", join(", ", q.title && metric.title, metric.unit), ...shared);
  /** @type {(w: QueryWords, i: number) => string} */
  const rowName = (w, i) => join(" · ", ...w.rows[i].flat());
  /** @type {(w: QueryWords, p: QueryPlace) => string} */
  const withUnit = ({ metric }, p) => join(" ", formatFigure(p.value, metric.decimals), metric.unit);

  /** @type {(w: QueryWords, chosen: boolean) => void} Cells that were chosen need only be of one phase. */
  function needOneCell(w, chosen) {
    const phase = querySelect.dimension(w.index, "phase");
    const kinds = w.table.rows.flatMap(({ places: [p] }) => (p?.status === "valid" ? [chosen ? phase.of[p.kind] : p.kind] : []));
    if (new Set(kinds).size > 1) throw new QueryError("This plot needs one cell for all runs. Choose a phase, a context and a load, or a phase and the best.");
  }

  /** @type {(chart: DrawnRanks, notes: string[], left: number, why: string) => HTMLElement[]} */
  function ranked(chart, notes, left, why) {
    if (chart.ranks.length > mostRanks) notes.push(`These are the first ${mostRanks} of ${formatNumber(chart.ranks.length, 0)}.`);
    if (left) notes.push(`Not drawn: ${formatCount(left, "measurement")} ${why}.`);
    return [drawRanks({ ...chart, ranks: chart.ranks.slice(0, mostRanks) }), ...notes.map(footnote)];
  }

  /** @type {(w: QueryWords) => HTMLElement[]} A bar for each row that has a valid figure, beside its facts. */
  function rankedBars(w) {
    const { q, metric, table: { rows, rowAxis, facts } } = w;
    needOneCell(w, q.keep === "best" || rowAxis.some((d) => d.ofCells));
    const longest = Math.max(0, ...rows.map(({ places: [p] }) => (p?.status === "valid" ? (p.value ?? 0) : 0))) || 1;
    const ranks = rows.flatMap((row, i) => {
      const [p] = row.places;
      if (p?.status !== "valid" || p.value === null) return [];
      const bar = { share: Math.max(0, p.value) / longest, href: runAddress(w, p.run), label: join(" · ", withUnit(w, p), w.detail(p)) };
      return [{ name: join(" · ", rowName(w, i), p.open), href: bar.href, facts: w.facts(row).map(({ text }) => text), figure: formatFigure(p.value, metric.decimals), marks: [bar] }];
    });
    if (!ranks.length) throw new QueryError("None of the chosen measurements has a valid figure to draw.");
    const [notes, remark] = [w.warnings("bars", "columns"), /\s*\(from the name\)$/];
    const fromName = ranks.filter((rank) => rank.facts.some((fact) => remark.test(fact)));
    for (const rank of fromName) rank.facts = rank.facts.map((fact) => fact.replace(remark, ""));
    if (fromName.length) notes.push(`Beside ${formatCount(fromName.length, "bar")}, the size is from the model's name.`);
    const heads = [QueryWords.axisLabel(rowAxis), ...facts.map(({ label }) => label), metric.unit || metric.label];
    const note = join(" · ", plainNote(w), metric.better === "lower" ? "lower is better" : "");
    return ranked({ title: q.title || metric.title, note, heads, strips: false, ranks }, notes, rows.length - ranks.length, "without a valid figure");
  }

  /** @type {(w: QueryWords) => HTMLElement[]} For each column, its figures as shares of the best of their rows. */
  function strips(w) {
    const { rows, columns, rowAxis, columnAxis, commonRows } = w.table;
    if (!w.ranked) throw new QueryError("Dots need valid figures of one cell from two strips. Choose other lines, or bars.");
    /** @type {(share: number) => string} */
    const percent = (share) => `${formatNumber(100 * share, 1)}%`;
    let left = 0;
    const ranks = [...columns].sort((a, b) => (commonRows && b.ofBest - a.ofBest) || b.wins - a.wins).map((column) => {
      const i = columns.indexOf(column);
      const marks = rows.flatMap((row, r) => {
        const p = row.places[i];
        if (!p) return [];
        const pair = [p.value ?? 0, row.places[row.leader]?.value ?? 0];
        const share = p.status === "valid" && Math.min(...pair) > 0 ? Math.min(...pair) / Math.max(...pair) : 0;
        const failure = { error: "Failed", over_capacity: "Over capacity" }[p.status];
        if (!failure && !share) {
          left++;
          return [];
        }
        const label = join(" · ", rowName(w, r), failure ?? `${withUnit(w, p)} · ${percent(share)} of the best`, w.detail(p));
        return [{ share, label, href: runAddress(w, p.run), best: p.best, failed: Boolean(failure) }];
      });
      return { name: w.columnName(i), facts: [], figure: commonRows ? percent(column.ofBest) : formatNumber(column.wins, 0), marks };
    }).filter(({ marks }) => marks.length);
    const mean = commonRows ? `The mean is geometric, over the ${formatNumber(commonRows, 0)} of ${formatNumber(rows.length, 0)} that every strip has.` : "";
    const key = join(" ", `A dot is a share of the best at its ${QueryWords.inSentence(rowAxis)}, coloured if it is the best or ties. A cross is a failure.`, mean);
    const heads = [QueryWords.axisLabel(columnAxis), commonRows ? "Mean" : "Wins"];
    return ranked({ title: w.q.title || w.metric.title, note: plainNote(w), heads, strips: true, ranks }, [key, ...w.warnings("comparisons", "strips")], left, "without a valid figure or a rival");
  }

  /** @type {(w: QueryWords, xMetric: QueryMetric | undefined) => HTMLElement[]} A labelled point for each row, and their frontier. */
  function scatter(w, xMetric) {
    const { q, metric, index } = w;
    const size = querySelect.dimension(index, xMetric ? "run" : q.x);
    const valid = w.table.rows.flatMap(({ places: [p] }, i) => (p?.status === "valid" ? [{ p, name: rowName(w, i) }] : []));
    needOneCell(w, q.keep === "best");
    const points = valid.flatMap(({ p, name }) => {
      const { number, label } = size.values[size.of[p.run]];
      const x = xMetric ? w.other(p, xMetric) : number;
      const text = join(" · ", withUnit(w, p), name, w.detail(p));
      return x == null ? [] : [{ x, y: p.value ?? 0, name, text, href: runAddress(w, p.run), fromName: !xMetric && label.endsWith("(from the name)") }];
    });
    if (!points.length) throw new QueryError("None of the chosen measurements has a valid figure to draw.");
    const [signX, signY] = [xMetric ? xMetric.better : metric.score ? "lower" : "higher", metric.better].map((better) => Number(better === "higher") - Number(better === "lower"));
    const others = points.filter((own) => !(signX * signY) || points.some((rival) => {
      const [x, y] = [signX * (rival.x - own.x), signY * (rival.y - own.y)];
      return x >= 0 && y >= 0 && x + y > 0;
    }));
    const frontier = points.filter((p) => !others.includes(p)).sort((a, b) => a.x - b.x);
    const series = [{ name: "Frontier", style: 0, dashed: false, className: "series s0 band", points: frontier.map((p) => ({ ...p, name: "" })) }, { name: "Runs", style: 0, dashed: false, className: "series s0 dots", points: [...frontier, ...others] }].filter((s) => s.points.length);
    const notes = w.warnings("points", "columns");
    const [fromName, left] = [points.filter((p) => p.fromName).length, w.table.rows.length - points.length];
    if (frontier.length) notes.push(`The frontier joins the points that no other beats with a ${signX > 0 ? "higher" : "lower"} ${q.x} and a ${metric.better} ${metric.name}.`);
    if (fromName) notes.push(`The size of ${formatCount(fromName, "point")} is from the model's name.`);
    if (left) notes.push(`Not drawn: ${formatCount(left, "measurement")} without ${q.x} or a valid figure.`);
    const x = { title: xMetric ? join(", ", xMetric.title, xMetric.unit) : size.label, log: false, close: Boolean(xMetric?.score), round: true, label: roundTick };
    return [drawChart({ title: q.title || metric.title, note: plainNote(w), x, y: { title: "", log: false, label: roundTick }, series }), ...notes.map(footnote)];
  }

  /** @type {(w: QueryWords) => HTMLElement[]} */
  function plot(w) {
    const { q, metric } = w;
    const xMetric = querySelect.metricNamed(w.index, q.x);
    if (querySelect.isScatter(w.index, q)) return scatter(w, xMetric);
    if (q.form === "dots") return strips(w);
    if (q.form === "bars" && !q.lines.length) return rankedBars(w);
    const { axis, groups, places } = xMetric ? { axis: { title: join(", ", xMetric.title, xMetric.unit), log: false, round: true, label: roundTick }, groups: undefined, places: [] } : across(w);
    const lines = w.table.rows.map((row, i) => {
      const own = row.places.filter((p) => p !== undefined);
      const points = own.flatMap((p) => {
        const [x, y] = [xMetric ? w.other(p, xMetric) : places[p.column], q.relative ? p.change : p.value];
        if (p.status !== "valid" || x == null || y == null) return [];
        const figure = q.relative ? formatChange(y) : formatFigure(y, metric.decimals);
        return [{ x, y, figure, href: runAddress(w, p.run), text: join(" · ", join(" ", figure, q.relative ? "" : metric.unit), xMetric && w.columnName(p.column), w.detail(p)) }];
      });
      return { name: rowName(w, i), points, href: own.every(({ run }) => run === own[0].run) ? runAddress(w, own[0].run) : "" };
    }).filter(({ points }) => points.length);
    if (!lines.length) throw new QueryError("None of the chosen measurements has a valid figure to draw.");
    const series = lines.slice(0, mostSeries).map((line, style) => ({ ...line, style, name: lines.length > 1 ? line.name : "", dashed: Math.floor(style / 8) % 2 === 1 }));
    const ys = series.flatMap(({ points }) => points.map(({ y }) => y));
    const log = metric.better === "lower" && !q.relative && !groups && Math.min(...ys) > 0 && Math.max(...ys) > 100 * Math.min(...ys);
    const what = join(", ", q.title && metric.title, q.relative ? `change against ${q.relative}` : metric.unit);
    const note = join(", ", join(" · ", what, ...w.table.shared, lines.length > 1 ? "" : lines[0].name), log ? "log scale" : "");
    /** @type {DrawnAxis} */
    const y = { title: "", log, change: Boolean(q.relative), label: (v) => (q.relative ? `${v > 0 ? "+" : ""}${formatShort(v)}%` : roundTick(v)) };
    const notes = w.warnings(groups ? "colours" : "lines", groups ? "groups" : "points");
    if (lines.length > mostSeries) notes.push(`These are the first ${mostSeries} of ${formatNumber(lines.length, 0)} ${groups ? "colours" : "lines"}.`);
    const left = w.table.rows.flatMap((row) => row.places).filter((p) => p && p.status !== "valid").length;
    if (left) notes.push(`Not drawn: ${formatCount(left, "measurement")} without a valid figure.`);
    return [drawChart({ title: q.title || metric.title, note, x: axis, y, series, groups, namesEnds: !groups && series.length > 1 }), ...notes.map(footnote)];
  }

  /** @type {Record<string, string>} */
  const escapes = { "<": "&lt;", ">": "&gt;", "&": "&amp;", "www.": "www\\.", "@": "@&#8288;", "#": "\\#&#8288;" };
  /** @type {(text: string) => string} Markdown that shows just that text. */
  const escape = (text) => text.trim().replace(/\r\n|[\r\n\t]/g, " ").replace(/[\\`*_~[\]|$^<>&@#]|:\/\/|www\./g, (found) => escapes[found] ?? `\\${found}`);

  /** @type {(w: QueryWords, hidden: boolean[]) => string} Without the hidden columns. */
  function markdown(w, hidden) {
    /** @type {(cells: WordedCell[]) => string} */
    const line = (cells) =>
      `| ${cells.filter((_, i) => !hidden[i]).map(({ text, tone, look, note, detail }) => {
        const small = join(", ", note, look === "led" ? "" : detail);
        return `${tone === "best" ? `**${escape(text)}**` : escape(text)}${small && ` (${escape(small)})`}`;
      }).join(" | ")} |`;
    const { groups, heads } = w.columnHeads();
    const above = groups.flatMap(({ text, span = 1 }) => Array(span).fill(text));
    const body = [
      line(heads.map((c, i) => ({ text: join(" ", above[i], c.text) }))),
      `|:--|${"--:|".repeat(heads.filter((_, i) => !hidden[i]).length - 1)}`,
      ...[...w.table.rows.map((_, i) => rowCells(w, i)), ...w.foot()].map(line),
    ];
    return `${join("\n\n", w.q.title && `**${escape(w.q.title)}**`, escape(w.subtitle()), body.join("\n"), w.notes().map(escape).join("\n"))}\n`;
  }

  return { table, plot, markdown, rowCells };
})();
