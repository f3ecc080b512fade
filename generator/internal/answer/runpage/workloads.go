package runpage

import (
	"cmp"
	"slices"

	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/metric"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
	"benchsite/generator/internal/render/panel"
	"benchsite/generator/internal/render/phrase"
	"benchsite/generator/internal/render/table"
)

// A workloads is the grids of a run that differ in nothing but their workload.
type workloads struct {
	grids []*Grid
	keys  []run.Key // of all their cells, in order; none for a single grid
	cells []*run.Measurement
}

func groupWorkloads(grids []*Grid) []*workloads {
	type kind struct {
		phase  run.Phase
		tool   string
		byRate bool
	}
	var groups []*workloads
	for _, alike := range lists.Grouped(grids, func(g *Grid) kind { return kind{g.Phase, g.Tool, g.ByRate} }) {
		w := &workloads{grids: alike}
		for _, g := range alike {
			w.cells = append(w.cells, g.Cells...)
		}
		for i := 0; len(alike) > 1 && i < len(w.cells); i++ {
			w.keys = insertOnce(w.keys, w.cells[i].Key, run.Key.Compare)
		}
		groups = append(groups, w)
	}
	return groups
}

// shareCells reports whether the workloads fill most of a table of them side by side.
func (w *workloads) shareCells() bool {
	return len(w.grids) > 1 && 2*len(w.cells) > len(w.keys)*len(w.grids)
}

// joined reports whether the workloads are shown only side by side, as they
// are unless one has a whole matrix.
func (w *workloads) joined() bool {
	return w.shareCells() && !slices.ContainsFunc(w.grids, func(g *Grid) bool { return len(g.Rows) > 1 && len(g.Loads) > 1 })
}

// unnamed returns the first grid without its workload, to stand for them all.
func (w *workloads) unnamed() *Grid {
	g := *w.grids[0]
	g.Test = run.Test{}
	return &g
}

// sections returns those of the workloads, of which the first may show them side by side.
func (w *workloads) sections(r *run.Run, currency string) []*panel.Section {
	var sections []*panel.Section
	if w.shareCells() {
		sections = append(sections, w.sideBySide(r))
	}
	if !w.joined() {
		for _, g := range w.grids {
			sections = append(sections, newSection(r, g, currency))
		}
	}
	return sections
}

func (w *workloads) sideBySide(r *run.Run) *panel.Section {
	first := w.grids[0]
	s := &section{panel.Section{ID: first.ID, Phase: first.Phase, Title: w.unnamed().Title(r) + " by workload"}}
	if !w.joined() {
		s.ID += "-workloads"
	}
	for _, measure := range mainMetrics(r, first.Phase, w.cells, acceptanceOf(r, w.cells)) {
		s.Panels = append(s.Panels, w.panel(r, s, measure))
	}
	s.Subtitle, s.Footnotes = s.Panels[0].Subtitle, sectionNotes(r, first, w.cells)
	return &s.Section
}

// panel shades each cell among its like in the other workloads.
func (w *workloads) panel(r *run.Run, s *section, measure metric.Metric) panel.Panel {
	t := &table.Table{Caption: s.Title + ": " + measure.Title, Class: "matrix workloads", Head: table.Texts("Cell")}
	for _, g := range w.grids {
		t.Head = append(t.Head, table.Cell{Text: cmp.Or(units.Test(g.Test), "Default")})
	}
	acceptance := acceptanceOf(r, w.cells)
	showsAcceptance := isSpeed(measure) && acceptance.Measured(r, w.cells)
	for _, key := range w.keys {
		like := lists.Mapped(w.grids, func(g *Grid) *run.Measurement { return g.At(key, key) })
		heat, row := HeatScale(r, like, measure), t.NewRow(table.Cell{Text: units.Load(key), Note: "at " + phrase.Lengths(key)})
		for _, m := range like {
			cell := s.shaded(r, m, &measure, heat)
			if v := acceptance.Of(r, m); showsAcceptance && v.Known() {
				cell.Note = acceptanceNote(acceptance, v)
			}
			row = append(row, cell)
		}
		t.Body = append(t.Body, row)
	}
	const mostColumns = 6
	if len(w.grids) > max(mostColumns, len(w.keys)) {
		transpose(t, "Workload")
	}
	subtitle := figuresOf(s.Phase, measure)
	if showsAcceptance {
		subtitle += ", with speculative acceptance"
	}
	return panel.Panel{Label: measure.Label, Metric: measure.Name, Subtitle: subtitle, Table: t}
}

func acceptanceNote(acceptance metric.Metric, v run.Number) string {
	if acceptance.Name == metric.AcceptRate.Name {
		return units.Figure(v, acceptance.Decimals, "") + "% accepted"
	}
	return units.Figure(v, acceptance.Decimals, acceptance.Unit)
}

// transpose makes a table's rows its columns, under a new corner.
func transpose(t *table.Table, corner string) {
	turned := make([][]table.Cell, len(t.Head))
	for _, line := range append([][]table.Cell{t.Head}, t.Body...) {
		for i, cell := range line {
			turned[i] = append(turned[i], cell)
		}
	}
	t.Head, t.Body = turned[0], turned[1:]
	t.Head[0].Text = corner
}
