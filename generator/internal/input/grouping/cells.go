package grouping

import (
	"slices"

	"benchsite/generator/internal/input/metadata"
	"benchsite/generator/internal/model/run"
)

// NewPart returns a record with what its metadata says of its cells.
func NewPart(s *Source, rec *Record, layers []*metadata.Layer) *Part {
	p := &Part{Source: s, Record: rec, Layers: layers, Cells: rec.Run.Measurements, Attempts: rec.Run.FailedAttempts}
	f := metadata.CellFactsOf(layers)
	if f == (metadata.CellFacts{}) {
		return p
	}
	p.workload, p.Cells = f.Workload, slices.Clone(p.Cells)
	p.placeAttempts(f.Context)
	for i := range p.Cells {
		f.Fill(&p.Cells[i])
	}
	return p
}

// placeAttempts turns failed attempts into errors of the decode cell at a depth.
func (p *Part) placeAttempts(depth metadata.Tokens) {
	n, known := run.Number(depth).Get()
	measured := func(m run.Measurement) bool { return m.Phase == run.Decode && m.Context == int(n) }
	if !known || p.Published() || slices.ContainsFunc(p.Cells, measured) {
		return
	}
	for _, attempt := range p.Attempts {
		key := run.Key{Phase: run.Decode, Context: int(n), Concurrency: 1}
		p.Cells = append(p.Cells, run.Measurement{Key: key, Status: run.Error, Reason: attempt.Reason})
	}
	p.Attempts = nil
}
