// Shows a worded query as a table, as a plot or in Markdown, as the Go packages table and view do.

const queryDraw = (() => {
  const { join } = QueryWords;
  const [mostColumns, mostSeries, mostRanks] = [100, 40, 500];
  /** @type {(index: QueryIndex) => number} What is laid out at once, in the time that choosing among the runs leaves. */
  const mostPlaces = ({ ids }) => (ids.length > 2000 ? 250 : 700);

  /** @type {(w: QueryWords, run: number) => string} */
  const runAddress = (w, run) => `${siteRoot.href}runs/${encodeURIComponent(w.index.ids[run])}/index.html`;
  /** @type {(text: string) => HTMLElement} */
  const footnote = (text) => element("p", { class: "footnote" }, text);
  /** @type {(w: QueryWords, i: number, page?: boolean) => WordedCell[]} */
  const rowCells = (w, i, page) => [w.rowHead(i, page), ...w.facts(w.table.rows[i]), ...w.table.rows[i].places.map((p) => w.cell(w.table.rows[i], p, page))];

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

  /** @type {(w: QueryWords) => {axis: DrawnAxis, places: number[]} | undefined} The x axis of lines, if the columns lie on one scale. */
  function across(w) {
    const { columns, columnAxis } = w.table;
    const values = columns.map(({ head }) => head[0].dimension.values[head[0].index]);
    /** @type {(v: QueryValue) => string} */
    const scaleOf = (v) => `${v.number === null} ${v.key.endsWith("/s")}`;
    if (columnAxis.length !== 1 || !columnAxis[0].ordered || values.length < 2 || values.some((v) => !v.key || scaleOf(v) !== scaleOf(values[0]))) return undefined;
    const isLoad = columnAxis[0].name === "load";
    const labels = values.map((v, i) => (isLoad ? formatShort(v.number ?? 0) : w.columnName(i)));
    const places = values.map((v, i) => (columnAxis[0].name === "date" ? Date.parse(v.key) / 864e5 : (v.number ?? i)));
    const title = !isLoad ? QueryWords.axisLabel(columnAxis) : values[0].key.endsWith("/s") ? "Offered requests a second" : "Requests at once";
    const log = isLoad || (places[0] > 0 && Math.max(...places) >= 16 * places[0]);
    return { axis: { title, log, label: (x) => labels[places.indexOf(x)] }, places };
  }

  /** @type {(w: QueryWords, ...more: string[]) => {title: string, note: string}} */
  function caption({ q, metric, table: { shared } }, ...more) {
    const what = join(", ", q.title && metric.title, q.relative ? `change against ${q.relative}` : metric.unit);
    return { title: q.title || metric.title, note: join(" · ", what, ...shared, ...more) };
  }
  /** @type {(w: QueryWords, p: QueryPlace | undefined) => number | null | undefined} What is drawn of a place: its valid figure, or the change of that. */
  const heightOf = ({ q }, p) => (p?.status !== "valid" ? null : q.relative ? p.change : p.value);
  /** @type {(w: QueryWords) => number} */
  const invalid = (w) => w.table.rows.flatMap((row) => row.places).filter((p) => p && p.status !== "valid").length;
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

  /** @type {(chart: DrawnRanks | DrawnChart, notes: string[], left: number, why: string) => HTMLElement[]} Adds a note of the measurements that were left out, and why. */
  function drawn(chart, notes, left, why) {
    const count = ("ranks" in chart ? chart.ranks : chart.series).length;
    if (!count) throw new QueryError("None of the chosen measurements has a valid figure to draw.");
    if (count > mostRanks) notes.push(`These are the first ${mostRanks} of ${formatNumber(count, 0)}.`);
    if (left) notes.push(`Not drawn: ${formatCount(left, "measurement")} without ${why}.`);
    return ["ranks" in chart ? drawRanks({ ...chart, ranks: chart.ranks.slice(0, mostRanks) }) : drawChart(chart), ...notes.map(footnote)];
  }

  /** @type {(w: QueryWords, isRanked: boolean) => HTMLElement[]} A bar for each valid figure: ranked, beside its facts, or in a group for each column. */
  function bars(w, isRanked) {
    const { q, metric, table: { rows, columns, rowAxis, columnAxis, split, facts } } = w;
    if (isRanked) needOneCell(w, q.keep === "best" || rowAxis.some((d) => d.ofCells));
    const coloured = !isRanked && rows.length > 1;
    const values = rows.flatMap(({ places }) => places.map((p) => heightOf(w, p) ?? 0));
    const low = values.reduce((a, b) => Math.min(a, b), 0);
    const span = values.reduce((a, b) => Math.max(a, b), 0) - low || 1;
    const ranks = columns.flatMap((_, column) => rows.flatMap((row, i) => {
      const p = row.places[column];
      const value = heightOf(w, p);
      if (!p || value == null) return [];
      const bar = { from: -low / span, share: (value - low) / span, style: coloured ? i : 0, href: runAddress(w, p.run), label: join(" · ", withUnit(w, p), w.detail(p)) };
      const words = isRanked ? { name: join(" · ", rowName(w, i), p.open), href: bar.href, facts: w.facts(row).map(({ text }) => text) } : { name: w.columnName(column), facts: coloured ? [rowName(w, i)] : [] };
      return [{ ...words, figure: q.relative ? formatChange(value) : formatFigure(value, metric.decimals), marks: [bar] }];
    }));
    const [notes, remark] = [w.warnings(coloured ? "colours" : "bars", "groups"), /\s*\(from the name\)$/];
    const fromName = ranks.filter((rank) => rank.facts.some((fact) => remark.test(fact)));
    for (const rank of fromName) rank.facts = rank.facts.map((fact) => fact.replace(remark, ""));
    if (fromName.length) notes.push(`Beside ${formatCount(fromName.length, "bar")}, the size is from the model's name.`);
    const axes = isRanked ? [rowAxis, ...facts.map((d) => [d])] : coloured ? [columnAxis, [...rowAxis, ...split]] : [columnAxis];
    const heads = [...axes.map(QueryWords.axisLabel), q.relative ? "Change" : metric.unit || metric.label];
    const words = caption(w, isRanked || coloured ? "" : rowName(w, 0), metric.better === "lower" ? "lower is better" : "");
    return drawn({ ...words, heads, strips: false, ranks }, notes, invalid(w), "a valid figure");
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
        const share = QueryWords.ofBest(row, p);
        const failure = { error: "Failed", over_capacity: "Over capacity" }[p.status];
        if (!failure && (row.leader < 0 || !QueryWords.trusted(p))) {
          left++;
          return [];
        }
        const label = join(" · ", rowName(w, r), failure ?? `${withUnit(w, p)} · ${percent(share)} of the best`, w.detail(p));
        return [{ share, label, href: runAddress(w, p.run), look: failure ? "cross" : p.best ? "leads" : "" }];
      });
      return { name: w.columnName(i), facts: [], figure: commonRows ? percent(column.ofBest) : formatNumber(column.wins, 0), marks };
    }).filter(({ marks }) => marks.length);
    const mean = commonRows ? `The mean is geometric, over the ${formatCount(commonRows, "dot")} that every strip has.` : "";
    const key = join(" ", `Each dot is one ${QueryWords.inSentence(rowAxis)}, as a share of its best: coloured if it is the best or ties. A cross is a failure.`, mean);
    const heads = [QueryWords.axisLabel(columnAxis), commonRows ? "Mean" : "Wins"];
    return drawn({ ...caption(w), heads, strips: true, ranks }, [key, ...w.warnings("comparisons", "strips")], left, "a valid figure or a rival");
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
    const [signX, signY] = [xMetric ? xMetric.better : metric.score ? "lower" : "higher", metric.better].map((better) => Number(better === "higher") - Number(better === "lower"));
    const others = points.filter((own) => !(signX * signY) || points.some((rival) => {
      const [x, y] = [signX * (rival.x - own.x), signY * (rival.y - own.y)];
      return x >= 0 && y >= 0 && x + y > 0;
    }));
    const frontier = points.filter((p) => !others.includes(p)).sort((a, b) => a.x - b.x);
    const series = [{ name: "Frontier", style: 0, dashed: false, className: "series s0 band", points: frontier.map((p) => ({ ...p, name: "" })) }, { name: "Runs", style: 0, dashed: false, className: "series s0 dots", points: [...frontier, ...others] }].filter((s) => s.points.length);
    const notes = w.warnings("points", "columns");
    const fromName = points.filter((p) => p.fromName).length;
    if (frontier.length) notes.push(`The frontier joins the points that have no other ${signY > 0 ? "above" : "below"} them and to their ${signX > 0 ? "right" : "left"}.`);
    if (fromName) notes.push(`The size of ${formatCount(fromName, "point")} is from the model's name.`);
    const x = { title: xMetric ? join(", ", xMetric.title, xMetric.unit) : size.label, log: false, close: Boolean(xMetric?.score), round: true, label: roundTick };
    return drawn({ ...caption(w), x, y: { title: "", log: false, label: roundTick }, series }, notes, w.table.rows.length - points.length, `${q.x} or a valid figure`);
  }

  /** @type {(w: QueryWords, axis: DrawnAxis, xOf: (p: QueryPlace) => number | null | undefined) => HTMLElement[]} A line for each row. */
  function lines(w, axis, xOf) {
    const { q, metric } = w;
    const all = w.table.rows.map((row, i) => {
      const points = row.places.flatMap((p) => {
        const [x, y] = [p && xOf(p), heightOf(w, p)];
        if (!p || x == null || y == null) return [];
        return [{ x, y, href: runAddress(w, p.run), text: join(" · ", q.relative ? formatChange(y) : withUnit(w, p), axis.round ? w.columnName(p.column) : "", w.detail(p)) }];
      });
      return { name: rowName(w, i), points, href: points.every(({ href }) => href === points[0].href) ? points[0]?.href : "" };
    }).filter(({ points }) => points.length);
    const series = all.slice(0, mostSeries).map((line, style) => ({ ...line, style, name: all.length > 1 ? line.name : "", dashed: Math.floor(style / 8) % 2 === 1 }));
    const ys = series.flatMap(({ points }) => points.map(({ y }) => y));
    const log = metric.better === "lower" && !q.relative && Math.min(...ys) > 0 && Math.max(...ys) > 100 * Math.min(...ys);
    const { title, note } = caption(w, all.length === 1 ? all[0].name : "");
    /** @type {DrawnAxis} */
    const y = { title: "", log, change: Boolean(q.relative), label: (v) => (q.relative ? `${v > 0 ? "+" : ""}${formatShort(v)}%` : roundTick(v)) };
    const notes = w.warnings("lines", "points");
    if (all.length > mostSeries) notes.push(`These are the first ${mostSeries} of ${formatNumber(all.length, 0)} lines.`);
    return drawn({ title, note: log ? `${note}, log scale` : note, x: axis, y, series, namesEnds: series.length > 1 }, notes, invalid(w), "a valid figure");
  }

  /** @type {(w: QueryWords) => HTMLElement[]} */
  function plot(w) {
    const { q } = w;
    const xMetric = querySelect.metricNamed(w.index, q.x);
    if (querySelect.isScatter(w.index, q)) return scatter(w, xMetric);
    if (q.form === "dots") return strips(w);
    if (xMetric) return lines(w, { title: join(", ", xMetric.title, xMetric.unit), log: false, round: true, label: roundTick }, (p) => w.other(p, xMetric));
    const scale = q.form === "bars" ? undefined : across(w);
    if (scale) return lines(w, scale.axis, (p) => scale.places[p.column]);
    if (q.form === "lines") throw new QueryError("Lines need several values across, on one scale. Choose bars.");
    return bars(w, q.form === "bars" && !q.lines.length);
  }

  /** @type {Record<string, string>} */
  const escapes = { "<": "&lt;", ">": "&gt;", "&": "&amp;", "www.": "www\\.", "@": "@&#8288;", "#": "\\#&#8288;" };
  /** @type {(text: string) => string} Markdown that shows just that text. */
  const escape = (text) => text.trim().replace(/\r\n|[\r\n\t]/g, " ").replace(/[\\`*_~[\]|$^<>&@#]|:\/\/|www\./g, (found) => escapes[found] ?? `\\${found}`);

  /** @type {(w: QueryWords, hidden: boolean[]) => string} Without the hidden columns. */
  function markdown(w, hidden) {
    /** @type {(cells: WordedCell[]) => string} */
    const line = (cells) =>
      `| ${cells.filter((_, i) => !hidden[i]).map(({ text, tone, note, detail }) => {
        const small = join(", ", note, detail);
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
