// The pick page: reads the form, keeps it in the address, and lists the answer.
{
  const form = required("#demand", HTMLFormElement);
  const heading = required("#answer", HTMLElement);
  const list = required("#candidates", HTMLOListElement);
  const more = required("#more", HTMLButtonElement);
  const next = required("#next", HTMLElement);
  const fields = /** @type {(HTMLInputElement | HTMLSelectElement)[]} */ ([...form.elements]);
  const [users, context, speed, ttft, model, gpu, rate, latency, percentile] = fields;

  /**
   * Reads a number and its unit, or marks the field and throws what it should hold.
   * @param {HTMLInputElement | HTMLSelectElement} field
   * @param {Record<string, number>} units what each suffix multiplies by
   * @param {(value: number) => boolean} valid
   * @param {string} hint
   * @returns {number}
   */
  const read = (field, units, valid, hint) => {
    const [, digits, unit] = /^(\d+\.?\d*|\.\d+) ?(k|m|s|ms|)$/.exec(field.value.trim().toLowerCase()) ?? [];
    const value = Number(digits) * units[unit];
    if (Number.isFinite(value) && valid(value)) return value;
    field.setAttribute("aria-invalid", "true");
    throw new RangeError(hint);
  };

  /** @type {(field: HTMLInputElement | HTMLSelectElement, hint: string) => number} In ms, and 0 for an empty field. */
  const readTime = (field, hint) => (field.value.trim() ? Math.round(read(field, { ms: 1e6, s: 1e9, m: 60e9 }, () => true, hint)) / 1e6 : 0);

  /** @returns {Demand} */
  const readDemand = () => {
    const byRate = rate.value.trim() !== "";
    const maxTTFT = readTime(ttft, "Write the most TTFT like 500ms or 2s.");
    const maxLatency = readTime(latency, "Write the most request time like 30s.");
    const bySpeed = speed.value.trim() !== "" || maxTTFT + maxLatency === 0;
    return {
      users: byRate ? 0 : read(users, { "": 1 }, (n) => Number.isInteger(n) && n > 0 && n < 2 ** 31, "Give the users as a whole number, such as 8."),
      rate: byRate ? read(rate, { "": 1 }, (n) => n > 0, "Give the requests a second as a number above 0, such as 2.5.") : 0,
      context: Math.round(read(context, { "": 1, k: 2 ** 10, m: 2 ** 20 }, (n) => n < 2 ** 31, "Write the context like 512 or 32k.")),
      minTPS: bySpeed ? read(speed, { "": 1 }, (n) => n > 0, "Give the least speed as a number above 0, such as 30.") : 0,
      maxTTFT,
      maxLatency,
      percentile: Number(percentile.value),
    };
  };

  /** @type {(words: PickWords, candidate: Candidate, place: number) => HTMLElement} */
  const item = (words, candidate, place) => {
    const { run, fit } = candidate;
    const readings = words.readings(candidate).map(([name, text]) => element("div", {}, element("dt", {}, name), element("dd", {}, text)));
    const made = element("li", {},
      element("b", { class: `fit ${fit}` }, words.verdict(candidate)),
      element("div", {},
        element("h3", {}, element("a", { href: `../runs/${encodeURIComponent(run.id)}/index.html` }, run.name)),
        element("p", { class: "subtitle" }, run.about),
        element("p", { class: "why" }, words.explain(candidate))),
      element("dl", candidate.headroom === null && !candidate.prefill ? { hidden: "" } : {}, ...readings));
    if (run.launch) {
      made.append(element("details", place === 0 && fit === "meets" ? { open: "" } : {},
        element("summary", {}, "Launch command"),
        element("pre", { id: `launch-${place}` }, run.launch),
        element("p", { class: "actions" }, element("button", { type: "button", "data-copy": `#launch-${place}` }, "Copy"))));
    }
    return made;
  };

  /** @type {(message: string) => void} */
  const showOnly = (message) => {
    heading.textContent = message;
    list.replaceChildren();
    more.hidden = next.hidden = true;
  };

  /** @type {(data: PickData, extra?: number) => void} */
  const show = (data, extra = 0) => {
    for (const field of fields) field.removeAttribute("aria-invalid");
    let words;
    try {
      words = new PickWords(readDemand());
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
      showOnly(error.message);
      return;
    }
    const runs = data.runs.filter((run) => (!model.value || run.model === model.value) && (!gpu.value || run.gpu === gpu.value));
    if (runs.length === 0) {
      showOnly("No run has this model on this GPU.");
      return;
    }
    const candidates = words.pick(runs);
    const suggestion = words.next(candidates);
    const listed = extra + (suggestion ? 5 : 10); // A few misses are enough before what to measure.
    heading.textContent = words.answer(candidates);
    list.replaceChildren(...candidates.slice(0, listed).map((candidate, place) => item(words, candidate, place)));
    more.hidden = candidates.length <= listed;
    more.textContent = `Show more (${formatNumber(candidates.length - listed, 0)} left)`;
    more.onclick = () => show(data, extra + 50);
    next.hidden = !suggestion;
    required("p", HTMLElement, next).textContent = suggestion?.advice ?? "";
    required("pre", HTMLElement, next).textContent = suggestion?.command ?? "";
  };

  /** @type {(select: HTMLElement, names: Record<string, string>, asked: string | null) => void} */
  const offer = (select, names, asked) => {
    // A name from an old link is kept: dropping it would answer another question.
    const choices = Object.entries(asked ? { [asked]: asked, ...names } : names).sort((a, b) => naturalOrder.compare(a[1], b[1]));
    select.append(...choices.map(([value, label]) => element("option", { value }, label)));
  };

  const asked = new URLSearchParams(location.search);
  if (location.search) showOnly("Loading the runs…");
  form.addEventListener("submit", (event) => event.preventDefault());
  form.inert = true;
  loadData("pick").then(
    (loaded) => {
      const data = /** @type {PickData} */ (loaded);
      offer(model, data.models, asked.get("model"));
      offer(gpu, data.gpus, asked.get("gpu"));
      for (const field of fields) field.value = asked.get(field.name) ?? field.value;
      if (asked.has("rate")) users.value = "";
      else if (asked.has("users")) rate.value = "";
      if (!asked.has("min-tps") && (asked.has("max-ttft") || asked.has("max-latency"))) speed.value = "";
      form.addEventListener("input", ({ target }) => {
        if (target === users || target === rate) (target === users ? rate : users).value = "";
        saveState(new URLSearchParams(fields.filter(({ value }) => value).map(({ name, value }) => [name, value])));
        show(data);
      });
      show(data);
      form.inert = false;
    },
    () => showOnly("The runs could not be loaded. Reload the page to try again."),
  );
}
