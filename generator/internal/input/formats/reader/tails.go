package reader

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"benchsite/generator/internal/model/run"
)

// A Timing is one of the times of a request, as a cell's figures give it.
type Timing struct {
	median, mean run.Figure
	Tails        []tail
}

type tail struct {
	run.Figure
	Percent int
	name    string // "p90"
}

// The times to the first token, between tokens, and of a whole request.
var (
	TTFT    = timingOf("ttft_ms")
	ITL     = timingOf("itl_ms")
	Latency = timingOf("latency_ms")
)

func timingOf(median string) Timing {
	var t Timing
	for _, figure := range run.AllFigures {
		switch {
		case figure.Name == median:
			t.median = figure
		case figure.Name == strings.Replace(median, "_ms", "_mean_ms", 1):
			t.mean = figure
		case figure.Tag.Get("of") == median:
			percent, _ := strconv.Atoi(figure.Tag.Get("tail"))
			t.Tails = append(t.Tails, tail{figure, percent, "p" + figure.Tag.Get("tail")})
		}
	}
	return t
}

// Read takes what a file states, asking for the mean and the median by the
// names given, and for each percentile by a name such as "p90".
func (t Timing) Read(f *run.Figures, mean, median string, stated func(name string) run.Number) {
	*t.mean.Field(f), *t.median.Field(f) = stated(mean), stated(median)
	for _, tail := range t.Tails {
		*tail.Field(f) = stated(tail.name)
	}
}

// Complete works out, from the time of each request, what the file did not
// state. Samples that do not bear out the stated median are not the ones that
// the tool used, and give nothing. It reports whether the samples were used.
func (t Timing) Complete(f *run.Figures, samples []float64) bool {
	slices.Sort(samples)
	median, stated := run.Median(samples), t.median.Field(f)
	if !median.Known() || math.Abs(median.Over(*stated).Or(1)-1) > 0.02 {
		return false
	}
	if !stated.Known() {
		*stated = median
	}
	for _, tail := range t.Tails {
		if n := tail.Field(f); !n.Known() {
			*n = run.Percentile(samples, tail.Percent)
		}
	}
	return true
}

// Drop removes the timing from the figures.
func (t Timing) Drop(f *run.Figures) {
	t.Read(f, "", "", func(string) run.Number { return run.Number{} })
}
