package site

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"sync"

	"benchsite/generator/internal/answer/query"
	"benchsite/generator/internal/answer/ranking"
	"benchsite/generator/internal/base/diag"
	"benchsite/generator/internal/model/metric"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
	"benchsite/generator/internal/render/phrase"
)

const homePath = "index.html"

// homePage is the data of home.html.
type homePage struct {
	// Introduction and Overview are on the first page only.
	Introduction *article
	Overview     []*grids
	Counts       string
	// Filters are those that would tell any runs apart.
	Filters   []filter
	Listing   *ranking.Listing
	Threshold string
	Pager     pager
}

// A rankedRuns is runs by total speed at one cell, then the others, newest first.
type rankedRuns struct {
	cell   run.Key
	places []ranking.Place
	caveat string
	// newest holds all the runs if they are of several models, which are not ranked against each other unasked.
	newest []*run.Run
}

func (s *Site) rank(runs []*run.Run, cell run.Key) rankedRuns {
	byDay := func(a, b *run.Run) int { return cmp.Compare(phrase.Day(b), phrase.Day(a)) }
	ranked := ranking.Rank(runs, cell, metric.Total, s.Config.Compare.Threshold)
	slices.SortStableFunc(ranked.Apart, func(a, b ranking.Place) int { return byDay(a.Run, b.Run) })
	r := rankedRuns{cell: cell, places: append(ranked.Ranked, ranked.Apart...), caveat: ranking.MixedTools(ranked.Ranked)}
	if len(s.facets[0].among(runs)) > 1 {
		r.newest = slices.SortedStableFunc(slices.Values(runs), byDay)
	}
	return r
}

func (r rankedRuns) listing(p *page, from, to int, entry func(*run.Run) ranking.Entry) *ranking.Listing {
	if len(r.places) == 0 {
		return &ranking.Listing{}
	}
	listing := ranking.NewListing(r.places[from:to], r.cell, r.places[0].Value, p.Root, entry)
	listing.Caveat = r.caveat
	if r.newest != nil {
		listing.All = ranking.RunList(r.newest[from:to], p.Root, entry)
	}
	return listing
}

// planHome plans the overview and the list of all runs. The list's pages reach
// every run without a script; with one, the first page searches, filters and ranks them all.
func (s *Site) planHome() {
	s.addNav("Runs", homePath)
	cells := ranking.SharedCells(s.Runs)
	cell := ranking.DefaultCell(cells)
	ranked := sync.OnceValue(func() rankedRuns { return s.rank(s.Runs, cell) })
	entries := sync.OnceValue(func() func(*run.Run) ranking.Entry { return ranking.Entries(s.Runs, s.names()) })
	filters := sync.OnceValue(s.filters)
	s.planHomeData(cells, cell, entries, filters)

	overview := sync.OnceValues(func() ([][]*query.Table, error) { return Overview(s.data(), s.Config) })
	if len(s.Config.Tables) > 0 {
		_, err := overview()
		if problem, ok := errors.AsType[*diag.Problem](err); ok {
			s.problems = append(s.problems, problem)
		}
	}
	s.addPaged("", "home.html", len(s.Runs), func(p *page, part pager) error {
		data := &homePage{
			Counts:    s.counts(s.Runs),
			Listing:   ranked().listing(p, part.from, part.to, entries()),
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
