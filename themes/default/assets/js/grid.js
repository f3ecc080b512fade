// Lets the reader sort a table across runs, filter its rows and hide its columns.
// Winners stay as they were marked among all columns.

/** What the reader has done to a table. Columns go by name. */
class GridView {
  sort = "";
  rising = false;
  find = "";
  /** @type {string[]} */
  hidden = [];

  /**
   * @template Row
   * @param {Row[]} rows
   * @param {string[]} columns
   * @param {(row: Row, column: number) => string} textOf The first column's text names the row.
   * @returns {Row[]} Those that pass the filter, in order.
   */
  arrange(rows, columns, textOf) {
    const words = this.find.toLowerCase().split(/\s+/).filter(Boolean);
    const found = rows.filter((row) => words.every((word) => textOf(row, 0).toLowerCase().includes(word)));
    const column = columns.indexOf(this.sort);
    if (column < 0) return found;
    const keyed = found.map((row) => ({ row, value: column ? parseFloat(textOf(row, column).replaceAll(",", "")) || undefined : textOf(row, 0) }));
    return keyed.sort((a, b) => compareValues(a.value, b.value, this.rising ? 1 : -1)).map(({ row }) => row);
  }
}

/**
 * @typedef {object} GridRows
 * @property {number} count
 * @property {(view: GridView, columns: string[]) => void} show Fills the table's body.
 */

/** @type {(table: HTMLTableElement, view?: GridView, rows?: GridRows) => void} Rows are for a table that holds only some of its own. */
const enhanceGrid = (() => {
  const [manyRows, manyColumns] = [10, 5];

  /** @type {(table: HTMLTableElement) => GridRows} */
  function ownRows({ tBodies: [body] }) {
    const rows = [...body.rows];
    /** @type {(row: HTMLTableRowElement, column: number) => string} */
    const textOf = ({ cells }, column) => {
      const parts = [...cells[column].childNodes].slice(0, column ? 1 : cells[0].matches(".led") ? -1 : undefined); // A head ends with its winner.
      return parts.map((part) => part.textContent).join("");
    };
    return { count: rows.length, show: (view, columns) => body.replaceChildren(...view.arrange(rows, columns, textOf)) };
  }

  /** @type {(table: HTMLTableElement, hidden: boolean[]) => void} */
  function hideColumns(table, hidden) {
    for (const row of table.rows) {
      let column = 0;
      for (const cell of row.cells) {
        const span = Number(cell.dataset.span ?? cell.colSpan);
        const left = hidden.slice(column, (column += span)).filter((gone) => !gone).length;
        cell.hidden = !left;
        if (span > 1) [cell.dataset.span, cell.colSpan] = [String(span), Math.max(left, 1)];
      }
    }
  }

  return (table, view = new GridView(), rows = ownRows(table)) => {
    const heads = [...([...(table.tHead?.rows ?? [])].at(-1)?.cells ?? [])];
    const columns = heads.map((head) => head.title || head.textContent || "");

    /** @param {Partial<GridView>} change */
    function apply(change) {
      rows.show(Object.assign(view, change), columns);
      heads.forEach((head, i) => (head.ariaSort = i !== columns.indexOf(view.sort) ? null : view.rising ? "ascending" : "descending"));
      hideColumns(table, columns.map((name, i) => i > 0 && view.hidden.includes(name)));
      if (table.tFoot) table.tFoot.hidden = Boolean(view.find.trim()); // It sums up all the rows.
    }

    function rowFilter() {
      const field = element("input", { type: "search", value: view.find, placeholder: "Filter rows", "aria-label": `Filter the rows of ${table.caption?.textContent}` });
      field.addEventListener("input", () => apply({ find: field.value }));
      return field;
    }

    function columnChooser() {
      const boxes = columns.slice(1).map((name) => Object.assign(element("input", { type: "checkbox", value: name }), { checked: !view.hidden.includes(name) }));
      const list = element("div", {}, ...boxes.map((box) => element("label", {}, box, box.value)));
      list.addEventListener("change", () => apply({ hidden: boxes.filter((box) => !box.checked).map((box) => box.value) }));
      return element("details", {}, element("summary", {}, "Columns"), list);
    }

    if (rows.count > 2) heads.forEach((head, i) => makeSortButton(head, () => apply({ sort: columns[i], rising: view.sort === columns[i] ? !view.rising : i === 0 })));
    const tools = [...(rows.count >= manyRows || view.find ? [rowFilter()] : []), ...(heads.length > manyColumns || view.hidden.length ? [columnChooser()] : [])];
    if (tools.length) table.parentElement?.before(element("div", { class: "grid-tools" }, ...tools));
    if (view.sort || view.find || view.hidden.length) apply({});
  };
})();

document.querySelectorAll("table").forEach((table) => table.classList.contains("grid") && enhanceGrid(table));
