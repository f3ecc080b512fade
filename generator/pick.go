package generator

import (
	"bytes"
	"context"
	"math"
	"time"

	"benchsite/generator/internal/compare"
	"benchsite/generator/internal/report"
	"benchsite/generator/internal/run"
	"benchsite/generator/internal/units"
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
	// Context is the length of each prompt in tokens, such as "512" or "32k".
	Context string
	// MinTPS is the least speed of each request, in tokens a second.
	MinTPS float64
	// MaxTTFT is the most time to the first token. The default is no limit.
	MaxTTFT time.Duration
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
	pick := report.Pick{Demand: demand, Top: opts.Top, Site: opts.Site}
	q := query{Streams: opts.Streams, Site: opts.Site, Results: opts.Results, Model: opts.Model, GPU: opts.GPU, Format: opts.Format, Output: opts.Output}
	err = q.answer(ctx, func(buf *bytes.Buffer, format string, runs []*run.Run, _ float64) error {
		pick.Candidates = compare.Pick(runs, demand)
		switch format {
		case "json":
			return report.PickJSON(buf, pick)
		case "md":
			report.PickMarkdown(buf, pick)
		default:
			report.PickText(buf, pick, opts.terminal(opts.Output))
		}
		return nil
	})
	if err == nil && pick.Candidates[0].Fit != compare.FitMeets {
		return gatef("no setup meets the load")
	}
	return err
}

func (opts PickOptions) demand() (compare.Demand, error) {
	tokens, err := units.ParseTokens(opts.Context)
	switch {
	case err != nil:
		err = usagef("--context %v", err)
	case opts.Users < 1:
		err = usagef("--users is %d; give 1 or more", opts.Users)
	case math.IsNaN(opts.MinTPS) || math.IsInf(opts.MinTPS, 0) || opts.MinTPS <= 0:
		err = usagef("--min-tps is %v; give it in tok/s, above 0, like 30", opts.MinTPS)
	case opts.MaxTTFT < 0:
		err = usagef("--max-ttft is %v; give a time like 500ms or 2s", opts.MaxTTFT)
	case opts.Top < 0:
		err = usagef("--top is %d; give a count, or 0 for all", opts.Top)
	}
	return compare.Demand{Users: opts.Users, Context: tokens, MinTPS: opts.MinTPS, MaxTTFTMs: float64(opts.MaxTTFT) / float64(time.Millisecond)}, err
}
