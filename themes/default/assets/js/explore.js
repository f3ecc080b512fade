// The explore page: menus that write a query into the address, and its answer.

(async () => {
  const form = required("#question", HTMLFormElement);
  const result = required("#answer", HTMLElement);
  /** @type {(text: string) => void} */
  const showFault = (text) => result.replaceChildren(element("p", { class: "notice", role: "alert" }, text));
  const cannotLoad = "The figures could not be loaded. Reload the page to try again.";

  form.addEventListener("submit", (event) => event.preventDefault());
  const loaded = /** @type {QueryIndex | undefined} */ (await loadData("explore").catch(() => undefined));
  if (!loaded) return showFault(cannotLoad);
  const index = loaded;
  const overview = new URLSearchParams(index.first.map((word) => [word.slice(0, word.indexOf("=")), word.slice(word.indexOf("=") + 1)]));
  /** What sites and newsletters add to a link to follow its readers. */
  const tracking = /^(utm_.*|mc_[ce]id|_(ga|gl|hs.*)|.*clk?id|[gw]braid|igsh(id)?|mkt_tok|ref|ref_src|si)$/i;
  const given = new URLSearchParams(location.search);
  const own = [...given].filter(([name]) => index.dimensions.some((d) => d.name === name) || !(tracking.test(name) || name.startsWith("view.")));
  const words = new URLSearchParams(own.length ? own : overview);
  const menus = exploreMenus(index, words, form);
  const view = Object.assign(new GridView(), { sort: given.get("view.sort") ?? "", rising: given.has("view.rising"), find: given.get("view.find") ?? "", hidden: given.getAll("view.hide") });
  /** @type {{worded: QueryWords, hidden: boolean[]} | undefined} The answer as the reader has arranged it. */
  let answer;
  let turn = 0;

  function address() {
    const arranged = [["view.sort", view.sort], ["view.rising", view.rising ? "1" : ""], ["view.find", view.find], ...view.hidden.map((name) => ["view.hide", name])];
    return new URLSearchParams([...words, ...arranged.filter(([, value]) => value)]);
  }

  /** Writes the query as a link, an embed and a command. */
  function showForms() {
    const kind = menus.isPlot() ? "plot" : "table";
    /** @type {(text: string) => string} A word as a shell reads it, and an embed too. */
    const quoted = (text) => (/^[\w.,:/@%+=-]*$/.test(text) ? text : text.includes("'") ? `"${text.replace(/["$`\\]/g, "\\$&")}"` : `'${text}'`);
    const query = [...words].map(([name, value]) => (quoted(name) === name ? `${name}=${quoted(value)}` : quoted(`${name}=${value}`))).join(" ");
    required("#as-link", HTMLElement).textContent = `${location.href.replace(/[?#].*/, "")}?${address()}`;
    required("#as-embed", HTMLElement).textContent = `{{< ${kind} ${query} >}}`;
    required("#as-command", HTMLElement).textContent = `benchsite ${kind} ${query}${menus.isPlot() ? " -o plot.svg" : ""}`;
    required("#as-readme", HTMLElement).textContent = `<!-- benchsite ${kind} ${query} -->\n<!-- /benchsite -->`;
    required("#link-only", HTMLElement).hidden = `${address()}` === `${words}`;
    for (const id of ["#copy-markdown", "#save-csv"]) required(id, HTMLElement).hidden = menus.isPlot();
  }

  /** @type {(tried: string[][]) => Promise<boolean>} */
  const hasFigures = async (tried) => (await querySelect.choose(index, querySelect.parse(index, new URLSearchParams(tried)))).readings.some(({ value }) => value !== null);

  /** @type {(chosen: string) => Promise<string[]>} The words that leave the chosen one no figure. The metric and the model yield last. */
  async function obstacles(chosen) {
    const order = ["metric", "model", ...index.dimensions.map(({ name }) => name)];
    const loose = [...words].filter(([name]) => name !== chosen && (name === "metric" || !querySelect.keywords.includes(name)));
    /** @type {(word: string[]) => number} */
    const rank = ([name]) => (order.includes(name) ? order.indexOf(name) : order.length);
    const kept = [...words].filter(([name]) => !loose.some(([other]) => other === name));
    const found = [];
    for (const word of loose.sort((a, b) => rank(a) - rank(b))) {
      if (await hasFigures([...kept, word])) kept.push(word);
      else found.push(word[0]);
    }
    return (await hasFigures(kept)) ? found : [];
  }

  /** @type {(before: URLSearchParams, chosen: string) => void} Says which filters a choice has cleared. */
  function showCleared(before, chosen) {
    const cleared = [...before].filter(([name]) => name !== chosen && !words.has(name) && (name === "metric" ? chosen : !querySelect.keywords.includes(name))).map(([name, value]) => {
      const d = index.dimensions.find((candidate) => candidate.name === name);
      return `${d?.label ?? name} (${d?.values.find(({ key }) => key === value)?.label ?? value})`;
    });
    required("#cleared", HTMLElement).textContent = cleared.length ? `Cleared ${QueryWords.and(cleared)} to show this.` : "";
  }

  /** @type {(w: QueryWords, columns: string[]) => QueryWords} The same answer with the rows of the view. */
  function arranged(w, columns) {
    /** @type {(i: number, column: number) => string} */
    const textOf = (i, column) => (column ? queryDraw.rowCells(w, i)[column].text : QueryWords.join(" ", w.rowHead(i).text, w.rowHead(i).note));
    const order = view.arrange([...w.table.rows.keys()], columns, textOf);
    /** @type {Partial<QueryWords>} */
    const changed = { table: { ...w.table, rows: order.map((i) => w.table.rows[i]) }, rowHead: (i, page) => w.rowHead(order[i], page), notes: () => w.notes(), foot: () => (view.find.trim() ? [] : w.foot()) };
    return Object.assign(Object.create(w), changed);
  }

  /** @type {(w: QueryWords, whole: boolean) => void} The page may hold only the first rows, but all are sorted and searched. */
  function showTable(w, whole) {
    result.replaceChildren(...queryDraw.table(w, whole));
    const table = required("table", HTMLTableElement, result);
    const more = result.querySelector(".more");
    /** @type {GridRows["show"]} */
    function show(_, columns) {
      answer = { worded: arranged(w, columns), hidden: columns.map((name, i) => i > 0 && view.hidden.includes(name)) };
      const fresh = element("div", {}, ...queryDraw.table(answer.worded, whole));
      table.tBodies[0].replaceWith(required("tbody", HTMLElement, fresh));
      more?.replaceChildren(fresh.querySelector(".more")?.textContent ?? "");
      more?.toggleAttribute("hidden", !more.textContent);
      saveState(address());
      showForms();
    }
    enhanceGrid(table, view, { count: w.table.rows.length, show });
  }

  /** @returns {Promise<QueryWords | undefined>} If forgiving, nothing where no figure fits. */
  async function ask(forgiving = false) {
    const q = querySelect.parse(index, words);
    const { runs, readings, other } = await querySelect.choose(index, q);
    if (forgiving && readings.every(({ value }) => value === null)) return undefined;
    const limited = `${words}` !== `${overview}`; // The site's own choice is never refused.
    return new QueryWords(index, q, queryLayout(index, q, runs, readings, limited), other);
  }

  /** @type {(how: {whole?: boolean, chosen?: string, before?: URLSearchParams}) => Promise<void>} Whole shows every row. Filters yield to the chosen word. */
  async function update({ whole = false, chosen = "", before = words }) {
    const mine = ++turn;
    result.ariaBusy = "true";
    answer = undefined;
    const asked = ask(Boolean(chosen)); // Its files load while the menus are made.
    menus.show();
    showForms();
    showCleared(before, chosen);
    try {
      const worded = await asked;
      const inTheWay = worded ? [] : await obstacles(chosen);
      if (mine !== turn) return; // The reader has chosen again meanwhile.
      if (!worded) {
        for (const name of inTheWay) words.delete(name);
        saveState(address());
        const done = update({});
        showCleared(before, chosen);
        return await done;
      }
      answer = { worded, hidden: [] }; // A table that is too wide to show can still be copied.
      if (menus.isPlot()) result.replaceChildren(...queryDraw.plot(worded));
      else showTable(worded, whole);
      enhanceCharts(result);
    } catch (fault) {
      if (mine !== turn) return;
      showFault(fault instanceof QueryError ? fault.message : cannotLoad);
    }
    result.ariaBusy = "false";
  }

  form.addEventListener("input", ({ target }) => {
    if (!(target instanceof HTMLSelectElement)) return;
    const before = new URLSearchParams(words);
    const chosen = menus.read(target);
    if (!chosen && target.name !== "add") Object.assign(view, new GridView()); // It named rows and columns of other axes.
    saveState(address());
    update({ chosen, before });
  });
  result.addEventListener("click", ({ target }) => target instanceof Element && target.matches(".more") && update({ whole: true }));
  const copy = required("#copy-markdown", HTMLElement);
  copy.addEventListener("click", () => answer && copyText(copy, queryDraw.markdown(answer.worded, answer.hidden)));
  required("#save-csv", HTMLElement).addEventListener("click", () => answer && exploreSave.csv(answer.worded, answer.hidden));
  required("#save-picture", HTMLElement).addEventListener("click", () => answer && exploreSave.picture(result, answer.worded.metric.name));
  await update({});
})();
