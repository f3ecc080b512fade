package measure

import (
	"errors"
	"math"
	"slices"
	"time"

	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
	"benchsite/generator/internal/runner/chat"
	"benchsite/generator/internal/runner/engine"
	"benchsite/generator/internal/runner/host"
)

// Caveats that a cell can add to its run.
const (
	scaledCaveat = "The server counts tokens only when a reply ends, and its chunks are not single tokens. " +
		"Decode speeds are chunks, scaled by the tokens per chunk of finished replies."
	coldCaveat   = "The server did not keep the prompt cached in some decode cells, so their TTFT includes prefill."
	forcedCaveat = "The server decodes speculatively, and replies were forced past their natural end. " +
		"A model that has nothing left to say tends to repeat itself, which is easy to draft, so speed and acceptance may be higher than in real use."
)

// maxTokensPerChunk is more than any step of an engine makes.
const maxTokensPerChunk = 64

// An observation is all that was seen of one decode cell.
type observation struct {
	window   window
	streams  int
	server   engine.Info
	forced   bool // replies ignored the end of their sequence
	rotating bool // a stream that started again sent another prompt
	requests []request
	warm     []chat.Reply // those that filled the cache
	samples  []chat.Reply // long whole replies, where pieces carry no count
	loads    []engine.Load
	gpus     []host.State
	lag      lag
}

// judge fills in the cell's figures and doubts. It fails if there are no figures.
func (o *observation) judge(result *Result) error {
	whole := slices.Clone(o.samples)
	for _, r := range o.requests {
		if !r.cut && r.err == nil {
			whole = append(whole, r.Reply)
		}
	}
	perChunk, uncertainty := tokensPerChunk(whole)
	if perChunk > maxTokensPerChunk {
		return errors.New("the server does not stream its replies, so decode cannot be told from prefill")
	}
	busy := occupancyOf(o.requests, o.window)
	o.count(&result.Figures, perChunk)
	result.ActiveRequests = run.Of(busy.mean())
	if result.OutputTokens.Or(0) == 0 {
		return errors.New("no token arrived during the window")
	}

	o.checkClient(result) // First, as it may be the cause of the rest.
	o.checkFailures(result)
	o.checkQueue(result, busy)
	result.checkWaits(o.requests, o.window)
	o.checkStalls(result)
	result.checkPrompt(o.promptTokens())
	if slices.ContainsFunc(o.requests, func(r request) bool { return r.looped }) {
		result.doubt("the output repeats itself in a loop, which is faster to generate than real text")
	}
	if perChunk != 1 {
		result.Caveats = append(result.Caveats, scaledCaveat)
	}
	if uncertainty > 0.02 {
		result.doubt("tokens per chunk vary, so the count is uncertain by %.0f%%", uncertainty*100)
	}
	if o.forced && (o.server.Speculates || result.AcceptRate.Known() || result.AcceptLength.Known()) {
		result.Caveats = append(result.Caveats, forcedCaveat)
	}
	o.checkCache(result)
	checkClock(result, o.gpus)
	return nil
}

// promptTokens returns the length of the prompts as the server read them.
func (o *observation) promptTokens() run.Number {
	if length := mean(sorted(o.requests, func(r request) run.Number { return promptTokens(r.Reply) })); o.rotating && length.Known() {
		return length
	}
	return median(o.warm, promptTokens)
}

// count works out the figures, with an uncounted piece worth perChunk tokens.
func (o *observation) count(f *run.Figures, perChunk float64) {
	worth := func(r request) float64 {
		if r.Counted {
			return 1
		}
		return perChunk
	}
	var tokens, completed float64
	var gaps []float64
	var drafts engine.Speculation
	for _, r := range o.requests {
		for _, gap := range r.steps.gaps {
			gaps = append(gaps, gap/worth(r))
		}
		drafts.Add(r.steps.drafts)
		tokens += (r.tally.first + r.tally.later) * worth(r)
		if r.err == nil && !r.cut && o.window.holds(r.ended) {
			completed++
		}
	}
	seconds := o.window.length().Seconds()
	f.TotalTPS, f.DurationS = run.Of(tokens/seconds), run.Of(seconds)
	f.OutputTokens, f.CompletedRequests = run.Of(math.Round(tokens)), run.Of(completed)
	f.PerRequestTPS = median(o.requests, func(r request) run.Number {
		return run.Positive(r.tally.later * worth(r) / r.tally.spent.Seconds())
	})
	f.ITLMs = run.Of(1000).Over(f.PerRequestTPS)
	slices.Sort(gaps)
	f.ITLP90Ms, f.ITLP95Ms, f.ITLP99Ms = tails(gaps)
	ttfts := waits(o.requests)
	f.TTFTMs = run.Median(ttfts)
	f.TTFTP90Ms, f.TTFTP95Ms, f.TTFTP99Ms = tails(ttfts)
	recordGPUs(f, o.gpus)
	// The streams' own counts are the window's, whereas llama.cpp's metrics move only when a reply ends.
	if f.AcceptLength, f.AcceptRate = drafts.Acceptance(); !f.AcceptRate.Known() {
		f.AcceptLength, f.AcceptRate = reportedAcceptance(o.loads)
	}
}

// reportedAcceptance returns the acceptance between the first reading of the
// server's counters and the last, or else the mean of its gauges.
func reportedAcceptance(loads []engine.Load) (length, rate run.Number) {
	if len(loads) > 1 {
		if length, rate = loads[len(loads)-1].Speculation.Since(loads[0].Speculation).Acceptance(); length.Known() {
			return length, rate
		}
	}
	return mean(sorted(loads, func(l engine.Load) run.Number { return l.AcceptLength })),
		mean(sorted(loads, func(l engine.Load) run.Number { return l.AcceptRate }))
}

func (o *observation) checkFailures(result *Result) {
	failures := slices.DeleteFunc(slices.Clone(o.requests), func(r request) bool { return r.err == nil })
	if len(failures) > 0 {
		result.Quotation = chat.Quotation(failures[0].err)
		result.FailedRequests = run.Of(float64(len(failures)))
		result.doubt("%s of %s requests failed (%v)", units.Int(len(failures)), units.Int(len(o.requests)), failures[0].err)
	}
}

// checkQueue doubts a cell whose requests did not really run side by side.
// Streams between two replies are not queued, so some idleness is in order.
func (o *observation) checkQueue(result *Result, busy occupancy) {
	streams, active := float64(o.streams), busy.mean()
	together := busy.held(o.window.length() / 20)
	// A reported limit explains what was seen, and never overrules it.
	overLimit := together <= o.server.RequestLimit && o.server.RequestLimit < o.streams
	waiting := o.usual(func(l engine.Load) int { return l.Waiting })
	foreign := o.usual(func(l engine.Load) int { return l.Running - o.streams })
	// Many streams of short replies are seldom all generating at one moment.
	// Unlike a queue, they do not keep the number pinned at its highest.
	onlyRestarts := active >= 0.9*streams && busy[together] < o.window.length()/2 && !overLimit
	switch {
	case together < o.streams && !onlyRestarts:
		result.doubt("the server ran %d of %d requests at once", together, o.streams)
	case active < streams*2/3:
		result.doubt("on average %.1f of %d requests were generating; the others waited for their first token", active, o.streams)
	case waiting > 0:
		result.doubt("the server kept %s waiting", units.Count(waiting, "request"))
	case foreign > 0:
		result.doubt("the server also ran %s of another client", units.Count(foreign, "request"))
	}
}

// usual returns the value that a gauge of the server reached in nine readings of ten.
func (o *observation) usual(gauge func(engine.Load) int) int {
	const leastReadings = 3
	values := sorted(o.loads, func(l engine.Load) run.Number { return run.Of(float64(gauge(l))) })
	if len(values) < leastReadings {
		return 0
	}
	return int(values[len(values)/10])
}

func (o *observation) checkStalls(result *Result) {
	var longest time.Duration
	for i := range o.requests {
		longest = max(longest, o.requests[i].silence(o.window))
	}
	usualGap := median(o.requests, func(r request) run.Number {
		return run.Positive(float64(r.Last.Sub(r.First)) / float64(r.Pieces-1))
	})
	if longest > max(time.Second, o.window.length()/10, 10*time.Duration(usualGap.Or(0))) {
		result.doubt("a stream stalled for %.1f s", longest.Seconds())
	}
}

func (o *observation) checkClient(result *Result) {
	if o.lag.lost > o.window.length()/5 || o.lag.worst > max(time.Second, o.window.length()/10) {
		result.doubt("the benchmark client was overloaded and fell up to %s ms behind", units.Int(int(o.lag.worst.Milliseconds())))
	}
}

// checkCache takes the cache for warm unless the server says otherwise.
func (o *observation) checkCache(result *Result) {
	const shortPrompt = 512 // A cache of whole blocks may hold none of it.
	cached := median(o.requests, func(r request) run.Number { return cachedTokens(r.Reply) })
	share, told := cached.Over(result.PromptTokens).Get()
	switch {
	case o.server.CacheOff:
		result.Cache = run.Cold
	case told && share < 0.5 && result.PromptTokens.Or(0) > shortPrompt && (result.Context > shortPrompt || o.rotating):
		result.Cache = run.Cold
		result.Caveats = append(result.Caveats, coldCaveat)
	case told || !o.rotating: // Only each stream's first prompt was warmed.
		result.Cache = run.Warm
	}
}
