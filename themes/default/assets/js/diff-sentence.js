// The headline of a diff and the reasons for a regression, as the Go package diff puts them together.

const diffSentence = (() => {
  const { say, and } = diffRules;
  const { count, failed, noiseHides } = diffTrends;
  const { spaced, load, row } = diffWords;
  const longestAside = 60;

  /** @type {(text: string, remark: string) => string} */
  const aside = (text, remark) => (remark ? `${text} (${remark})` : text);

  /** @type {(percent: number) => string} */
  const size = (percent) => formatNumber(Math.abs(percent), 1);

  /** @type {(key: CellKey) => string} */
  const cellName = (key) => `${load(key)} at ${key.context || key.output_length || key.phase === "end_to_end" ? row(key) : "context 0"}`;

  /** @type {(value: number | undefined, phase: string, metric: DiffMetric) => string} */
  const figure = (value, phase, metric) => formatFigure(value, phase === "prefill" && (value ?? 0) >= 100 ? 0 : metric.decimals);

  /** @type {(d: Difference) => string[]} */
  function sideNames({ a, b }) {
    const wordsOf = [a, b].map(({ name = "" }) => name.split(/\s+/).filter(Boolean));
    const own = wordsOf.map((list, i) => list.filter((word) => !wordsOf[1 - i].includes(word)).join(" "));
    return own.map((name, i) => aside("AB"[i], [...own.join("")].length > longestAside ? "" : name));
  }

  /** @type {(tally: DiffTally) => string} */
  const reach = (tally) => say(tally.cells === 1 ? "by" : "byUpTo", size(tally.percent));

  /** @type {(axis: string, region: DiffRegion, end: string) => string} */
  function regionPhrase(axis, region, end) {
    const { key } = region.edge;
    const edge = axis === "load" ? load(key) : formatTokens(axis === "context" ? key.context : key.output_length);
    return `${region.whole ? region.verdict : say("mostly", region.verdict)} ${say(axis + (region.single ? "At" : end), edge)}`;
  }

  /** @type {(found: {axis: string, low: DiffRegion, high: DiffRegion}) => string[]} */
  const endPhrases = ({ axis, low, high }) => [aside(regionPhrase(axis, low, "Low"), reach(low)), aside(regionPhrase(axis, high, "High"), reach(high))];

  /** @type {(d: Difference, t: DiffTrend) => string} */
  function crossoverPhrase(d, t) {
    const found = diffTrends.crossover(d, t);
    if (found) return and(endPhrases(found));
    return and(
      ["faster", "slower"].map((way) => {
        const { cells, percent, furthest } = t.tally[way];
        return say(cells === 1 ? "most" : "mostUpTo", `${formatNumber(cells, 0)} ${way}`, formatChange(percent), furthest ? cellName(furthest.key) : "");
      }),
    );
  }

  /** @type {(d: Difference, t: DiffTrend) => string} */
  const stillPhrase = (d, t) => say(noiseHides(d, t, 1) ? "withinNoise" : "level", formatChange(t.percent));

  /** @type {(d: Difference, t: DiffTrend) => string} */
  function speedPhrase(d, t) {
    /** @type {(speed: string) => string} */
    const is = (speed) => say("phaseIs", spaced(t.phase), speed, formatCount(t.cells, "cell"));
    if (t.mixed) return `${is("mixed")}: ${crossoverPhrase(d, t)}`;
    let speed = t.verdict === "same" ? stillPhrase(d, t) : `${size(t.percent)}% ${t.verdict}`;
    if (noiseHides(d, t, 2)) speed = say("tooNoisy", formatChange(t.percent), formatNumber(t.widestNoise, 1));
    const exceptions = Object.entries(t.tally)
      .filter(([way, { cells }]) => cells && way !== t.verdict)
      .map(([way, tally]) => `${formatNumber(tally.cells, 0)} ${way}${tally.pastTwice ? ` ${reach(tally)}` : ""}`);
    return aside(is(speed), exceptions.join(", "));
  }

  /** @type {(d: Difference, move: DiffMove) => string} */
  function movePhrase(d, move) {
    const { metric, phase, cell, percent } = move;
    const subject = d.trends.some((t) => t.phase !== phase) && !metric.score ? `${spaced(phase)} ${metric.noun}` : metric.noun;
    const moves = say((move.way === "faster") === metric.lowerIsBetter ? "falls" : "rises", subject);
    /** @type {(a?: number, b?: number) => string} */
    const fromTo = (a, b) => say("fromTo", moves, figure(a, phase, metric), `${figure(b, phase, metric)} ${metric.unit}`.trim());
    if (cell) return say("forCell", fromTo(diffing.valueOf(cell.a, metric), diffing.valueOf(cell.b, metric)), cellName(cell.key));
    if (move.mixed && !move.far) return `${subject} ${say("bothWays", ...[move.tally.faster.percent, move.tally.slower.percent].sort((x, y) => x - y).map(formatChange))}`;
    if (move.way === "same") return say("is", subject, stillPhrase(d, move));
    if (metric.score || move.cells === 1 || !move.a || !move.b) return fromTo(move.a, move.b);
    const amount = percent >= 200 ? say("fold", formatNumber(1 + percent / 100, 1)) : say("by", size(percent));
    return `${moves} ${move.mixed ? say("onAverage", amount) : amount}`;
  }

  /** @type {(d: Difference) => {headline: string, lines: string[]}} */
  function head(d) {
    if (!diffTrends.comparable(d)) {
      const letters = [d.a, d.b].flatMap((source, i) => (failed(source) ? "AB"[i] : []));
      return { headline: letters.length ? say("failed", and(letters)) : say("incomparable"), lines: [] };
    }
    /** @type {(m: DiffMove) => string} */
    const sides = ({ mixed, far, metric, tally }) =>
      mixed && far && diffRules.gated.includes(metric.name) ? say("bothSides", formatNumber(tally.faster.cells, 0), formatNumber(tally.slower.cells, 0)) : "";
    const [paced, others] = [true, false].map((leads) => d.moves.filter((m) => m.leads === leads).map((m) => aside(movePhrase(d, m), sides(m))));
    const leading = paced.length ? [say("paced", and(paced))] : [];
    /** @type {string[]} */
    let moved = [];
    const speeds = d.summaries.flatMap((t) => {
      /** @type {(how: string) => string} */
      const is = (how) => say("is", spaced(t.phase), how);
      const found = t.mixed && diffTrends.crossover(d, t);
      if (t.mixed) moved.push(is(found ? `${regionPhrase(found.axis, found.low, "Low")}, ${regionPhrase(found.axis, found.high, "High")}` : "mixed"));
      else if (t.verdict !== "same") moved.push(is(`${size(t.percent)}% ${t.verdict}`));
      return found ? endPhrases(found).map(is) : [speedPhrase(d, t)];
    });
    const counts = ["lost", "gained"].flatMap((verdict) => {
      const n = count(d, verdict);
      return n ? say(n === 1 ? "oneCellIs" : "cellsAre", verdict, formatNumber(n, 0)) : [];
    });
    counts.push(...diffTrends.unjudged(d).map((phase) => say("unjudged", spaced(phase))));
    if (leading.length || !moved.length) moved = [...leading, ...counts, ...others].slice(0, 1);
    if (!moved.length) moved = speeds;
    const lines = [...leading, ...speeds, ...others, ...counts].filter((line) => !moved.includes(line));
    if (d.settings.namesDiffer && d.settings.changes.length) lines.push(say("namesSayMore"));
    return { headline: say("in", sideNames(d)[1], moved.join("; ")), lines };
  }

  /** @type {(d: Difference, side: "a" | "b") => string} What a run has of the first few settings that changed. */
  function apart({ settings: { changes } }, side) {
    const said = changes.slice(0, 3).map((p) => [p.label, p[side] ?? "not set"].filter(Boolean).join(" "));
    return [...said, ...(changes.length > 3 ? [`${formatNumber(changes.length - 3, 0)} more`] : [])].join(" · ");
  }

  /** @type {(d: Difference) => string[]} */
  function reasons(d) {
    if (!d.regression) return [];
    if (!diffTrends.comparable(d)) return [say("bFailed")];
    const falls = diffRules.gated.map(diffRules.metric).flatMap((metric) => {
      const worse = metric === diffRules.total ? "slower" : say("worseIn", metric.noun);
      const gates = d.gates.filter((t) => t.metric === metric);
      const far = gates.reduce((cells, t) => cells + t.tally.slower.pastTwice, 0);
      return [
        ...gates.filter((t) => t.verdict === "slower").map((t) => say("pastThreshold", `${spaced(t.phase)} ${worse}`, formatShort(d.threshold))),
        ...(far ? [say("pastTwice", `${formatCount(far, "cell")} ${worse}`)] : []),
      ];
    });
    return count(d, "lost") ? [`${formatCount(count(d, "lost"), "cell")} lost`, ...falls] : falls;
  }

  return { head, apart, reasons, cellName, figure };
})();
