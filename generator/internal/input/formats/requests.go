package formats

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
)

// Below these lengths, in tokens, a request's fixed costs decide its speed.
const (
	shortPrompt = 256
	shortReply  = 16
)

// A request is the timings of one request, which was no part of a planned test.
type request struct {
	// facts are those of its server, and format names what it was read from.
	facts  *run.Run
	format string
	// source is Server, or unset for what a console showed.
	source Source
	// weights is the path of the model, which tells apart those with no name.
	weights string
	// start and end are the offsets of its lines. A JSON object has only a start.
	start, end int

	// prompt counts the cached tokens too, and cacheKnown says whether the tool told them apart.
	prompt, cached, output int
	cacheKnown             bool
	// mayCountCached is set for a tool that may count tokens which it did not time.
	mayCountCached       bool
	promptTPS, outputTPS run.Number
	acceptRate, peakGB   run.Number

	finished   time.Time
	overlapped bool
	server     server
}

// A server is what requests must share to be one record.
type server struct {
	setup   string
	section section
}

var requestNotes = []run.Footnote{
	{Phase: run.Prefill, Text: "The speed is that of the tokens that were not cached, and TTFT is their time, without loading or queueing. Prompts under 256 tokens are left out."},
	{Phase: run.Decode, Text: "A prompt under 256 tokens counts as no context. Replies under 16 tokens are left out."},
	{Text: "These are the engine's own timings of single requests, not a planned test. Requests of one length are repeats."},
}

// note keeps a request until the whole file is known.
func (s *source) note(q request) {
	q.format, s.requestFormat = s.format, s.format
	if s.requestCount++; s.fault == nil && len(s.requests) < maxRequests {
		s.requests = append(s.requests, q)
	}
}

// addRequests makes a record of each server's requests, unless the file has
// other results: llama.cpp's benchmarks print such timings too, as totals of all that they did.
func (s *source) addRequests() {
	if len(s.requests) > 0 && len(s.file.Records) > 0 && s.requestFormat != llamaTimingsName {
		s.unread(s.requests[len(s.requests)-1].start, "the timings of single requests, as the file also holds a benchmark", "move them to a file of their own")
	}
	if len(s.file.Records) > 0 || s.requestCount == 0 {
		return
	}
	// Such a file may lie among results by chance, so a fault before its first request fails nothing.
	if s.fault != nil && s.format == s.requestFormat {
		p := s.contain("correct it, or " + cureRestore)
		s.requestCount = len(s.requests)
		s.skipResult(fmt.Sprintf("%s: on line %d, %s", s.format, p.Line, p.What), p.Cure)
	}
	markOverlaps(s.requests)
	var above caption
	from, command := 0, ""
	for i := range s.requests {
		q := &s.requests[i]
		if q.end > 0 {
			gap := s.text[min(max(from, q.start-maxSurroundings), q.start):q.start]
			above, from = above.next(gap, s.text[q.end:], q.facts.Model.Label() != ""), q.end
			command = commandSetup(gap, command)
		}
		q.server = server{setupOf(q.facts, q.weights, above.private, command), above.section}
	}
	for _, requests := range lists.Grouped(s.requests, func(q request) server { return q.server }) {
		s.addServer(requests)
	}
}

func (s *source) addServer(requests []request) {
	first := requests[0]
	s.format, s.offset, s.section = first.format, first.start, first.server.section
	r := *first.facts
	r.Method.Footnotes = requestNotes
	if r.Measurements = requestCells(requests); r.Measurements == nil {
		s.skipResult(s.format+" of requests too short to give a speed", fmt.Sprintf("time a reply of at least %d tokens, or a prompt of at least %d", shortReply, shortPrompt))
		return
	}
	if s.requestCount > maxRequests {
		r.Warnings = append(r.Warnings, fmt.Sprintf("Only the file's first %s requests are shown.", units.Int(maxRequests)))
	}
	if slices.ContainsFunc(requests, func(q request) bool { return !q.cacheKnown && !q.mayCountCached }) {
		r.Warnings = append(r.Warnings, "The timings do not count cached tokens, so a context may have been longer than is shown.")
	}
	s.add(Record{Run: r, Setup: first.server.setup, Source: cmp.Or(first.source, Console), Fragment: s.requestCount == 1 && r.Model.Label() != ""})
}

// requestCells folds the requests of one length into a cell.
func requestCells(requests []request) []run.Measurement {
	var all, cells []run.Measurement
	var firstPrefill run.Number
	for _, q := range requests {
		for _, m := range q.cells(firstPrefill) {
			vetCell(&m)
			if m.Phase == run.Prefill && m.Status == run.Valid {
				firstPrefill = cmp.Or(firstPrefill, m.TotalTPS)
			}
			all = append(all, m)
		}
	}
	for _, repeats := range lists.Grouped(all, func(m run.Measurement) run.Key { return m.Key }) {
		cells = append(cells, run.Combine(repeats))
	}
	return cells
}

// cells returns a request's prefill and decode, where it was long enough to have them.
func (q request) cells(firstPrefill run.Number) []run.Measurement {
	if q.prompt > maxContext {
		return nil
	}
	cell := run.Measurement{Key: run.Key{Concurrency: 1}}
	cell.PromptTokens, cell.PeakMemoryGB = run.Positive(float64(q.prompt)), q.peakGB
	if q.prompt >= shortPrompt {
		cell.Context, cell.MeanLengths = q.prompt, true
	}
	if q.overlapped {
		doubt(&cell, "another request ran at the same time")
	}
	var cells []run.Measurement
	if fresh := q.prompt - q.cached; fresh >= shortPrompt && q.promptTPS.Or(0) > 0 {
		m := cell
		m.Phase, m.TotalTPS, m.TTFTMs = run.Prefill, q.promptTPS, perThousand(q.promptTPS).Times(float64(fresh))
		// The few tokens of a chat template that are always cached make no other test.
		if q.cached*100 > q.prompt {
			m.CachedTokens = q.cached
		}
		if q.cacheKnown {
			m.Cache = cacheAt(m.CachedTokens)
		} else if q.seemsCached(firstPrefill) {
			doubt(&m, "the prompt seems to have been cached, and cached tokens are counted but not timed")
		}
		cells = append(cells, m)
	}
	if q.output >= shortReply && q.outputTPS.Or(0) > 0 {
		m := cell
		setDecode(&m, q.outputTPS)
		m.OutputTokens, m.AcceptRate = run.Of(float64(q.output)), q.acceptRate
		cells = append(cells, m)
	}
	return cells
}

// seemsCached reports whether a prompt was read in about the time of one
// token, or far faster than any machine does for its speed of decode, or than
// this one did at first.
func (q request) seemsCached(firstPrefill run.Number) bool {
	overDecode := q.promptTPS.Over(q.outputTPS).Or(0)
	return q.mayCountCached && (overDecode > min(400, float64(q.prompt)/1.5) || q.promptTPS.Over(firstPrefill).Or(0) > 3)
}

// markOverlaps finds the requests that ran together by when they finished.
func markOverlaps(requests []request) {
	for i := range requests {
		q := &requests[i]
		if q.finished.IsZero() {
			continue
		}
		busy := run.Of(float64(q.output)).Over(q.outputTPS).Or(0)
		slack := 0.05
		if q.finished.Nanosecond() == 0 {
			slack = 1
		}
		for j := range requests {
			other := &requests[j]
			if gap := q.finished.Sub(other.finished).Seconds(); i != j && !other.finished.IsZero() && gap >= 0 && gap < busy-slack {
				q.overlapped, other.overlapped = true, true
			}
		}
	}
}
