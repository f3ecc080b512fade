package query

import (
	"errors"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"benchsite/generator/internal/answer/query/querytest"
	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/run"
)

// eachTable calls check for many generated sites and queries.
func eachTable(t *testing.T, check func(*Data, Query, *Table)) {
	answered := 0
	for seed := range uint64(400) {
		random := rand.New(rand.NewPCG(seed, 1))
		d := NewData(querytest.Runs(random, 12), 5)
		q, err := Parse(querytest.Filters(random))
		if err != nil {
			t.Fatal(err)
		}
		q.Rows, q.Columns = querytest.Axes(random)
		if table, err := d.Table(q); err == nil {
			answered++
			check(d, q, table)
		}
	}
	if answered < 300 {
		t.Errorf("only %d queries had an answer", answered)
	}
}

// whereabouts returns the values of the axes' dimensions at each cell of a table.
func whereabouts(t *testing.T, table *Table) map[*run.Measurement]map[string]string {
	found := map[*run.Measurement]map[string]string{}
	for _, row := range table.Rows {
		for i, p := range row.Places {
			if p == nil || p.Cell == nil {
				continue
			}
			if found[p.Cell] != nil || p.Among != 1 || p.Value != p.Cell.TotalTPS {
				t.Errorf("%v: a cell of %s is shown twice, with another, or changed", table.Words(), p.Run.ID)
			}
			found[p.Cell] = map[string]string{}
			for _, c := range slices.Concat(row.Head[:len(table.RowAxis)], table.Columns[i].Head) {
				found[p.Cell][c.Name] = c.Value().Key
			}
		}
	}
	return found
}

func TestEachSelectedMeasurementIsInExactlyOnePlace(t *testing.T) {
	eachTable(t, func(d *Data, q Query, table *Table) {
		chosen, _ := d.choose(q, false)
		found := whereabouts(t, table)
		if len(found) != len(chosen.readings) || slices.ContainsFunc(chosen.readings, func(r Reading) bool { return found[r.Cell] == nil }) {
			t.Errorf("%v shows %d of %d measurements", q.Words(), len(found), len(chosen.readings))
		}
	})
}

func TestSwappingTheAxesMovesNoFigure(t *testing.T) {
	eachTable(t, func(d *Data, q Query, table *Table) {
		q.Rows, q.Columns = q.Columns, q.Rows
		swapped, err := d.Table(q)
		if err != nil || !maps.EqualFunc(whereabouts(t, table), whereabouts(t, swapped), maps.Equal) {
			t.Errorf("%v: %v", q.Words(), errors.Join(err, errors.New("the figures moved")))
		}
	})
}

func TestOnlyLikeIsRankedWithLike(t *testing.T) {
	eachTable(t, func(_ *Data, q Query, table *Table) {
		for _, row := range table.Rows {
			if row.Leader < 0 {
				continue
			}
			leader := row.Places[row.Leader]
			for _, p := range row.Places {
				valid := p != nil && p.Status() == run.Valid
				if !leader.Best || p != nil && p.Best && !valid || valid && (p.Cell.Key != leader.Cell.Key || p.Value.Or(0) > leader.Value.Or(0)) {
					t.Errorf("%v ranks %+v under %+v", q.Words(), p, leader)
				}
			}
		}
	})
}

func TestNoiseEarnsNoWin(t *testing.T) {
	tooNoisy := 0
	for seed := range uint64(100) {
		random := rand.New(rand.NewPCG(seed, 2))
		runs := querytest.Runs(random, 12)
		for _, r := range runs {
			for i := range r.Measurements {
				r.Measurements[i].TotalTPSStddev = r.Measurements[i].TotalTPS.Times(random.Float64() / 4)
			}
		}
		threshold := float64(1 + random.IntN(10))
		table, err := NewData(runs, threshold).Table(Query{Columns: []string{"run"}})
		if err != nil {
			t.Fatal(err)
		}
		for _, row := range table.Rows {
			for i, p := range row.Places {
				if row.OfBest(i) == 0 {
					continue
				}
				gap := math.Round(1000*(1-row.OfBest(i))) / 10
				if p.Best && gap > 2*threshold || !p.Best && gap <= threshold {
					t.Errorf("seed %d: %v%% behind at a threshold of %v%%, best is %v", seed, gap, threshold, p.Best)
				}
				tooNoisy += lists.OneIf(p.TooNoisy)
			}
		}
	}
	if tooNoisy == 0 {
		t.Error("no gap was too noisy to tell")
	}
}
