package site

import (
	"cmp"
	"slices"
	"strconv"
	"sync"

	"benchsite/generator/internal/compare"
	"benchsite/generator/internal/metric"
	"benchsite/generator/internal/run"
	"benchsite/generator/internal/units"
	"benchsite/generator/internal/view"
)

const homePath = "index.html"

// homePage is the data of home.html.
type homePage struct {
	Introduction *article // on the first page only
	Counts       string
	// Filters are those that would tell any runs apart.
	Filters   []filter
	Listing   *view.Listing
	Threshold string
	Pager     pager
}

// A ranking is runs by total speed at one cell, then the others, newest first.
type ranking struct {
	cell   run.Key
	places []compare.Place
	caveat string
}

func (s *Site) rank(runs []*run.Run, cell run.Key) ranking {
	ranked := compare.Rank(runs, cell, metric.Total, s.Config.Compare.Threshold)
	slices.SortStableFunc(ranked.Apart, func(a, b compare.Place) int { return cmp.Compare(view.Day(b.Run), view.Day(a.Run)) })
	return ranking{cell, append(ranked.Ranked, ranked.Apart...), view.MixedTools(ranked.Ranked)}
}

func (r ranking) listing(p *page, from, to int, entry func(*run.Run) view.Entry) *view.Listing {
	if len(r.places) == 0 {
		return &view.Listing{}
	}
	listing := view.NewListing(r.places[from:to], r.cell, r.places[0].Value, p.Root, entry)
	listing.Caveat = r.caveat
	return listing
}

// planHome plans the list of all runs. Its pages reach every run without a
// script; with one, the first page searches, filters and ranks them all.
func (s *Site) planHome() {
	s.addNav("Runs", homePath)
	cells := compare.SharedCells(s.Runs)
	cell := view.RankingCell(cells)
	ranked := sync.OnceValue(func() ranking { return s.rank(s.Runs, cell) })
	filters := sync.OnceValue(s.filters)
	s.planHomeData(cells, cell, filters)

	s.addPaged("", "home.html", len(s.Runs), func(p *page, part pager) error {
		data := &homePage{
			Counts:    s.counts(s.Runs),
			Listing:   ranked().listing(p, part.from, part.to, view.NewEntry),
			Threshold: units.Short(s.Config.Compare.Threshold),
			Pager:     part,
		}
		p.Data, p.Description = data, cmp.Or(p.Description, "LLM inference benchmarks: "+data.Counts+".")
		if part.Number > 1 {
			p.Title = "Runs, page " + strconv.Itoa(part.Number)
			return nil
		}
		data.Introduction, data.Filters = s.introduction, filters()
		p.scripts = append(p.scripts, "ranking.js", "home.js")
		return nil
	})
}
