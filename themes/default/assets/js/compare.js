// The compare page: two fields that choose runs, and the diff of what the address names.

/** @type {Map<string, DiffSource>} */
const diffSources = new Map();

/** @type {{id: string, title: string, line: string, text: string}[]} */
let runChoices = [];

/** @type {(text: string) => string} Names match however their words are joined, as ids do in commands. */
const searchable = (text) => text.normalize("NFKC").toLowerCase().replace(/[^\p{L}\p{Nd}\s]/gu, "");

/**
 * Called by a run's compare.js.
 * @param {DiffSource} source
 */
function addDiffSource(source) {
  diffSources.set(source.id, source);
}

/**
 * Called by compare/runs.js with every run, newest first.
 * @param {[id: string, title: string, line: string][]} choices
 */
function addRunChoices(choices) {
  runChoices = choices.map(([id, title, line]) => ({ id, title, line, text: searchable(`${title} ${line}`) }));
}

(() => {
  const form = required("#choose", HTMLFormElement);
  const status = required("#choose-status", HTMLElement);
  const intro = required("#intro", HTMLElement);
  const start = required("#start", HTMLElement);
  const fields = [required("[name=a]", HTMLInputElement, form), required("[name=b]", HTMLInputElement, form)];
  const root = form.dataset.root ?? "";
  const plainTitle = document.title;
  const mostOptions = 30;

  /** @type {HTMLElement[]} */
  let shown = [];
  /** @type {Promise<unknown> | undefined} */
  let choicesLoading;

  /** @type {(id: string) => Promise<DiffSource | undefined>} */
  async function loadRun(id) {
    // The id comes from the address, so it must not lead out of runs/.
    if (!id || id.startsWith(".")) return undefined;
    if (!diffSources.has(id)) await loadScript(`${root}runs/${encodeURIComponent(id)}/compare.js`).catch(() => undefined);
    return diffSources.get(id);
  }

  /** @type {(ids: string[], runs: (DiffSource | undefined)[]) => string} */
  function advice(ids, runs) {
    const unknown = ids.find((id, i) => id && !runs[i]);
    if (unknown) return `This site has no run “${unknown}”. Choose one from the list.`;
    return Boolean(runs[0]) === Boolean(runs[1]) ? "" : `Now choose run ${runs[0] ? "B" : "A"}.`;
  }

  /**
   * Replaces the diff on the page, keeping the metrics that the reader chose.
   * @param {HTMLElement[]} parts
   */
  function replaceDiff(parts) {
    const chosen = [...document.querySelectorAll(".switch :checked")].map(choiceName);
    for (const part of shown) part.remove();
    start.after(...(shown = parts));
    for (const radio of document.querySelectorAll(".switch input")) {
      if (radio instanceof HTMLInputElement && chosen.includes(choiceName(radio))) radio.checked = true;
    }
    parts.forEach(enhanceCharts);
  }

  /** @type {(radio: Element) => string} */
  const choiceName = (radio) => `${radio.getAttribute("name")} ${radio.parentElement?.textContent}`;

  async function show() {
    const { search } = location;
    const ids = fields.map((field) => (field.value = new URLSearchParams(search).get(field.name) ?? ""));
    const metric = new URLSearchParams(search).get("metric") ?? undefined;
    intro.hidden = start.hidden = ids.every(Boolean);
    const [a, b] = await Promise.all(ids.map(loadRun));
    if (search !== location.search) return; // The reader has moved on.
    status.textContent = advice(ids, [a, b]);
    intro.hidden = start.hidden = Boolean(a && b);
    const [nameA, nameB] = a?.name && b?.name && a.name !== b.name ? [a.name, b.name] : ids;
    document.title = a && b ? `${nameB} against ${nameA} · ${plainTitle}` : plainTitle;
    replaceDiff(a && b ? diffElements(diffing.diff(a, b, Number(form.dataset.threshold)), root, metric) : []);
    if (metric) document.querySelector(".switched")?.closest("section")?.scrollIntoView();
  }

  /** @type {(ids: string[]) => Promise<void>} */
  function go(ids) {
    const query = new URLSearchParams(fields.flatMap((field, i) => (ids[i] ? [[field.name, ids[i]]] : [])));
    if (`?${query}` !== location.search) history.pushState(null, "", `?${query}`);
    return show();
  }

  const submit = () => go(fields.map((field) => field.value.trim()));

  /**
   * Makes a field suggest the runs that hold every word typed into it.
   * @param {HTMLInputElement} field
   */
  function suggestRuns(field) {
    const list = required(`#${field.getAttribute("aria-controls")}`, HTMLElement);

    /** @param {Element | null} option */
    function activate(option) {
      list.querySelector("[aria-selected=true]")?.removeAttribute("aria-selected");
      option?.setAttribute("aria-selected", "true");
      option?.scrollIntoView({ block: "nearest" });
      if (option) field.setAttribute("aria-activedescendant", option.id);
      else field.removeAttribute("aria-activedescendant");
    }

    function close() {
      activate(null);
      list.hidden = true;
      field.ariaExpanded = "false";
    }

    /** @param {string} typed */
    async function open(typed) {
      await (choicesLoading ??= loadScript(`${root}compare/runs.js`));
      if (document.activeElement !== field) return;
      const wanted = searchable(typed).split(/\s+/).filter(Boolean);
      const found = runChoices.filter(({ text }) => wanted.every((word) => text.includes(word)));
      found.sort((x, y) => Number(y.id === typed) - Number(x.id === typed));
      const options = found
        .slice(0, mostOptions)
        .map(({ id, title, line }, i) => element("li", { role: "option", id: `${list.id}-${i}`, "data-id": id }, title, " ", element("small", {}, line)));
      if (found.length === 0 || found.length > mostOptions) {
        const rest = found.length ? `${formatNumber(found.length - mostOptions, 0)} more; type to narrow the list` : "No run matches";
        options.push(element("li", { role: "option", "aria-disabled": "true" }, rest));
      }
      list.replaceChildren(...options);
      list.hidden = false;
      field.ariaExpanded = "true";
      activate(typed ? list.querySelector("[data-id]") : null);
    }

    /** @param {Element | null} option */
    function choose(option) {
      field.value = option?.getAttribute("data-id") ?? field.value;
      close();
      submit();
    }

    /** @param {KeyboardEvent} event */
    function onKey(event) {
      const options = [...list.querySelectorAll("[data-id]")];
      const active = options.findIndex((option) => option.ariaSelected === "true");
      if (event.key === "Tab" && options[active]) choose(options[active]); // The focus moves on as ever.
      if (event.key === "Escape") close();
      else if (event.key === "Enter") choose(options[active] ?? null);
      else if (event.key !== "ArrowDown" && event.key !== "ArrowUp") return;
      else if (list.hidden) open("");
      else activate(options.at(event.key === "ArrowDown" ? (active + 1) % options.length : Math.max(active, 0) - 1) ?? null);
      event.preventDefault();
    }

    field.addEventListener("focus", () => {
      field.select();
      open("");
    });
    field.addEventListener("click", () => list.hidden && open(""));
    field.addEventListener("input", () => open(field.value.trim()));
    field.addEventListener("keydown", onKey);
    field.addEventListener("blur", close);
    list.addEventListener("mousedown", (event) => event.preventDefault()); // Keeps the focus in the field.
    list.addEventListener("click", ({ target }) => {
      if (target instanceof Element && target.closest("[data-id]")) choose(target.closest("[data-id]"));
    });
  }

  fields.forEach(suggestRuns);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    submit();
  });
  document.addEventListener("click", async (event) => {
    const link = event.target;
    if (!(link instanceof HTMLAnchorElement) || !link.matches(".swap") || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    await go(fields.map((field) => new URLSearchParams(link.search).get(field.name) ?? ""));
    required(".swap", HTMLElement).focus();
  });
  addEventListener("popstate", show);
  show();
})();
