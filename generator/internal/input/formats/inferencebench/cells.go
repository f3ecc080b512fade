package inferencebench

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"benchsite/generator/internal/input/formats/loosejson"
	"benchsite/generator/internal/input/formats/pasted"
	"benchsite/generator/internal/input/formats/reader"
	"benchsite/generator/internal/input/mask"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
)

// Values of aggregate_tps that stand for a status.
const (
	rateOverBudget = -1
	rateSkipped    = -2
	rateLoop       = -3
	rateFailure    = -4
)

func (x *matrix) key(phase run.Phase, context, concurrency int) run.Key {
	key := run.Key{Phase: phase, Context: context, Concurrency: concurrency}
	if phase == run.EndToEnd {
		key.OutputLength = x.maxOutput
	}
	return key
}

func (x *matrix) appendCells(cells []run.Measurement, list reader.Field, phase run.Phase) []run.Measurement {
	for c := range list.List() {
		if len(cells) == reader.MaxRunCells {
			c.Src.TooMany(c.Offset(), "measurements in one run", reader.MaxRunCells)
		}
		if !x.understands(c, "aggregate_tps", "failure_reason", "loop_detected") {
			continue
		}
		c.Need("context_tokens", "concurrency")
		m := run.Measurement{Key: x.key(phase, c.Count("context_tokens"), c.Count("concurrency")), Cache: x.cache, Figures: x.figures(c)}
		if m.Concurrency == 0 {
			c.At("concurrency").Wrong("1 or more")
		}
		if phase == x.phase && list.Name == "burst_results" {
			m.Workload = "burst"
		}
		x.judge(&m, c)
		if m.Status != run.Error {
			x.counted[c.TextAt("aggregate_source")] = true
		}
		cells = append(cells, m)
	}
	return cells
}

// understands reports whether a result has one of the fields that say how it went.
// Owners average files with scripts of their own, which rename them.
func (x *matrix) understands(result reader.Field, names ...string) bool {
	if !result.Is(loosejson.Object) || slices.ContainsFunc(names, func(name string) bool { return result.Has(name) }) {
		return true
	}
	x.unread++
	result.Src.NotUnderstood(result, names[0])
	return false
}

// completeTails adds the p95s, which the tool does not state, from its list of requests.
func completeTails(f *run.Figures, c reader.Field) {
	const fewest = 20 // for a p95; walking the list is not worth it for less
	if c.Count("request_count") < fewest {
		return
	}
	var ttfts, gaps, latencies []float64
	add := func(samples []float64, seconds run.Number) []float64 {
		if seconds.Or(0) <= 0 || len(samples) == reader.MaxSamples {
			return samples
		}
		return append(samples, seconds.Or(0)*1000)
	}
	for sample := range c.At("request_samples").List() {
		ttfts, gaps = add(ttfts, sample.Number("ttft")), add(gaps, sample.Number("inter_token_latency_avg"))
		if sample.Flag("completed") {
			latencies = add(latencies, sample.Number("latency"))
		}
	}
	reader.TTFT.Complete(f, ttfts)
	reader.ITL.Complete(f, gaps)
	reader.Latency.Complete(f, latencies)
}

func (x *matrix) figures(c reader.Field) run.Figures {
	f := run.Figures{
		TotalTPS:          c.Number("aggregate_tps"),
		PerRequestTPS:     c.Measured("output_tps_per_user_p50"),
		TTFTMs:            c.Measured("ttft_p50").Times(1000),
		TTFTP90Ms:         c.Measured("ttft_p90").Times(1000),
		TTFTP99Ms:         c.Measured("ttft_p99").Times(1000),
		ITLMs:             c.Measured("inter_token_latency_p50").Times(1000),
		ITLP90Ms:          c.Measured("inter_token_latency_p90").Times(1000),
		ITLP99Ms:          c.Measured("inter_token_latency_p99").Times(1000),
		LatencyMs:         c.Measured("request_latency_p50").Times(1000),
		LatencyP90Ms:      c.Measured("request_latency_p90").Times(1000),
		LatencyP99Ms:      c.Measured("request_latency_p99").Times(1000),
		TTFTMeanMs:        c.Measured("ttft_avg").Times(1000),
		ITLMeanMs:         c.Measured("inter_token_latency_avg").Times(1000),
		LatencyMeanMs:     c.Measured("request_latency_avg").Times(1000),
		ActiveRequests:    c.Measured("avg_running_reqs"),
		CompletedRequests: c.Number("completed_request_count"),
		FailedRequests:    c.Measured("num_errors"),
		OutputTokens:      c.Measured("client_output_tokens"),
		PromptTokens:      c.Measured("input_seq_len_avg"),
		DurationS:         c.Measured("measurement_seconds"),
	}
	if completeTails(&f, c); !f.PerRequestTPS.Known() {
		f.PerRequestMeanTPS = c.Measured("per_request_avg_tps")
	}
	if summary := c.At("hardware_summary"); x.local && allGPUsUsed(summary) {
		f.PowerW = summary.Measured("power_total_avg_w")
	}
	// The tool's own acceptance rate and length cover only its last look at the
	// server, so these come from the counts over the whole window.
	if accepted := c.Measured("server_spec_accepted_tokens"); accepted.Known() {
		f.AcceptLength = c.Measured("server_accept_len_effective")
		f.AcceptRate = accepted.Over(c.Measured("server_spec_draft_tokens"))
	} else if length := c.Measured("server_accept_len_effective"); length.Or(0) > 1 {
		f.AcceptLength = length
	}
	if f.AcceptRate.Or(0) > 1 {
		f.AcceptRate = run.Number{}
	}
	return f
}

// judge sets the status, which the file does not state. The order matters: a
// loop also counts as an error, and a timeout as limited capacity.
func (x *matrix) judge(m *run.Measurement, c reader.Field) {
	rate, errors := m.TotalTPS.Or(0), c.Count("num_errors")
	failure := c.At("failure_reason").Text()
	switch {
	case c.Flag("loop_detected") || rate == rateLoop:
		reader.MarkFailed(m, "the model's output fell into a loop")
	case failure != "" || rate == rateFailure:
		reader.MarkFailed(m, cmp.Or(x.public(failure), "the measurement failed"))
	case rate == rateOverBudget:
		m.Status = run.OverCapacity
	case rate == rateSkipped:
		m.Status, m.Reason = run.NotRun, "skipped by hand"
	case errors > 0 && rate == 0:
		reader.MarkFailed(m, reader.FailedRequests(float64(errors), float64(m.Concurrency)))
	case rate == 0 && max(c.Count("num_completed"), c.Count("completed_request_count")) >= m.Concurrency &&
		c.Number("total_tokens").Or(math.Inf(1)) >= float64(m.Concurrency):
		m.Status, m.Reason = run.NotRun, "the requests completed, but no speed was recorded"
	case rate == 0:
		reader.MarkFailed(m, reader.NoSpeed)
	case errors > 0:
		reader.Doubt(m, reader.FailedRequests(float64(errors), float64(m.Concurrency)))
	case c.Flag("warmup_timed_out"):
		reader.Doubt(m, strings.TrimSuffix("warm-up timed out; "+shortfall(m, c), "; "))
	case c.Flag("capacity_limited") || c.Flag("underfilled"):
		reader.Doubt(m, cmp.Or(shortfall(m, c), "server did not keep all requests running"))
	case x.meta.At("forced_token_id").Exists():
		reader.Doubt(m, "one token was forced, which tests kernels and not real output")
	}
	doubtShortPrompt(m)
}

// shortfall says how the server fell short of a cell's load, if the cell shows it.
func shortfall(m *run.Measurement, c reader.Field) string {
	if active, ok := m.ActiveRequests.Get(); ok && active < 0.98*float64(m.Concurrency) {
		return fmt.Sprintf("server ran %s of %s", units.Short(active), units.Count(m.Concurrency, "request"))
	}
	if c.Number("max_queue_reqs").Or(0) > 0 {
		return "requests waited in the server's queue"
	}
	return ""
}

// doubtShortPrompt catches a failed calibration of the prompt's length.
func doubtShortPrompt(m *run.Measurement) {
	if sent := m.PromptTokens.Or(0); sent > 0 && sent < 0.9*float64(m.Context) {
		reader.Doubt(m, fmt.Sprintf("prompt had %s of %s tokens", units.Fixed(sent, 0), units.Int(m.Context)))
	}
}

// public returns an error message without the machines that the file names.
func (x *matrix) public(message string) string {
	return pasted.WithoutPlaces(message, mask.HostOf(x.meta.TextAt("server")), x.doc.TextAt("startup_diagnostics.hostname"))
}

// appendAbsent adds the cells that were planned and are not in the file. The
// tool leaves out those that it found too large for the KV cache.
func (x *matrix) appendAbsent(cells []run.Measurement) []run.Measurement {
	if !x.plannedDecode() || x.unread > 0 {
		return cells
	}
	contexts, levels := axis(x.meta.At("context_lengths")), axis(x.meta.At("concurrency_levels"))
	if len(contexts)*len(levels) > reader.MaxRunCells {
		x.doc.Src.TooMany(x.meta.At("context_lengths").Offset(), "measurements in one run", reader.MaxRunCells)
		return cells
	}
	present := make(map[run.Key]bool, len(cells))
	for i := range cells {
		present[cells[i].Key] = true
	}
	for _, context := range contexts {
		for _, level := range levels {
			m := run.Measurement{Key: x.key(x.phase, context, level), Cache: x.cache, Status: run.NotRun}
			if present[m.Key] || level == 0 {
				continue
			}
			if x.kvBudget > 0 && float64(level)*(float64(context)+float64(x.maxOutput)) > float64(x.kvBudget) {
				m.Status = run.OverCapacity
			} else {
				m.Reason = x.whyAbsent(m.Key)
			}
			cells = append(cells, m)
		}
	}
	return cells
}

// whyAbsent returns what the event log says about a cell that would have fitted.
func (x *matrix) whyAbsent(key run.Key) string {
	context := "0"
	if key.Context > 0 {
		context = strconv.Itoa(key.Context/1024) + "k"
	}
	if slices.Contains(x.events, fmt.Sprintf("cell skipped C=%d ctx=%s", key.Concurrency, context)) {
		return "skipped by hand"
	}
	return ""
}

// axis returns the distinct values of a list of contexts or concurrency levels.
func axis(list reader.Field) []int {
	var values []int
	for item := range list.List() {
		if values = append(values, item.AsCount()); len(values) > reader.MaxAxis {
			list.Src.TooMany(list.Offset(), "values in "+strconv.Quote(list.Name), reader.MaxAxis)
		}
	}
	slices.Sort(values)
	return slices.Compact(values)
}

func (x *matrix) prefillCells() []run.Measurement {
	const fastestPrefill = 1e6 // above it, the tool timed a cached prompt
	var cells []run.Measurement
	for name, row := range x.doc.At("prefill").Fields() {
		context, err := strconv.ParseUint(name, 10, 31)
		if err != nil || !row.Is(loosejson.Object) {
			row.Wrong("a context length with its prefill result")
		}
		if len(cells) == reader.MaxAxis {
			row.Src.TooMany(row.Offset(), "contexts or loads in one run", reader.MaxAxis)
		}
		if !x.understands(row, "tok_per_sec") {
			continue
		}
		m := run.Measurement{
			Key:   run.Key{Phase: run.Prefill, Context: int(context), Concurrency: 1},
			Cache: run.Cold,
			Figures: run.Figures{
				TotalTPS:          row.Number("tok_per_sec"),
				TTFTMs:            row.Measured("ttft_seconds").Times(1000),
				PromptTokens:      row.Measured("prompt_tokens"),
				CompletedRequests: row.Measured("samples"),
			},
		}
		if speed := m.TotalTPS.Or(0); speed > fastestPrefill {
			reader.Doubt(&m, reader.TooFast(speed))
		} else if speed == 0 && row.Has("samples") && row.Count("samples") == 0 {
			m.Status, m.Reason = run.NotRun, "skipped"
		}
		if summary := row.At("hardware_summary"); x.local && allGPUsUsed(summary) {
			m.PowerW = summary.Measured("power_total_avg_w")
		}
		doubtShortPrompt(&m)
		reader.DoubtCachedPrefill(&m, row.Number("server_validation.cached_tokens").Over(row.Number("server_validation.request_prompt_tokens")))
		cells = append(cells, m)
	}
	// Where the cache served one prompt, others of much the same speed came from it too.
	if slices.ContainsFunc(cells, func(m run.Measurement) bool { return m.TotalTPS.Or(0) > fastestPrefill }) {
		for i := range cells {
			if speed := cells[i].TotalTPS.Or(0); speed > fastestPrefill/4 {
				reader.Doubt(&cells[i], reader.TooFast(speed))
			}
		}
	}
	return cells
}
