// Marks a table's best, sorts its rows and works out changes, as the Go package query does in rank.go.

const queryRank = (() => {
  const { at } = querySelect;
  const { trusted } = QueryWords;

  /** @type {(a: QueryHead, b: QueryHead) => boolean} */
  const sameHead = (a, b) => a.length === b.length && a.every((c, i) => c.dimension === b[i].dimension && c.index === b[i].index);

  /** @type {(layout: QueryLayout, places: (QueryPlace | undefined)[]) => QueryPlace & {value: number} | undefined} Ranks several valid figures of one kind, and returns the leader. */
  function markBest(layout, places) {
    const rivals = places.filter(trusted);
    if (rivals.length < 2 || !layout.metrics[rivals[0].metric].better || rivals.some(({ kind }) => kind !== rivals[0].kind)) return undefined;
    const leader = rivals.reduce((best, p) => (layout.better(p.metric, p.value, best.value) < 0 ? p : best));
    for (const p of rivals) {
      const standing = standingOf(p, leader, layout.index.threshold);
      [p.best, p.tooNoisy] = [standing === "level", standing === "tooNoisy"];
    }
    return leader;
  }

  /** @param {QueryLayout} layout */
  function rank(layout) {
    const { table } = layout;
    if (layout.q.columns.includes("metric")) return table.columns.forEach((_, i) => markBest(layout, table.rows.map(({ places }) => places[i])));
    const logs = table.columns.map(() => 0);
    for (const row of table.rows) {
      const leader = markBest(layout, row.places);
      if (!leader) continue;
      row.leader = leader.column;
      const common = layout.metrics.length === 1 && row.places.every((p) => QueryWords.ofBest(row, p) > 0);
      table.commonRows += Number(common);
      for (const p of row.places.filter(trusted)) {
        table.columns[p.column].wins += Number(p.best);
        if (common) logs[p.column] += Math.log(QueryWords.ofBest(row, p));
      }
    }
    table.columns.forEach((column, i) => (column.ofBest = Math.exp(logs[i] / table.commonRows)));
  }

  /**
   * @param {QueryLayout} layout
   * @param {string} text
   * @returns {QueryHead} The text as values of the columns' dimensions.
   */
  function columnValues(layout, text) {
    const { columns, columnAxis } = layout.table;
    /** @type {QueryHead} */
    const head = [];
    /** @param {string} item */
    const find = (item) =>
      columnAxis.flatMap((dimension, i) => {
        try {
          const matches = querySelect.match(dimension, item);
          const found = [...new Set(columns.map((column) => column.head[i].index))].filter((index) => matches[index]);
          return found.length === 1 && !head.some((c) => c.dimension === dimension) ? [{ dimension, index: found[0] }] : [];
        } catch {
          return []; // It may be a value of the next dimension.
        }
      })[0];
    for (const item of find(text) ? [text] : querySelect.list(text)) {
      if (!find(item)) throw querySelect.unknown("column", item, [...new Set(columns.flatMap((column) => column.head.map((c) => c.dimension.values[c.index].label)))]);
      head.push(find(item));
    }
    return head;
  }

  /** @param {QueryLayout} layout */
  function sortRows(layout) {
    const { table, q } = layout;
    const [name, sign] = [q.sort.replace(/^-/, ""), q.sort.startsWith("-") ? -1 : 1];
    const onAxis = table.rowAxis.findIndex((d) => d.name === name);
    if (onAxis >= 0) table.rows.sort((a, b) => sign * (a.head[onAxis].index - b.head[onAxis].index));
    if (onAxis >= 0 || !name) return;
    const named = layout.metrics.findIndex((m) => m === querySelect.metric(layout.index, name));
    const values = name === "best" || name === "value" || named >= 0 ? [] : columnValues(layout, name);
    const by = values.find((c) => c.dimension.name === "metric")?.index ?? Math.max(named, 0);
    const wanted = table.columns.map(({ head }) => values.every((value) => head.some((c) => sameHead([c], [value]))));
    const best = new Map(table.rows.map((row) => [row, row.places.filter(trusted).filter((p) => wanted[p.column] && p.metric === by).map((p) => p.value).sort((a, b) => layout.better(by, a, b))[0]]));
    table.rows.sort((a, b) => Number(best.get(a) === undefined) - Number(best.get(b) === undefined) || sign * layout.better(by, best.get(a) ?? 0, best.get(b) ?? 0));
  }

  /** @type {(layout: QueryLayout, p: QueryPlace | undefined, against: QueryPlace | undefined) => void} */
  function relatePlace(layout, p, against) {
    const phase = layout.named("phase");
    if (trusted(p) && trusted(against) && at(phase, p) === at(phase, against) && p.metric === against.metric) p.change = QueryWords.against(p.value, against.value);
  }

  /** @param {QueryLayout} layout */
  function relateColumns(layout) {
    const { rows, columns } = layout.table;
    const values = columnValues(layout, layout.q.relative);
    const bases = columns.map((column) => {
      const head = column.head.map((c) => values.find(({ dimension }) => dimension === c.dimension) ?? c);
      return columns.findIndex((other) => sameHead(other.head, head));
    });
    const used = [...new Set(bases.filter((base, i) => base >= 0 && base !== i))];
    columns.forEach((column, i) => {
      const base = used.length === 1 ? used[0] : bases[i];
      column.base = base === i;
      if (!column.base) for (const { places } of rows) relatePlace(layout, places[i], places[base]);
    });
  }

  /** @param {QueryLayout} layout */
  function relateLines(layout) {
    const { rows, rowAxis } = layout.table;
    if (!rowAxis.length) throw new QueryError("A change needs a line to be against. Choose lines.");
    const matches = querySelect.match(rowAxis[0], layout.q.relative);
    for (const row of rows) {
      const base = rows.find(({ head }) => matches[head[0].index] && sameHead(head.slice(1), row.head.slice(1)));
      row.places.forEach((p, i) => relatePlace(layout, p, base?.places[i]));
    }
  }

  return { rank, sortRows, relateColumns, relateLines };
})();
