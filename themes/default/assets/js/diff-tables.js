// The tables of a diff, as the Go packages diff and diffview lay them out.

/**
 * @typedef {{label: string, first: DiffCell, cells: (DiffCell | undefined)[]}} DiffRow
 * @typedef {{phase: string, loads: CellKey[], rows: DiffRow[], list?: boolean}} DiffGrid
 * @typedef {{text?: string, note?: string, detail?: string, class?: string, href?: string, pair?: number[]}} DiffTableCell
 */

const diffTables = (() => {
  const { judge, valueOf, hasNumbers, isSuspect, compareLoads, sameRow } = diffing;
  const words = diffWords;

  /** @type {(c: DiffCell) => boolean} */
  const hasFigure = (c) => hasNumbers(c.a) || hasNumbers(c.b);

  /** @type {(c: DiffCell) => boolean} */
  const framing = (c) => Boolean(c.a && c.b) && hasFigure(c);

  /** @type {(d: Difference, phase: string) => DiffGrid} */
  function grid(d, phase) {
    const cells = d.cells.filter((c) => c.key.phase === phase);
    const keys = cells.filter(framing).map((c) => c.key);
    const loads = keys.sort(compareLoads).filter((key, i) => i === 0 || compareLoads(keys[i - 1], key) !== 0);
    if (loads.length && !loads[0].concurrency && !loads[0].request_rate) loads.push(...loads.splice(0, 1));
    /** @type {DiffRow[]} */
    let rows = [];
    let list = false;
    for (const c of [...cells.filter(framing), ...cells.filter((other) => !framing(other))]) {
      const column = loads.findIndex((load) => compareLoads(load, c.key) === 0);
      /** @type {(key: DiffMeasurement) => boolean} */
      const fits = (key) => key.tool === c.key.tool && key.workload === c.key.workload && sameRow(key, c.key);
      const row = rows.find(({ first, cells: taken }) => !taken[column] && fits(first.key));
      if (row && column >= 0) row.cells[column] = c;
      else if (framing(c)) rows.push({ label: "", first: c, cells: loads.map((_, i) => (i === column ? c : undefined)) });
      list = rows.length * loads.length > Math.max(64, 4 * keys.length);
      if (list) break;
    }
    if (list) rows = cells.filter(framing).map((c) => ({ label: "", first: c, cells: [c] }));
    const varying = /** @type {const} */ (["workload", "tool"]).filter((field) => rows.some((row) => row.first.key[field] !== rows[0].first.key[field]));
    for (const row of rows) {
      row.label = [(list ? diffSentence.cellName : words.row)(row.first.key), ...varying.map((field) => row.first.key[field])].filter(Boolean).join(" · ");
    }
    return { phase, loads: list ? loads.slice(0, 1) : loads, rows, list };
  }

  /** @type {(d: Difference) => DiffGrid[]} */
  const grids = (d) => ["decode", "end_to_end", "prefill"].map((phase) => grid(d, phase)).filter((g) => g.rows.length > 0);

  /** @type {(cell: DiffTableCell, scope?: string) => HTMLElement} */
  function tableCell(cell, scope) {
    const made = scope ? element("th", { scope }) : element("td");
    if (cell.class) made.className = cell.class;
    if (cell.pair?.some((share) => share > 0)) {
      const bars = cell.pair.map((share, i) => svgElement("rect", { y: i * 11, rx: 2, height: 9, width: `${formatNumber(100 * share, 1)}%` }));
      made.append(svgElement("svg", { "aria-hidden": "true" }, ...bars));
    }
    made.append(cell.href ? element("a", { href: cell.href }, cell.text ?? "") : (cell.text ?? ""));
    for (const small of [cell.note, cell.detail]) {
      if (small) made.append(" ", element("small", {}, small));
    }
    return made;
  }

  /** @type {(caption: string, classes: string, head: string[], rows: DiffTableCell[][], ofWords?: boolean) => HTMLElement} */
  function table(caption, classes, head, rows, ofWords) {
    /** @type {(cell: DiffTableCell, column: number) => DiffTableCell} */
    const aligned = (cell, column) => (ofWords && column ? { ...cell, class: `text ${cell.class ?? ""}`.trim() } : cell);
    const headRow = element("tr", {}, ...head.map((text, i) => tableCell(aligned({ text }, i), "col")));
    const bodyRows = rows.map((row) => element("tr", {}, ...row.map((cell, i) => tableCell(aligned(cell, i), i ? undefined : "row"))));
    const parts = [element("caption", {}, caption), element("thead", {}, headRow), element("tbody", {}, ...bodyRows)];
    return element("div", { class: "scroll", role: "group", tabindex: "0", "aria-label": caption }, element("table", { class: classes }, ...parts));
  }

  /** @type {(caption: string, kind: string, pairs: SettingPair[], absent: string) => HTMLElement} */
  function settings(caption, kind, pairs, absent) {
    /** @type {(text: string | undefined, side: string) => DiffTableCell} */
    const value = (text, side) => (text === undefined ? { text: absent, class: "unset" } : { text: text || '""', class: side });
    const rows = pairs.map((p) => [{ text: p.label, class: p.isFlag ? "flag" : "" }, value(p.a, "was"), value(p.b, "now")]);
    return table(caption, `settings ${kind}`, ["Setting", "A", "B"], rows, true);
  }

  /** @type {(loads: string[], separator: string) => string} */
  const joinLoads = (loads, separator) =>
    loads.map((load, i) => (load.includes(" request") && loads[i + 1]?.includes(" request") ? load.split(" ")[0] : load)).join(separator);

  /** @type {(row: DiffRow, verdict: string) => DiffTableCell[][]} */
  function shift(row, verdict) {
    const cells = row.cells.flatMap((c) => c ?? []);
    const shifted = cells.filter((c) => c.verdict === verdict);
    if (!shifted.length) return [];
    const most = /** @type {const} */ (["a", "b"]).map((side) => {
      const served = cells.filter((c) => c[side]?.status === "valid").at(-1);
      return served ? words.load(served.key) : "none";
    });
    const side = verdict === "lost" ? "b" : "a";
    const causes = shifted.flatMap((c) => c[side] ?? []).map(({ status, reason }) => `${words.spaced(status)} in ${side.toUpperCase()}${reason && `: ${reason}`}`);
    const loads = joinLoads(shifted.map((c) => words.load(c.key)), ", ");
    return [
      [
        { text: row.label, note: words.heading(row.first.key.phase) },
        { text: joinLoads(most, " → ") },
        { text: `${words.heading(verdict)}: ${loads}`, note: [...new Set(causes)].join("; "), class: verdict },
      ],
    ];
  }

  /** @type {(all: DiffGrid[]) => HTMLElement | undefined} */
  function capacity(all) {
    const rows = ["lost", "gained"].flatMap((verdict) => all.flatMap((g) => g.rows.flatMap((row) => shift(row, verdict))));
    return rows.length ? table("Capacity lost and gained", "shifts", ["Context", "Most served, A → B", "Cells"], rows, true) : undefined;
  }

  /** @type {(c: DiffCell, metric: DiffMetric, threshold: number) => DiffTableCell} */
  const judgedCell = (c, metric, threshold) => (isSuspect(c) ? { text: "Suspect", class: "suspect" } : changeCell(judge(c, metric, threshold)));

  /** @type {(change: DiffChange) => DiffTableCell} */
  function changeCell(change) {
    const ratio = 1 + (change.percent ?? 0) / 100;
    const strength = [0, 1.1, 1.25, 1.6].filter((step) => Math.max(ratio, 1 / ratio) > step).length;
    return {
      text: words.changeText(change),
      class: ["faster", "slower"].includes(change.verdict) ? `${change.verdict} by${strength}` : change.verdict,
      detail: change.noise === undefined ? "" : `noise ${formatNumber(change.noise, 1)}%`,
    };
  }

  /** @type {(g: DiffGrid, metric: DiffMetric, threshold: number) => DiffTableCell[][]} */
  function matrixRows(g, metric, threshold) {
    /** @type {(c?: DiffCell) => DiffTableCell} */
    function place(c) {
      if (c?.a?.status === "over_capacity" && c.b?.status === "over_capacity") return { text: "Over capacity", class: "over" };
      if (!c || !hasFigure(c)) return { text: words.missing, class: "absent" };
      return { ...judgedCell(c, metric, threshold), note: `${words.reading(c.a, metric)} → ${words.reading(c.b, metric)}` };
    }
    return g.rows.map((row) => [{ text: row.label }, ...row.cells.map(place)]);
  }

  /** @type {(g: DiffGrid, metric: DiffMetric, threshold: number) => DiffTableCell[][]} */
  function barRows(g, metric, threshold) {
    const values = g.rows.map(({ first }) => [first.a, first.b].map((cell) => (cell?.status === "valid" ? (valueOf(cell, metric) ?? 0) : 0)));
    const longest = Math.max(Number.MIN_VALUE, ...values.flat());
    return g.rows.map(({ label, first }, i) => [
      { text: label },
      { pair: values[i].map((value) => value / longest) },
      { text: words.reading(first.a, metric) },
      { text: words.reading(first.b, metric) },
      judgedCell(first, metric, threshold),
    ]);
  }

  /** @type {(g: DiffGrid, metric: DiffMetric, threshold: number) => HTMLElement} */
  function changes(g, metric, threshold) {
    const caption = `${words.heading(g.phase)}: ${metric.label}`;
    if (g.loads.length === 1) return table(caption, "paired change", [g.list ? "Cell" : "Context", "A above B", "A", "B", "Change"], barRows(g, metric, threshold));
    return table(caption, "matrix change", ["Context", ...g.loads.map(words.load)], matrixRows(g, metric, threshold));
  }

  /** @type {(trends: DiffTrend[], address: string) => HTMLElement} */
  function means(trends, address) {
    const rows = trends.map(({ metric, phase, a, b, verdict, percent, mixed, cells, tally }) => {
      const moved = Object.entries({ better: tally.faster.cells, worse: tally.slower.cells }).flatMap(([way, n]) => (n ? `${formatNumber(n, 0)} ${way}` : []));
      return [
        { text: metric.unit ? `${metric.label} (${metric.unit})` : metric.label, href: `${address}&metric=${metric.name}` },
        ...[a, b].map((value) => ({ text: diffSentence.figure(value, phase, metric) })),
        mixed ? { text: "Mixed", class: "same" } : changeCell({ verdict, percent: Number.isFinite(percent) ? percent : undefined }),
        { text: [formatNumber(cells, 0), moved.join(", ")].filter(Boolean).join(": ") },
      ];
    });
    return table(`${words.heading(trends[0].phase)}: All metrics`, "means change", ["Metric", "A", "B", "Change", "Cells"], rows);
  }

  return { grids, hasFigure, settings, capacity, changes, means };
})();
