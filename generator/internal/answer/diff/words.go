package diff

import (
	"slices"
	"strings"

	"benchsite/generator/internal/answer/match"
	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/metric"
	"benchsite/generator/internal/model/setup"
	"benchsite/generator/internal/model/units"
	"benchsite/generator/internal/render/phrase"
)

// Label gives the diff's answer in a word or two.
func Label(d *Difference) string { return Say(string(d.Outcome())) }

// LabelOnRunPage is [Label] as B's own page says it, where no run is A or B.
func LabelOnRunPage(outcome Outcome) string {
	if outcome == OutcomeAhead || outcome == OutcomeBehind {
		return "this run is " + string(outcome)
	}
	return phrase.MidSentence(Say(string(outcome)))
}

// Sentence says what changed, what became of the speeds and of the metrics
// that moved far, and what was lost or gained.
func Sentence(d *Difference) string {
	if !d.Comparable() {
		return whyIncomparable(d)
	}
	speeds := lists.Mapped(d.Totals, func(t Trend) string { return speedClause(d, &t) })
	leading, others := moveClauses(d)
	if !slices.ContainsFunc(d.Totals, func(t Trend) bool { return t.Mixed }) {
		speeds = []string{phrase.And(speeds)}
	}
	return sentenceOpening(d) + ", " + units.Join("; ", slices.Concat(leading, speeds, []string{phrase.And(others), phrase.And(countClauses(d))})...) + "."
}

// moveClauses tells of the metrics that moved far: in one clause of those that
// matter more than speed, and in one each of the others.
func moveClauses(d *Difference) (leading, others []string) {
	for _, move := range d.Moves() {
		clause := moveClause(d, move)
		if move.Mixed && move.Far && d.Gated(move.Metric) { // It heads the diff "Mixed".
			clause = phrase.Aside(clause, Say("bothSides", units.Int(move.Faster.Cells), units.Int(move.Slower.Cells)))
		}
		if move.Leads {
			leading = append(leading, clause)
		} else {
			others = append(others, clause)
		}
	}
	if len(leading) > 0 {
		leading = []string{Say("paced", phrase.And(leading))}
	}
	return leading, others
}

// Sides says what the means of the speeds do not: what went each way in a mixed
// phase, and the first metric that moved far in a way that no speed did.
func Sides(d *Difference) string {
	var clauses []string
	var told []match.Verdict
	for _, t := range d.Totals {
		if told = append(told, t.Verdict); t.Mixed {
			clauses = append(clauses, Say("is", phrase.Phase(t.Phase), crossoverText(d, &t)))
		}
	}
	for _, move := range d.Moves() {
		if move.Far && !slices.Contains(told, move.Way) {
			clauses, told = append(clauses, moveClause(d, move)), append(told, move.Way)
		}
	}
	return strings.Join(clauses, "; ")
}

// countClauses tells of what was lost, gained or not judged.
func countClauses(d *Difference) (counts []string) {
	for _, verdict := range []match.Verdict{match.Lost, match.Gained} {
		if n := d.Count(verdict); n > 0 {
			counts = append(counts, sayOf(n, "oneCellIs", "cellsAre", string(verdict), units.Int(n)))
		}
	}
	for _, phase := range d.unjudged() {
		counts = append(counts, Say("unjudged", phrase.Phase(phase)))
	}
	return counts
}

func whyIncomparable(d *Difference) string {
	switch a, b := Failed(d.A), Failed(d.B); {
	case a && b:
		return Say("failed", "A and B")
	case a || b:
		return Say("failed", letter(a))
	}
	return Say("incomparable")
}

// longestAside is how many letters of values or names a sentence has room for.
const longestAside = 60

// sentenceOpening names what changed. Where the runs' names say more than their
// settings do, it names the runs too.
func sentenceOpening(d *Difference) string {
	a, b := sideNames(d)
	changes := d.Settings.Changes
	if len(changes) == 0 {
		return Say("from", a, b)
	}
	opening := Say("with", changesText(changes))
	if d.Settings.NamesDiffer {
		return Say("perhapsMore", opening, a, b)
	}
	return opening
}

// sideNames returns "A" and "B", each with the words of its name that the other lacks.
func sideNames(d *Difference) (a, b string) {
	only := func(name, other string) string {
		others := strings.Fields(other)
		return strings.Join(slices.DeleteFunc(strings.Fields(name), func(word string) bool { return slices.Contains(others, word) }), " ")
	}
	x, y := ShortName(d.A), ShortName(d.B)
	x, y = only(x, y), only(y, x)
	if len([]rune(x+y)) > longestAside {
		return "A", "B"
	}
	return phrase.Aside("A", x), phrase.Aside("B", y)
}

func changesText(changes []setup.Pair) string {
	const mostNamed = 3
	names := lists.Mapped(changes, settingNoun)
	switch p, count := changes[0], units.Count(len(changes), "setting"); {
	case len(changes) > mostNamed:
		return Say("changed", count)
	case len(changes) > 1:
		return phrase.Aside(Say("changed", count), phrase.And(names))
	case len([]rune(p.A+p.B)) > longestAside:
		return Say("changed", names[0])
	case !p.InA:
		return Say("added", strings.TrimSuffix(names[0]+" "+p.B, " true"))
	case !p.InB:
		return Say("removed", strings.TrimSuffix(names[0]+" "+p.A, " true"))
	default:
		return Say("changedFrom", names[0], p.A, p.B)
	}
}

// settingNoun returns what a sentence calls a setting: "the power limit", "max-num-seqs".
func settingNoun(p setup.Pair) string {
	if !p.Group.Described() {
		return p.Name
	}
	name, _, _ := strings.Cut(p.Label, " (")
	return "the " + phrase.MidSentence(name)
}

// Noun returns what a sentence calls a metric: "p99 TTFT", "speed per request".
func Noun(m metric.Metric) string {
	const longestTitle = 32
	if base, ok := metric.Find(m.TailOf); ok {
		return "p" + units.Int(m.Percentile) + " " + Noun(base)
	}
	if m.Unit == "ms" || len(m.Title) > longestTitle {
		return phrase.MidSentence(m.Label)
	}
	return phrase.MidSentence(m.Title)
}

// Reasons lists what makes the diff a regression.
func Reasons(d *Difference) []string {
	switch {
	case !d.Regressed():
		return nil
	case !d.Comparable():
		return []string{Say("bFailed")}
	}
	var reasons []string
	if lost := d.Count(match.Lost); lost > 0 {
		reasons = append(reasons, units.Count(lost, "cell")+" lost")
	}
	gates := d.Gates()
	for _, m := range d.Metrics {
		worse, cells := "slower", 0
		if m.Name != metric.Total.Name {
			worse = Say("worseIn", Noun(m))
		}
		for _, t := range gates {
			if t.Metric.Name != m.Name {
				continue
			}
			cells += t.Slower.PastTwice
			if t.Verdict == match.Slower {
				reasons = append(reasons, Say("pastThreshold", phrase.Phase(t.Phase)+" "+worse, units.Short(d.Threshold)))
			}
		}
		if cells > 0 {
			reasons = append(reasons, Say("pastTwice", units.Count(cells, "cell")+" "+worse))
		}
	}
	return reasons
}
