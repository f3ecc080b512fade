// Which runs serve a load. These are the rules of the Go package compare, under
// the same names, and a browser test holds the two together.

/**
 * @typedef {{users: number, context: number, minTPS: number, maxTTFT: number}} Demand maxTTFT is in ms; 0 is no limit.
 * @typedef {"meets" | "misses" | "over_capacity" | "not_measured"} Fit
 * @typedef {{phase: string, context: number, users: number, mean: boolean, status: string, reason: string, cache: string, label: string}} LoadShape
 * @typedef {{shape: LoadShape, speed: number | null, ttft: number | null}} LoadCell
 * @typedef {{id: string, about: string, model: string, gpu: string, port: number, launch: string, cells: (number | null)[]}} PickRun
 * @typedef {{shapes: LoadShape[], models: Record<string, string>, gpus: Record<string, string>, runs: PickRun[]}} PickData
 * @typedef {{run: PickRun, fit: Fit, cell?: LoadCell, headroom: number | null, prefill?: LoadCell, mostUsers: number}} Candidate
 */

class PickRules {
  /** @type {Fit[]} */
  static fits = ["meets", "misses", "over_capacity", "not_measured"];

  /** @param {Demand} demand */
  constructor(demand) {
    this.demand = demand;
  }

  /**
   * Judges runs and returns them best first.
   * @param {PickRun[]} runs
   * @param {LoadShape[]} shapes
   * @returns {Candidate[]}
   */
  pick(runs, shapes) {
    const ranked = runs.map((run) => {
      const candidate = this.judge(run, shapes);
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
    return candidates.find(({ fit }) => fit === "not_measured") ?? candidates.reduce((best, c) => (this.reach(c) > this.reach(best) ? c : best));
  }

  /** @type {(candidate: Candidate) => number} */
  reach({ cell, headroom, mostUsers }) {
    const users = mostUsers / this.demand.users;
    return cell && this.basis(cell) === "exact" ? Math.max(users, 1 + (headroom ?? -100) / 100) : users;
  }

  /** @type {(candidate: Candidate) => number[]} */
  merits({ fit, cell, headroom, mostUsers }) {
    if (!cell) return [-1];
    const speed = cell.shape.status === "valid" ? (cell.speed ?? 0) : 0;
    if (fit === "meets") return [headroom ?? 0, speed];
    if (fit === "misses") return [Number(this.basis(cell) === "exact" && headroom !== null), headroom ?? -100, speed];
    if (fit === "over_capacity") return [mostUsers];
    return [Number(this.outcome(cell) !== "misses"), this.closeness(cell), speed];
  }

  /** @type {(run: PickRun, shapes: LoadShape[]) => Candidate} */
  judge(run, shapes) {
    /** @type {LoadCell[][]} */
    const [cells, prefills] = [[], []];
    for (let i = 0; i < run.cells.length; i += 3) {
      const shape = shapes[Number(run.cells[i])];
      (shape.phase === "prefill" ? prefills : cells).push({ shape, speed: run.cells[i + 1], ttft: run.cells[i + 2] });
    }
    let cell =
      this.exact(cells) ??
      this.nearest(cells, (c) => this.basis(c) === "harder" && this.outcome(c) === "meets") ??
      this.nearest(cells, (c) => this.basis(c) === "exact" && c.shape.status === "error") ??
      this.easierFailure(cells, "over_capacity") ??
      this.easierFailure(cells, "misses");
    const fit = !cell ? "not_measured" : cell.shape.status === "error" ? "misses" : this.outcome(cell);
    const headroom = cell ? this.headroom(cell) : null;
    cell ??= this.nearest(cells, (c) => this.basis(c) !== "" && (c.shape.status === "valid" || c.shape.status === "suspect"));
    const prefill = this.demand.context > 0 ? this.nearest(prefills, (c) => this.lengthOrder(c) >= 0) : undefined;
    return { run, fit, cell, headroom, prefill, mostUsers: fit === "meets" ? 0 : this.mostUsers(cells) };
  }

  /** @type {(cell: LoadCell) => number} */
  lengthOrder({ shape }) {
    const difference = shape.context - this.demand.context;
    return Math.abs(difference) * 100 <= Math.max(shape.context, this.demand.context) * (shape.mean ? 5 : 1) ? 0 : difference;
  }

  /** @type {(cell: LoadCell) => "exact" | "harder" | "easier" | ""} */
  basis(cell) {
    const users = cell.shape.users - this.demand.users;
    const length = this.lengthOrder(cell);
    if (users === 0 && length === 0) return "exact";
    if (users >= 0 && length >= 0) return "harder";
    return users <= 0 && length <= 0 ? "easier" : "";
  }

  /** @type {(cell: LoadCell) => Fit} */
  outcome(cell) {
    if (cell.shape.status === "over_capacity") return "over_capacity";
    if (cell.shape.status !== "valid") return "not_measured";
    if (this.tooSlow(cell) || this.tooLate(cell)) return "misses";
    return cell.speed === null || (this.demand.maxTTFT > 0 && cell.ttft === null) ? "not_measured" : "meets";
  }

  /** @type {(cell: LoadCell) => boolean} */
  tooSlow({ speed }) {
    return speed !== null && speed < this.demand.minTPS;
  }

  /** @type {(cell: LoadCell) => boolean} */
  tooLate({ ttft }) {
    return this.demand.maxTTFT > 0 && (ttft ?? 0) > this.demand.maxTTFT;
  }

  /** @type {(cell: LoadCell) => number | null} */
  headroom({ shape, speed, ttft }) {
    const { minTPS, maxTTFT } = this.demand;
    const ratio = Math.min(speed === null ? Infinity : speed / minTPS, maxTTFT > 0 && ttft ? maxTTFT / ttft : Infinity);
    const percent = (ratio - 1) * 100;
    return shape.status === "valid" && Number.isFinite(percent) ? percent : null;
  }

  /** @type {(cell: LoadCell) => number} */
  closeness({ shape }) {
    const floor = 1024;
    const [a, b] = [shape.context + floor, this.demand.context + floor];
    return (Math.min(shape.users, this.demand.users) / Math.max(shape.users, this.demand.users)) * (Math.min(a, b) / Math.max(a, b));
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
      if (!worst || (cell.shape.phase === worst.shape.phase && (this.headroom(cell) ?? -100) < (this.headroom(worst) ?? -100))) worst = cell;
    }
    return worst;
  }

  /** @type {(cells: LoadCell[], how: Fit) => LoadCell | undefined} */
  easierFailure(cells, how) {
    /** @type {(cell: LoadCell) => boolean} */
    const contradicted = ({ shape }) =>
      cells.some((other) => other.shape.users >= shape.users && other.shape.context >= shape.context && this.outcome(other) === "meets");
    return this.nearest(cells, (cell) => this.basis(cell) === "easier" && this.outcome(cell) === how && !contradicted(cell));
  }

  /** @type {(cells: LoadCell[]) => number} */
  mostUsers(cells) {
    let most = 0;
    for (const cell of cells) {
      if (cell.shape.users < this.demand.users && this.lengthOrder(cell) >= 0 && this.outcome(cell) === "meets") most = Math.max(most, cell.shape.users);
    }
    return most;
  }
}
