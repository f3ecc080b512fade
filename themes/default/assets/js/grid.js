// Lets the reader sort a table across runs, filter its rows and hide its columns.
// Winners stay as they were marked among all columns.

/** @type {(table: HTMLTableElement) => void} */
const enhanceGrid = (() => {
  /** @type {(table: HTMLTableElement) => HTMLTableCellElement[]} */
  const headsOf = (table) => [...([...(table.tHead?.rows ?? [])].at(-1)?.cells ?? [])];

  /** @param {HTMLTableElement} table */
  function allowSorting(table) {
    const [heads, rows] = [headsOf(table), [...table.tBodies[0].rows]];
    /** @type {(cell: HTMLTableCellElement) => number | string | undefined} */
    const valueOf = (cell) => {
      const text = cell.firstChild?.textContent ?? "";
      return cell.cellIndex === 0 ? text : parseFloat(text.replaceAll(",", "")) || undefined;
    };
    heads.forEach((head, column) =>
      makeSortButton(head, () => {
        const sign = (head.ariaSort ?? (column ? "ascending" : "descending")) === "ascending" ? -1 : 1;
        for (const other of heads) other.removeAttribute("aria-sort");
        head.ariaSort = sign > 0 ? "ascending" : "descending";
        table.tBodies[0].append(...[...rows].sort((a, b) => compareValues(valueOf(a.cells[column]), valueOf(b.cells[column]), sign)));
      }),
    );
  }

  /** @type {(table: HTMLTableElement) => HTMLElement} */
  function rowFilter(table) {
    const field = element("input", { type: "search", placeholder: "Filter rows", "aria-label": `Filter the rows of ${table.caption?.textContent}` });
    field.addEventListener("input", () => {
      const words = field.value.toLowerCase().split(/\s+/);
      for (const row of table.tBodies[0].rows) {
        const name = row.cells[0].textContent?.split("★")[0].toLowerCase() ?? "";
        row.hidden = !words.every((word) => name.includes(word));
      }
      // The last row sums up all the others.
      if (table.tFoot) table.tFoot.hidden = [...table.tBodies[0].rows].some((row) => row.hidden);
    });
    return field;
  }

  /** @type {(table: HTMLTableElement) => HTMLElement} */
  function columnChooser(table) {
    const heads = headsOf(table);
    const groups = table.querySelector("tr.groups");
    const groupOf = [...(groups?.querySelectorAll("th, td") ?? [])].flatMap((cell) => Array(Number(cell.getAttribute("colspan"))).fill(cell));
    const boxes = heads.slice(1).map((head) => {
      const box = element("input", { type: "checkbox", checked: "" });
      box.addEventListener("change", () => {
        for (const row of table.rows) if (row !== groups) row.cells[head.cellIndex].hidden = !box.checked;
        const group = groupOf[head.cellIndex];
        const span = heads.filter((other, i) => groupOf[i] === group && !other.hidden).length;
        if (group) Object.assign(group, { colSpan: Math.max(span, 1), hidden: span === 0 });
      });
      return element("label", {}, box, head.title);
    });
    return element("details", {}, element("summary", {}, "Columns"), element("div", {}, ...boxes));
  }

  return (table) => {
    const [manyRows, manyColumns] = [10, 5];
    const rows = table.tBodies[0].rows.length;
    if (rows > 2) allowSorting(table);
    const tools = [...(rows >= manyRows ? [rowFilter(table)] : []), ...(headsOf(table).length > manyColumns ? [columnChooser(table)] : [])];
    if (tools.length) table.parentElement?.after(element("div", { class: "grid-tools" }, ...tools));
  };
})();

document.querySelectorAll("table").forEach((table) => table.classList.contains("grid") && enhanceGrid(table));
