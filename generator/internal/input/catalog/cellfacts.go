package catalog

import (
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
	"cmp"
	"slices"
	"strings"
)

// cellFacts are the keys that speak of a file's cells and not of its run. They
// never tell runs apart.
type cellFacts struct {
	Workload string  `toml:"workload"`
	Context  tokens  `toml:"context"`
	Output   tokens  `toml:"output"`
	Load     traffic `toml:"load"`
}

func cellFactsOf(layers []*metadataRef) cellFacts {
	var f cellFacts
	for _, layer := range slices.Backward(layers) {
		if layer.cells != (cellFacts{}) {
			overlayFields(&f, &layer.cells)
		}
	}
	return f
}

// fill names a cell's workload, and completes its key.
func (f *cellFacts) fill(m *run.Measurement) {
	if !strings.Contains(strings.ToLower(f.Workload), strings.ToLower(m.Workload)) && !m.MeanLengths {
		m.Workload = units.Join(", ", f.Workload, m.Workload) // The tool's own name tells two cells of one key apart.
	} else {
		m.Workload = cmp.Or(f.Workload, m.Workload)
	}
	m.StatedWorkload = m.StatedWorkload || f.Workload != ""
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
