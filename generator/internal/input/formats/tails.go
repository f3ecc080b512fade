package formats

import (
	"math"
	"slices"
	"strconv"

	"benchsite/generator/internal/model/run"
)

// A timing is one of the times of a request, as a cell's figures give it.
type timing struct {
	median run.Figure
	tails  []tail
}

type tail struct {
	run.Figure
	percent int
	name    string // "p90"
}

var ttftTiming, itlTiming, latencyTiming = timingOf("ttft_ms"), timingOf("itl_ms"), timingOf("latency_ms")

func timingOf(median string) timing {
	var t timing
	for _, figure := range run.AllFigures {
		if figure.Name == median {
			t.median = figure
		} else if figure.Tag.Get("of") == median {
			percent, _ := strconv.Atoi(figure.Tag.Get("tail"))
			t.tails = append(t.tails, tail{figure, percent, "p" + figure.Tag.Get("tail")})
		}
	}
	return t
}

// read takes the percentiles that a file states, asking for each by a name such as "p90".
func (t timing) read(f *run.Figures, stated func(name string) run.Number) {
	for _, tail := range t.tails {
		*tail.Field(f) = stated(tail.name)
	}
}

// complete works out, from the time of each request, what the file did not
// state. Samples that do not bear out the stated median are not the ones that
// the tool used, and give nothing. It reports whether the samples were used.
func (t timing) complete(f *run.Figures, samples []float64) bool {
	slices.Sort(samples)
	median, stated := run.Median(samples), t.median.Field(f)
	if !median.Known() || math.Abs(median.Over(*stated).Or(1)-1) > 0.02 {
		return false
	}
	if !stated.Known() {
		*stated = median
	}
	for _, tail := range t.tails {
		if n := tail.Field(f); !n.Known() {
			*n = run.Percentile(samples, tail.percent)
		}
	}
	return true
}

// drop removes the timing from the figures.
func (t timing) drop(f *run.Figures) {
	*t.median.Field(f) = run.Number{}
	t.read(f, func(string) run.Number { return run.Number{} })
}
