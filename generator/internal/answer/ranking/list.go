package ranking

import (
	"cmp"
	"slices"

	"benchsite/generator/internal/model/metric"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/render/phrase"
)

// A List holds runs by total speed at one cell, then the others, newest first.
type List struct {
	Cell   run.Key
	Places []Place
	caveat string
	// Newest holds all the runs if they are of several models, which are not ranked against each other unasked.
	Newest []*run.Run
}

// NewList ranks runs at a cell.
func NewList(runs []*run.Run, cell run.Key, threshold float64, severalModels bool) List {
	byDay := func(a, b *run.Run) int { return cmp.Compare(phrase.Day(b), phrase.Day(a)) }
	ranked := Rank(runs, cell, metric.Total, threshold)
	slices.SortStableFunc(ranked.Apart, func(a, b Place) int { return byDay(a.Run, b.Run) })
	r := List{Cell: cell, Places: append(ranked.Ranked, ranked.Apart...), caveat: MixedTools(ranked.Ranked)}
	if severalModels {
		r.Newest = slices.SortedStableFunc(slices.Values(runs), byDay)
	}
	return r
}

// Listing lays out a stretch of the list. Root leads to the site's root.
func (r List) Listing(root string, from, to int, entry func(*run.Run) Entry) *Listing {
	if len(r.Places) == 0 {
		return &Listing{}
	}
	listing := NewListing(r.Places[from:to], r.Cell, r.Places[0].Value, root, entry)
	listing.Caveat = r.caveat
	if r.Newest != nil {
		listing.All = RunList(r.Newest[from:to], root, entry)
	}
	return listing
}
