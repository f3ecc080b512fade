package engine

import (
	"context"

	"benchsite/generator/internal/run"
	"benchsite/generator/internal/runner/chat"
)

// Load is how busy a server is, by its own account.
type Load struct {
	Running, Waiting int
	// Speculation holds running totals, where the engine exports them.
	Speculation Speculation
}

// Speculation counts the work of speculative decoding.
type Speculation struct {
	Steps, Drafted, Accepted float64
}

// Since returns the tokens per step and the share of drafted tokens kept
// between an earlier reading and this one.
func (s Speculation) Since(earlier Speculation) (length, rate run.Number) {
	steps, accepted := s.Steps-earlier.Steps, s.Accepted-earlier.Accepted
	if steps <= 0 {
		return run.Number{}, run.Number{}
	}
	return run.Of(1 + accepted/steps), run.Of(accepted / (s.Drafted - earlier.Drafted))
}

// Load asks how busy the server is. Not every server tells.
func (s *Server) Load(ctx context.Context) (Load, bool) {
	for _, ask := range s.adapter.loads {
		if load, ok := ask(ctx, s.Client); ok {
			return load, true
		}
	}
	return Load{}, false
}

// queueGauges names each engine's gauges of running and waiting requests.
var queueGauges = [][2]string{
	{"vllm:num_requests_running", "vllm:num_requests_waiting"},
	{"sglang:num_running_reqs", "sglang:num_queue_reqs"},
	{"llamacpp:requests_processing", "llamacpp:requests_deferred"},
}

func metricsLoad(ctx context.Context, c *chat.Client) (Load, bool) {
	m := scrape(ctx, c)
	for _, gauges := range queueGauges {
		if len(m.series(gauges[0])) == 0 {
			continue
		}
		return Load{
			Running: int(m.sum(gauges[0])),
			Waiting: int(m.sum(gauges[1])),
			Speculation: Speculation{
				Steps:    m.sum("vllm:spec_decode_num_drafts_total"),
				Drafted:  m.sum("vllm:spec_decode_num_draft_tokens_total"),
				Accepted: m.sum("vllm:spec_decode_num_accepted_tokens_total"),
			},
		}, true
	}
	return Load{}, false
}
