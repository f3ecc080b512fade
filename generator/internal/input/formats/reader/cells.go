package reader

import (
	"fmt"
	"math"

	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
)

// CacheAt returns the state of the cache when it holds so many tokens of a prompt.
func CacheAt(cached int) run.Cache {
	if cached > 0 {
		return run.Warm
	}
	return run.Cold
}

// SetDecode makes a cell the decode of sequences that share a total speed equally.
func SetDecode(m *run.Measurement, total run.Number) {
	m.Phase, m.TotalTPS, m.PerRequestTPS = run.Decode, total, total.Over(run.Of(float64(m.Concurrency)))
	m.ITLMs = PerThousand(m.PerRequestTPS)
}

// PerThousand turns tokens a second into milliseconds a token, and back.
func PerThousand(n run.Number) run.Number { return run.Of(1000).Over(n) }

// MeanLength rounds a mean number of tokens, or returns 0 if it cannot be one.
func MeanLength(mean run.Number) int {
	if rounded := math.Round(mean.Or(0)); IsCount(rounded) {
		return int(rounded)
	}
	return 0
}

// A Batch is sequences of equal lengths that an engine times together.
type Batch struct{ Prompt, Output, Sequences int }

// Cell returns what a batch's prefill and decode have in common.
func (b Batch) Cell() run.Measurement {
	return run.Measurement{Key: run.Key{Context: b.Prompt, Concurrency: b.Sequences}, Test: run.Test{ReplyLength: b.Output}, Cache: run.Cold}
}

// FailedRequests says how many of the requests failed.
func FailedRequests(lost, sent float64) string {
	switch {
	case lost < sent:
		return fmt.Sprintf("%s of %s requests failed", units.Fixed(lost, 0), units.Fixed(sent, 0))
	case lost == 1:
		return "the request failed"
	}
	return fmt.Sprintf("all %s requests failed", units.Fixed(lost, 0))
}

// Doubt makes a cell suspect, unless something is already known against it.
func Doubt(m *run.Measurement, reason string) {
	if m.Status == "" || m.Status == run.Valid {
		m.Status, m.Reason = run.Suspect, reason
	}
}

// MarkFailed makes a cell an error.
func MarkFailed(m *run.Measurement, reason string) { m.Status, m.Reason = run.Error, reason }
