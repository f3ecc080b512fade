package runpage

import (
	"slices"
	"strconv"
	"strings"

	"benchsite/generator/internal/answer/match"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
	"benchsite/generator/internal/render/chart"
	"benchsite/generator/internal/render/panel"
)

// A Grid is the cells of a run that belong in one matrix: one phase, tool and
// test, and one kind of load.
type Grid struct {
	// ID names it on its page and in embeds: "decode", and "decode-2" for the next of that phase.
	ID     string
	Phase  run.Phase
	Tool   string
	Test   run.Test
	ByRate bool
	// Rows hold lengths and Loads hold loads, each as the part of a key that
	// says so, in order.
	Rows, Loads []run.Key
	Cells       []*run.Measurement
}

// Grids splits a run into its matrices, in the order of the phases.
func Grids(r *run.Run) []*Grid {
	var grids []*Grid
	for i := range r.Measurements {
		m := &r.Measurements[i]
		index := slices.IndexFunc(grids, func(g *Grid) bool { return g.takes(m) })
		if index < 0 {
			index = len(grids)
			grids = append(grids, &Grid{Phase: m.Phase, Tool: m.Tool, Test: m.Test, ByRate: m.RequestRate > 0})
		}
		grids[index].add(m)
	}
	slices.SortStableFunc(grids, func(a, b *Grid) int {
		return slices.Index(run.Phases, a.Phase) - slices.Index(run.Phases, b.Phase)
	})
	seen := map[run.Phase]int{}
	for _, g := range grids {
		slices.SortStableFunc(g.Cells, run.Order)
		g.ID = strings.ReplaceAll(string(g.Phase), "_", "-")
		if seen[g.Phase]++; seen[g.Phase] > 1 {
			g.ID += "-" + strconv.Itoa(seen[g.Phase])
		}
	}
	return grids
}

func (g *Grid) takes(m *run.Measurement) bool {
	return g.Phase == m.Phase && g.Tool == m.Tool && g.Test == m.Test && g.ByRate == (m.RequestRate > 0)
}

func (g *Grid) add(m *run.Measurement) {
	g.Cells = append(g.Cells, m)
	g.Rows = insertOnce(g.Rows, match.RowOf(m.Key), run.Key.Compare)
	g.Loads = insertOnce(g.Loads, run.Key{Concurrency: m.Concurrency, RequestRate: m.RequestRate}, match.LoadOrder)
}

// insertOnce adds a key to sorted ones, unless it is among them.
func insertOnce(keys []run.Key, key run.Key, order func(a, b run.Key) int) []run.Key {
	if i, found := slices.BinarySearchFunc(keys, key, order); !found {
		return slices.Insert(keys, i, key)
	}
	return keys
}

func (g *Grid) severalLoads() bool { return len(g.Loads) > 1 }

// sweep returns the prompts and the replies of a grid that crosses them at one load, or nothing.
func (g *Grid) sweep() (prompts, replies []run.Key) {
	if g.severalLoads() || g.Rows[0].OutputLength == 0 {
		return nil, nil
	}
	for _, row := range g.Rows {
		replies = insertOnce(replies, run.Key{OutputLength: row.OutputLength}, run.Key.Compare)
		row.OutputLength = 0
		prompts = insertOnce(prompts, row, run.Key.Compare)
	}
	if !panel.Crossed(len(prompts), len(replies), len(g.Rows)) {
		return nil, nil
	}
	return prompts, replies
}

// Sparse reports whether the grid's cells are to be listed.
func (g *Grid) Sparse() bool { return panel.Sparse(len(g.Rows), len(g.Loads), len(g.Cells)) }

// At returns the cell where a row meets a load, or nil.
func (g *Grid) At(row, load run.Key) *run.Measurement {
	row.Phase, row.Concurrency, row.RequestRate = g.Phase, load.Concurrency, load.RequestRate
	if i, found := slices.BinarySearchFunc(g.Cells, row, func(m *run.Measurement, k run.Key) int { return m.Compare(k) }); found {
		return g.Cells[i]
	}
	return nil
}

// LoadLabel returns a load as a column's header.
func LoadLabel(k run.Key) string {
	if v := chart.LoadValue(k); v > 0 {
		return units.Short(v)
	}
	return "No limit"
}

// RowNoun says what a row is.
func (g *Grid) RowNoun() string {
	if g.Rows[0].OutputLength > 0 {
		return "request size"
	}
	return "context"
}

func rowTitle(row run.Key) string {
	if row.OutputLength > 0 {
		return "Tokens a request"
	}
	return "Context"
}

// Title returns the heading of the grid within its run.
func (g *Grid) Title(r *run.Run) string {
	title := r.PhaseLabel(g.Phase)
	if g.ByRate {
		title += " by request rate"
	}
	return units.Join(" · ", title, units.Test(g.Test), g.Tool)
}
