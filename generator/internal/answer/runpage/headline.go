package runpage

import (
	"slices"
	"strings"

	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/metric"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
	"benchsite/generator/internal/render/phrase"
)

// A Figure is a headline number and the cell that it comes from.
type Figure struct {
	Label string
	Value string
	Unit  string
	Cell  string
}

// Text writes the figure with its unit.
func (f Figure) Text() string { return units.Join(" ", f.Value, f.Unit) }

const mostFigures = 4

// Headline returns the few figures that sum a run up, from valid cells only. A run
// without a speed has what its lightest cells measured instead, and its scores.
// comfortable is the speed per request, in tok/s, that counts as such.
func Headline(r *run.Run, comfortable float64) []Figure {
	output, prefill := validCells(r, run.Decode), validCells(r, run.Prefill)
	suffix := ""
	if len(output) == 0 {
		output, suffix = validCells(r, run.EndToEnd), ", end to end"
	}
	perRequest := perRequestOf(output)
	var figures []Figure
	add := func(label string, measure metric.Metric, m *run.Measurement) {
		if m != nil && measure.Of(r, m).Known() {
			figures = append(figures, Figure{label, measure.Text(r, m), measure.Unit, units.Cell(m.Key) + workloadOf(r, m)})
		}
	}

	if all := slices.Concat(output, prefill); !metric.Total.Measured(r, all) {
		for _, measure := range mainMetrics(r, run.Decode, all) {
			if i := slices.IndexFunc(all, func(m *run.Measurement) bool { return measure.Of(r, m).Known() }); i >= 0 {
				add(measure.Label, measure, all[i])
			}
		}
		figures = append(figures, scores(r)...)
		return figures[:min(len(figures), mostFigures)]
	}

	var single *run.Measurement
	if i := slices.IndexFunc(output, func(m *run.Measurement) bool { return m.Concurrency == 1 && m.RequestRate == 0 }); i >= 0 {
		single = output[i]
		add("One request"+suffix, metric.Total, single)
	}
	peak := best(output, totalSpeed)
	switch {
	case peak != nil && peak.Concurrency == 1:
	case len(output) == 1:
		add("Total"+suffix, metric.Total, peak)
		add(perRequest.Label, perRequest, peak)
	default:
		add("Peak total"+suffix, metric.Total, peak)
	}
	add("Prefill", totalOf(run.Prefill, r, prefill), best(prefill, totalSpeed))

	busiest := best(output, func(m *run.Measurement) float64 {
		if perRequest.Of(r, m).Or(0) < comfortable || m.RequestRate > 0 {
			return 0
		}
		return float64(m.Concurrency)
	})
	switch {
	case len(output) == 1:
		add(metric.TTFT.Title, metric.TTFT, output[0])
	case busiest != nil && busiest.Concurrency > 1:
		each := " tok/s each at "
		if perRequest.Name == metric.PerRequestMean.Name {
			each = " tok/s each on average at "
		}
		figures = append(figures, Figure{
			Label: "At " + units.Short(comfortable) + "+ tok/s each",
			Value: units.Int(busiest.Concurrency),
			Unit:  "requests",
			Cell:  perRequest.Text(r, busiest) + each + phrase.Lengths(busiest.Key) + workloadOf(r, busiest),
		})
	case single == nil:
		add("Best "+strings.ToLower(perRequest.Label), perRequest, best(output, func(m *run.Measurement) float64 { return perRequest.Of(r, m).Or(0) }))
	}
	return figures
}

// scores returns the numbers that are about the whole run.
func scores(r *run.Run) (figures []Figure) {
	for _, own := range r.OwnMetrics {
		if score, ok := r.Scores[own.Name]; ok {
			figures = append(figures, Figure{Label: metric.Own(own).Label, Value: units.Figure(run.Of(score), own.Decimals, ""), Unit: own.Unit})
		}
	}
	return figures
}

// workloadOf names a cell's workload where its phase has another, after a comma.
func workloadOf(r *run.Run, m *run.Measurement) string {
	for i := range r.Measurements {
		if other := &r.Measurements[i]; m.Test != (run.Test{}) && other.Phase == m.Phase && other.Test != m.Test {
			return ", " + units.Test(m.Test)
		}
	}
	return ""
}

// leadingWorkload is the runner's default, and so the one that compares with other runs.
const leadingWorkload = "prose"

// validCells returns those of a phase, with the leading workload's first.
func validCells(r *run.Run, phase run.Phase) []*run.Measurement {
	cells := lists.Where(r.Measurements, func(m *run.Measurement) bool { return m.Phase == phase && m.Status == run.Valid })
	leading, others := lists.Partition(cells, func(m *run.Measurement) bool { return m.Workload == leadingWorkload })
	return append(leading, others...)
}

func totalSpeed(m *run.Measurement) float64 { return m.TotalTPS.Or(0) }

// best returns the first cell with the highest score above 0, or nil.
func best(cells []*run.Measurement, score func(*run.Measurement) float64) *run.Measurement {
	var winner *run.Measurement
	highest := 0.0
	for _, m := range cells {
		if s := score(m); s > highest {
			winner, highest = m, s
		}
	}
	return winner
}

// Peak returns the valid cell of a phase with the highest total speed, or nil.
func Peak(r *run.Run, phase run.Phase) *run.Measurement {
	return best(validCells(r, phase), totalSpeed)
}
