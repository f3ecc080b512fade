package diff

import (
	"math"
	"strings"

	"benchsite/generator/internal/answer/match"
	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/metric"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
	"benchsite/generator/internal/render/phrase"
)

// speedClause tells of one phase's total, with the cells that went another way.
func speedClause(d *Difference, t *Trend) string {
	is := func(speed string) string {
		return Say("phaseIs", phrase.Phase(t.Phase), speed, units.Count(t.Cells, "cell"))
	}
	speed := size(t.Percent) + "% " + string(t.Verdict)
	switch {
	case t.Mixed:
		return is("mixed") + ": " + crossoverText(d, t)
	case d.TooNoisy(*t):
		speed = Say("tooNoisy", units.Change(t.Percent), units.Fixed(t.WidestNoise, 1))
	case t.Verdict == match.Same:
		speed = levelText(d, t)
	}
	var exceptions []string
	for _, verdict := range []match.Verdict{match.Slower, match.Faster} {
		if tally := t.Tally(verdict); tally.Cells > 0 && verdict != t.Verdict {
			exception := units.Int(tally.Cells) + " " + string(verdict)
			if tally.PastTwice > 0 {
				exception += " " + reachText(tally)
			}
			exceptions = append(exceptions, exception)
		}
	}
	return phrase.Aside(is(speed), strings.Join(exceptions, ", "))
}

// levelText tells of a trend whose verdict is the same.
func levelText(d *Difference, t *Trend) string {
	if d.WithinNoise(*t) {
		return Say("withinNoise", units.Change(t.Percent))
	}
	return Say("level", units.Change(t.Percent))
}

// reachText says how far cells moved: "by up to 58.3%".
func reachText(tally Tally) string { return sayOf(tally.Cells, "by", "byUpTo", size(tally.Percent)) }

// size writes a change without its sign.
func size(percent float64) string { return units.Fixed(math.Abs(percent), 1) }

// crossoverText says where B wins and where it loses in a mixed phase: along the
// axis that explains it, or else by the cells that moved most.
func crossoverText(d *Difference, t *Trend) string {
	if ends := d.crossover(t); ends != nil {
		return phrase.And(lists.Mapped(ends, region.withReach))
	}
	var ways []string
	for _, verdict := range []match.Verdict{match.Faster, match.Slower} {
		tally := t.Tally(verdict)
		ways = append(ways, sayOf(tally.Cells, "most", "mostUpTo", units.Int(tally.Cells)+" "+string(verdict), units.Change(tally.Percent), units.Cell(tally.Furthest.Key)))
	}
	return phrase.And(ways)
}

// moveClause tells of a metric other than the total: "p99 TTFT rises from 200 to 30,000 ms".
func moveClause(d *Difference, move Move) string {
	m, subject := move.Metric, Noun(move.Metric)
	if all := d.Trends(); all[0].Phase != all[len(all)-1].Phase && !m.IsScore {
		subject = phrase.Phase(move.Phase) + " " + subject
	}
	verb := "falls"
	if (move.Way == match.Faster) == (m.Better == metric.Higher) {
		verb = "rises"
	}
	fromTo := func(a, b run.Number) string {
		return Say("fromTo", Say(verb, subject), phrase.Figure(a, move.Phase, m.Decimals), units.Join(" ", phrase.Figure(b, move.Phase, m.Decimals), m.Unit))
	}
	switch c := move.Cell; {
	case c != nil:
		return Say("forCell", fromTo(m.Of(d.A, c.A), m.Of(d.B, c.B)), units.Cell(c.Key))
	case move.Mixed && !move.Far:
		fast, slow := move.Faster.Percent, move.Slower.Percent
		return subject + " " + Say("bothWays", units.Change(min(fast, slow)), units.Change(max(fast, slow)))
	case move.Way == match.Same:
		return Say("is", subject, levelText(d, move.Trend))
	case m.IsScore || move.Cells == 1 || move.A == 0 || move.B == 0:
		return fromTo(run.Of(move.A), run.Of(move.B))
	}
	amount := Say("by", size(move.Percent))
	if move.Percent >= 200 {
		amount = Say("fold", units.Fixed(1+move.Percent/100, 1))
	}
	if move.Mixed {
		amount = Say("onAverage", amount)
	}
	return Say(verb, subject) + " " + amount
}
