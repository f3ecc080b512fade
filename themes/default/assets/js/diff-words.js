// The warnings, notes and labels of a diff, as the Go packages diff and units put them.

const diffWords = (() => {
  const { phases, valueOf, hasNumbers, isSuspect } = diffing;
  const { comparable, failed } = diffTrends;
  const { say, and } = diffRules;
  const missing = "—";

  /** @type {(key: CellKey) => string} */
  function row({ phase, context, cached_tokens: cached, output_length: output }) {
    if (!context && output) return `${formatTokens(output)} out`;
    if (!context && phase === "end_to_end") return "unknown lengths";
    return formatTokens(context) + (cached ? ` (${formatTokens(cached)} cached)` : "") + (output ? ` in, ${formatTokens(output)} out` : "");
  }

  /** @type {(key: CellKey) => string} */
  function load(key) {
    if (key.request_rate) return `${formatShort(key.request_rate)} req/s`;
    return key.concurrency ? formatCount(key.concurrency, "request") : "no stated limit";
  }

  /** @type {(name: string) => string} */
  const spaced = (name) => name.replaceAll("_", " ");

  /** @type {(name: string) => string} */
  const heading = (name) => name[0].toUpperCase() + spaced(name).slice(1);

  /** @type {(list: string[]) => string} */
  function firstFew(list) {
    const distinct = [...new Set(list)];
    return distinct.length > 4 ? `${distinct.slice(0, 3).join(" / ")} and ${formatNumber(distinct.length - 3, 0)} more` : distinct.join(" / ");
  }

  /** @type {(source: DiffSource) => string} */
  function coverage(source) {
    const parts = phases.flatMap((phase) => {
      const cells = source.cells.filter((c) => c.phase === phase && c.status === "valid");
      const ends = cells.filter((_, i) => i === 0 || i === cells.length - 1);
      return cells.length ? [say("coverage", spaced(phase), formatCount(cells.length, "cell"), ends.map(diffSentence.cellName).join(" to "))] : [];
    });
    return and(parts) || say("noValidCell");
  }

  /**
   * The ways in which two matched cells can have been measured differently.
   * @type {Record<string, (d: MatchedRuns, a: DiffMeasurement, b: DiffMeasurement) => string[]>}
   */
  const cellChecks = {
    tools: (d, a, b) => [a.tool || d.a.tool, b.tool || d.b.tool],
    outputs: (d, a, b) => {
      const [capA, capB] = a.phase === "decode" ? [d.a.maxOutput, d.b.maxOutput] : [0, 0];
      const [x, y] = [a.output_length || capA, b.output_length || capB];
      return x && y && !diffing.oneWorkload(a, b) && !sameLength(x, y, a.mean || b.mean) ? [formatNumber(x, 0), formatNumber(y, 0)] : [];
    },
    workloads: (d, a, b) => [diffRules.workloadOf(d.a, a), diffRules.workloadOf(d.b, b)],
    caches: (_, a, b) => [a.cache, b.cache],
  };

  /** @type {(d: Difference) => string[]} */
  function phaseWarnings(d) {
    if (!comparable(d)) {
      const [a, b] = [d.a, d.b].map(({ cells }) => firstFew(cells.filter((c) => c.stated).map((c) => c.workload)));
      return failed(d.a) || failed(d.b) ? [] : [say("noCell", coverage(d.a), coverage(d.b)), ...(a && b && a !== b ? [say("workloads", a, b)] : [])];
    }
    return phases.flatMap((phase) => {
      const [inA, inB] = [d.a, d.b].map(({ cells }) => cells.some((c) => c.phase === phase));
      return inA === inB ? [] : [say("phase", heading(phase), inA ? "A" : "B")];
    });
  }

  /** @type {(reason: string) => string} As phrase.Kind. */
  const kindOf = (reason) => String(reason.match(/\p{L}+/gu));

  /** @type {(sides: ({reason?: string} | undefined)[][]) => string} */
  function causes(sides) {
    const all = sides.flatMap((list, i) => list.map((m) => `${"AB"[i]}: ${m?.reason?.replace(/\.$/, "") || say("noReason")}`));
    const kinds = [...new Set(all.map(kindOf))].map((kind) => [...new Set(all.filter((reason) => kindOf(reason) === kind))]);
    return firstFew(kinds.map(([first, another]) => (another ? `${first}, and the like` : first)));
  }

  /** @type {(d: Difference) => string[]} */
  function warnings(d) {
    const list = [...(d.outcome === "runsDiffer" ? [say("mayBeNoise")] : []), ...phaseWarnings(d)];
    for (const { name, a = "", b = "" } of d.settings.substantial) {
      const kind = diffRules.lookUp(diffRules.settingCaveats, name);
      if (kind) list.push(say(kind, a, b));
    }
    if (d.a.unlisted && d.b.unlisted && d.a.unlisted !== d.b.unlisted) list.push(say("unlisted"));
    for (const [kind, values] of Object.entries(cellChecks)) {
      const found = d.cells.map((c) => (c.a && c.b && (c.verdict !== "incomparable" || diffing.isCompared(c)) ? values(d, c.a, c.b) : [])).filter(([a, b]) => a && b && a !== b);
      if (found.length) list.push(say(kind, firstFew(found.map(([a]) => a)), firstFew(found.map(([, b]) => b))));
    }
    const suspects = d.cells.filter((c) => c.a && c.b && isSuspect(c));
    const doubts = [suspects.map((c) => c.a), suspects.map((c) => c.b)].map((side) => side.filter((m) => m?.status === "suspect"));
    if (suspects.length) list.push(say("suspects", formatCount(suspects.length, "cell"), causes(doubts)));
    if (d.a.attempts || d.b.attempts) list.push(say("attempts", causes([d.a.attempts ?? [], d.b.attempts ?? []])));
    const unchecked = diffRules.gated.filter((name) => d.summaries.length + d.moves.length && !d.gates.some((t) => t.metric.name === name));
    return [...list, ...unchecked.map((name) => say("unchecked", name))];
  }

  /** @type {(d: MatchedRuns) => string} */
  function noiseNote(d) {
    const compared = d.cells.filter((c) => c.percent !== undefined);
    const noises = compared.flatMap((c) => c.noise ?? []);
    if (!compared.length) return "";
    if (!noises.length) return say("noNoise", formatShort(d.threshold));
    return say("noise", formatNumber(noises.length, 0), formatCount(compared.length, "cell"), formatNumber(Math.max(...noises), 1), formatShort(d.threshold));
  }

  /** @type {(d: MatchedRuns) => string} */
  const rateNote = (d) => (d.cells.some((c) => c.key.request_rate > 0 && c.percent !== undefined) ? say("rate") : "");

  /** @type {(d: Difference) => string} */
  function unmatchedNote(d) {
    /** @type {(here?: DiffMeasurement, there?: DiffMeasurement) => boolean} */
    const only = (here, there) => hasNumbers(here) && (!there || there.status === "not_run");
    const counts = [d.cells.filter((c) => only(c.a, c.b)), d.cells.filter((c) => only(c.b, c.a))].flatMap(({ length }, i) =>
      length ? [say("onlyIn", formatCount(length, "cell"), "AB"[i])] : [],
    );
    return counts.length && comparable(d) ? say("unmatched", and(counts)) : "";
  }

  /** @type {(d: Difference) => string} */
  function settingsNote(d) {
    const n = d.settings.rows.length;
    const changed = say(["noSetting", "oneSetting"][n] ?? "settings", formatNumber(n, 0));
    const [inA, inB] = [d.a.launch.length, d.b.launch.length];
    return inA && inB ? changed : `${changed} ${say(inA || inB ? "oneLaunch" : "noLaunch", inA ? "A" : "B")}`;
  }

  /** @type {(d: MatchedRuns) => string} */
  const budgetNote = ({ a: { kvBudget: a }, b: { kvBudget: b } }) => (a && b && a !== b ? say("budget", formatNumber(a, 0), formatNumber(b, 0)) : "");

  /** @type {(cell: DiffMeasurement | undefined, metric: DiffMetric) => string} */
  const reading = (cell, metric) => (cell && !hasNumbers(cell) ? spaced(cell.status) : diffSentence.figure(valueOf(cell, metric), cell?.phase ?? "", metric));

  /** @type {(change: DiffChange) => string} */
  function changeText({ verdict, percent }) {
    if (verdict === "incomparable") return missing;
    if (percent === undefined) return ["faster", "slower"].includes(verdict) ? say("fromZero") : heading(verdict);
    return verdict === "same" ? formatChange(percent) : `${percent > 0 ? "▲" : "▼"} ${formatChange(percent)}`;
  }

  return { missing, row, load, spaced, heading, reading, changeText, warnings, noiseNote, rateNote, unmatchedNote, settingsNote, budgetNote };
})();
