package metadata

import (
	"cmp"
	"maps"
	"math"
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
		overlayFields(&f, &layer.cells)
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
	c := &m.Conditions
	c.UnknownPrompt = c.UnknownPrompt && m.Context == 0
	c.UnknownLoad = c.UnknownLoad && (c.About > 0 || f.Load == traffic{})
	if m.CombinedTPS.Known() && m.Context > 0 && m.OutputLength > 0 && !m.PromptTokens.Known() {
		splitCombined(m)
	}
}

// splitCombined finds the output's share of a speed that counts the prompt too.
func splitCombined(m *run.Measurement) {
	stated := float64(m.Context + m.OutputLength)
	m.TotalTPS = cmp.Or(m.TotalTPS, m.CombinedTPS.Times(float64(m.OutputLength)/stated))
	counted := m.CombinedTPS.Times(m.DurationS.Or(0)).Over(m.CompletedRequests).Or(0)
	if counted > 0 && math.Abs(counted-stated) > 0.1*stated && m.Status == run.Valid {
		m.Status, m.Reason = run.Suspect, "a request had "+units.Fixed(counted, 0)+" tokens, but the stated lengths add up to "+units.Fixed(stated, 0)
	} else if m.MeanLengths {
		m.Conditions.Part = "" // It stood in for the lengths.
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
