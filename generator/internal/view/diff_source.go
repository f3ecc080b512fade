package view

import (
	"benchsite/generator/internal/compare"
	"benchsite/generator/internal/metric"
	"benchsite/generator/internal/run"
	"benchsite/generator/internal/setup"
)

// A DiffSource is what a browser needs of a run to compare it with another.
// Whatever depends on one run alone, such as names and noise, is worked out here.
type DiffSource struct {
	ID        string        `json:"id"`
	Title     string        `json:"title"`
	Line      string        `json:"line"`
	Tool      string        `json:"tool"`
	MaxOutput int           `json:"maxOutput"`
	KVBudget  int           `json:"kvBudget"`
	Described [][4]string   `json:"described"` // name, label, value, key
	Launch    []run.Setting `json:"launch,omitempty"`
	Cells     []sourceCell  `json:"cells,omitempty"`
}

type sourceCell struct {
	run.Key
	Mean     bool       `json:"mean,omitempty"`
	Tool     string     `json:"tool,omitempty"`
	Workload string     `json:"workload,omitempty"`
	Cache    run.Cache  `json:"cache,omitempty"`
	Status   run.Status `json:"status"`
	Reason   string     `json:"reason,omitempty"`
	// Values and Noise follow the order of compare.Metrics.
	Values []run.Number `json:"values,omitempty"`
	Noise  []run.Number `json:"noise,omitempty"`
}

// NewDiffSource prepares a run for the compare page.
func NewDiffSource(r *run.Run) *DiffSource {
	side := NewDiffSide("", r)
	source := &DiffSource{
		ID: r.ID, Title: side.Title, Line: side.Line, Tool: r.Tool.Name,
		MaxOutput: r.Method.MaxOutput, KVBudget: r.Method.KVBudget,
		Launch: r.Launch.Settings, Cells: make([]sourceCell, len(r.Measurements)),
	}
	for _, d := range setup.Dimensions {
		if d.Setting == "" {
			continue
		}
		value := d.Of(r)
		source.Described = append(source.Described, [4]string{d.Setting, d.Label, value.Label, value.Key})
	}
	for i := range r.Measurements {
		m := &r.Measurements[i]
		cell := sourceCell{Key: m.Key, Mean: m.MeanLengths, Tool: m.Tool, Workload: m.Workload, Cache: m.Cache, Status: m.Status}
		if m.Status == run.Error || m.Status == run.Suspect {
			cell.Reason = m.Reason
		}
		if m.Status.HasNumbers() {
			cell.Values = eachMetric(m, metric.Metric.Of)
		}
		if len(m.Repeats) > 0 || m.TotalTPSStddev.Known() {
			cell.Noise = eachMetric(m, metric.Metric.Noise)
		}
		source.Cells[i] = cell
	}
	return source
}

func eachMetric(m *run.Measurement, of func(metric.Metric, *run.Run, *run.Measurement) run.Number) []run.Number {
	values := make([]run.Number, len(compare.Metrics))
	for i, measure := range compare.Metrics {
		values[i] = of(measure, nil, m)
	}
	return values
}
