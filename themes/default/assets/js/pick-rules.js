// Which runs serve a load. These are the rules of the Go package pick, under
// the same names, and a browser test holds the two together.

/**
 * @typedef {"speed" | "ttft" | "latency"} Limit
 * @typedef {{users: number, rate?: number, context: number, minTPS: number, maxTTFT: number, maxLatency?: number, percentile?: number}} Demand
 *   Times are in ms, and a limit of 0 is none.
 * @typedef {"meets" | "misses" | "over_capacity" | "not_measured"} Fit
 * @typedef {{phase: string, context: number, users: number, rate?: number, mean: boolean, status: string, reason: string, cache: string,
 *   label: string, meanSpeed?: boolean, has?: number}} LoadShape
 * @typedef {{shape: LoadShape, figures: Record<string, number>, levels: Record<string, number>} & Record<Limit, number | null>} LoadCell
 *   Under each limit's name is the figure that is held to it, and in levels that figure's percentile.
 *   In figures, the typical ones are at percentile 0.
 * @typedef {{id: string, name: string, about: string, model: string, gpu: string, port: number, launch: string, attempt?: string,
 *   neverRan?: boolean, cells: (number | null)[], figures?: number[]}} PickRun
 * @typedef {{shapes: LoadShape[], models: Record<string, string>, gpus: Record<string, string>, runs: PickRun[], figures: string[],
 *   phrases: Record<string, string>, percentiles: number[], leastCompleted: number}} PickData
 * @typedef {{limit: Limit, percentile: number, value: number}} Tail
 * @typedef {{run: PickRun, fit: Fit, cell?: LoadCell, headroom: number | null, tails?: Tail[], prefill?: LoadCell, mostUsers: number}} Candidate
 *   For a demand by rate, mostUsers is a rate too.
 */

class PickRules {
  /** @type {Fit[]} */
  static fits = ["meets", "misses", "over_capacity", "not_measured"];
  /** @type {Limit[]} */
  static allLimits = ["speed", "ttft", "latency"];

  /** @param {Demand} demand */
  constructor(demand) {
    this.demand = demand;
    this.data = /** @type {PickData} */ (siteData.get("pick"));
    this.levels = [0, ...this.data.percentiles];
    this.load = demand.rate || demand.users;
    /** @type {Record<Limit, number>} */
    this.bounds = { speed: demand.minTPS, ttft: demand.maxTTFT, latency: demand.maxLatency ?? 0 };
    this.limits = PickRules.allLimits.filter((limit) => this.bounds[limit] > 0);
  }

  /**
   * Judges runs and returns them best first.
   * @param {PickRun[]} runs
   * @returns {Candidate[]}
   */
  pick(runs) {
    const ranked = runs.map((run) => {
      const candidate = this.judge(run);
      return { candidate, merits: [-PickRules.fits.indexOf(candidate.fit), ...this.merits(candidate)] };
    });
    ranked.sort((a, b) => {
      const i = a.merits.findIndex((merit, j) => merit !== b.merits[j]);
      return i < 0 ? 0 : b.merits[i] - a.merits[i];
    });
    return ranked.map(({ candidate }) => candidate);
  }

  /** @type {(candidates: Candidate[]) => Candidate | undefined} */
  worthMeasuring(candidates) {
    if (candidates.length === 0 || candidates[0].fit === "meets") return undefined;
    return candidates.find(({ fit }) => fit === "not_measured");
  }

  /** @type {(candidate: Candidate) => number[]} */
  merits({ fit, cell, headroom, mostUsers }) {
    if (!cell) return [-1];
    const speed = cell.shape.status === "valid" ? (cell.speed ?? 0) : 0;
    if (fit === "meets") return [headroom ?? 0, speed];
    if (fit === "misses") return [Number(this.basis(cell) === "exact" && headroom !== null), headroom ?? -100, speed];
    if (fit === "over_capacity") return [mostUsers];
    return [Number(this.outcome(cell) !== "misses" && cell.shape.status !== "error"), this.closeness(cell), speed];
  }

  /** @type {(run: PickRun) => LoadCell[]} */
  cellsOf(run) {
    const list = run.cells;
    const cells = [];
    for (let i = 0, next = 0; i < list.length; i += 3) {
      const shape = this.data.shapes[Number(list[i])];
      /** @type {Record<string, number>} */
      const figures = {};
      for (let bit = 0, has = shape.has ?? 0; has >> bit; bit++) {
        if ((has >> bit) & 1) figures[this.data.figures[bit]] = Number(run.figures?.[next++]);
      }
      /** @type {LoadCell} */
      const cell = { shape, figures, levels: {}, speed: list[i + 1], ttft: list[i + 2], latency: figures.latency ?? null };
      for (const limit of shape.phase === "prefill" ? [] : PickRules.allLimits) {
        const typical = cell[limit];
        if (typical !== null) figures[limit + 0] = typical;
        cell.levels[limit] = this.level(limit, figures);
        cell[limit] = figures[limit + cell.levels[limit]] ?? null;
      }
      cells.push(cell);
    }
    return cells;
  }

  /** @type {(limit: Limit, figures: Record<string, number>) => number} */
  level(limit, figures) {
    const asked = this.demand.percentile ?? 0;
    if (!this.bounds[limit]) return limit === "speed" ? 0 : asked;
    const recorded = this.levels.filter((p) => limit + p in figures);
    const broken = recorded.filter((p) => this.breaks(limit, figures[limit + p]));
    return broken.filter((p) => p <= asked).pop() ?? recorded.find((p) => p >= asked && !broken.includes(p)) ?? asked;
  }

  /** @type {(candidates: Candidate[]) => Limit[]} */
  unrecorded(candidates) {
    const levels = this.levels.filter((p) => p >= (this.demand.percentile ?? 0));
    /** @type {(limit: Limit, run: PickRun) => boolean} */
    const has = (limit, run) => this.cellsOf(run).some(({ shape, figures }) => shape.phase !== "prefill" && levels.some((p) => limit + p in figures));
    return this.limits.filter((limit) => !candidates.some(({ run }) => has(limit, run)));
  }

  /** @type {(run: PickRun) => Candidate} */
  judge(run) {
    if (run.neverRan) return { run, fit: "misses", headroom: null, mostUsers: 0 };
    const all = this.cellsOf(run);
    const cells = all.filter(({ shape }) => shape.phase !== "prefill" && !shape.rate === !this.demand.rate);
    let cell =
      this.exact(cells) ??
      this.nearest(cells, (c) => this.basis(c) === "harder" && this.outcome(c) === "meets") ??
      this.nearest(cells, (c) => this.basis(c) === "exact" && c.shape.status === "error") ??
      this.easierFailure(cells, (c) => c.shape.status === "over_capacity") ??
      this.easierFailure(cells, (c) => this.outcome(c) === "misses") ??
      this.easierFailure(cells, (c) => c.shape.status === "error");
    const fit = !cell ? "not_measured" : cell.shape.status === "error" ? "misses" : this.outcome(cell);
    const headroom = cell ? this.headroom(cell) : null;
    const tails = cell && fit === "meets" ? this.brokenTails(cell) : [];
    cell ??= this.nearest(cells, (c) => this.basis(c) !== "" && c.shape.status !== "over_capacity");
    const prefill = this.demand.context > 0 ? this.nearest(all, (c) => c.shape.phase === "prefill" && this.lengthOrder(c) >= 0) : undefined;
    return { run, fit, cell, headroom, tails, prefill, mostUsers: fit === "meets" ? 0 : this.most(cells) };
  }

  /** @type {(cell: LoadCell) => number} */
  weight({ shape }) {
    return shape.rate ?? shape.users;
  }

  /** @type {(cell: LoadCell) => number} */
  lengthOrder({ shape }) {
    return sameLength(shape.context, this.demand.context, shape.mean) ? 0 : shape.context - this.demand.context;
  }

  /** @type {(cell: LoadCell) => "exact" | "harder" | "easier" | ""} */
  basis(cell) {
    const load = this.weight(cell) - this.load;
    const length = this.lengthOrder(cell);
    if (load === 0 && length === 0) return "exact";
    if (load >= 0 && length >= 0) return "harder";
    return load <= 0 && length <= 0 ? "easier" : "";
  }

  /** @type {(cell: LoadCell) => Fit} */
  outcome(cell) {
    if (cell.shape.status === "over_capacity") return "over_capacity";
    if (cell.shape.status !== "valid") return "not_measured";
    if (this.limits.some((limit) => this.breaks(limit, cell[limit]))) return "misses";
    const behind = (cell.figures.completed ?? Infinity) < this.data.leastCompleted * Math.min(this.load, this.weight(cell));
    return behind || this.limits.some((limit) => cell[limit] === null) ? "not_measured" : "meets";
  }

  /** @type {(limit: Limit, figure?: number | null) => boolean} */
  breaks(limit, figure) {
    const bound = this.bounds[limit];
    return figure != null && bound > 0 && (limit === "speed" ? figure < bound : figure > bound);
  }

  /** @type {(cell: LoadCell) => Tail[]} */
  brokenTails({ figures }) {
    return this.limits.flatMap((limit) => {
      const percentile = this.data.percentiles.find((p) => this.breaks(limit, figures[limit + p]));
      return percentile && !this.demand.percentile ? [{ limit, percentile, value: figures[limit + percentile] }] : [];
    });
  }

  /** @type {(cell: LoadCell) => number | null} */
  headroom(cell) {
    const margins = this.limits.map((limit) => {
      const [figure, bound] = [cell[limit], this.bounds[limit]];
      return figure === null ? Infinity : limit === "speed" ? figure / bound : bound / figure;
    });
    const percent = (Math.min(...margins) - 1) * 100;
    return cell.shape.status === "valid" && Number.isFinite(percent) ? percent : null;
  }

  /** @type {(cell: LoadCell) => number} */
  closeness(cell) {
    const floor = 1024;
    /** @type {(a: number, b: number) => number} */
    const ratio = (a, b) => Math.min(a, b) / Math.max(a, b);
    return ratio(this.weight(cell), this.load) * ratio(cell.shape.context + floor, this.demand.context + floor);
  }

  /** @type {(cells: LoadCell[], qualifies: (cell: LoadCell) => boolean) => LoadCell | undefined} */
  nearest(cells, qualifies) {
    let best;
    for (const cell of cells) {
      if (qualifies(cell) && (!best || this.closeness(cell) > this.closeness(best))) best = cell;
    }
    return best;
  }

  /** @type {(cells: LoadCell[]) => LoadCell | undefined} */
  exact(cells) {
    let worst;
    for (const cell of cells) {
      if (this.basis(cell) !== "exact" || this.outcome(cell) === "not_measured") continue;
      const outranks = !worst || (cell.shape.phase === "decode" && worst.shape.phase !== "decode");
      if (outranks || (cell.shape.phase === worst?.shape.phase && (this.headroom(cell) ?? -100) < (this.headroom(worst) ?? -100))) worst = cell;
    }
    return worst;
  }

  /** @type {(cells: LoadCell[], how: (cell: LoadCell) => boolean) => LoadCell | undefined} */
  easierFailure(cells, how) {
    /** @type {(cell: LoadCell, other: LoadCell) => boolean} */
    const contradicts = (cell, other) =>
      this.weight(other) >= this.weight(cell) && other.shape.context >= cell.shape.context &&
      (this.outcome(other) === "meets" || (cell.shape.status === "error" && other.shape.status === "valid"));
    return this.nearest(cells, (cell) => this.basis(cell) === "easier" && how(cell) && !cells.some((other) => contradicts(cell, other)));
  }

  /** @type {(cells: LoadCell[]) => number} */
  most(cells) {
    const served = cells.filter((cell) => this.weight(cell) < this.load && this.lengthOrder(cell) >= 0 && this.outcome(cell) === "meets");
    return Math.max(0, ...served.map((cell) => this.weight(cell)));
  }
}
