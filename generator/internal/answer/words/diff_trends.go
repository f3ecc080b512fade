package words

import (
	"math"
	"strings"

	"benchsite/generator/internal/answer/compare"
	"benchsite/generator/internal/model/metric"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
)

// diffSpeed tells of one phase's total, with the cells that went another way.
func diffSpeed(d *compare.Difference, t *compare.Trend) string {
	is := func(speed string) string {
		return say("phaseIs", phaseName(t.Phase), speed, units.Count(t.Cells, "cell"))
	}
	speed := units.Fixed(math.Abs(t.Percent), 1) + "% " + string(t.Verdict)
	switch {
	case t.Mixed:
		return is("mixed") + ": " + diffCrossover(d, t)
	case d.TooNoisy(t.Summary):
		speed = say("tooNoisy", units.Change(t.Percent), units.Fixed(t.WidestNoise, 1))
	case t.Verdict == compare.Same:
		speed = diffStill(d, t)
	}
	var exceptions []string
	for _, verdict := range []compare.Verdict{compare.Slower, compare.Faster} {
		if tally := t.Tally(verdict); tally.Cells > 0 && verdict != t.Verdict {
			exception := units.Int(tally.Cells) + " " + string(verdict)
			if tally.PastTwice > 0 {
				exception += " " + diffReach(tally)
			}
			exceptions = append(exceptions, exception)
		}
	}
	return aside(is(speed), strings.Join(exceptions, ", "))
}

// diffStill tells of a trend whose verdict is the same.
func diffStill(d *compare.Difference, t *compare.Trend) string {
	if d.WithinNoise(t.Summary) {
		return say("withinNoise", units.Change(t.Percent))
	}
	return say("level", units.Change(t.Percent))
}

// diffReach says how far cells moved: "by up to 58.3%".
func diffReach(tally compare.Tally) string {
	if tally.Cells == 1 {
		return say("by", units.Fixed(math.Abs(tally.Percent), 1))
	}
	return say("byUpTo", units.Fixed(math.Abs(tally.Percent), 1))
}

// diffCrossover says where B wins and where it loses in a mixed phase: along the
// axis that explains it, or else by the cells that moved most.
func diffCrossover(d *compare.Difference, t *compare.Trend) string {
	if crossover, ok := d.Crossover(t); ok {
		return diffRegion(crossover.Axis, crossover.Low, "Low") + " and " + diffRegion(crossover.Axis, crossover.High, "High")
	}
	var ways []string
	for _, verdict := range []compare.Verdict{compare.Faster, compare.Slower} {
		tally, phrase := t.Tally(verdict), "mostUpTo"
		if tally.Cells == 1 {
			phrase = "most"
		}
		ways = append(ways, say(phrase, units.Int(tally.Cells)+" "+string(verdict), units.Change(tally.Percent), units.Cell(tally.Furthest.Key)))
	}
	return And(ways)
}

func diffRegion(axis compare.Axis, r compare.Region, end string) string {
	var edge string
	switch axis {
	case compare.ByContext:
		edge = units.Tokens(r.Edge.Context)
	case compare.ByLoad:
		edge = units.Load(r.Edge.Key)
	case compare.ByOutput:
		edge = units.Tokens(r.Edge.OutputLength)
	}
	if r.Single {
		end = "At"
	}
	way := string(r.Verdict)
	if !r.Whole {
		way = say("mostly", way)
	}
	return aside(way+" "+say(string(axis)+end, edge), diffReach(r.Tally))
}

// diffMove tells of a metric other than the total: "p99 TTFT rises from 200 to 30,000 ms".
func diffMove(d *compare.Difference, move compare.Move) string {
	m, subject := move.Metric, Noun(move.Metric)
	if len(d.Totals) > 1 {
		subject = phaseName(move.Phase) + " " + subject
	}
	verb := "falls"
	if (move.Way == compare.Faster) == (m.Better == metric.Higher) {
		verb = "rises"
	}
	fromTo := func(a, b run.Number) string {
		return say("fromTo", say(verb, subject), DiffFigure(a, move.Phase, m.Decimals), units.Join(" ", DiffFigure(b, move.Phase, m.Decimals), m.Unit))
	}
	switch c := move.Cell; {
	case c != nil:
		return say("forCell", fromTo(m.Of(d.A, c.A), m.Of(d.B, c.B)), units.Cell(c.Key))
	case move.Mixed && !move.Far:
		fast, slow := move.Faster.Percent, move.Slower.Percent
		return subject + " " + say("bothWays", units.Change(min(fast, slow)), units.Change(max(fast, slow)))
	case move.Way == compare.Same:
		return say("stays", subject, diffStill(d, move.Trend))
	case move.Cells == 1:
		return fromTo(run.Of(move.A), run.Of(move.B))
	}
	amount := say("by", units.Fixed(math.Abs(move.Percent), 1))
	if move.Percent >= 200 {
		amount = say("fold", units.Fixed(1+move.Percent/100, 1))
	}
	if move.Mixed {
		amount = say("onAverage", amount)
	}
	return say(verb, subject) + " " + amount
}
