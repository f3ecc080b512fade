// The sentences of a diff, as the Go packages compare and units word them.

const diffWords = (() => {
  const { phases, valueOf, hasNumbers, isSuspect, sameLength } = diffing;
  const missing = "—";
  const [short, count, tokens, figure, signed] = [formatShort, formatCount, formatTokens, formatFigure, formatChange];

  /** @type {(key: CellKey) => string} */
  const row = (key) =>
    tokens(key.context) +
    (key.cached_tokens ? ` (${tokens(key.cached_tokens)} cached)` : "") +
    (key.output_length ? ` in, ${tokens(key.output_length)} out` : "");

  /** @type {(key: CellKey) => string} */
  function load(key) {
    if (key.request_rate) return `${short(key.request_rate)} req/s`;
    return key.concurrency ? count(key.concurrency, "request") : "no limit";
  }

  /** @type {(name: string) => string} */
  const spaced = (name) => name.replaceAll("_", " ");

  /** @type {(name: string) => string} */
  const heading = (name) => name[0].toUpperCase() + spaced(name).slice(1);

  /** @type {(list: string[]) => string} */
  const joinAnd = (list) => (list.length < 2 ? list.join("") : `${list.slice(0, -1).join(", ")} and ${list.at(-1)}`);

  /** @type {(list: string[]) => string} */
  function brief(list) {
    const distinct = [...new Set(list)];
    return distinct.length > 4 ? `${distinct.slice(0, 3).join(" / ")} and ${distinct.length - 3} more` : distinct.join(" / ");
  }

  /** @type {(d: Difference, verdict: string) => number} */
  const tally = (d, verdict) => d.cells.filter((c) => c.verdict === verdict).length;

  /** @type {(d: Difference) => boolean} */
  const comparable = (d) => tally(d, "incomparable") < d.cells.length;

  /** @type {(d: Difference, s: DiffSummary) => boolean} */
  const drowned = (d, s) => s.verdict === "same" && diffing.apart(100, 100 + s.percent, d.threshold);

  /** @type {(d: Difference, s: DiffSummary) => boolean} */
  const tooNoisy = (d, s) => s.verdict === "same" && diffing.apart(100, 100 + s.percent, 2 * d.threshold);

  /** @type {(d: Difference) => [text: string, tone: string]} */
  function outcome(d) {
    if (d.regression) return ["Regression", "bad"];
    if (!comparable(d)) return ["Not comparable", "level"];
    const noisy = d.summaries.filter((s) => tooNoisy(d, s));
    const better = tally(d, "gained") || d.summaries.some((s) => s.verdict === "faster");
    if (better && !noisy.some((s) => s.percent < 0)) return ["Improvement", "good"];
    if (noisy.length) return ["Too noisy to judge", "level"];
    if (tally(d, "slower") + tally(d, "faster")) return ["No regression", "level"];
    return [d.summaries.some((s) => drowned(d, s)) ? "Within noise" : "No change", "level"];
  }

  const settingPhrases = new Map([
    ["model.name", "the model"],
    ["hardware.gpu", "the GPU"],
    ["hardware.gpu_count", "the GPU count"],
    ["hardware.driver", "the driver"],
    ["hardware.power_limit_w", "the power limit"],
    ["engine.name", "the engine"],
    ["engine.version", "the engine version"],
    ["engine.quantization", "the quantization"],
  ]);

  /** @type {(changed: SettingPair[]) => string} */
  function opening(changed) {
    if (changed.length === 0) return "From A to B";
    if (changed.length > 1) return `With ${count(changed.length, "setting")} changed`;
    const [{ a, b }] = changed;
    const name = settingPhrases.get(changed[0].name) ?? changed[0].name;
    if ([...(a ?? ""), ...(b ?? "")].length > 60) return `With ${name} changed`;
    if (a !== undefined && b !== undefined) return `With ${name} changed from ${a} to ${b}`;
    return `With ${`${name} ${a ?? b}`.replace(/ true$/, "")} ${a === undefined ? "added" : "removed"}`;
  }

  /** @type {(d: Difference, summary: DiffSummary) => string} */
  function speed(d, summary) {
    const { phase, percent, verdict } = summary;
    if (verdict !== "same") return `${formatNumber(Math.abs(percent), 1)}% ${verdict}`;
    if (!tooNoisy(d, summary)) return `${drowned(d, summary) ? "within noise" : "level"} (${signed(percent)})`;
    const widest = Math.max(...d.cells.map((c) => (c.key.phase === phase ? (c.noise ?? 0) : 0)));
    return `too noisy to judge (${signed(percent)}, with noise up to ${formatNumber(widest, 1)}%)`;
  }

  /** @type {(d: Difference) => string} */
  function sentence(d) {
    if (!comparable(d)) return "These runs share no cell that can be compared.";
    const speeds = d.summaries.map((summary) => {
      const { phase, cells, verdict } = summary;
      const exceptions = ["slower", "faster"].flatMap((moved) => {
        const n = d.cells.filter((c) => c.key.phase === phase && c.verdict === moved).length;
        return n && moved !== verdict ? [`${formatNumber(n, 0)} ${moved}`] : [];
      });
      return `${spaced(phase)} is ${speed(d, summary)} over ${count(cells, "cell")}${exceptions.length ? ` (${exceptions.join(", ")})` : ""}`;
    });
    const counts = ["lost", "gained"].flatMap((verdict) => {
      const n = tally(d, verdict);
      return n ? [`${count(n, "cell")} ${n === 1 ? "is" : "are"} ${verdict}`] : [];
    });
    return `${opening(d.settings.changed)}, ${[speeds, counts].map(joinAnd).filter(Boolean).join("; ")}.`;
  }

  /** @type {(d: Difference) => string[]} */
  function reasons(d) {
    const lost = tally(d, "lost");
    const far = d.cells.filter((c) => c.regression).length - lost;
    return [
      lost ? `${count(lost, "cell")} lost` : "",
      ...d.summaries.map((s) => (s.verdict === "slower" ? `${spaced(s.phase)} slower beyond the ${short(d.threshold)}% threshold` : "")),
      far ? `${count(far, "cell")} slower beyond twice the threshold` : "",
    ].filter(Boolean);
  }

  /** @type {(source: DiffSource) => string} */
  function coverage(source) {
    const parts = phases.flatMap((phase) => {
      const cells = source.cells.filter((c) => c.phase === phase && c.status === "valid");
      const ends = cells.filter((_, i) => i === 0 || i === cells.length - 1);
      const span = ends.map((c) => `${load(c)} at ${c.context || c.output_length ? row(c) : "context 0"}`).join(" to ");
      return cells.length ? [`${spaced(phase)} in ${count(cells.length, "cell")} (${span})`] : [];
    });
    return joinAnd(parts) || "no valid cell";
  }

  /**
   * The ways in which two matched cells can have been measured differently.
   * @type {{say: (a: string, b: string) => string, values: (d: Difference, a: DiffMeasurement, b: DiffMeasurement) => string[]}[]}
   */
  const cellChecks = [
    {
      say: (a, b) => `The tools differ: ${a} in A, ${b} in B. Each has its own prompts and its own way to count.`,
      values: (d, a, b) => [a.tool || d.a.tool, b.tool || d.b.tool],
    },
    {
      say: (a, b) => `The output lengths differ: ${a} tokens in A, ${b} in B.`,
      values: (d, a, b) => {
        const [capA, capB] = a.phase === "decode" ? [d.a.maxOutput, d.b.maxOutput] : [0, 0];
        const [x, y] = [a.output_length || capA, b.output_length || capB];
        return x && y && !sameLength(x, y, a.mean || b.mean) ? [formatNumber(x, 0), formatNumber(y, 0)] : [];
      },
    },
    { say: (a, b) => `The workloads differ: ${a} in A, ${b} in B.`, values: (_, a, b) => [a.workload, b.workload] },
    { say: (a, b) => `The prompt cache was ${a} in A and ${b} in B, which changes TTFT most.`, values: (_, a, b) => [a.cache, b.cache] },
  ];

  /** @type {(d: Difference) => string[]} */
  function phaseWarnings(d) {
    if (!comparable(d)) return [`No cell is valid in both runs. A has ${coverage(d.a)}. B has ${coverage(d.b)}.`];
    return phases.flatMap((phase) => {
      const [inA, inB] = [d.a, d.b].map(({ cells }) => cells.some((c) => c.phase === phase));
      return inA === inB ? [] : [`${heading(phase)} was measured in ${inA ? "A" : "B"} only, and phases are never compared with each other.`];
    });
  }

  /** @type {(d: Difference) => string[]} */
  function warnings(d) {
    const list = phaseWarnings(d);
    for (const { name, a, b } of d.settings.changed) {
      if (name === "model.name") list.push(`The models differ: ${a} in A, ${b} in B.`);
      if (name === "hardware.power_limit_w") list.push(`The power limits differ: ${a} W in A, ${b} W in B.`);
    }
    for (const { say, values } of cellChecks) {
      const found = d.cells
        .map((c) => (c.a && c.b && c.verdict !== "incomparable" ? values(d, c.a, c.b) : []))
        .filter(([a, b]) => a && b && a !== b);
      if (found.length) list.push(say(brief(found.map(([a]) => a)), brief(found.map(([, b]) => b))));
    }
    const suspects = d.cells.filter((c) => c.a && c.b && isSuspect(c));
    const doubts = suspects.flatMap(({ a, b }) => [a, b].flatMap((m, i) => (m?.status === "suspect" ? `${"AB"[i]}: ${m.reason || "no reason given"}` : [])));
    if (suspects.length) list.push(`Left out as suspect: ${count(suspects.length, "cell")} (${brief(doubts)}).`);
    return list;
  }

  /** @type {(d: Difference) => string} */
  function noiseNote(d) {
    const compared = d.cells.filter((c) => c.percent !== undefined);
    const noises = compared.flatMap((c) => c.noise ?? []);
    const within = `${short(d.threshold)}% of each other count as the same.`;
    if (!compared.length) return "";
    if (!noises.length) return `Noise was not measured, as no cell was repeated. Values within ${within}`;
    const share = `${formatNumber(noises.length, 0)} of ${count(compared.length, "cell")}`;
    return `Noise was measured from repeats in ${share}, and reaches ${formatNumber(Math.max(...noises), 1)}%. Values within their noise or ${within}`;
  }

  /** @type {(d: Difference) => string} */
  const rateNote = (d) =>
    d.cells.some((c) => c.key.request_rate > 0 && c.percent !== undefined)
      ? "At a set request rate, total speed follows the rate until the server is saturated; the latencies show more."
      : "";

  /** @type {(d: Difference) => string} */
  function unmatchedNote(d) {
    /** @type {(here?: DiffMeasurement, there?: DiffMeasurement) => boolean} */
    const only = (here, there) => hasNumbers(here) && (!there || there.status === "not_run");
    const counts = [d.cells.filter((c) => only(c.a, c.b)), d.cells.filter((c) => only(c.b, c.a))].flatMap(({ length }, i) =>
      length ? [`${count(length, "cell")} measured in ${"AB"[i]} only`] : [],
    );
    return counts.length && comparable(d) ? `Not compared: ${joinAnd(counts)}.` : "";
  }

  /** @type {(d: Difference) => string} */
  function settingsNote(d) {
    const n = d.settings.changed.length;
    const changed = ["No recorded setting differs.", "One recorded setting differs."][n] ?? `${formatNumber(n, 0)} recorded settings differ.`;
    const [inA, inB] = [d.a.launch.length, d.b.launch.length];
    if (inA && inB) return changed;
    return `${changed} ${inA || inB ? `Only ${inA ? "A" : "B"}` : "Neither run"} records how its engine was launched, so flags may differ unseen.`;
  }

  /** @type {(d: Difference) => string} */
  function budgetNote({ a: { kvBudget: a }, b: { kvBudget: b } }) {
    return a && b && a !== b ? `The KV cache holds ${formatNumber(a, 0)} tokens in A and ${formatNumber(b, 0)} in B.` : "";
  }

  /** @type {(cell: DiffMeasurement | undefined, metric: DiffMetric) => string} */
  function reading(cell, metric) {
    if (cell && !hasNumbers(cell)) return spaced(cell.status);
    const value = valueOf(cell, metric);
    if (value === undefined) return missing;
    return figure(value, value >= 100 && cell?.phase === "prefill" ? 0 : metric.decimals);
  }

  /** @type {(change: DiffChange) => string} */
  function changeText({ verdict, percent }) {
    if (percent === undefined) return verdict === "incomparable" ? missing : heading(verdict);
    return verdict === "same" ? signed(percent) : `${percent > 0 ? "▲" : "▼"} ${signed(percent)}`;
  }

  return {
    ...{ missing, short, figure, tokens, row, load, spaced, heading, reading, changeText },
    ...{ outcome, sentence, reasons, warnings, noiseNote, rateNote, unmatchedNote, settingsNote, budgetNote },
  };
})();
