package pick

import (
	"strconv"
	"strings"

	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
	"benchsite/generator/internal/render/phrase"
)

// phrases is the wording of a pick, which the page's script gets as data.
var phrases = phrase.Book{
	"meets": "Meets", "misses": "Misses", "over_capacity": "Over capacity", "not_measured": "Not measured", "failed": "Failed",
	"speed": "speed per request", "ttft": "TTFT", "latency": "request time",
	"head.speed": "Per request", "head.headroom": "Headroom", "head.ttft": "TTFT", "head.latency": "Request time", "head.prefill": "Cold prefill",

	"bound.speed":   "{0} tok/s each",
	"bound.ttft":    "first token within {0} ms",
	"bound.latency": "whole reply within {0} ms",
	"bound.tail":    "for {0}% of requests",
	"answer.none":   "No setup is shown to serve {2}.",
	"answer.one":    "{0} of {1} serves {2}.",
	"answer.many":   "{0} of {1} serve {2}.",
	"answer.lacks":  "No run recorded the {0} under load.",

	"cell":           "the {0} cell {1}",
	"broken.speed":   "too slow",
	"broken.ttft":    "the first token is too late",
	"broken.latency": "a reply takes too long",
	"why.nothing":    "Nothing comparable was measured.",
	"why.never":      "It failed before it measured anything: {0}.",
	"why.meets":      "Measured with {0}.",
	"why.over":       "The KV cache does not hold {0}.",
	"why.failed":     "Failed with {0}{1}.",
	"why.misses":     "{1} with {0}.",
	"why.suspect":    "The numbers for {0} are suspect{1}.",
	"why.easier":     "Passes only as far as {0}.",
	"why.harder":     "{1} with {0}, which does not settle this load.",
	"why.lacks":      "No {1} was recorded for {0}.",
	"why.behind":     "Only {1} req/s were completed with {0}: the server fell behind, or the test was too short to tell.",
	"note.most":      "It serves {0} within the limits.",
	"note.attempt":   "An attempt failed: {0}.",
	"note.tail":      "At p{0} the {1} is {2}, which breaks the limit.",
	"note.prefill":   "An uncached prompt of {0} takes {1}, which is over the TTFT limit.",

	"advice":        "{0} may serve this load. Start it and measure:",
	"measure.users": "benchsite run{4} --url http://localhost:{0} --name {1}-{2}x{3} --contexts {3} --concurrency {2}",
	"measure.rate": "vllm bench serve --base-url http://localhost:{0} --dataset-name random --random-input-len {1} --request-rate {2} " +
		"--percentile-metrics ttft,tpot,e2el --metric-percentiles 90,95,99 --save-result",
	"launch.none": "No launch command is recorded for {0}. To add one, set launch.command in NAME.toml beside its result file " +
		"NAME.json, or in run.toml if the run has a folder of its own.",
}

// readingsNote says how to read the figures of [Readings].
const readingsNote = "Headroom is the margin to the tightest limit. TTFT is that of the cell; with a warm prompt cache it mostly " +
	"excludes prefill. Cold prefill is the time that one uncached prompt takes."

// LoadLabel names a demanded load or a cell: "8 users at 32K", "2 req/s at 1K in, 128 out (end to end)".
func LoadLabel(k run.Key) string {
	label := usersOrRate(k) + " at " + phrase.Lengths(k)
	if k.Phase == run.EndToEnd {
		label += " (end to end)"
	}
	return label
}

func usersOrRate(k run.Key) string {
	if k.RequestRate > 0 {
		return units.Load(k)
	}
	return units.Count(k.Concurrency, "user")
}

// Sentence sums up the candidates of [Rank].
func Sentence(d Demand, candidates []Candidate) string {
	demand := []string{LoadLabel(d.Key())}
	for _, l := range Limits {
		if bound := d.Bound(l); bound > 0 {
			demand = append(demand, say("bound."+string(l), units.Short(bound)))
		}
	}
	if d.Percentile > 0 {
		demand = append(demand, say("bound.tail", strconv.Itoa(d.Percentile)))
	}
	meeting := lists.Count(candidates, func(c Candidate) bool { return c.Fit == FitMeets })
	key := [...]string{"answer.none", "answer.one", "answer.many"}[min(meeting, 2)]
	answer := say(key, units.Int(meeting), units.Count(len(candidates), "setup"), strings.Join(demand, ", "))
	if missing := d.unrecorded(candidates); len(missing) > 0 && len(candidates) > 0 {
		answer += " " + say("answer.lacks", strings.Join(lists.Mapped(missing, d.figureName), " or "))
	}
	return answer
}

// Verdict returns a candidate's fit as a table shows it.
func Verdict(c Candidate) string {
	if c.Cell == nil && len(c.Run.FailedAttempts) > 0 || c.Cell != nil && c.Cell.Status == run.Error {
		return phrases["failed"]
	}
	return phrases[string(c.Fit)]
}

// Reason says why a candidate has its fit, and what to beware of.
func Reason(d Demand, c Candidate) string {
	if NeverRan(c.Run) {
		return say("why.never", phrase.AttemptReason(c.Run))
	}
	sentences := []string{evidenceText(d, c)}
	note := func(key string, values ...string) { sentences = append(sentences, say(key, values...)) }
	if c.Most > 0 {
		note("note.most", usersOrRate(run.Key{Concurrency: int(c.Most), RequestRate: min(c.Most, d.Rate)}))
	}
	if reason := phrase.AttemptReason(c.Run); reason != "" && c.Fit == FitNotMeasured {
		note("note.attempt", reason)
	}
	for _, tail := range c.Tails {
		note("note.tail", strconv.Itoa(tail.Percentile), phrases[string(tail.Limit)], limitFigure(tail.Limit, tail.Value))
	}
	if c.Fit == FitMeets && c.Cell.Cache != run.Cold && c.Prefill != nil && d.Breaks(LimitTTFT, c.Prefill.TTFTMs) {
		note("note.prefill", units.Tokens(c.Prefill.Context), limitFigure(LimitTTFT, c.Prefill.TTFTMs))
	}
	return strings.Join(sentences, " ")
}

func evidenceText(d Demand, c Candidate) string {
	if c.Cell == nil {
		return say("why.nothing")
	}
	cell, because := LoadLabel(c.Cell.Key), ""
	if c.Basis != BasisExact {
		cell = say("cell", string(c.Basis), cell)
	}
	if c.Cell.Reason != "" {
		because = ": " + strings.TrimSuffix(c.Cell.Reason, ".")
	}
	var broken []string
	for _, l := range Limits {
		if d.Breaks(l, d.Figure(l, c.Cell)) {
			broken = append(broken, phrases["broken."+string(l)])
		}
	}
	switch shortfall := phrase.Capitalized(strings.Join(broken, " and ")); {
	case c.Fit == FitMeets:
		return say("why.meets", cell)
	case c.Fit == FitOverCapacity:
		return say("why.over", cell)
	case c.Cell.Status == run.Error:
		return say("why.failed", cell, because)
	case c.Fit == FitMisses:
		return say("why.misses", cell, shortfall)
	case c.Cell.Status == run.Suspect:
		return say("why.suspect", cell, because)
	case d.Outcome(c.Cell) == FitMeets:
		return say("why.easier", cell)
	case shortfall != "":
		return say("why.harder", cell, shortfall)
	case d.Lacks(c.Cell) != "":
		return say("why.lacks", cell, d.figureName(d.Lacks(c.Cell)))
	}
	return say("why.behind", cell, units.Figure(c.Cell.RequestsPerS, 2, ""))
}

// figureName names what a limit needs: "p99 TTFT".
func (d Demand) figureName(l Limit) string {
	return units.Join(" ", percentileName(d.Percentile), phrases[string(l)])
}

func percentileName(p int) string { return phrase.UnlessZero(p, "p"+strconv.Itoa(p)) }

func limitFigure(l Limit, figure run.Number) string {
	if l == LimitSpeed {
		return units.Figure(figure, 1, "tok/s")
	}
	return units.Figure(figure, 0, "ms")
}

// Readings are a candidate's figures as a table shows them.
type Readings struct{ Speed, Headroom, TTFT, Latency, Prefill string }

// Blank reports whether there is no figure to show.
func (r Readings) Blank() bool { return r.Headroom == units.Missing && r.Prefill == units.Missing }

// heads names the readings.
var heads = Readings{
	phrases["head.speed"], phrases["head.headroom"], phrases["head.ttft"], phrases["head.latency"], phrases["head.prefill"],
}

// ReadingsOf returns the figures behind a candidate's fit. A cell that decides
// nothing shows none, since they could be taken for those of the demanded load.
func ReadingsOf(d Demand, c Candidate) Readings {
	headroom, decided := c.Headroom.Get()
	reading := func(l Limit) string {
		if !decided || !d.Figure(l, c.Cell).Known() {
			return units.Missing
		}
		kind := percentileName(d.level(l, c.Cell))
		if _, mean := SpeedEach(c.Cell); kind == "" && mean && l == LimitSpeed {
			kind = "mean"
		}
		if l == LimitTTFT {
			kind = units.Join(" ", kind, string(c.Cell.Cache))
		}
		return units.Join(" ", limitFigure(l, d.Figure(l, c.Cell)), kind)
	}
	r := Readings{reading(LimitSpeed), units.Missing, reading(LimitTTFT), reading(LimitLatency), units.Missing}
	if decided {
		r.Headroom = units.Change(headroom)
	}
	if c.Prefill != nil {
		r.Prefill = limitFigure(LimitTTFT, c.Prefill.TTFTMs) + " at " + units.Tokens(c.Prefill.Context)
	}
	return r
}

func say(key string, values ...string) string { return phrases.Say(key, values...) }
