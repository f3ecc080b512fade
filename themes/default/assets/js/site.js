// What every page has: copy buttons, sortable tables, and helpers for the other
// scripts, with which this one shares its global scope.

/**
 * Makes an element. Strings among its children stay text.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} [attributes]
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/**
 * Finds an element that the page's template always has.
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} [within]
 * @returns {T}
 */
function required(selector, type, within = document) {
  const found = within.querySelector(selector);
  if (!(found instanceof type)) throw new Error(`the page has no ${selector}`);
  return found;
}

/**
 * Loads a script. Data comes this way too, as fetch fails on pages opened from disk.
 * @param {string} src
 * @param {string} [integrity]
 * @returns {Promise<unknown>}
 */
function loadScript(src, integrity) {
  return new Promise((resolve, reject) => {
    const script = element("script", integrity ? { src, integrity, crossorigin: "anonymous" } : { src });
    script.addEventListener("load", resolve);
    script.addEventListener("error", () => reject(new Error(`cannot load ${src}`)));
    document.head.append(script);
  });
}

/** The scripts under the site's data/ put their values here, by name. */
const siteData = /** @type {Map<string, unknown>} */ (new Map());

/** This script lies two folders below the site's root. */
const siteRoot = new URL("../../", /** @type {HTMLScriptElement} */ (document.currentScript).src);

/**
 * Returns the value of data/NAME.js, which is loaded once.
 * @param {string} name
 * @returns {Promise<unknown>}
 */
async function loadData(name) {
  if (!siteData.has(name)) await loadScript(`${siteRoot}data/${name.split("/").map(encodeURIComponent).join("/")}.js`);
  return siteData.get(name);
}

/**
 * Puts a page's state in its address, without a new entry in the history.
 * @param {URLSearchParams} state
 */
function saveState(state) {
  const address = new URL(location.href);
  address.search = String(state);
  history.replaceState(null, "", address);
}

/**
 * Writes a number with thousands separators, as the pages do.
 * @param {number} value
 * @param {number} decimals
 * @returns {string}
 */
function formatNumber(value, decimals) {
  // toFixed rounds an exact half up, and Go rounds it to the even digit.
  const scale = 10 ** decimals;
  const isHalf = Math.abs(value * scale) % 1 === 0.5 && /^50*$/.test(Math.abs(value).toFixed(decimals + 40).slice(-40));
  const rounded = isHalf ? (2 * Math.round((Math.abs(value) * scale) / 2)) / scale : Math.abs(value);
  const [whole, fraction] = rounded.toFixed(decimals).split(".");
  const text = whole.replace(/\B(?=(\d{3})+$)/g, ",") + (fraction ? `.${fraction}` : "");
  return value < 0 && /[1-9]/.test(text) ? `−${text}` : text;
}

/**
 * Writes a figure that may be missing. A small one gets the decimals it needs not to read as zero.
 * @param {number | null | undefined} value
 * @param {number} decimals
 * @returns {string}
 */
function formatFigure(value, decimals) {
  if (value == null) return "—";
  while (value !== 0 && decimals < 6 && Math.abs(value) * 10 ** decimals < 1) decimals++;
  return formatNumber(value, decimals);
}

/** @type {(value: number) => string} Up to three decimals, without trailing zeros. */
const formatShort = (value) => formatNumber(value, 3).replace(/\.?0*$/, "");

/** @type {(n: number, noun: string) => string} */
const formatCount = (n, noun) => `${formatNumber(n, 0)} ${noun}${n === 1 ? "" : "s"}`;

/** @type {(n: number) => string} */
const formatTokens = (n) => (n > 0 && n % 1024 === 0 ? `${formatNumber(n / 1024, 0)}K` : formatNumber(n, 0));

/** @type {(percent: number) => string} */
function formatChange(percent) {
  const text = `${formatNumber(percent, 1)}%`;
  return percent > 0 && text !== "0.0%" ? `+${text}` : text;
}

/** @type {(ratio: number) => number} As metric.Percent: 105 over 100 is 5%, not a hair more. */
const percentOf = (ratio) => Math.floor((ratio - 1) * 1e11 + 0.5) / 1e9;

/** @type {(value: number, best: number) => number} In percent, rounded as a page shows it. */
const shownGap = (value, best) => (value === best ? 0 : Math.round(10 * Math.abs(percentOf(value / best))) / 10);

/** @typedef {{value: number, noise?: number | null}} Sample */

/** @type {(s: Sample, best: Sample, threshold: number) => "level" | "tooNoisy" | "behind"} As metric.Sample.Against. */
function standingOf(s, best, threshold) {
  const gap = shownGap(s.value, best.value);
  if (gap <= threshold) return "level";
  if (Math.min(s.value, best.value) <= 0 || percentOf(Math.max(s.value, best.value) / Math.min(s.value, best.value)) > Math.max(s.noise ?? 0, best.noise ?? 0)) return "behind";
  return gap <= 2 * threshold ? "level" : "tooNoisy";
}

/** @type {(a: number, b: number, mean: boolean) => boolean} Whether two token counts name the same row, as run.SameLength. */
const sameLength = (a, b, mean) => Math.abs(a - b) * 100 <= Math.max(a, b) * (mean ? 5 : 1);

/**
 * Copies text, and says on the button how that went.
 * @param {HTMLElement} button
 * @param {string} text
 */
async function copyText(button, text) {
  button.dataset.label ??= button.textContent ?? "";
  button.setAttribute("aria-live", "polite");
  try {
    await navigator.clipboard.writeText(text);
    button.textContent = "Copied";
  } catch {
    // Pages on plain HTTP have no clipboard API.
    const area = element("textarea", { class: "visually-hidden" }, text);
    button.after(area);
    area.select();
    button.textContent = document.execCommand("copy") ? "Copied" : "Cannot copy";
    area.remove();
    button.focus();
  }
  setTimeout(() => (button.textContent = button.dataset.label ?? ""), 1500);
}

/**
 * Turns a column's header into a button.
 * @param {HTMLTableCellElement} header
 * @param {() => void} sort
 */
function makeSortButton(header, sort) {
  const button = element("button", { type: "button" }, ...header.childNodes);
  button.addEventListener("click", sort);
  header.append(button);
}

/**
 * Lets the reader sort a table by the text of its cells.
 * @param {HTMLTableElement} table
 */
function makeSortable(table) {
  /**
   * @param {HTMLTableCellElement} cell
   * @returns {number | string | undefined}
   */
  function valueOf(cell) {
    const text = cell.firstChild?.textContent?.trim() ?? "";
    if (text === "" || text === "—") return undefined;
    const match = /^(?:± )?([−+]?\d+(?:\.\d+)?)(K?)(?:[ %–]|$)/.exec(text.replaceAll(",", ""));
    return match ? Number(match[1].replace("−", "-")) * (match[2] ? 1024 : 1) : text;
  }

  const headers = [...table.rows[0].cells];
  const rows = [...table.tBodies[0].rows];
  headers.forEach((header, column) =>
    makeSortButton(header, () => {
      const sign = header.ariaSort === "ascending" ? -1 : 1;
      for (const other of headers) other.removeAttribute("aria-sort");
      header.ariaSort = sign > 0 ? "ascending" : "descending";
      const keyed = rows.map((row) => ({ row, value: valueOf(row.cells[column]) }));
      keyed.sort((a, b) => compareValues(a.value, b.value, sign));
      table.tBodies[0].append(...keyed.map(({ row }) => row));
    }),
  );
}

const naturalOrder = new Intl.Collator("en", { numeric: true });

/**
 * Orders two values of a column. A missing one is last in either direction.
 * @param {number | string | undefined} a
 * @param {number | string | undefined} b
 * @param {number} sign 1 for rising, -1 for falling
 * @returns {number}
 */
function compareValues(a, b, sign) {
  if (a === undefined || b === undefined) return Number(a === undefined) - Number(b === undefined);
  if (typeof a === "number" && typeof b === "number") return sign * (a - b);
  return sign * naturalOrder.compare(String(a), String(b));
}

document.querySelectorAll("table").forEach((table) => {
  if (table.classList.contains("sortable")) makeSortable(table);
});

// <button data-copy="SELECTOR"> copies the text of that element.
document.addEventListener("click", ({ target }) => {
  if (target instanceof HTMLElement && target.dataset.copy) {
    copyText(target, document.querySelector(target.dataset.copy)?.textContent?.trim() ?? "");
  }
});
