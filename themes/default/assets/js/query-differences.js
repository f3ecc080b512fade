// Notes what a table's runs and cells differ in and share off its axes, as the Go package query does in differences.go.

const queryDifferences = (() => {
  const { at } = querySelect;

  /**
   * @param {QueryLayout} layout
   * @param {QueryDimension} dimension
   * @returns {QueryDifference}
   */
  function difference(layout, dimension) {
    /** @type {[Set<number>, number[]]} */
    const [seen, inColumn] = [new Set(), []];
    let [rowsAgree, columnsAgree] = [true, true];
    for (const { places } of layout.table.rows) {
      let inRow;
      for (const p of places) {
        if (p?.value == null || (dimension.ofCells && p.whole)) continue;
        const value = at(dimension, p);
        columnsAgree &&= (inColumn[p.column] ??= value) === value;
        rowsAgree &&= (inRow ??= value) === value;
        seen.add(value);
      }
    }
    return { dimension, shown: [...seen].sort((a, b) => a - b).map((i) => dimension.values[i]), along: rowsAgree ? 2 : Number(columnsAgree) };
  }

  /**
   * @param {QueryLayout} layout
   * @param {QueryDimension} d
   * @param {QueryDimension} other
   */
  function restates(layout, d, other) {
    if (d.ofCells || other.ofCells || (d.group === other.group && (d.group === "Launch" || d.group === "Settings"))) return false;
    return layout.runs.every((run) => ["", other.values[other.of[run]].key].includes(d.values[d.of[run]].key));
  }

  /** @param {QueryLayout} layout */
  function noteDifferences(layout) {
    const { table } = layout;
    const axes = [...table.rowAxis, ...table.columnAxis, ...table.split];
    const runs = layout.named("run");
    const said = [...axes, ...table.facts].map(({ name }) => name);
    if (said.includes("context") || said.includes("depth")) said.push("context", "depth");
    for (const d of [...layout.varying, ...(said.includes("cell") || layout.q.keep === "best" ? [] : layout.cellDimensions)]) {
      if ([d.name, ...(d.follows ?? []), ...(d.name === "depth" ? ["context"] : [])].some((name) => said.includes(name))) continue;
      if (said.includes("run") && !d.ofCells && layout.runs.some((run) => runs.parts?.[runs.of[run]].includes(d.values[d.of[run]].said))) continue;
      if ([...axes, ...table.differences.map(({ dimension }) => dimension).filter(({ group }) => group === "Settings")].some((other) => restates(layout, d, other))) continue;
      const found = difference(layout, d);
      if (found.shown.length < 2 || (found.along > 0 && ["label", "variant"].includes(d.name))) continue;
      table.differences.push(found);
      said.push(d.name);
    }
    const filtered = layout.q.filters.map(({ dimension }) => dimension).filter((d) => !d.ofCells && d.name !== "gpu");
    for (const d of [layout.named("model"), layout.named("hardware"), ...filtered].filter((own) => !axes.includes(own))) {
      const { shown } = difference(layout, d);
      if (shown.length === 1 && shown[0].key) table.shared = [...new Set([...table.shared, ...(d.parts?.[d.values.indexOf(shown[0])] ?? [shown[0].said])])];
    }
  }

  return noteDifferences;
})();
