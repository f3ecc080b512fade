package catalog

import (
	"cmp"
	"slices"
	"strings"

	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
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

// newPart returns a record with what its metadata says of its cells.
func newPart(s *source, rec *record, layers []*metadataRef) *part {
	p := &part{source: s, record: rec, layers: layers, cells: rec.Run.Measurements, attempts: rec.Run.FailedAttempts}
	f := cellFactsOf(layers)
	if f == (cellFacts{}) {
		return p
	}
	p.workload, p.cells = f.Workload, slices.Clone(p.cells)
	p.placeAttempts(f.Context)
	for i := range p.cells {
		f.fill(&p.cells[i])
	}
	return p
}

// placeAttempts turns failed attempts into errors of the decode cell at a depth.
func (p *part) placeAttempts(depth tokens) {
	n, known := run.Number(depth).Get()
	measured := func(m run.Measurement) bool { return m.Phase == run.Decode && m.Context == int(n) }
	if !known || p.published() || slices.ContainsFunc(p.cells, measured) {
		return
	}
	for _, attempt := range p.attempts {
		key := run.Key{Phase: run.Decode, Context: int(n), Concurrency: 1}
		p.cells = append(p.cells, run.Measurement{Key: key, Status: run.Error, Reason: attempt.Reason})
	}
	p.attempts = nil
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
