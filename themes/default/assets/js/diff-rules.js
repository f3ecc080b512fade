// The metrics, limits and wording by which the compare page makes a diff. They come
// from Go as data, so that the other diff scripts hold little but arithmetic.

/**
 * @typedef {object} DiffMetric
 * @property {string} name
 * @property {string} label
 * @property {string} title
 * @property {string} noun What a sentence calls it.
 * @property {string} unit
 * @property {number} decimals
 * @property {string} [better] "higher" or "lower"; a count has neither.
 * @property {string} [tailOf]
 * @property {string} [behind] The metric that a sentence speaks of instead.
 * @property {boolean} [score] Set for a number about a whole run.
 * @property {boolean} lowerIsBetter
 *
 * @typedef {object} DiffRules As diffview.NewScriptRules writes them.
 * @property {DiffMetric[]} metrics
 * @property {string[]} gated
 * @property {string[]} usual
 * @property {number} mostMatrices
 * @property {string[]} followSpeed
 * @property {number} farSure
 * @property {number} farMean
 * @property {number} farFew
 * @property {number} farCell
 * @property {Record<string, string[]>} follows
 * @property {Record<string, string>} switchDigits
 * @property {string[]} rivalSettings
 * @property {string[]} nameSettings
 * @property {Record<string, string>} defaultWorkloads
 * @property {Record<string, string>} settingCaveats
 * @property {Record<string, string>} phrases
 * @property {Record<string, string>} tones
 */

const diffRules = (() => {
  const data = /** @type {DiffRules} */ (siteData.get("diff"));
  const metrics = data.metrics.map((metric) => ({ ...metric, lowerIsBetter: metric.better === "lower" }));

  /** @type {(name: string) => DiffMetric} */
  const metric = (name) => metrics.find((candidate) => candidate.name === name) ?? metrics[0];

  /** @type {(key: string, ...values: string[]) => string} Fills in a phrase. */
  const say = (key, ...values) => data.phrases[key].replace(/\{(\d)( \w+)?\}/g, (_, i, noun = "") => values[i] + noun + (noun && values[i] !== "1" ? "s" : ""));

  /** @type {(list: string[]) => string} */
  const and = (list) => (list.length < 2 ? list.join("") : `${list.slice(0, -1).join(", ")} and ${list.at(-1)}`);

  /** @type {<T>(table: Record<string, T>, name: string) => T | undefined} Looks up a name that a user chose. */
  const lookUp = (table, name) => (Object.hasOwn(table, name) ? table[name] : undefined);

  /** @type {(source: DiffSource, cell: DiffMeasurement) => string} */
  const workloadOf = (source, cell) => cell.workload || (cell.phase === "decode" && lookUp(data.defaultWorkloads, cell.tool || source.tool)) || "";

  return { ...data, metrics, metric, total: metric("total_tps"), say, and, lookUp, workloadOf };
})();
