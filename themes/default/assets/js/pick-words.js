// The sentences of a pick, as the Go package compare words them.

class PickWords extends PickRules {
  static labels = { meets: "Meets", misses: "Misses", over_capacity: "Over capacity", not_measured: "Not measured" };

  /** @type {(candidates: Candidate[]) => string} */
  answer(candidates) {
    const { users, context, minTPS, maxTTFT } = this.demand;
    let load = `${formatCount(users, "user")} at ${context ? formatTokens(context) : "context 0"}, ${formatShort(minTPS)} tok/s each`;
    if (maxTTFT > 0) load += `, first token within ${formatShort(maxTTFT)} ms`;
    const meeting = candidates.filter(({ fit }) => fit === "meets").length;
    if (meeting === 0) return `No setup is shown to serve ${load}.`;
    return `${formatNumber(meeting, 0)} of ${formatCount(candidates.length, "setup")} ${meeting === 1 ? "serves" : "serve"} ${load}.`;
  }

  /** @type {(candidate: Candidate) => string} */
  explain({ fit, cell, prefill, mostUsers }) {
    let text = cell ? this.evidence(fit, cell) : "Nothing comparable was measured.";
    if (mostUsers > 0) text += ` It serves ${formatCount(mostUsers, "user")} within the limits.`;
    if (fit === "meets" && cell?.shape.cache !== "cold" && prefill && this.tooLate(prefill)) {
      text += ` An uncached prompt of ${formatTokens(prefill.shape.context)} takes ${formatFigure(prefill.ttft, 0)} ms, which is over the TTFT limit.`;
    }
    return text;
  }

  /** @type {(fit: Fit, cell: LoadCell) => string} */
  evidence(fit, cell) {
    const { label, status, reason } = cell.shape;
    const name = this.basis(cell) === "exact" ? label : `the ${this.basis(cell)} cell ${label}`;
    const because = reason ? `: ${reason.replace(/\.$/, "")}.` : ".";
    if (fit === "meets") return `Measured with ${name}.`;
    if (fit === "over_capacity") return `The KV cache does not hold ${name}.`;
    if (status === "error") return `Failed with ${name}${because}`;
    if (fit === "misses") return `${this.shortfall(cell)} with ${name}.`;
    if (status === "suspect") return `The numbers for ${name} are suspect${because}`;
    if (this.outcome(cell) === "meets") return `Passes only as far as ${name}.`;
    if (this.outcome(cell) === "misses") return `${this.shortfall(cell)} with ${name}, which does not settle this load.`;
    return `No ${cell.speed === null ? "speed per request" : "TTFT"} was recorded for ${name}.`;
  }

  /** @type {(cell: LoadCell) => string} */
  shortfall(cell) {
    if (!this.tooSlow(cell)) return "The first token is too late";
    return this.tooLate(cell) ? "Too slow, and the first token too late," : "Too slow";
  }

  /** @type {(candidate: Candidate) => [name: string, text: string][]} */
  readings({ cell, headroom, prefill }) {
    const decided = headroom === null ? undefined : cell;
    return [
      ["Per request", decided?.speed == null ? "—" : `${formatFigure(decided.speed, 1)} tok/s`],
      ["Headroom", headroom === null ? "—" : formatChange(headroom)],
      ["TTFT", decided?.ttft == null ? "—" : `${formatFigure(decided.ttft, 0)} ms ${decided.shape.cache}`.trim()],
      ["Cold prefill", prefill ? `${formatFigure(prefill.ttft, 0)} ms at ${formatTokens(prefill.shape.context)}` : "—"],
    ];
  }

  /**
   * Says what is most worth measuring, unless a run meets the demand already.
   * @param {Candidate[]} candidates
   * @returns {{advice: string, command: string} | undefined}
   */
  next(candidates) {
    const worthiest = this.worthMeasuring(candidates);
    if (!worthiest) return undefined;
    const { run, fit } = worthiest;
    let advice = `${run.id} may serve this load. Start it and measure:`;
    if (fit === "misses") advice = `${run.id} comes nearest. Tune it, start it, and measure this load:`;
    if (fit === "over_capacity") advice = `Give ${run.id} a larger KV cache, start it, and measure this load:`;
    const { users, context } = this.demand;
    const length = context > 0 && context % 1024 === 0 ? `${context / 1024}k` : context;
    const command = `benchsite run --url http://localhost:${run.port} --name ${run.id}-${users}x${length} --contexts ${length} --concurrency ${users}`;
    return { advice, command };
  }
}
