package metadata

import (
	"maps"
	"slices"
	"strings"

	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
)

// CellFacts are the keys that speak of a file's cells and not of its run. They
// never tell runs apart.
type CellFacts struct {
	Workload string  `toml:"workload"`
	Context  Tokens  `toml:"context"`
	Output   Tokens  `toml:"output"`
	Load     traffic `toml:"load"`
}

// CellFactsOf returns what layers say of cells, the strongest winning.
func CellFactsOf(layers []*Layer) CellFacts {
	var f CellFacts
	for _, layer := range slices.Backward(layers) {
		if layer.cells != (CellFacts{}) {
			overlayFields(&f, &layer.cells)
		}
	}
	return f
}

// Fill names a cell's workload, and completes its key.
func (f *CellFacts) Fill(m *run.Measurement) {
	if f.Workload != "" {
		if m.MeanLengths { // The name stands for the requests, so that tools match, but not for how they were sent.
			c := m.Conditions
			c.Part, c.UnknownPrompt = "", false
			if f.Load != (traffic{}) {
				c.Together, c.UnknownLoad, c.About = 0, false, 0
			}
			m.Test = run.Test{Conditions: c}
		} else if !strings.Contains(strings.ToLower(f.Workload), strings.ToLower(m.Workload)) {
			m.Conditions.Part = units.Join(", ", m.Workload, m.Conditions.Part) // It tells two cells of one key apart.
		}
		m.Workload, m.StatedWorkload = f.Workload, true
		m.Test = units.ParseTest(m.Test)
	}
	if m.Context == 0 && m.Phase != run.Decode { // Only a decode can start from nothing.
		m.Context = int(run.Number(f.Context).Or(0))
	}
	if m.OutputLength == 0 && m.Phase == run.EndToEnd {
		m.OutputLength = int(run.Number(f.Output).Or(0))
	}
	if m.Concurrency == 0 && m.RequestRate == 0 {
		m.Concurrency, m.RequestRate = f.Load.concurrency, f.Load.rate
	}
}

// WithFigures returns cells with the own figures that layers give them.
func WithFigures(cells []run.Measurement, layers []*Layer) []run.Measurement {
	for _, layer := range slices.Backward(layers) {
		if len(layer.figures) == 0 {
			continue
		}
		cells = slices.Clone(cells)
		for i := range cells {
			if m := &cells[i]; m.Status.HasNumbers() {
				figures := map[string]float64{}
				maps.Copy(figures, m.OwnFigures)
				maps.Copy(figures, layer.figures)
				m.OwnFigures = figures
			}
		}
	}
	return cells
}
