package words

import (
	"slices"
	"strings"

	"benchsite/generator/internal/answer/compare"
	"benchsite/generator/internal/model/metric"
	"benchsite/generator/internal/model/setup"
	"benchsite/generator/internal/model/units"
)

// DiffOutcome gives the diff's answer in a word or two.
func DiffOutcome(d *compare.Difference) string { return say(string(d.Outcome())) }

// DiffOutcomeInside is [DiffOutcome] as B's own page says it, where no run is A or B.
func DiffOutcomeInside(outcome compare.Outcome) string {
	if outcome == compare.OutcomeAhead || outcome == compare.OutcomeBehind {
		return "this run is " + string(outcome)
	}
	return midSentence(say(string(outcome)))
}

// DiffSentence says what changed, what became of the speeds and of the metrics
// that moved far, and what was lost or gained.
func DiffSentence(d *compare.Difference) string {
	if !d.Comparable() {
		return whyIncomparable(d)
	}
	var leading, speeds, others, counts []string
	for _, move := range d.Moves() {
		if move.Leads {
			leading = append(leading, diffMove(d, move))
		} else {
			others = append(others, diffMove(d, move))
		}
	}
	if len(leading) > 0 {
		leading = []string{say("paced", And(leading))}
	}
	for i := range d.Totals {
		speeds = append(speeds, diffSpeed(d, &d.Totals[i]))
	}
	if !slices.ContainsFunc(d.Summaries, func(s compare.Summary) bool { return s.Mixed }) {
		speeds = []string{And(speeds)}
	}
	for _, verdict := range []compare.Verdict{compare.Lost, compare.Gained} {
		if n := d.Count(verdict); n == 1 {
			counts = append(counts, say("oneCellIs", string(verdict)))
		} else if n > 1 {
			counts = append(counts, say("cellsAre", string(verdict), units.Int(n)))
		}
	}
	return diffOpening(d) + ", " + units.Join("; ", slices.Concat(leading, speeds, []string{And(others), And(counts)})...) + "."
}

func whyIncomparable(d *compare.Difference) string {
	switch a, b := compare.Failed(d.A), compare.Failed(d.B); {
	case a && b:
		return say("failed", "A and B")
	case a || b:
		return say("failed", diffSide(a))
	}
	return say("incomparable")
}

// longestAside is how many letters of values or names a sentence has room for.
const longestAside = 60

// diffOpening names what changed. Where the runs' names say more than their
// settings do, it names the runs too.
func diffOpening(d *compare.Difference) string {
	a, b := diffSides(d)
	changes := d.Settings.Changes
	if len(changes) == 0 {
		return say("from", a, b)
	}
	opening := say("with", diffChanges(changes))
	if d.Settings.NamesDiffer {
		return say("perhapsMore", opening, a, b)
	}
	return opening
}

// diffSides returns "A" and "B", each with the words of its name that the other lacks.
func diffSides(d *compare.Difference) (a, b string) {
	only := func(name, other string) string {
		others := strings.Fields(other)
		return strings.Join(slices.DeleteFunc(strings.Fields(name), func(word string) bool { return slices.Contains(others, word) }), " ")
	}
	x, y := compare.ShortName(d.A), compare.ShortName(d.B)
	x, y = only(x, y), only(y, x)
	if len([]rune(x+y)) > longestAside {
		return "A", "B"
	}
	return aside("A", x), aside("B", y)
}

func diffChanges(changes []setup.Pair) string {
	const mostNamed = 3
	var names []string
	for _, p := range changes {
		if p.Group.Described() {
			names = append(names, SettingNoun(p.Label))
		} else {
			names = append(names, p.Name)
		}
	}
	switch p, count := changes[0], units.Count(len(changes), "setting"); {
	case len(changes) > mostNamed:
		return say("changed", count)
	case len(changes) > 1:
		return aside(say("changed", count), And(names))
	case len([]rune(p.A+p.B)) > longestAside:
		return say("changed", names[0])
	case !p.InA:
		return say("added", strings.TrimSuffix(names[0]+" "+p.B, " true"))
	case !p.InB:
		return say("removed", strings.TrimSuffix(names[0]+" "+p.A, " true"))
	default:
		return say("changedFrom", names[0], p.A, p.B)
	}
}

// SettingNoun turns a dimension's label into what a sentence calls it: "the power limit".
func SettingNoun(label string) string {
	name, _, _ := strings.Cut(label, " (")
	return "the " + midSentence(name)
}

// Noun returns what a sentence calls a metric: "p99 TTFT", "speed per request".
func Noun(m metric.Metric) string {
	const longestTitle = 32
	if base, ok := metric.Find(m.TailOf); ok {
		return "p" + units.Int(m.Percentile) + " " + Noun(base)
	}
	if m.Unit == "ms" || len(m.Title) > longestTitle {
		return midSentence(m.Label)
	}
	return midSentence(m.Title)
}

// DiffReasons lists what makes the diff a regression.
func DiffReasons(d *compare.Difference) []string {
	switch {
	case !d.Regressed():
		return nil
	case !d.Comparable():
		return []string{say("bFailed")}
	}
	var reasons []string
	if lost := d.Count(compare.Lost); lost > 0 {
		reasons = append(reasons, units.Count(lost, "cell")+" lost")
	}
	gates := d.Gates()
	for _, m := range d.Metrics {
		worse, cells := "slower", 0
		if m.Name != metric.Total.Name {
			worse = say("worseIn", Noun(m))
		}
		for _, t := range gates {
			if t.Metric.Name != m.Name {
				continue
			}
			cells += t.Slower.PastTwice
			if t.Verdict == compare.Slower {
				reasons = append(reasons, say("pastThreshold", phaseName(t.Phase)+" "+worse, units.Short(d.Threshold)))
			}
		}
		if cells > 0 {
			reasons = append(reasons, say("pastTwice", units.Count(cells, "cell")+" "+worse))
		}
	}
	return reasons
}
