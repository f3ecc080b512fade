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
		if j := slices.IndexFunc(leaders, func(leader *Place) bool { return metric.Tied(leader.Sample, p.Sample, threshold) }); j >= 0 {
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
			cell := SharedCell{Key: use.key}
			for _, other := range uses {
				if !match.SameRow(other.key, use.key, other.mean) {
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
	key    run.Key
	mean   bool
	runs   []int
	listed bool
}

// keyUses groups the valid cells of runs by load, commonest key first.
func keyUses(runs []*run.Run) map[match.Load][]*keyUse {
	type spelling struct {
		key  run.Key
		mean bool
	}
	seen, byLoad := map[spelling]*keyUse{}, map[match.Load][]*keyUse{}
	for i, r := range runs {
		for j := range r.Measurements {
			m := &r.Measurements[j]
			if _, ok := metric.Total.Trusted(nil, m); !ok {
				continue
			}
			use := seen[spelling{m.Key, m.MeanLengths}]
			if use == nil {
				use = &keyUse{key: m.Key, mean: m.MeanLengths}
				seen[spelling{m.Key, m.MeanLengths}] = use
				byLoad[match.LoadOf(m.Key)] = append(byLoad[match.LoadOf(m.Key)], use)
			}
			use.runs = append(use.runs, i)
		}
	}
	for _, uses := range byLoad {
		slices.SortStableFunc(uses, func(a, b *keyUse) int { return cmp.Or(len(b.runs)-len(a.runs), a.key.Compare(b.key)) })
	}
	return byLoad
}
