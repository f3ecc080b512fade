package site

import (
	"cmp"
	"errors"
	"strconv"
	"sync"

	"benchsite/generator/internal/answer/overview"
	"benchsite/generator/internal/answer/query"
	"benchsite/generator/internal/answer/query/queryview"
	"benchsite/generator/internal/answer/ranking"
	"benchsite/generator/internal/base/diag"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
	"benchsite/generator/internal/site/facet"
)

const homePath = "index.html"

// homePage is the data of home.html.
type homePage struct {
	// Introduction and Overview are on the first page only.
	Introduction *article
	Overview     []*queryview.Grids
	Counts       string
	// Filters are those that would tell any runs apart.
	Filters   []facet.Filter
	Listing   *ranking.Listing
	Threshold string
	Pager     pager
}

// planHome plans the overview and the list of all runs. The list's pages reach
// every run without a script; with one, the first page searches, filters and ranks them all.
func (s *Site) planHome() {
	s.addNav("Runs", homePath)
	cells := ranking.SharedCells(s.Runs)
	cell := ranking.DefaultCell(cells)
	ranked := sync.OnceValue(func() ranking.List { return s.rank(s.Runs, cell) })
	entries := sync.OnceValue(func() func(*run.Run) ranking.Entry { return ranking.Entries(s.Runs, s.names()) })
	filters := sync.OnceValue(func() []facet.Filter { return s.facets.Filters(s.Runs) })
	s.planHomeData(cells, cell, entries, filters)

	overview := sync.OnceValues(func() ([][]*query.Table, error) { return overview.Configured(s.data(), s.Config) })
	if len(s.Config.Tables) > 0 {
		_, err := overview()
		if problem, ok := errors.AsType[*diag.Problem](err); ok {
			s.problems = append(s.problems, problem)
		}
	}
	s.addPaged("", "home.html", len(s.Runs), func(p *page, part pager) error {
		data := &homePage{
			Counts:    s.facets.Counts(s.Runs),
			Listing:   ranked().Listing(p.Root, part.from, part.to, entries()),
			Threshold: units.Short(s.Config.Compare.Threshold),
			Pager:     part,
		}
		p.Data, p.Description = data, cmp.Or(p.Description, "LLM inference benchmarks: "+data.Counts+".")
		if part.Number > 1 {
			p.Title = "Runs, page " + strconv.Itoa(part.Number)
			return nil
		}
		data.Introduction, data.Filters = s.introduction, filters()
		if tables, err := overview(); err == nil { // Else it is among the problems, or no run has a cell.
			data.Overview = s.allGrids(tables, p.URL)
		}
		if s.introduction != nil {
			p.addScripts(s.introduction.scripts...)
		}
		p.addScripts("grid.js", "ranking.js", "home.js")
		return nil
	})
}

func (s *Site) rank(runs []*run.Run, cell run.Key) ranking.List {
	return ranking.NewList(runs, cell, s.Config.Compare.Threshold, len(s.facets[0].Among(runs)) > 1)
}
