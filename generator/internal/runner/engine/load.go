package engine

import (
	"context"

	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/runner/chat"
)

// Load is how busy a server is, by its own account.
type Load struct {
	Running, Waiting int
	// Speculation holds running totals, where the engine exports them.
	Speculation Speculation
	// AcceptLength and AcceptRate are of the last few steps. SGLang gives
	// these in place of totals.
	AcceptLength, AcceptRate run.Number
}

// Speculation counts the work of speculative decoding.
type Speculation struct {
	Steps, Drafted, Accepted float64
}

// Add counts more work.
func (s *Speculation) Add(more Speculation) {
	*s = Speculation{s.Steps + more.Steps, s.Drafted + more.Drafted, s.Accepted + more.Accepted}
}

// Since returns the work between an earlier reading and this one.
func (s Speculation) Since(earlier Speculation) Speculation {
	return Speculation{s.Steps - earlier.Steps, s.Drafted - earlier.Drafted, s.Accepted - earlier.Accepted}
}

// Acceptance returns the tokens a step and the share of drafted tokens that were kept.
func (s Speculation) Acceptance() (length, rate run.Number) {
	if s.Steps <= 0 || s.Drafted <= 0 {
		return run.Number{}, run.Number{}
	}
	// A draft from before the count began may be accepted within it.
	return run.Of(1 + s.Accepted/s.Steps), run.Of(min(1, s.Accepted/s.Drafted))
}

// Load asks how busy the server is. Not every server tells.
func (s *Server) Load(ctx context.Context) (Load, bool) {
	for _, ask := range s.adapter.loads {
		load, ok := ask(ctx, s.Client)
		if !ok {
			continue
		}
		if s.Engine == SGLang && s.Speculates {
			m := scrape(ctx, s.Client, "/metrics")
			load.AcceptLength, load.AcceptRate = m.mean("sglang:spec_accept_length"), m.mean("sglang:spec_accept_rate")
		}
		return load, true
	}
	return Load{}, false
}

// queueGauges names each engine's gauges of running and waiting requests.
var queueGauges = []struct{ prefix, running, waiting string }{
	{"vllm:", "num_requests_running", "num_requests_waiting"},
	{"sglang:", "num_running_reqs", "num_queue_reqs"},
	{"llamacpp:", "requests_processing", "requests_deferred"},
}

func metricsLoad(ctx context.Context, c *chat.Client) (Load, bool) {
	return scrape(ctx, c, "/metrics").load()
}

func (m metrics) load() (Load, bool) {
	for _, g := range queueGauges {
		if len(m.series(g.prefix+g.running)) == 0 {
			continue
		}
		return Load{
			Running: int(m.sum(g.prefix + g.running)),
			Waiting: int(m.sum(g.prefix + g.waiting)),
			Speculation: Speculation{
				Steps:    m.sum(g.prefix + "spec_decode_num_drafts_total"),
				Drafted:  m.sum(g.prefix + "spec_decode_num_draft_tokens_total"),
				Accepted: m.sum(g.prefix + "spec_decode_num_accepted_tokens_total"),
			},
		}, true
	}
	return Load{}, false
}
