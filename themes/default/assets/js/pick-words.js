// Fills in the phrases of a pick, which come from the Go package pick.

class PickWords extends PickRules {
  /** @type {(key: string, ...values: (string | number)[]) => string} */
  say(key, ...values) {
    return this.data.phrases[key].replace(/\{(\d)\}/g, (_, i) => String(values[i] ?? ""));
  }

  /** @type {(amount: number) => string} */
  usersOrRate(amount) {
    return this.demand.rate ? `${formatShort(amount)} req/s` : formatCount(amount, "user");
  }

  /** @type {(limit: Limit, value: number | null) => string} */
  figure(limit, value) {
    return limit === "speed" ? `${formatFigure(value, 1)} tok/s` : `${formatFigure(value, 0)} ms`;
  }

  /** @type {(candidates: Candidate[]) => string} */
  answer(candidates) {
    const { users, rate, context, minTPS, maxTTFT, maxLatency, percentile } = this.demand;
    const demand = [`${this.usersOrRate(rate || users)} at ${context ? formatTokens(context) : "context 0"}`];
    for (const [name, bound] of Object.entries({ speed: minTPS, ttft: maxTTFT, latency: maxLatency, tail: percentile })) {
      if (bound) demand.push(this.say(`bound.${name}`, formatShort(bound)));
    }
    const meeting = candidates.filter(({ fit }) => fit === "meets").length;
    const key = ["answer.none", "answer.one"][meeting] ?? "answer.many";
    const answer = this.say(key, formatNumber(meeting, 0), formatCount(candidates.length, "setup"), demand.join(", "));
    const missing = this.unrecorded(candidates).map((limit) => this.figureName(limit));
    return missing.length > 0 && candidates.length > 0 ? `${answer} ${this.say("answer.lacks", missing.join(" or "))}` : answer;
  }

  /** @type {(limit: Limit) => string} */
  figureName(limit) {
    return (this.demand.percentile ? `p${this.demand.percentile} ` : "") + this.say(limit);
  }

  /** @type {(candidate: Candidate) => string} */
  verdict({ run, fit, cell }) {
    return this.say((cell ? cell.shape.status === "error" : run.attempt) ? "failed" : fit);
  }

  /** @type {(candidate: Candidate) => string} */
  explain({ run, fit, cell, tails = [], prefill, mostUsers }) {
    if (run.neverRan) return this.say("why.never", run.attempt ?? "");
    const meets = fit === "meets";
    return [
      cell ? this.evidence(fit, cell) : this.say("why.nothing"),
      mostUsers > 0 && this.say("note.most", this.usersOrRate(mostUsers)),
      fit === "not_measured" && run.attempt && this.say("note.attempt", run.attempt),
      ...tails.map((tail) => this.say("note.tail", tail.percentile, this.say(tail.limit), this.figure(tail.limit, tail.value))),
      meets && cell?.shape.cache !== "cold" && prefill && this.breaks("ttft", prefill.ttft) &&
        this.say("note.prefill", formatTokens(prefill.shape.context), this.figure("ttft", prefill.ttft)),
    ].filter(Boolean).join(" ");
  }

  /** @type {(fit: Fit, cell: LoadCell) => string} */
  evidence(fit, cell) {
    const { label, status, reason } = cell.shape;
    const name = this.basis(cell) === "exact" ? label : this.say("cell", this.basis(cell), label);
    const because = reason ? `: ${reason.replace(/\.$/, "")}` : "";
    const broken = this.limits.filter((limit) => this.breaks(limit, cell[limit]));
    const shortfall = broken.map((limit) => this.say(`broken.${limit}`)).join(" and ").replace(/^./, (c) => c.toUpperCase());
    if (fit === "meets") return this.say("why.meets", name);
    if (fit === "over_capacity") return this.say("why.over", name);
    if (status === "error") return this.say("why.failed", name, because);
    if (fit === "misses") return this.say("why.misses", name, shortfall);
    if (status === "suspect") return this.say("why.suspect", name, because);
    if (this.outcome(cell) === "meets") return this.say("why.easier", name);
    if (shortfall) return this.say("why.harder", name, shortfall);
    const lacked = this.limits.find((limit) => cell[limit] === null);
    if (lacked) return this.say("why.lacks", name, this.figureName(lacked));
    return this.say("why.behind", name, formatFigure(cell.figures.completed, 2));
  }

  /** @type {(candidate: Candidate) => [name: string, text: string][]} */
  readings({ cell, headroom, prefill }) {
    const { maxLatency } = this.demand;
    /** @type {(limit: Limit) => string} */
    const reading = (limit) => {
      if (headroom === null || cell?.[limit] == null) return "—";
      const kind = cell.levels[limit] ? `p${cell.levels[limit]}` : limit === "speed" && cell.shape.meanSpeed && "mean";
      return [this.figure(limit, cell[limit]), kind, limit === "ttft" && cell.shape.cache].filter(Boolean).join(" ");
    };
    const texts = {
      speed: reading("speed"),
      headroom: headroom === null ? "—" : formatChange(headroom),
      ttft: reading("ttft"),
      ...(maxLatency ? { latency: reading("latency") } : {}),
      prefill: prefill ? `${this.figure("ttft", prefill.ttft)} at ${formatTokens(prefill.shape.context)}` : "—",
    };
    return Object.entries(texts).map(([name, text]) => [this.say(`head.${name}`), text]);
  }

  /**
   * Says what is most worth measuring, unless a run meets the demand already.
   * @param {Candidate[]} candidates
   * @returns {{advice: string, command: string} | undefined}
   */
  next(candidates) {
    const worthiest = this.worthMeasuring(candidates);
    if (!worthiest) return undefined;
    const { run } = worthiest;
    const { users, rate, context } = this.demand;
    const length = context > 0 && context % 1024 === 0 ? `${context / 1024}k` : context;
    const command = rate ? this.say("measure.rate", run.port, Math.max(context, 1), rate) : this.say("measure.users", run.port, run.id, users, length);
    return { advice: this.say("advice", run.name), command };
  }
}
