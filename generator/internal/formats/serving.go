package formats

import (
	"fmt"
	"math"
	"strings"

	"benchsite/generator/internal/run"
	"benchsite/generator/internal/units"
)

// A loadTest is what vLLM, SGLang, GuideLLM and AIPerf all measure: a stream of
// whole requests, at one load.
type loadTest struct {
	// limit caps the requests at once, and rate is how many start in a second.
	limit int
	rate  float64
	// prompt and output are the mean lengths of the requests that succeeded.
	prompt, output run.Number
	workload       []string
	// unfinished counts the requests that the end of the test cut off.
	unfinished float64
	run.Figures
}

func (t loadTest) cell() run.Measurement {
	m := run.Measurement{
		Key:         run.Key{Phase: run.EndToEnd, Context: meanLength(t.prompt), Concurrency: t.limit, OutputLength: meanLength(t.output)},
		MeanLengths: true,
		Figures:     t.Figures,
	}
	m.PromptTokens = nonZero(t.prompt)
	if t.unstreamed() {
		m.TTFTMs, m.TTFTP99Ms, m.ITLMs, m.ITLP99Ms, m.PerRequestTPS = run.Number{}, run.Number{}, run.Number{}, run.Number{}, run.Number{}
	}
	if !m.PerRequestTPS.Known() {
		m.PerRequestTPS = perThousand(m.ITLMs)
	}
	if t.rate > 0 {
		m.Concurrency, m.RequestRate = 0, t.rate
		if t.limit > 0 {
			t.workload = append(t.workload, atMost(t.limit))
		}
	}
	m.Workload = joinKnown(t.workload)
	if m.Concurrency == 1 && m.OutputLength == 1 && m.TTFTMs.Known() {
		m.Phase, m.OutputLength = run.Prefill, 0
		m.TotalTPS, m.PerRequestTPS, m.ITLMs, m.ITLP99Ms = t.prompt.Over(m.TTFTMs).Times(1000), run.Number{}, run.Number{}, run.Number{}
	}
	t.judge(&m)
	return m
}

// unstreamed reports whether each reply came in one piece. The tools then
// record its whole time as the TTFT, and next to nothing between its tokens.
func (t loadTest) unstreamed() bool {
	const instant = 0.01 // ms a token, or 100,000 tok/s for one request
	if t.output.Or(0) < 2 {
		return false
	}
	if itl, ok := t.ITLMs.Get(); ok {
		return itl > 0 && itl < instant
	}
	return t.LatencyMs.Known() && math.Abs(t.LatencyMs.Or(0)-t.TTFTMs.Or(0)) < instant*t.output.Or(0)
}

func (t loadTest) judge(m *run.Measurement) {
	completed, counted := t.CompletedRequests.Get()
	lost := t.FailedRequests.Or(0)
	switch {
	case counted && completed == 0 && lost > 0:
		failed(m, failedRequests(lost, lost))
	case counted && completed == 0:
		failed(m, "no request completed")
	case m.Context == 0 && t.prompt.Or(0) != 0 || t.output.Or(0) < 0 || t.output.Or(0) > math.MaxInt32:
		failed(m, "the recorded lengths are impossible")
	case lost > 0:
		doubt(m, failedRequests(lost, lost+completed))
	case counted && completed+t.unfinished < float64(m.Concurrency):
		doubt(m, fmt.Sprintf("%s cannot fill %s slots", units.Count(int(completed), "request"), units.Int(m.Concurrency)))
	}
}

// meanLength rounds a mean number of tokens, or returns 0 if it cannot be one.
func meanLength(mean run.Number) int {
	if rounded := math.Round(mean.Or(0)); isCount(rounded) {
		return int(rounded)
	}
	return 0
}

// rateOf returns a request rate, or 0 when requests were not paced.
func rateOf(f field) float64 {
	rate := f.asNumber().Or(0)
	if rate < 0 || rate > maxFigure {
		f.wrong("a request rate")
	}
	return rate
}

func joinKnown(parts []string) string {
	var known []string
	for _, part := range parts {
		if part != "" {
			known = append(known, part)
		}
	}
	return strings.Join(known, ", ")
}

var loadTestNotes = []run.Footnote{
	{Phase: run.Prefill, Text: "Mean prompt length over median TTFT, from one-token replies sent one at a time. The tool does not record whether the prompt cache was hit."},
	{Phase: run.EndToEnd, Text: "Total tok/s is output over the whole test, prefill and the tail included, so it falls as prompts grow. Lengths are measured means."},
	{Phase: run.EndToEnd, Text: "TTFT includes prefill and any wait in the server's queue. The tool does not record whether the prompt cache was hit."},
	mediansNote,
}

// atMost names the cap on requests of a test whose load is a rate.
func atMost(limit int) string { return "at most " + units.Int(limit) + " at once" }
