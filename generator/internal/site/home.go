package site

import (
	"cmp"
	"errors"
	"strconv"
	"sync"

	"benchsite/generator/internal/answer/overview"
	"benchsite/generator/internal/answer/query/queryview"
	"benchsite/generator/internal/base/diag"
	"benchsite/generator/internal/site/facet"
)

const homePath = "index.html"

// homePage is the data of home.html.
type homePage struct {
	Lead lead
	// Introduction and Overview are on the first page only.
	Introduction *article
	Overview     []*queryview.Grids
	Counts       string
	runList
	Pager pager
}

// planHome plans the overview and the list of all runs. The list's pages reach
// every run without a script; with one, the first page searches and filters them all.
func (s *Site) planHome() {
	s.addNav("Runs", homePath)
	entries := sync.OnceValue(func() []facet.Entry { return facet.Entries(s.Runs, s.names()) })
	listed := sync.OnceValue(func() []facet.Entry { return facet.Listed(entries()) })
	filters := sync.OnceValue(func() []facet.Filter { return s.facets.Filters(s.Runs) })
	s.planListData(entries, filters)

	overview := sync.OnceValues(func() (*overview.Overview, error) { return overview.Configured(s.data(), s.Config) })
	if len(s.Config.Tables) > 0 {
		_, err := overview()
		if problem, ok := errors.AsType[*diag.Problem](err); ok {
			s.problems = append(s.problems, problem)
		}
	}
	s.addPaged("", "home.html", len(s.Runs), func(p *page, part pager) {
		data := &homePage{
			Counts:  s.facets.Counts(s.Runs),
			runList: runList{Listing: facet.NewListing(listed()[part.from:part.to], p.Root), Explore: s.rankingAddress(p, len(s.Runs))},
			Pager:   part,
		}
		p.Data, p.Description = data, cmp.Or(p.Description, "LLM inference benchmarks: "+data.Counts+".")
		if part.Number > 1 {
			p.Title = "Runs, page " + strconv.Itoa(part.Number)
			data.Lead = lead{Name: p.Title, Detail: data.Counts}
			return
		}
		data.Introduction, data.Finder = s.introduction, &finder{filters(), len(s.Runs) <= fewRuns}
		data.Lead = lead{Name: s.Config.Title, Detail: data.Counts}
		if all, err := overview(); err == nil { // Else it is among the problems, or no run has a cell.
			data.Lead.Finding, data.Overview = all.Finding, s.allGrids(all, p.URL)
		}
		if s.introduction != nil {
			data.Lead.Name = cmp.Or(s.introduction.Title, data.Lead.Name)
			p.addScripts(s.introduction.scripts...)
		}
		p.addScripts("grid.js", "home.js")
	})
}
