package serving

import (
	"fmt"
	"math"

	"benchsite/generator/internal/input/formats/reader"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
)

// A loadTest is what vLLM, SGLang, GuideLLM and AIPerf all measure: a stream of
// whole requests, at one load.
type loadTest struct {
	// limit caps the requests at once, and rate is how many start in a second.
	limit int
	rate  float64
	// prompt and output are the mean lengths of the requests that succeeded.
	prompt, output run.Number
	run.Test
	// unfinished counts the requests that the end of the test cut off.
	unfinished float64
	// cachedShare is how much of the prompts the server had cached, from 0 to 1.
	cachedShare run.Number
	// textTokens counts the tokens in the text that came back, where the tool
	// did that besides believing the server.
	textTokens  run.Number
	mostlyEmpty bool
	run.Figures
}

func (t loadTest) cell() run.Measurement {
	m := run.Measurement{
		Key:         run.Key{Phase: run.EndToEnd, Context: reader.MeanLength(t.prompt), Concurrency: t.limit, OutputLength: reader.MeanLength(t.output)},
		MeanLengths: true,
		Test:        t.Test,
		Figures:     t.Figures,
	}
	m.PromptTokens = reader.NonZero(t.prompt)
	if t.unstreamed() {
		reader.TTFT.Drop(&m.Figures)
		reader.ITL.Drop(&m.Figures)
		m.PerRequestTPS, m.GapP99Ms = run.Number{}, run.Number{}
	}
	if !m.PerRequestTPS.Known() {
		m.PerRequestTPS = reader.PerThousand(m.ITLMs)
	}
	if t.rate > 0 {
		m.Concurrency, m.RequestRate, m.Conditions.AtMost = 0, t.rate, t.limit
	}
	m.Conditions.UnknownPrompt = m.Context == 0 && t.TotalTPS.Or(0) > 0
	if t.cachedShare.Or(0) >= 1-reader.FewCached {
		m.Cache = run.Warm
	} else if t.cachedShare.Or(1) <= reader.FewCached {
		m.Cache = run.Cold
	}
	if m.Concurrency == 1 && m.OutputLength == 1 && m.Context > 0 && m.TTFTMs.Known() {
		m.Phase, m.OutputLength = run.Prefill, 0
		m.TotalTPS, m.PerRequestTPS = t.prompt.Over(m.TTFTMs).Times(1000), run.Number{}
		m.CombinedTPS, m.GapP99Ms = run.Number{}, run.Number{}
		reader.ITL.Drop(&m.Figures)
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
	lost, inText := t.FailedRequests.Or(0), t.textTokens.Over(t.OutputTokens).Or(1)
	if t.output.Or(0) < 2 {
		inText = 1 // A single token is often one that has no text.
	}
	switch {
	case counted && completed == 0 && lost > 0:
		reader.MarkFailed(m, reader.FailedRequests(lost, lost))
	case counted && completed == 0:
		reader.MarkFailed(m, "no request completed")
	case m.Context == 0 && t.prompt.Or(0) != 0 || t.output.Or(0) < 0 || t.output.Or(0) > math.MaxInt32:
		reader.MarkFailed(m, "the recorded lengths are impossible")
	case lost > 0:
		reader.Doubt(m, reader.FailedRequests(lost, lost+completed))
	case inText == 0:
		reader.Doubt(m, fmt.Sprintf("no text came back, though %s tokens were counted", units.Fixed(t.OutputTokens.Or(0), 0)))
	case t.mostlyEmpty || t.output.Or(1) < 0.5:
		reader.Doubt(m, "most replies were empty")
	case inText < 0.5 || inText > 3: // Text seldom splits again into just the tokens that made it.
		reader.Doubt(m, fmt.Sprintf("%s tokens were counted, but the text that came back has %s", units.Fixed(t.OutputTokens.Or(0), 0), units.Fixed(t.textTokens.Or(0), 0)))
	case counted && completed+t.unfinished < float64(m.Concurrency):
		reader.Doubt(m, fmt.Sprintf("%s cannot fill %s slots", units.Count(int(completed), "request"), units.Int(m.Concurrency)))
	}
	reader.DoubtCachedPrefill(m, t.cachedShare)
}

// rateOf returns a request rate, or 0 when requests were not paced.
func rateOf(f reader.Field) float64 {
	rate := f.AsNumber().Or(0)
	if rate < 0 || rate > reader.MaxFigure {
		f.Wrong("a request rate")
	}
	return rate
}

// notes explain the test's numbers, with any that only its tool needs.
func (t loadTest) notes(more ...run.Footnote) []run.Footnote {
	cache := " The tool does not record whether the prompt cache was hit."
	if t.cachedShare.Known() {
		cache = ""
	}
	if t.ITLP90Ms.Known() || t.ITLP95Ms.Known() || t.ITLP99Ms.Known() {
		more = append(more, run.Footnote{Text: "Percentiles of the time between tokens are of each request's mean (TPOT). Single pauses (ITL) can be far longer."})
	}
	return append([]run.Footnote{
		{Phase: run.Prefill, Text: "Mean prompt length over median TTFT, from one-token replies sent one at a time." + cache},
		{Phase: run.EndToEnd, Text: "Total tok/s is output over the whole test, prefill and the tail included, so it falls as prompts grow."},
		{Phase: run.EndToEnd, Text: "TTFT includes prefill and any wait in the server's queue." + cache},
		reader.MediansNote,
	}, more...)
}

var uncountedFailuresNote = run.Footnote{Text: "The file does not record whether any request failed."}
