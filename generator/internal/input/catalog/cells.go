package catalog

import (
	"slices"

	"benchsite/generator/internal/model/run"
)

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
