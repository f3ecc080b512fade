// From matched cells to a diff's answer: each metric's trend, the moves that are
// worth a word, crossovers and the outcome, rule for rule as in the Go package diff.

/**
 * @typedef {{cells: number, pastTwice: number, furthest?: DiffCell, percent: number}} DiffTally
 * @typedef {object} DiffTrend
 * @property {string} phase
 * @property {DiffMetric} metric
 * @property {number} cells
 * @property {number} a
 * @property {number} b
 * @property {number} percent
 * @property {string} verdict
 * @property {boolean} mixed
 * @property {boolean} paced
 * @property {number} noise
 * @property {number} widestNoise
 * @property {Record<string, DiffTally>} tally By verdict.
 *
 * @typedef {DiffTrend & {cell?: DiffCell, way: string, far: boolean, leads: boolean, standsIn?: boolean, factor: number}} DiffMove
 * @typedef {DiffTally & {verdict: string, edge: DiffCell, single: boolean, whole: boolean}} DiffRegion
 *
 * @typedef {object} DiffAnswer
 * @property {SettingsDifference} settings
 * @property {DiffTrend[]} trends
 * @property {DiffTrend[]} summaries Of the total speed.
 * @property {DiffTrend[]} gates
 * @property {DiffMove[]} moves
 * @property {boolean} rival
 * @property {boolean} repeat
 * @property {boolean} regression Never of a rival or a repeat.
 * @property {string} outcome
 * @typedef {MatchedRuns & DiffAnswer} Difference
 */

const diffTrends = (() => {
  const { judge, direction, gap, valueOf } = diffing;
  const { total } = diffRules;
  const ways = ["slower", "faster"];

  /** @type {(numbers: number[]) => number} */
  const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);

  /** @type {(moved: {c: DiffCell, percent?: number, pastTwice?: boolean}[]) => DiffTally} */
  function tallyOf(moved) {
    /** @type {DiffTally} */
    const tally = { cells: moved.length, pastTwice: moved.filter((m) => m.pastTwice).length, percent: 0 };
    for (const { c, percent = Infinity } of moved) {
      if (Math.abs(percent) > Math.abs(tally.percent)) Object.assign(tally, { furthest: c, percent });
    }
    return tally;
  }

  /** @type {(d: MatchedRuns, phase: string, metric: DiffMetric) => DiffTrend} */
  function trend(d, phase, metric) {
    const known = d.cells.filter((c) => c.key.phase === phase && diffing.isCompared(c)).flatMap((c) => {
      const [a, b] = [valueOf(c.a, metric), valueOf(c.b, metric)];
      return a === undefined || b === undefined ? [] : { c, a, b, ...judge(c, metric, d.threshold), pastTwice: gap(metric, a, b) > 2 * d.threshold };
    });
    const judged = known.filter(({ verdict }) => verdict !== "incomparable");
    const [slower, faster] = ways.map((way) => tallyOf(judged.filter(({ verdict }) => verdict === way)));
    const [cells, noises] = [judged.length, judged.map(({ noise }) => noise ?? 0)];
    const byRate = 2 * judged.filter(({ c }) => c.key.request_rate > 0).length > cells;
    const common = { phase, metric, tally: { slower, faster }, noise: sum(noises) / cells, widestNoise: Math.max(0, ...noises) };
    if (!cells) {
      const [a, b] = [sum(known.map((k) => k.a)) / known.length, sum(known.map((k) => k.b)) / known.length];
      return { ...common, cells: known.length, a, b, percent: 0, verdict: "incomparable", mixed: false, paced: false };
    }
    const [logA, logB] = [sum(judged.map(({ a }) => Math.log(a))), sum(judged.map(({ b }) => Math.log(b)))];
    const hasZero = logA + logB === -Infinity; // One zero would be the whole geometric mean.
    const [sumA, sumB] = [sum(known.map((k) => k.a)), sum(known.map((k) => k.b))];
    let ratio = Math.exp((logB - logA) / cells);
    if (hasZero) ratio = sumA === sumB ? 1 : sumB / sumA;
    const way = direction(metric, 1, ratio);
    const verdict = gap(metric, 1, ratio) > d.threshold && common.tally[way].cells ? way : "same";
    const fewer = Math.min(slower.cells, faster.cells);
    const bothFar = slower.pastTwice > 0 && faster.pastTwice > 0;
    const mixed = (bothFar && ((verdict === "same" && 4 * (slower.cells + faster.cells) >= cells) || 5 * fewer >= cells)) || (fewer >= 2 && 4 * fewer >= cells);
    const [a, b] = hasZero ? [sumA / cells, sumB / cells] : [logA, logB].map((logs) => Number(Math.exp(logs / cells).toPrecision(12)));
    return { ...common, cells, a, b, percent: percentOf(ratio), verdict, mixed, paced: byRate && verdict === "same" && !mixed };
  }

  /** @type {(percent: number) => number} The larger value over the smaller. */
  const fold = (percent) => Math.max(1 + percent / 100, 1 / (1 + percent / 100));

  /** @type {(d: MatchedRuns, t: DiffTrend, speed: {percent: number, cells: number, paced: boolean}) => DiffMove} */
  function move(d, t, speed) {
    const base = t.metric.tailOf ?? t.metric.name;
    const follows = diffRules.followSpeed.includes(base) || (base === "ttft_ms" && t.phase === "prefill");
    /** @type {(way: string, percent: number, speedPercent: number, limit: number, noise: number) => boolean} */
    function far(way, percent, speedPercent, limit, noise) {
      const explained = follows && way === (speedPercent > 0 ? "faster" : "slower") ? fold(speedPercent) : 1;
      return fold(percent) > Math.max(limit * explained, 1 + (2 * Math.max(d.threshold, noise)) / 100);
    }
    const mean = { ...t, way: t.verdict, far: false, leads: false, factor: fold(t.percent) };
    let least = t.cells < 4 ? diffRules.farFew : diffRules.farMean;
    if (t.noise > 0 || speed.paced) least = diffRules.farSure;
    if (t.verdict !== "same" && far(t.verdict, t.percent, speed.percent, least, t.noise)) {
      return { ...mean, far: true, cell: t.cells === 1 && speed.cells > 1 ? t.tally[t.verdict].furthest : undefined };
    }
    for (const way of ways) {
      const { furthest: cell, percent } = t.tally[way];
      if (cell && far(way, percent, cell.percent ?? 0, diffRules.farCell, judge(cell, t.metric, d.threshold).noise ?? 0)) {
        return { ...mean, cell, way, far: true, factor: fold(percent) };
      }
    }
    return mean;
  }

  /** @type {(t: DiffTrend) => DiffMove} Any change that a score's decimals show. */
  function scoreMove(t) {
    const shows = formatNumber(t.a, t.metric.decimals) !== formatNumber(t.b, t.metric.decimals);
    return { ...t, way: shows ? direction(t.metric, t.a, t.b) : "same", far: t.verdict !== "same", leads: false, factor: 0 };
  }

  /** @type {(m: DiffMove) => string} */
  const family = ({ metric }) => (metric.name === "per_request_mean_tps" ? "per_request_tps" : (metric.tailOf ?? metric.name));

  /** @type {(d: MatchedRuns, judged: DiffTrend[], phase: string) => DiffMove[]} */
  function movesOf(d, judged, phase) {
    const [first, ...others] = judged.filter((t) => t.phase === phase);
    if (!first) return [];
    const speed = first.metric === total ? first : { percent: 0, cells: 0, paced: false };
    /** @type {DiffMove[]} */
    const moves = speed === first ? [] : [{ ...first, way: first.verdict, far: first.verdict !== "same", leads: false, standsIn: true, factor: fold(first.percent) }];
    for (const t of others) {
      const gated = diffRules.gated.includes(t.metric.name);
      if (t.metric.behind && !gated) continue;
      if (t.metric.score) {
        const m = scoreMove(t);
        if (t === judged.find((other) => other.metric === t.metric) && (m.way !== "same" || gated)) moves.push(m);
        continue;
      }
      const m = move(d, t, speed);
      m.leads = speed.paced && moves.filter(({ leads }) => leads).length < 2 && t.metric.unit === "ms" && !t.metric.tailOf;
      const repeats = moves.some((earlier) => earlier.way === m.way && family(earlier) === family(m) && m.factor < 2 * earlier.factor);
      if (m.leads || gated || (m.far && !repeats)) moves.push(m);
    }
    return moves;
  }

  /** @type {(key: CellKey) => number} */
  const rateOf = (key) => key.request_rate || (key.concurrency ? 0 : Number.MAX_VALUE);

  /** @type {Record<string, (a: DiffCell, b: DiffCell) => number>} */
  const axes = {
    context: (a, b) => a.key.context - b.key.context,
    load: (a, b) => rateOf(a.key) - rateOf(b.key) || a.key.concurrency - b.key.concurrency,
    output: (a, b) => a.key.output_length - b.key.output_length,
  };

  /** @type {(axis: string, cells: DiffCell[], verdict: string) => DiffRegion | undefined} */
  function region(axis, cells, verdict) {
    /** @type {(c: DiffCell) => boolean} */
    const agrees = (c) => c.verdict === verdict;
    const end = cells.findIndex((c) => {
      const alike = cells.filter((other) => axes[axis](c, other) === 0);
      return 2 * alike.filter(agrees).length <= alike.length;
    });
    const inside = end < 0 ? cells : cells.slice(0, end);
    const edge = inside.at(-1);
    const tally = tallyOf(inside.filter(agrees).map((c) => ({ c, percent: c.percent })));
    return edge && { ...tally, verdict, edge, single: axes[axis](cells[0], edge) === 0, whole: inside.every(agrees) };
  }

  /** @type {(d: MatchedRuns, t: DiffTrend) => {axis: string, low: DiffRegion, high: DiffRegion} | undefined} */
  function crossover(d, { phase, tally }) {
    let best;
    let most = (tally.faster.cells + tally.slower.cells) / 2;
    for (const [axis, order] of Object.entries(axes)) {
      const cells = d.cells.filter((c) => c.key.phase === phase && c.percent !== undefined).sort(order);
      for (const [lowWay, highWay] of [[...ways].reverse(), ways]) {
        const [low, high] = [region(axis, cells, lowWay), region(axis, [...cells].reverse(), highWay)];
        if (low && high && low.cells + high.cells > most) [best, most] = [{ axis, low, high }, low.cells + high.cells];
      }
    }
    return best;
  }

  /** @type {(d: MatchedRuns, verdict: string) => number} */
  const count = (d, verdict) => d.cells.filter((c) => c.verdict === verdict).length;

  /** @type {(d: MatchedRuns & {moves: DiffMove[]}) => boolean} */
  const comparable = (d) => count(d, "incomparable") < d.cells.length || d.moves.length > 0;

  /** @type {(source: DiffSource) => boolean} */
  const hasValid = (source) => source.cells.some((c) => c.status === "valid");

  /** @type {(source: DiffSource) => boolean} */
  const failed = (source) => Boolean(source.attempts) && !hasValid(source);

  /** @type {(d: MatchedRuns, t: DiffTrend, times: number) => boolean} Whether noise hides a change of so many thresholds. */
  const noiseHides = (d, t, times) => t.verdict === "same" && gap(t.metric, 100, 100 + t.percent) > times * d.threshold;

  /** @type {(d: MatchedRuns, settings: SettingsDifference) => {rival: boolean, repeat: boolean}} */
  function relate(d, { substantial, changed, extra }) {
    const { a, b } = d;
    if (b.fellFrom === a.id || (b.baseline && [a.id, ...(a.aliases ?? [])].includes(b.baseline))) return { rival: false, repeat: false };
    const notLater = a.time !== undefined && b.time !== undefined && b.time <= a.time;
    const otherName = a.lineage !== b.lineage || changed.some(({ name }) => diffRules.nameSettings.includes(name));
    const recorded = changed.length + extra.length > 0 || a.undated !== b.undated || Boolean(a.unlisted && b.unlisted && a.unlisted !== b.unlisted);
    return {
      rival: notLater || otherName || substantial.some(({ name }) => diffRules.rivalSettings.includes(name)),
      repeat: !recorded && !failed(a) && !failed(b) && count(d, "lost") + count(d, "gained") === 0,
    };
  }

  /** @type {(d: MatchedRuns & {moves: DiffMove[]}) => string[]} The phases that both runs measured, and in which nothing has a verdict. */
  const unjudged = (d) =>
    diffing.phases.filter((phase) => {
      const cells = d.cells.filter((c) => c.key.phase === phase);
      const judged = cells.some((c) => c.verdict !== "incomparable") || d.moves.some((m) => m.phase === phase);
      return cells.some((c) => diffing.hasNumbers(c.a)) && cells.some((c) => diffing.hasNumbers(c.b)) && !judged;
    });

  /** @type {(t: DiffTrend) => boolean} */
  const fell = (t) => t.verdict === "slower" || t.tally.slower.pastTwice > 0;

  /** @type {(d: Omit<Difference, "outcome">) => string} */
  function outcomeOf(d) {
    if (d.regression && (failed(d.b) || count(d, "lost") || d.gates.some((t) => !t.mixed && fell(t)))) return "regression";
    if (!comparable(d)) return "notComparable";
    const weighed = [...d.summaries, ...d.gates];
    const [worse, better] = ways.map((way) => {
      const far = d.moves.filter((m) => m.far && m.way === way && (!m.cell || (way === "slower" && !d.rival && !d.repeat)));
      const speed = count(d, way === "slower" ? "lost" : "gained") > 0 || weighed.some((t) => t.verdict === way) || far.some((m) => m.standsIn && m.metric.unit !== "ms");
      return { speed, any: speed || far.length > 0, waits: far.some((m) => m.metric.unit === "ms") };
    });
    const noisy = d.summaries.filter((t) => noiseHides(d, t, 2));
    /** @type {(ofSuccessor: string, ofRival: string) => string} */
    const either = (ofSuccessor, ofRival) => (d.rival ? ofRival : ofSuccessor);
    const mixed = weighed.some((t) => t.mixed) || (better.any && worse.any);
    const farCell = d.gates.some((t) => t.tally.faster.pastTwice + t.tally.slower.pastTwice > 0);
    if (d.repeat && (mixed || farCell || [worse, better].some((s) => s.speed || s.waits))) return "runsDiffer";
    if (mixed) return "mixedOutcome";
    if (unjudged(d).length) return "partlyComparable";
    if (worse.speed && !noisy.some((t) => t.percent > 0)) return either("noRegression", "behind");
    if (better.speed && !noisy.some((t) => t.percent < 0)) return either("improvement", "ahead");
    if (noisy.length) return "noisyOutcome";
    if (worse.waits || better.waits) return worse.waits ? "longerWaits" : "shorterWaits";
    if (weighed.some((t) => t.tally.faster.cells + t.tally.slower.cells) || d.moves.some((m) => m.way !== "same")) return either("noRegression", "aboutLevel");
    return d.summaries.some((t) => noiseHides(d, t, 1)) ? "quietOutcome" : either("noChange", "aboutLevel");
  }

  /** @type {(d: MatchedRuns) => Difference} Adds the answer. */
  function answer(d) {
    const trends = diffing.phases.flatMap((phase) => diffRules.metrics.map((metric) => trend(d, phase, metric))).filter((t) => t.cells > 0);
    const summaries = trends.filter((t) => t.metric === total);
    const judged = trends.filter((t) => t.verdict !== "incomparable");
    const gates = judged.filter((t) => diffRules.gated.includes(t.metric.name));
    const settings = compareSetups(d.a, d.b);
    const { rival, repeat } = relate(d, settings);
    const regression = !rival && !repeat && ((failed(d.b) && hasValid(d.a)) || count(d, "lost") > 0 || gates.some(fell));
    const found = { ...d, settings, trends, summaries, gates, moves: diffing.phases.flatMap((phase) => movesOf(d, judged, phase)), rival, repeat, regression };
    return { ...found, outcome: outcomeOf(found) };
  }

  return { answer, crossover, count, comparable, failed, noiseHides, unjudged };
})();
