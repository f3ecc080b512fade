package generator

import (
	"context"
	"math"
	"slices"
	"time"

	"benchsite/generator/internal/answer/diff"
	"benchsite/generator/internal/answer/pick"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
	"benchsite/generator/internal/render/document"
)

// PickOptions are the options of [Pick].
type PickOptions struct {
	Streams
	Site    string // the site's folder; by default the current one
	Results string // by default the site's results/, or else the site itself
	// Model and GPU keep the runs with that name or, if none has, with a name
	// that contains it.
	Model, GPU string
	Format     string // text, md or json; by default that of Output's extension, else text
	Output     string // the file to write; by default Stdout

	// Users is the number of requests at once.
	Users int
	// Rate is the number of requests a second, in place of Users.
	Rate float64
	// Context is the length of each prompt in tokens, such as "512" or "32k".
	Context string
	// MinTPS is the least speed of each request, in tokens a second. It may be
	// left out when a time is limited.
	MinTPS float64
	// MaxTTFT is the most time to the first token. The default is no limit.
	MaxTTFT time.Duration
	// MaxLatency is the most time for a whole request. The default is no limit.
	MaxLatency time.Duration
	// Percentile applies the limits to the 90th, 95th or 99th percentile of
	// requests. By default they apply to the typical request.
	Percentile int
	// Top is how many runs of each verdict text and Markdown list. The default is all.
	Top int
}

// Pick ranks the runs of a site by how they serve a load. When none meets it,
// the answer is written and the error is an [ErrGate].
func Pick(ctx context.Context, opts PickOptions) error {
	demand, err := opts.demand()
	if err != nil {
		return err
	}
	answer := pick.Answer{Demand: demand, Top: opts.Top, Site: opts.Site}
	q := question{Streams: opts.Streams, Site: opts.Site, Results: opts.Results, Model: opts.Model, GPU: opts.GPU, Format: opts.Format, Output: opts.Output}
	err = q.answer(ctx, func(doc *document.Document, runs []*run.Run, _ diff.Rules) error {
		answer.Candidates = pick.Rank(runs, demand)
		return answer.Write(doc)
	})
	if err == nil && answer.Candidates[0].Fit != pick.FitMeets {
		return gatef("no setup meets the load")
	}
	return err
}

func (opts PickOptions) demand() (pick.Demand, error) {
	tokens, err := units.ParseTokens(opts.Context)
	switch {
	case err != nil:
		err = usagef("--context %v", err)
	case opts.Rate != 0 && opts.Users != 0:
		err = usagef("--users and --rate are two ways to state a load; give one")
	case opts.Rate != 0 && !isAmount(opts.Rate):
		err = usagef("--rate is %v; give it in requests a second, above 0, like 2.5", opts.Rate)
	case opts.Rate == 0 && opts.Users < 1:
		err = usagef("--users is %d; give 1 or more", opts.Users)
	case opts.MaxTTFT < 0:
		err = usagef("--max-ttft is %v; give a time like 500ms or 2s", opts.MaxTTFT)
	case opts.MaxLatency < 0:
		err = usagef("--max-latency is %v; give a time like 30s", opts.MaxLatency)
	case !isAmount(opts.MinTPS) && (opts.MinTPS != 0 || opts.MaxTTFT == 0 && opts.MaxLatency == 0):
		err = usagef("--min-tps is %v; give it in tok/s, above 0, like 30", opts.MinTPS)
	case opts.Percentile != 0 && !slices.Contains(pick.Percentiles, opts.Percentile):
		err = usagef("--percentile is %d; give 90, 95 or 99", opts.Percentile)
	case opts.Top < 0:
		err = usagef("--top is %d; give a count, or 0 for all", opts.Top)
	}
	const ms = float64(time.Millisecond)
	return pick.Demand{
		Users: opts.Users, Rate: opts.Rate, Context: tokens, Percentile: opts.Percentile,
		MinTPS: opts.MinTPS, MaxTTFTMs: float64(opts.MaxTTFT) / ms, MaxLatencyMs: float64(opts.MaxLatency) / ms,
	}, err
}

// isAmount is false for NaN too.
func isAmount(v float64) bool { return v > 0 && !math.IsInf(v, 0) }
