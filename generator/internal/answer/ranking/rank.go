package ranking

import (
	"cmp"
	"slices"

	"benchsite/generator/internal/answer/match"
	"benchsite/generator/internal/model/metric"
	"benchsite/generator/internal/model/run"
)

// A Ranking orders runs by one metric at one cell.
type Ranking struct {
	Ranked []Place // best first
	// Apart holds, in their given order, the runs with no valid figure there.
	Apart []Place
}

// A Place is a run in a [Ranking].
type Place struct {
	Run  *run.Run
	Cell *run.Measurement // nil when the run lacks it
	metric.Sample
	Rank int // from 1, shared by a tie; 0 for a run that stands apart
	Tied bool
	// TooNoisy is set for a run that is far from the best, yet within noise of it.
	TooNoisy bool
}

// Rank orders runs at one cell. A run that ties with a leader shares its rank,
// and any other is a leader, so a chain of small steps never makes one long tie.
func Rank(runs []*run.Run, key run.Key, measure metric.Metric, threshold float64) Ranking {
	var ranking Ranking
	for _, r := range runs {
		cell := match.Find(r, key)
		if sample, ok := measure.Sample(r, cell); ok {
			ranking.Ranked = append(ranking.Ranked, Place{Run: r, Cell: cell, Sample: sample})
		} else {
			ranking.Apart = append(ranking.Apart, Place{Run: r, Cell: cell})
		}
	}
	places := ranking.Ranked
	slices.SortFunc(places, func(a, b Place) int {
		order := cmp.Compare(b.Value, a.Value)
		if measure.Better == metric.Lower {
			order = -order
		}
		return cmp.Or(order, cmp.Compare(a.Run.ID, b.Run.ID))
	})
	var leaders []*Place
	for i := range places {
		p := &places[i]
		p.TooNoisy = p.Against(places[0].Sample, threshold) == metric.TooNoisy
		if j := slices.IndexFunc(leaders, func(leader *Place) bool { return p.Against(leader.Sample, threshold) == metric.Level }); j >= 0 {
			p.Rank, p.Tied, leaders[j].Tied = leaders[j].Rank, true, true
		} else {
			p.Rank, leaders = i+1, append(leaders, p)
		}
	}
	return ranking
}

// A SharedCell is a cell to rank by and the runs that it ranks.
type SharedCell struct {
	run.Key
	Runs []int // indexes
}

// SharedCells lists the valid cells of runs, those that most runs have first.
// Keys with nearly equal lengths appear once, under the commonest of them.
func SharedCells(runs []*run.Run) []SharedCell {
	var shared []SharedCell
	counted := make([]int, len(runs)) // the last entry that each run was counted for
	for _, uses := range keyUses(runs) {
		for _, use := range uses {
			if use.listed {
				continue
			}
			cell := SharedCell{Key: use.Key}
			for _, other := range uses {
				if !other.SameRow(run.Shape{Key: use.Key}) {
					continue
				}
				other.listed = true
				for _, i := range other.runs {
					if counted[i] != len(shared)+1 {
						counted[i] = len(shared) + 1
						cell.Runs = append(cell.Runs, i)
					}
				}
			}
			shared = append(shared, cell)
		}
	}
	slices.SortFunc(shared, func(a, b SharedCell) int { return cmp.Or(len(b.Runs)-len(a.Runs), a.Compare(b.Key)) })
	return shared
}

// A keyUse is a key and the indexes of the runs that have a valid cell at it.
type keyUse struct {
	run.Shape
	runs   []int
	listed bool
}

// keyUses groups the valid cells of runs by load, commonest key first.
func keyUses(runs []*run.Run) map[run.Load][]*keyUse {
	seen, byLoad := map[run.Shape]*keyUse{}, map[run.Load][]*keyUse{}
	for i, r := range runs {
		for j := range r.Measurements {
			m := &r.Measurements[j]
			if _, ok := metric.Total.Trusted(nil, m); !ok {
				continue
			}
			shape := run.Shape{Key: m.Key, Mean: m.MeanLengths}
			use := seen[shape]
			if use == nil {
				use = &keyUse{Shape: shape}
				seen[shape] = use
				byLoad[m.Load()] = append(byLoad[m.Load()], use)
			}
			use.runs = append(use.runs, i)
		}
	}
	for _, uses := range byLoad {
		slices.SortStableFunc(uses, func(a, b *keyUse) int { return cmp.Or(len(b.runs)-len(a.runs), a.Compare(b.Key)) })
	}
	return byLoad
}
