// Matches and judges the cells of two runs, for the compare page. It follows the Go package
// match rule for rule, and a test holds the two to the same results.

/**
 * @typedef {object} CellKey
 * @property {string} phase
 * @property {number} context
 * @property {number} concurrency
 * @property {number} request_rate
 * @property {number} output_length
 * @property {number} cached_tokens
 *
 * @typedef {object} CellFacts
 * @property {boolean} mean Whether the lengths are measured means.
 * @property {string} tool
 * @property {string} workload
 * @property {boolean} [stated] Whether a person named the workload.
 * @property {string} cache
 * @property {string} status
 * @property {string} reason
 * @property {(number | null)[]} values In the order of the run's metrics.
 * @property {(number | null)[]} noise Likewise.
 * @property {Map<string, {value?: number, noise?: number}>} figures Both, by the metric's name.
 * @typedef {CellKey & CellFacts} DiffMeasurement
 *
 * @typedef {object} DiffSource A run, as diffview.Source writes it.
 * @property {string} id
 * @property {string[]} [aliases]
 * @property {string} [name] Its label or variant.
 * @property {string} [undated] Its name without dates.
 * @property {string} [lineage] Its name without dates and versions.
 * @property {string} [variant]
 * @property {string} [family]
 * @property {string} [unlisted]
 * @property {string} [baseline]
 * @property {string} [fellFrom] The run against which its history shows a regression.
 * @property {number} [time]
 * @property {string} title
 * @property {string} line
 * @property {string} tool
 * @property {number} maxOutput
 * @property {number} kvBudget
 * @property {[name: string, label: string, value: string, key: string][]} described
 * @property {SourceSetting[]} [own]
 * @property {SourceSetting[]} launch
 * @property {SourceSetting[]} [extra]
 * @property {{reason: string}[]} [attempts]
 * @property {string[]} metrics
 * @property {DiffMeasurement[]} cells
 *
 * @typedef {{verdict: string, percent?: number, noise?: number}} DiffChange
 * @typedef {{key: DiffMeasurement, a?: DiffMeasurement, b?: DiffMeasurement}} CellPair
 * @typedef {CellPair & DiffChange} DiffCell
 * @typedef {{a: DiffSource, b: DiffSource, threshold: number, cells: DiffCell[]}} MatchedRuns
 */

const diffing = (() => {
  const phases = ["prefill", "decode", "end_to_end"];
  const { total, workloadOf } = diffRules;

  /**
   * Puts back the empty fields that a run's data leaves out.
   * @param {DiffSource} source
   * @returns {DiffSource}
   */
  function complete(source) {
    const zero = { concurrency: 0, request_rate: 0, output_length: 0, cached_tokens: 0, mean: false };
    const empty = { tool: "", workload: "", cache: "", reason: "", values: [], noise: [] };
    const cells = (source.cells ?? []).map((given) => {
      const cell = { ...zero, ...empty, ...given };
      return { ...cell, figures: new Map(source.metrics.map((name, i) => [name, { value: cell.values[i] ?? undefined, noise: cell.noise[i] ?? undefined }])) };
    });
    return { ...source, launch: source.launch ?? [], cells };
  }

  /** @type {(a: CellKey, b: CellKey) => number} */
  const compareLoads = (a, b) => a.request_rate - b.request_rate || a.concurrency - b.concurrency;

  /** @type {(a: CellKey, b: CellKey) => number} */
  const compareKeys = (a, b) =>
    phases.indexOf(a.phase) - phases.indexOf(b.phase) ||
    a.context - b.context ||
    a.cached_tokens - b.cached_tokens ||
    a.output_length - b.output_length ||
    compareLoads(a, b);

  /** @typedef {(x: DiffMeasurement, y: DiffMeasurement) => boolean} MatchRule The next three are the methods of run.Shape. */

  /** @type {MatchRule} */
  const samePrompt = (x, y) => sameLength(x.context, y.context, x.mean || y.mean) && sameLength(x.cached_tokens, y.cached_tokens, x.mean || y.mean);

  /** @type {MatchRule} */
  const oneWorkload = (x, y) => Boolean(x.stated && y.stated) && x.workload === y.workload && (x.mean || y.mean);

  /** @type {MatchRule} */
  const sameRow = (x, y) => x.phase === y.phase && ((samePrompt(x, y) && sameLength(x.output_length, y.output_length, x.mean || y.mean)) || oneWorkload(x, y));

  /**
   * Pairs cells by ever looser rules, each time those that have only each other.
   * @param {DiffSource} a
   * @param {DiffSource} b
   * @returns {CellPair[]}
   */
  function matchCells(a, b) {
    /** @type {MatchRule} */
    const tool = (x, y) => (x.tool || a.tool) === (y.tool || b.tool);
    /** @type {MatchRule[]} */
    const rules = [
      (x, y) => compareKeys(x, y) === 0 && x.tool === y.tool && x.workload === y.workload,
      (x, y) => sameRow(x, y) && tool(x, y) && workloadOf(a, x) === workloadOf(b, y),
      (x, y) => sameRow(x, y) && tool(x, y),
      (x, y) => compareKeys(x, y) === 0,
      sameRow,
      samePrompt,
    ];
    const [restA, restB] = [new Set(a.cells), new Set(b.cells)];
    /** @type {CellPair[]} */
    const pairs = [];
    for (const rule of rules) {
      /** @type {MatchRule} */
      const fits = (x, y) => x.phase === y.phase && compareLoads(x, y) === 0 && rule(x, y) && !(x.stated && y.stated && x.workload !== y.workload);
      const [xs, ys] = [[...restA], [...restB]];
      for (const x of xs) {
        const [y, another] = ys.filter((candidate) => fits(x, candidate));
        if (!y || another || xs.some((rival) => rival !== x && fits(rival, y))) continue;
        pairs.push({ key: x, a: x, b: y });
        restA.delete(x);
        restB.delete(y);
      }
    }
    for (const x of restA) pairs.push({ key: x, a: x });
    for (const y of restB) pairs.push({ key: y, b: y });
    return pairs.sort((x, y) => compareKeys(x.key, y.key));
  }

  /** @type {(cell: DiffMeasurement | undefined, metric: DiffMetric) => number | undefined} */
  const valueOf = (cell, metric) => cell?.figures.get(metric.name)?.value;

  /** @type {(metric: DiffMetric, a: number, b: number) => "faster" | "slower"} */
  const direction = (metric, a, b) => (b > a !== metric.lowerIsBetter ? "faster" : "slower");

  /** @type {(metric: DiffMetric, a: number, b: number) => number} As metric.Metric.Gap. */
  const gap = (metric, a, b) => (direction(metric, a, b) === "faster" ? shownGap(a, b) : shownGap(b, a));

  /**
   * @param {CellPair} pair
   * @param {DiffMetric} metric
   * @param {number} threshold
   * @returns {DiffChange}
   */
  function judge({ a, b }, metric, threshold) {
    const turnedAway = ["over_capacity", "error"];
    if (!a || !b) return { verdict: "incomparable" };
    if (a.status === "valid" && turnedAway.includes(b.status)) return { verdict: "lost" };
    if (b.status === "valid" && turnedAway.includes(a.status)) return { verdict: "gained" };
    const [before, after] = [a, b].map((cell) => (cell.status === "valid" ? (valueOf(cell, metric) ?? -1) : -1));
    if (before < 0 || after < 0 || !metric.better) return { verdict: "incomparable" };
    const [noiseA, noiseB] = [a, b].map((cell) => cell.figures.get(metric.name)?.noise);
    const noise = Math.max(noiseA ?? -1, noiseB ?? -1);
    const [was, is] = [{ value: before, noise: noiseA }, { value: after, noise: noiseB }];
    const way = direction(metric, before, after);
    const standing = way === "faster" ? standingOf(was, is, threshold) : standingOf(is, was, threshold);
    return {
      verdict: standing === "behind" ? way : "same",
      percent: before || !after ? percentOf(before ? after / before : 1) : undefined,
      noise: noise < 0 ? undefined : noise,
    };
  }

  /**
   * Compares the second run with the first.
   * @param {DiffSource} first
   * @param {DiffSource} second
   * @param {number} threshold
   * @returns {Difference}
   */
  function diff(first, second, threshold) {
    const [a, b] = [complete(first), complete(second)];
    const cells = matchCells(a, b).map((pair) => ({ ...pair, ...judge(pair, total, threshold) }));
    return diffTrends.answer({ a, b, threshold, cells });
  }

  /** @type {(cell?: DiffMeasurement) => boolean} */
  const hasNumbers = (cell) => cell?.status === "valid" || cell?.status === "suspect";

  /** @type {(pair: CellPair) => boolean} */
  const isSuspect = ({ a, b }) => a?.status === "suspect" || b?.status === "suspect";

  /** @type {(c: DiffCell) => boolean} As match.Cell.Compared. */
  const isCompared = (c) => c.percent !== undefined || (c.verdict === "incomparable" && c.a?.status === "valid" && c.b?.status === "valid");

  return { phases, diff, judge, direction, gap, valueOf, hasNumbers, isSuspect, isCompared, compareLoads, sameRow, oneWorkload };
})();
