package compare

import (
	"cmp"
	"math"
	"slices"

	"benchsite/generator/internal/metric"
	"benchsite/generator/internal/run"
)

// An Effect is what one change of one setting did to total speed on one setup.
// Its means are geometric.
type Effect struct {
	SettingChange
	Setup string
	// Pairs holds the comparisons in which nothing else changed.
	Pairs []Comparison
	// Phases has an entry for each phase with a cell that is valid on both sides.
	Phases []PhaseEffect
	Cells  []CellEffect // in key order
	// Gained and Lost count the cells that were so in any pair.
	Gained, Lost int

	size float64 // orders effects by how much they matter
}

// Mixed is the verdict on an effect whose pairs point in opposite directions.
const Mixed Verdict = "mixed"

// A PhaseEffect is the mean of the pairs' summaries of one phase.
type PhaseEffect struct {
	Phase   run.Phase
	Verdict Verdict
	// Percent is the mean over the pairs, and Low and High are their extremes.
	Percent, Low, High float64
	// Pairs counts the pairs that have the phase, and Agreeing those whose own
	// verdict is Verdict.
	Pairs, Agreeing int
	// Loads holds the mean over the phase's cells at each load, lightest first.
	Loads []LoadEffect
}

// A LoadEffect is the mean change at one load, over all contexts.
type LoadEffect struct {
	run.Key // without lengths
	Percent float64
}

// A CellEffect is the mean change of one cell over the pairs that compare it.
type CellEffect struct {
	run.Key
	Tool, Workload string
	Verdict        Verdict
	Percent        run.Number // missing when no pair has it valid on both sides
	Pairs          int        // with any verdict
	Gained, Lost   int        // pairs
	// A and B are the two sides in the first of those pairs.
	A, B *run.Measurement
}

// A mean gathers changes and their verdicts.
type mean struct {
	logs              float64
	n, faster, slower int
}

func (m *mean) add(percent float64, verdict Verdict) {
	m.logs += math.Log1p(percent / 100)
	m.n++
	switch verdict {
	case Faster:
		m.faster++
	case Slower:
		m.slower++
	default:
	}
}

func (m *mean) percent() float64 { return math.Expm1(m.logs/float64(m.n)) * 100 }

// verdict also returns how many of the changes had that verdict themselves.
func (m *mean) verdict(threshold float64) (Verdict, int) {
	switch moved := metric.Apart(100, 100+m.percent(), threshold); {
	case m.faster > 0 && m.slower > 0:
		return Mixed, 0
	case moved && m.logs > 0 && m.faster > 0:
		return Faster, m.faster
	case moved && m.logs < 0 && m.slower > 0:
		return Slower, m.slower
	}
	return Same, m.n - m.faster - m.slower
}

// A tally sums the diffs of one effect.
type tally struct {
	Effect
	means []mean // of Cells
}

func newTally(change SettingChange, subjectName string) *tally {
	return &tally{Effect: Effect{SettingChange: change, Setup: subjectName}}
}

func (t *tally) add(d *Difference) {
	if t.Pairs == nil {
		t.Cells, t.means = make([]CellEffect, 0, len(d.Cells)), make([]mean, 0, len(d.Cells))
	}
	t.Pairs = append(t.Pairs, gist(d))
	known, at := len(t.Cells), -1
	for i := range d.Cells {
		c := &d.Cells[i]
		if c.Verdict == Incomparable {
			continue
		}
		at = t.place(c, at+1, known)
		cell := &t.Cells[at]
		cell.Pairs++
		switch c.Verdict {
		case Gained:
			cell.Gained++
		case Lost:
			cell.Lost++
		default:
			t.means[at].add(c.Percent.Or(0), c.Verdict)
		}
	}
}

// place finds a cell among the first known ones, or adds it. It starts at hint,
// which is right whenever the pairs have the same shape.
func (t *tally) place(c *Cell, hint, known int) int {
	for step := range known {
		i := (hint + step) % known
		if have := &t.Cells[i]; loadOf(have.Key) == loadOf(c.Key) && have.Tool == c.Tool && have.Workload == c.Workload &&
			sameRow(have.Key, c.Key, c.A.MeanLengths) {
			return i
		}
	}
	t.Cells = append(t.Cells, CellEffect{Key: c.Key, Tool: c.Tool, Workload: c.Workload, A: c.A, B: c.B})
	t.means = append(t.means, mean{})
	return len(t.Cells) - 1
}

func (t *tally) effect(threshold float64) *Effect {
	e := t.Effect
	for i := range e.Cells {
		cell, m := &e.Cells[i], &t.means[i]
		if m.n > 0 {
			cell.Percent = run.Of(m.percent())
			cell.Verdict, _ = m.verdict(threshold)
		}
		switch {
		case cell.Gained > 0 && cell.Lost > 0:
			cell.Verdict, e.Gained, e.Lost = Mixed, e.Gained+1, e.Lost+1
		case cell.Gained > 0:
			cell.Verdict, e.Gained = Gained, e.Gained+1
		case cell.Lost > 0:
			cell.Verdict, e.Lost = Lost, e.Lost+1
		}
	}
	slices.SortStableFunc(e.Cells, func(a, b CellEffect) int { return a.Compare(b.Key) })
	// Losing a tenth of the cells weighs about as much as losing a tenth of the speed.
	e.size = float64(e.Gained+e.Lost) / float64(len(e.Cells))
	for _, phase := range run.Phases {
		if p := e.phase(phase, threshold); p.Pairs > 0 {
			e.Phases = append(e.Phases, p)
			e.size = max(e.size, math.Abs(math.Log1p(p.Percent/100)))
		}
	}
	return &e
}

func (e *Effect) phase(phase run.Phase, threshold float64) PhaseEffect {
	p := PhaseEffect{Phase: phase, Low: math.Inf(1), High: math.Inf(-1)}
	var m mean
	for _, pair := range e.Pairs {
		for _, s := range pair.Summaries {
			if s.Phase == phase {
				m.add(s.Percent, s.Verdict)
				p.Low, p.High = min(p.Low, s.Percent), max(p.High, s.Percent)
			}
		}
	}
	if p.Pairs = m.n; p.Pairs > 0 {
		p.Percent, p.Loads = m.percent(), e.loads(phase)
		p.Verdict, p.Agreeing = m.verdict(threshold)
	}
	return p
}

func (e *Effect) loads(phase run.Phase) []LoadEffect {
	var loads []LoadEffect
	var means []mean
	for i := range e.Cells {
		cell := &e.Cells[i]
		if cell.Phase != phase || !cell.Percent.Known() {
			continue
		}
		key := run.Key{Phase: phase, Concurrency: cell.Concurrency, RequestRate: cell.RequestRate}
		at := slices.IndexFunc(loads, func(l LoadEffect) bool { return l.Key == key })
		if at < 0 {
			at, loads, means = len(loads), append(loads, LoadEffect{Key: key}), append(means, mean{})
		}
		means[at].add(cell.Percent.Or(0), Same)
	}
	for i := range loads {
		loads[i].Percent = means[i].percent()
	}
	slices.SortFunc(loads, func(a, b LoadEffect) int { return a.Compare(b.Key) })
	return loads
}

// Extremes returns the loads with the highest and the lowest change, and whether
// they lie more than threshold percent apart.
func (p PhaseEffect) Extremes(threshold float64) (best, worst LoadEffect, differ bool) {
	order := func(a, b LoadEffect) int { return cmp.Compare(a.Percent, b.Percent) }
	best, worst = slices.MaxFunc(p.Loads, order), slices.MinFunc(p.Loads, order)
	return best, worst, metric.Apart(100+best.Percent, 100+worst.Percent, threshold)
}

// Grids lays out the effect's cells as those of a diff are. The map leads from
// each cell of a grid to its mean.
func (e *Effect) Grids() ([]Grid, map[*Cell]*CellEffect) {
	layout := Difference{Cells: make([]Cell, len(e.Cells))}
	means := make(map[*Cell]*CellEffect, len(e.Cells))
	for i := range e.Cells {
		c := &e.Cells[i]
		layout.Cells[i] = Cell{Key: c.Key, Tool: c.Tool, Workload: c.Workload, A: c.A, B: c.B}
		means[&layout.Cells[i]] = c
	}
	return layout.Grids(), means
}
