package overview

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"benchsite/generator/internal/answer/query"
	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/metric"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
	"benchsite/generator/internal/render/phrase"
)

// A contest is the rows of one phase's tables in which setups are ranked.
type contest struct {
	phase     run.Phase
	threshold float64
	setups    []*rival // once judged, the best first
	rows      []heat
	allRows   int

	outcome outcome
	common  int // counts the rows that every setup has
	level   int // counts the setups whose means tie with the best
}

// A rival is a column, in whichever table.
type rival struct {
	name string
	logs float64 // sums the logarithms of its shares of the best, in the common rows
}

// A heat is a ranked row.
type heat struct {
	table  *query.Table
	places map[*rival]*query.Place
	leader *rival
}

// An outcome is what can be said of a contest, the most telling first.
type outcome int

const (
	leads outcome = iota // by the geometric mean of the common rows
	someTie
	allTie
	unclear
)

// add takes a table's ranked rows.
func (c *contest) add(t *query.Table) {
	columns := lists.Mapped(t.Columns, func(column *query.Column) *rival {
		name := nameOf(t, column.Head)
		i := slices.IndexFunc(c.setups, func(s *rival) bool { return s.name == name })
		if i < 0 {
			i, c.setups = len(c.setups), append(c.setups, &rival{name: name})
		}
		return c.setups[i]
	})
	c.allRows += t.AllRows
	if t.AllColumns > len(t.Columns) { // A setup that is not shown may be the best on average.
		return
	}
	for _, row := range t.Rows {
		if row.Leader >= 0 {
			h := heat{t, map[*rival]*query.Place{}, columns[row.Leader]}
			for i, p := range row.Places {
				h.places[columns[i]] = p
			}
			c.rows = append(c.rows, h)
		}
	}
}

func (h heat) won(s *rival) bool { return h.places[s] != nil && h.places[s].Best }

// judge finds the outcome, and reports whether enough figures compare to say anything.
func (c *contest) judge() bool {
	figures, wins := 0, 0
	for _, h := range c.rows {
		valid := lists.Count(c.setups, func(s *rival) bool { return hasSpeed(h.places[s]) })
		figures, c.common = figures+valid, c.common+lists.OneIf(valid == len(c.setups))
		for _, s := range c.setups {
			wins += lists.OneIf(h.won(s))
			if valid == len(c.setups) {
				s.logs += math.Log(h.places[s].Value.Or(0) / h.places[h.leader].Value.Or(0))
			}
		}
	}
	switch c.outcome = unclear; {
	case figures < fewestFigures || 2*len(c.rows) < c.allRows:
		return false
	case wins == c.allRows*len(c.setups):
		c.outcome, c.level = allTie, len(c.setups)
	case 2*c.common >= len(c.rows):
		slices.SortStableFunc(c.setups, func(a, b *rival) int { return cmp.Compare(b.logs, a.logs) })
		c.level = lists.Count(c.setups, func(s *rival) bool { return c.mean(s).Against(c.mean(c.first()), c.threshold) == metric.Level })
		if c.level > 1 {
			c.outcome = someTie
		} else if slices.ContainsFunc(c.rows, func(h heat) bool { return h.beats(c.first(), c.setups[1]) }) { // Else noise covers the gap.
			c.outcome = leads
		}
	}
	return true
}

// beats reports whether both have a figure, and the first is clearly the higher.
func (h heat) beats(a, b *rival) bool {
	p, q := h.places[a], h.places[b]
	return hasSpeed(p) && hasSpeed(q) && p.Value.Or(0) > q.Value.Or(0) && q.Sample().Against(p.Sample(), h.table.Threshold) == metric.Behind
}

func (c *contest) first() *rival { return c.setups[0] }

// tied names the setups whose means tie with the best.
func (c *contest) tied() []string {
	return lists.Mapped(c.setups[:c.level], func(s *rival) string { return s.name })
}

func (c *contest) mean(s *rival) metric.Sample {
	if c.allRows == 1 { // A single figure keeps its noise, and ties as it does in its table.
		return c.rows[0].places[s].Sample()
	}
	return metric.Sample{Value: math.Exp(s.logs / float64(c.common))}
}

func (c *contest) margin() float64 { return c.mean(c.first()).Value / c.mean(c.setups[1]).Value }

// tests is the noun for a row.
func (c *contest) tests() string { return units.Join(" ", phaseWord(c.phase), "test") }

// failures counts the rows in which the first setup was tried and gave no figure.
func (c *contest) failures() int {
	return lists.Count(c.rows, func(h heat) bool { p := h.places[c.first()]; return p != nil && p.Status() == run.Error })
}

// figures gives the outcome, and where it stops being true.
func (c *contest) figures() []Figure {
	name, label, over := c.first().name, c.phase.Label(), ", in "+units.Count(c.common, "shared test")
	own := Figure{label, fmt.Sprintf("%d of %d", c.level, len(c.setups)), "setups", "tie on average" + over}
	if c.level <= len(c.setups)/2 {
		own.Detail += ": " + units.Some(c.tied(), 2)
	}
	if c.outcome == leads {
		own = Figure{label, gain(c.margin()), "on average", name + " over " + c.setups[1].name + over}
	}
	if c.allRows == 1 { // One test has no average, and its figure says more.
		h := c.rows[0]
		detail := name + ", " + gain(c.margin()) + " over " + c.setups[1].name
		if tied, _ := lists.Partition(c.setups, func(s *rival) bool { return s != h.leader && h.won(s) }); len(tied) > 0 {
			detail = tiedWith(h.leader.name, tied[0].name, len(tied))
		}
		return []Figure{figureOf(label, h.places[h.leader], detail)}
	}
	var upset []Figure
	most := 0
	for _, rows := range lists.Grouped(c.rows, func(h heat) *query.Table { return h.table }) {
		for _, s := range c.setups[1:] {
			if n := lists.Count(rows, func(h heat) bool { return h.beats(s, c.first()) }); n > most && 3*n >= len(rows) {
				most, upset = n, []Figure{{cmp.Or(rows[0].table.Panel, label), fmt.Sprintf("%d of %d", n, len(rows)), "tests", "are faster with " + s.name + " than with " + name}}
			}
		}
	}
	return append([]Figure{own}, upset...)
}

// crossover tells of one model's lead changing hands once, along its loads or else its contexts.
func (c *contest) crossover() (f Finding) {
	key := func(h heat) run.Key { return h.places[h.leader].Cell.Key }
	context := func(k run.Key) string { return "context " + units.Tokens(k.Context) }
	start := c.rows[0].places[c.rows[0].leader].Cell
	curve, _ := lists.Partition(c.rows, func(h heat) bool {
		return phrase.Lengths(key(h)) == phrase.Lengths(start.Key) && h.places[h.leader].Cell.Test == start.Test
	})
	at, fixed := units.Load, phrase.Lengths(start.Key)
	if start.OutputLength == 0 {
		fixed = context(start.Key)
	}
	if len(curve) < 2 {
		curve, _ = lists.Partition(c.rows, func(h heat) bool { return key(h).Load() == start.Load() })
		slices.SortStableFunc(curve, func(a, b heat) int { return key(a).Context - key(b).Context })
		at, fixed = context, units.Load(start.Key)
	}
	for i := 1; i < len(curve); i++ {
		before, here := key(curve[i-1]), key(curve[i])
		if at(before) == at(here) || before.Concurrency > here.Concurrency || before.RequestRate > here.RequestRate || (before.Concurrency == 0) != (here.Concurrency == 0) {
			return f // The rows lie on no one scale.
		}
	}
	a, b := curve[0].leader, curve[len(curve)-1].leader
	alone := func(h heat, winner, loser *rival) bool {
		return h.beats(winner, loser) && h.won(winner) && lists.Count(c.setups, h.won) == 1
	}
	until, from := 0, len(curve)
	for until < len(curve) && alone(curve[until], a, b) {
		until++
	}
	for from > until && alone(curve[from-1], b, a) {
		from--
	}
	if until == 0 || from == len(curve) || slices.ContainsFunc(curve[until:from], func(h heat) bool { return !h.won(a) && !h.won(b) }) {
		return f
	}
	reach := "up to"
	if until == 1 {
		reach = "at"
	}
	f.Sentence = units.Join(" ", a.name, "leads", phaseWord(c.phase), reach, at(key(curve[until-1]))+",", b.name, "from", at(key(curve[from])))
	if len(curve) < c.allRows {
		f.Sentence = "At " + fixed + ", " + f.Sentence
	}
	for _, end := range []struct {
		heat
		loser *rival
	}{{curve[0], b}, {curve[len(curve)-1], a}} {
		p := end.places[end.leader]
		f.Figures = append(f.Figures, figureOf(units.Cell(p.Cell.Key), p, end.leader.name+", "+gain(p.Value.Or(0)/end.places[end.loser].Value.Or(0))+" over "+end.loser.name))
	}
	return f
}
