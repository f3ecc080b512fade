// The diff of two runs, for the compare page. It follows the Go package compare
// rule for rule, and a test holds the two to the same results.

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
 * @property {string} cache
 * @property {string} status
 * @property {string} reason
 * @property {(number | null)[]} values By metric.
 * @property {(number | null)[]} noise By metric.
 * @typedef {CellKey & CellFacts} DiffMeasurement
 *
 * @typedef {object} DiffSource A run, as view.DiffSource writes it.
 * @property {string} id
 * @property {string} title
 * @property {string} line
 * @property {string} tool
 * @property {number} maxOutput
 * @property {number} kvBudget
 * @property {[name: string, label: string, value: string, key: string][]} described
 * @property {{name: string, value: string, incidental?: boolean}[]} launch
 * @property {DiffMeasurement[]} cells
 *
 * @typedef {{index: number, label: string, unit: string, decimals: number, lowerIsBetter: boolean}} DiffMetric
 * @typedef {{verdict: string, percent?: number, noise?: number}} DiffChange
 * @typedef {{key: DiffMeasurement, a?: DiffMeasurement, b?: DiffMeasurement}} CellPair
 * @typedef {CellPair & DiffChange & {regression: boolean}} DiffCell
 * @typedef {{phase: string, cells: number, percent: number, verdict: string}} DiffSummary
 * @typedef {{name: string, label: string, isFlag: boolean, a?: string, b?: string}} SettingPair
 * @typedef {Record<"changed" | "same" | "unknown" | "incidental", SettingPair[]>} SettingsDifference
 *
 * @typedef {object} Difference
 * @property {DiffSource} a
 * @property {DiffSource} b
 * @property {number} threshold
 * @property {DiffCell[]} cells
 * @property {DiffSummary[]} summaries
 * @property {SettingsDifference} settings
 * @property {boolean} regression
 */

const diffing = (() => {
  const phases = ["prefill", "decode", "end_to_end"];

  /** @type {DiffMetric[]} */
  const metrics = [
    { index: 0, label: "Total", unit: "tok/s", decimals: 1, lowerIsBetter: false },
    { index: 1, label: "Per request", unit: "tok/s", decimals: 1, lowerIsBetter: false },
    { index: 2, label: "TTFT", unit: "ms", decimals: 0, lowerIsBetter: true },
    { index: 3, label: "Time between tokens", unit: "ms", decimals: 1, lowerIsBetter: true },
  ];
  const [total] = metrics;

  /**
   * Puts back the empty fields that a run's data leaves out.
   * @param {DiffSource} source
   * @returns {DiffSource}
   */
  function complete(source) {
    const zero = { concurrency: 0, request_rate: 0, output_length: 0, cached_tokens: 0, mean: false };
    const empty = { tool: "", workload: "", cache: "", reason: "", values: [], noise: [] };
    return { ...source, launch: source.launch ?? [], cells: (source.cells ?? []).map((cell) => ({ ...zero, ...empty, ...cell })) };
  }

  /** @type {(a: string, b: string) => number} */
  const compareText = (a, b) => Number(a > b) - Number(a < b);

  /** @type {(a: CellKey, b: CellKey) => number} */
  const compareLoads = (a, b) => a.request_rate - b.request_rate || a.concurrency - b.concurrency;

  /** @type {(a: CellKey, b: CellKey) => number} */
  const compareKeys = (a, b) =>
    phases.indexOf(a.phase) - phases.indexOf(b.phase) ||
    a.context - b.context ||
    a.cached_tokens - b.cached_tokens ||
    a.output_length - b.output_length ||
    compareLoads(a, b);

  /** @type {(a: number, b: number, mean: boolean) => boolean} */
  const sameLength = (a, b, mean) => Math.abs(a - b) * 100 <= Math.max(a, b) * (mean ? 5 : 1);

  /** @type {(a: CellKey, b: CellKey, mean: boolean) => boolean} */
  const samePrompt = (a, b, mean) => sameLength(a.context, b.context, mean) && sameLength(a.cached_tokens, b.cached_tokens, mean);

  /** @type {(a: CellKey, b: CellKey, mean: boolean) => boolean} */
  const sameRow = (a, b, mean) => samePrompt(a, b, mean) && sameLength(a.output_length, b.output_length, mean);

  /**
   * Pairs cells by ever looser rules, each time those that have only each other.
   * @param {DiffSource} a
   * @param {DiffSource} b
   * @returns {CellPair[]}
   */
  function matchCells(a, b) {
    /** @typedef {(x: DiffMeasurement, y: DiffMeasurement) => boolean} MatchRule */
    /** @type {MatchRule} */
    const row = (x, y) => sameRow(x, y, x.mean || y.mean);
    /** @type {MatchRule} */
    const tool = (x, y) => (x.tool || a.tool) === (y.tool || b.tool);
    /** @type {MatchRule[]} */
    const rules = [
      (x, y) => compareKeys(x, y) === 0 && x.tool === y.tool && x.workload === y.workload,
      (x, y) => row(x, y) && tool(x, y) && x.workload === y.workload,
      (x, y) => row(x, y) && tool(x, y),
      (x, y) => compareKeys(x, y) === 0,
      row,
      (x, y) => samePrompt(x, y, x.mean || y.mean),
    ];
    const [restA, restB] = [new Set(a.cells), new Set(b.cells)];
    /** @type {CellPair[]} */
    const pairs = [];
    for (const rule of rules) {
      /** @type {MatchRule} */
      const fits = (x, y) => x.phase === y.phase && compareLoads(x, y) === 0 && rule(x, y);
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
  const valueOf = (cell, metric) => cell?.values[metric.index] ?? undefined;

  /** @type {(ratio: number) => number} */
  const percentOf = (ratio) => Math.floor((ratio - 1) * 1e11 + 0.5) / 1e9;

  /** @type {(a: number, b: number, percent: number) => boolean} */
  const apart = (a, b, percent) => percentOf(Math.max(a, b) / Math.min(a, b)) > percent;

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
    const [before, after] = [a, b].map((cell) => (cell.status === "valid" ? (valueOf(cell, metric) ?? 0) : 0));
    if (before <= 0 || after <= 0) return { verdict: "incomparable" };
    const noise = Math.max(a.noise[metric.index] ?? -1, b.noise[metric.index] ?? -1);
    const direction = after > before !== metric.lowerIsBetter ? "faster" : "slower";
    return {
      verdict: apart(before, after, Math.max(threshold, noise)) ? direction : "same",
      percent: percentOf(after / before),
      noise: noise < 0 ? undefined : noise,
    };
  }

  /**
   * @param {DiffCell[]} all
   * @param {string} phase
   * @param {number} threshold
   * @returns {DiffSummary}
   */
  function summarize(all, phase, threshold) {
    const cells = all.filter((c) => c.key.phase === phase && c.percent !== undefined);
    const logs = cells.reduce((sum, c) => sum + (Math.log(valueOf(c.b, total) ?? 1) - Math.log(valueOf(c.a, total) ?? 1)), 0);
    const ratio = Math.exp(logs / Math.max(cells.length, 1));
    const direction = ratio > 1 ? "faster" : "slower";
    const moved = apart(1, ratio, threshold) && cells.some((c) => c.verdict === direction);
    return { phase, cells: cells.length, percent: percentOf(ratio), verdict: moved ? direction : "same" };
  }

  const fromLaunch = ["model.name", "model.repo", "model.revision", "engine.quantization", "engine.build"];

  /**
   * @param {DiffSource} a
   * @param {DiffSource} b
   * @returns {SettingsDifference}
   */
  function diffSettings(a, b) {
    /** @type {SettingsDifference} */
    const d = { changed: [], same: [], unknown: [], incidental: [] };
    a.described.forEach(([name, label, valueA, keyA], i) => {
      const [, , valueB, keyB] = b.described[i];
      const pair = { name, label, isFlag: false, a: keyA ? valueA : undefined, b: keyB ? valueB : undefined };
      if (!keyA !== !keyB) d.unknown.push(pair);
      else if (keyA !== keyB) d.changed.push(pair);
      else if (keyA) d.same.push(pair);
    });
    const listed = d.changed.filter(({ name }) => fromLaunch.includes(name));
    const [inA, inB] = [a, b].map(({ launch }) => new Map(launch.map((setting) => [setting.name, setting])));
    for (const name of [...new Set([...inA.keys(), ...inB.keys()])].sort(compareText)) {
      const [x, y] = [inA.get(name), inB.get(name)];
      const pair = { name, label: name, isFlag: true, a: x?.value, b: y?.value };
      if (pair.a === pair.b) d.same.push(pair);
      else if (!inA.size || !inB.size) d.unknown.push(pair);
      else if (x?.incidental || y?.incidental) d.incidental.push(pair);
      else if (!listed.some((other) => other.a === pair.a && other.b === pair.b)) d.changed.push(pair);
    }
    if (d.changed[0]?.name === "model.name") {
      const brought = d.changed.filter(({ name, isFlag }, i) => i > 0 && !isFlag && name.startsWith("model."));
      d.incidental.unshift(...d.changed.splice(1, brought.length));
    }
    return d;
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
    const cells = matchCells(a, b).map((pair) => {
      const change = judge(pair, total, threshold);
      const far = change.verdict === "slower" && apart(valueOf(pair.a, total) ?? 1, valueOf(pair.b, total) ?? 1, 2 * threshold);
      return { ...pair, ...change, regression: change.verdict === "lost" || far };
    });
    const summaries = phases.map((phase) => summarize(cells, phase, threshold)).filter((s) => s.cells > 0);
    const regression = cells.some((c) => c.regression) || summaries.some((s) => s.verdict === "slower");
    return { a, b, threshold, cells, summaries, settings: diffSettings(a, b), regression };
  }

  /** @type {(cell?: DiffMeasurement) => boolean} */
  const hasNumbers = (cell) => cell?.status === "valid" || cell?.status === "suspect";

  /** @type {(pair: CellPair) => boolean} */
  const isSuspect = ({ a, b }) => a?.status === "suspect" || b?.status === "suspect";

  return { phases, metrics, diff, judge, apart, valueOf, hasNumbers, isSuspect, compareLoads, sameLength, sameRow };
})();
