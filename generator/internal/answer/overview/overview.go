package overview

import (
	"cmp"
	"slices"

	"benchsite/generator/internal/answer/query"
	"benchsite/generator/internal/base/diag"
	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/input/config"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/setup"
	"benchsite/generator/internal/model/units"
)

// An Overview opens a page across runs.
type Overview struct {
	Finding
	Sections []Section
}

// A Section is tables between which the reader switches, or a plot. An owner's
// plot also has its figures as a table, for where nothing can be drawn.
type Section struct {
	Tables []*query.Table
	Plot   *query.Query
	// Leaders is set for the tables of one model's setups, before which a page shows who leads where.
	Leaders bool
}

// Tables returns those of all sections.
func (o *Overview) Tables() (tables []*query.Table) {
	for _, s := range o.Sections {
		tables = append(tables, s.Tables...)
	}
	return tables
}

// Configured returns the owner's own tables and plots or, without any, the overview of all runs.
func Configured(d *query.Data, settings config.Config) (*Overview, error) {
	if len(settings.Tables) == 0 {
		return Of(d, query.Query{})
	}
	all := &Overview{}
	for _, own := range settings.Tables {
		section, err := ownSection(d, own)
		if err != nil {
			return nil, &diag.Problem{File: config.FileName, Line: own.Line, What: "[[table]]: " + err.Error()}
		}
		all.Sections = append(all.Sections, section)
	}
	return all, nil
}

func ownSection(d *query.Data, own config.Table) (Section, error) {
	q, err := query.ParseText(own.Query)
	if err != nil {
		return Section{}, err
	}
	if q.Title = cmp.Or(own.Title, q.Title); q.X == "" {
		tables, err := Tables(d, q)
		return Section{Tables: tables}, err
	}
	plot, err := d.Plot(q)
	if err != nil {
		return Section{}, err
	}
	return Section{Tables: []*query.Table{plot.Table}, Plot: &q}, nil
}

// Of returns the overview of what a query's filters leave. The finding and the picture are of the first study.
func Of(d *query.Data, q query.Query) (*Overview, error) {
	studies, left, err := studiesOf(d, q)
	if err != nil {
		return nil, err
	}
	all := &Overview{}
	for i, s := range studies {
		tables, err := answer(d, s.panels)
		if err != nil {
			return nil, err
		}
		if i == 0 {
			all.Finding = s.find(tables)
			if !s.ranked && len(all.Figures) == 0 && (s.models > 1 || tables[0].AllColumns > len(tables[0].Columns)) {
				// The setups share too little, or are too many, to be compared across cells.
				ranked := s.ranking()
				instead, err := answer(d, ranked.panels)
				if err != nil {
					return nil, err
				}
				if f := ranked.find(instead); s.models > 1 || len(f.Figures) > 0 {
					s, tables, all.Finding = ranked, instead, f
				}
			}
			all.addPlot(s.picture(all.Finding))
		}
		all.Sections = append(all.Sections, Section{Tables: tables, Leaders: i == 0 && s.models == 1 && !s.ranked})
		if i == 0 {
			all.addPlot(s.tradeOff(tables[0]))
		}
	}
	if left > 0 {
		all.Notes = append(all.Notes, "Not in these tables, for want of a test in common: "+units.Count(left, "model")+".")
	}
	return all, nil
}

func (o *Overview) addPlot(q *query.Query) {
	if q != nil {
		o.Sections = append(o.Sections, Section{Plot: q})
	}
}

// picture shows the phase that a finding is about. Setups that share too little for one get no dots either.
func (o *study) picture(f Finding) *query.Query {
	if o.models > 1 && !o.ranked && len(f.Figures) == 0 {
		return nil
	}
	return o.panels[max(0, slices.IndexFunc(o.panels, func(p Panel) bool { return p.phase == f.phase }))].picture
}

// Tables answers a query with its table or, if it names no axis, with those of the overview.
func Tables(d *query.Data, q query.Query) ([]*query.Table, error) {
	q, err := d.Resolve(q)
	if err != nil {
		return nil, err
	}
	panels := []Panel{{Query: q}}
	if len(q.Rows)+len(q.Columns)+len(q.Lines) == 0 && q.X == "" && !q.OnlyScores() {
		if panels, err = Panels(d, q); err != nil {
			return nil, err
		}
	}
	return answer(d, panels)
}

func answer(d *query.Data, panels []Panel) ([]*query.Table, error) {
	tables := make([]*query.Table, len(panels))
	for i, p := range panels {
		var err error
		if tables[i], err = d.Table(p.Query); err != nil {
			return nil, err
		}
		tables[i].Panel = p.Label
	}
	return tables, nil
}

// Subject says what was measured on what, as in "llama.cpp on Radeon 8060S". It is empty if the runs do not tell.
func Subject(runs []*run.Run) string {
	only := func(of func(*run.Run) setup.Name) string {
		if len(runs) == 0 || slices.ContainsFunc(runs, func(r *run.Run) bool { return of(r).Key != of(runs[0]).Key }) {
			return ""
		}
		return setup.Commonest(lists.Mapped(runs, of))[of(runs[0]).Key].Label
	}
	return units.Join(" on ", units.Join(" with ", only(setup.Model), only(setup.Engine)), cmp.Or(only(setup.Machine), only(setup.GPU)))
}
