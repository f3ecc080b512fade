package reader

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/input/formats/pasted"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
)

// Below these lengths, in tokens, a request's fixed costs decide its speed.
const (
	shortPrompt = 256
	shortReply  = 16
)

// A Request is the timings of one request, which was no part of a planned test.
type Request struct {
	// Facts are those of its server.
	Facts  *run.Run
	format Format
	// Timer is Server, or unset for what a console showed.
	Timer Timer
	// Weights is the path of the model, which tells apart those with no name.
	Weights string
	// Start and End are the offsets of its lines.
	Start, End int
	// Recorded are the fields that a script added to a reply.
	Recorded []Recorded

	// Prompt counts the cached tokens too, and CacheKnown says whether the tool told them apart.
	Prompt, Cached, Output int
	CacheKnown             bool
	// MayCountCached is set for a tool that may count tokens which it did not time.
	MayCountCached       bool
	PromptTPS, OutputTPS run.Number
	AcceptRate, PeakGB   run.Number

	Finished   time.Time
	Overlapped bool
	// MayBeTotals is set for timings that a benchmark prints too, of all that it did.
	MayBeTotals bool
	server      server
	// mayContinue is set if its prompt may hold the request before it, as in a chat.
	mayContinue bool
}

// A server is what requests must share to be one record.
type server struct {
	setup, words, recorded string
	section                pasted.Section
}

var requestNotes = []run.Footnote{
	{Phase: run.Prefill, Text: "The speed is that of the tokens that were not cached, and TTFT is their time, without loading or queueing. Prompts under 256 tokens are left out."},
	{Phase: run.Decode, Text: "A prompt under 256 tokens counts as no context, and gives no prefill speed, as its time is mostly fixed costs. Replies under 16 tokens are left out."},
	{Text: "These are the engine's own timings of single requests, not a planned test. Requests of one length are repeats."},
}

// AddRequest keeps a request until the whole file is known.
func (s *Source) AddRequest(q Request) {
	q.format, s.requestFormat = s.Format, s.Format
	if s.RequestCount++; s.Fault == nil && len(s.Requests) < MaxRequests {
		s.Requests = append(s.Requests, q)
	}
}

// replyField matches the fields of a reply that tell of its request, and not of the server.
var replyField = AnyOf(`model created system_fingerprint object (message|usage|timings|__verbose)\..* response content thinking
	.*(prompt|question|n_predict|max_tokens).* done.* stop.* truncated has_new_line .*eval_.* tokens_.* (cache|predicted|draft)_n.*`)

// AddReply is [Source.AddRequest] for a server's reply in JSON.
func (s *Source) AddReply(q Request, reply Field) {
	q.Start, q.End = reply.Span()
	q.Recorded = slices.DeleteFunc(reply.Recorded(), func(f Recorded) bool { return f.Role != Setting || replyField.MatchString(f.Name) })
	q.Timer = Server
	s.AddRequest(q)
}

// AddRequests makes a record of each server's requests, unless the file has other results.
func (s *Source) AddRequests() {
	if len(s.Requests) > 0 && len(s.File.Records) > 0 && !s.Requests[len(s.Requests)-1].MayBeTotals {
		s.LoseDamaged(s.Requests[len(s.Requests)-1].Start, "the timings of single requests, as the file also holds a benchmark", "move them to a file of their own")
	}
	if len(s.File.Records) > 0 || s.RequestCount == 0 {
		return
	}
	// Such a file may lie among results by chance, so a fault before its first request fails nothing.
	if s.Fault != nil && s.Format == s.requestFormat {
		p := s.Contain("correct it, or " + CureRestore)
		s.RequestCount = len(s.Requests)
		s.SkipResult(fmt.Sprintf("%s: on line %d, %s", s.Format.Name, p.Line, p.What), p.Cure)
	}
	markOverlaps(s.Requests)
	slices.SortStableFunc(s.Requests, func(a, b Request) int { return a.Start - b.Start })
	// A version that counts its cache leaves the count out where it is 0.
	countsCache := slices.ContainsFunc(s.Requests, func(q Request) bool { return q.MayCountCached && q.CacheKnown })
	var above pasted.Caption
	var earlier []byte
	var logs logComparer
	if n := len(s.Requests); n > 1 {
		logs = newLogComparer(s.Text[s.Requests[n-1].End:])
	}
	from, news := 0, ""
	for i := range s.Requests {
		q := &s.Requests[i]
		gap := s.Text[min(max(from, q.Start-MaxSurroundings), q.Start):q.Start]
		above.Read(gap, s.Text[q.End:], q.Output)
		if len(s.Requests) > 1 && q.Timer != Server && len(gap) < q.Output { // A longer one may hold the reply.
			news = cmp.Or(logs.news(gap, earlier), news)
		}
		from, earlier = q.End, gap
		q.CacheKnown = q.CacheKnown || q.MayCountCached && countsCache
		q.mayContinue = i > 0 && !above.Fresh && q.Facts.Model.Label() == s.Requests[i-1].Facts.Model.Label() && q.Prompt > s.Requests[i-1].Prompt+shortReply
		q.server = server{SetupOf(q.Facts, q.Weights, above.Commands()), above.Words() + news, fmt.Sprint(q.Recorded), above.Section()}
		q.server.section[pasted.LogLevel] = news
	}
	// Words that all requests are under, such as a file's title, tell none apart.
	worded := slices.ContainsFunc(s.Requests, func(q Request) bool { return q.server.words != s.Requests[0].server.words })
	for _, requests := range lists.Grouped(s.Requests, func(q Request) server { return q.server }) {
		if first := &requests[0].server; worded {
			first.setup = SetupOf(requests[0].Facts, first.setup, first.words)
		}
		s.addServer(requests)
	}
}

func (s *Source) addServer(requests []Request) {
	first := requests[0]
	s.Format, s.Offset, s.Section, s.Above = first.format, first.Start, first.server.section, nil
	r := *first.Facts
	r.Method.Footnotes = requestNotes
	if r.Measurements = requestCells(requests); r.Measurements == nil {
		s.SkipResult(s.Format.Name+" of requests too short to give a speed", fmt.Sprintf("time a reply of at least %d tokens, or a prompt of at least %d", shortReply, shortPrompt))
		return
	}
	if s.RequestCount > MaxRequests {
		r.Warnings = append(r.Warnings, fmt.Sprintf("Only the file's first %s requests are shown.", units.Int(MaxRequests)))
	}
	if slices.ContainsFunc(requests, func(q Request) bool { return !q.CacheKnown && !q.MayCountCached }) {
		r.Warnings = append(r.Warnings, "The timings do not count cached tokens, so a context may have been longer than is shown.")
	}
	s.Add(Record{Run: r, Setup: first.server.setup, Recorded: first.Recorded, Timer: cmp.Or(first.Timer, Console), Fragment: s.RequestCount == 1 && r.Model.Label() != ""})
}

// requestCells folds the requests of one length into a cell.
func requestCells(requests []Request) []run.Measurement {
	var all, cells []run.Measurement
	var firstPrefill run.Number
	for _, q := range requests {
		for _, m := range q.cells(firstPrefill) {
			VetCell(&m)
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
func (q Request) cells(firstPrefill run.Number) []run.Measurement {
	if q.Prompt > MaxContext {
		return nil
	}
	cell := run.Measurement{Key: run.Key{Concurrency: 1}}
	cell.PromptTokens, cell.PeakMemoryGB = run.Positive(float64(q.Prompt)), q.PeakGB
	if q.Prompt >= shortPrompt {
		cell.Context, cell.MeanLengths = q.Prompt, true
	}
	if q.Overlapped {
		Doubt(&cell, "another request ran at the same time")
	}
	var cells []run.Measurement
	if fresh := q.Prompt - q.Cached; fresh >= shortPrompt && q.PromptTPS.Or(0) > 0 {
		m := cell
		m.Phase, m.TotalTPS, m.TTFTMs = run.Prefill, q.PromptTPS, PerThousand(q.PromptTPS).Times(float64(fresh))
		// The few tokens of a chat template that are always cached make no other test.
		if q.Cached*100 > q.Prompt {
			m.CachedTokens = q.Cached
		}
		if q.CacheKnown {
			m.Cache = CacheAt(m.CachedTokens)
		} else if q.seemsCached(firstPrefill) {
			Doubt(&m, "the prompt seems to have been cached, and cached tokens are counted but not timed")
		}
		cells = append(cells, m)
	}
	if q.Output >= shortReply && q.OutputTPS.Or(0) > 0 {
		m := cell
		SetDecode(&m, q.OutputTPS)
		m.OutputTokens, m.AcceptRate = run.Of(float64(q.Output)), q.AcceptRate
		cells = append(cells, m)
	}
	return cells
}

// seemsCached reports whether a prompt was read in about the time of one
// token, or far faster than any machine does for its speed of decode, or than
// this one did at first. A later turn of a chat is trusted only if it was no faster.
func (q Request) seemsCached(firstPrefill run.Number) bool {
	overDecode := q.PromptTPS.Over(q.OutputTPS).Or(0)
	if q.MayCountCached && q.mayContinue && q.PromptTPS.Or(0) > 1.1*firstPrefill.Or(0) {
		return true
	}
	return q.MayCountCached && (overDecode > min(400, float64(q.Prompt)/1.5) || q.PromptTPS.Over(firstPrefill).Or(0) > 3)
}

// markOverlaps finds the requests that ran together by when they finished.
func markOverlaps(requests []Request) {
	for i := range requests {
		q := &requests[i]
		if q.Finished.IsZero() {
			continue
		}
		busy := run.Of(float64(q.Output)).Over(q.OutputTPS).Or(0)
		slack := 0.05
		if q.Finished.Nanosecond() == 0 {
			slack = 1
		}
		for j := range requests {
			other := &requests[j]
			if gap := q.Finished.Sub(other.Finished).Seconds(); i != j && !other.Finished.IsZero() && gap >= 0 && gap < busy-slack {
				q.Overlapped, other.Overlapped = true, true
			}
		}
	}
}
