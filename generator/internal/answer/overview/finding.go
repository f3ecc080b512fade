package overview

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"benchsite/generator/internal/answer/query"
	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/metric"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
	"benchsite/generator/internal/render/phrase"
)

// A Finding is a reading of an overview's tables. Any part may be empty.
type Finding struct {
	Sentence string   `json:"sentence"`
	Figures  []Figure `json:"figures,omitempty"`
	// Notes say what qualifies it.
	Notes []string `json:"notes,omitempty"`

	phase run.Phase // that the sentence is about, if not the first
}

// A Figure is a headline figure.
type Figure struct {
	Label  string `json:"label"`
	Value  string `json:"value"`
	Unit   string `json:"unit"`
	Detail string `json:"detail"`
}

// What a finding may hold, and must rest on.
const (
	mostWords     = 16
	mostFigures   = 4
	fewestFigures = 3
)

// find reads the tables of a study's panels.
func (o *study) find(tables []*query.Table) (f Finding) {
	if o.ranked {
		f = o.findFastest(tables)
	} else {
		f = o.findLeader(tables)
	}
	if f.Sentence == "" {
		return Finding{}
	}
	if words(f.Sentence) > mostWords { // Long names leave it to the figures.
		f.Sentence = ""
	}
	f.Figures = f.Figures[:min(len(f.Figures), mostFigures)]
	var others []string
	for _, d := range tables[0].Differences {
		if (o.ranked || d.Along != query.BetweenRows) && !slices.Contains([]string{"date", "label", "variant"}, d.Name) {
			others = append(others, d.Label)
		}
	}
	if len(others) > 0 {
		f.Notes = append(f.Notes, "These runs also differ in "+phrase.FewOf(others, phrase.MidSentence)+".")
	}
	if !o.allKnown(o.Named("hardware")) {
		f.Notes = append(f.Notes, "Not every run records its hardware.")
	}
	return f
}

// findFastest reads tables of rivals that are each sorted at one cell. A total
// at a set rate mostly follows the rate, so it is no further headline figure.
func (o *study) findFastest(tables []*query.Table) (f Finding) {
	noun, all := "models", o.allModels
	if o.models == 1 {
		noun, all = "setups", len(o.runs)
	}
	for i, t := range tables {
		rows, _ := lists.Partition(t.Rows, func(row *query.Row) bool { return hasSpeed(row.Places[0]) })
		if len(rows) < fewestFigures || 2*t.AllRows < all || 2*o.models < o.allModels || o.mixed(rows) || i > 0 && rows[0].Places[0].Cell.RequestRate > 0 {
			if i == 0 {
				return f
			}
			continue
		}
		best, name := rows[0].Places[0], nameOf(t, rows[0].Head)
		standing := func(wanted metric.Standing) []*query.Row {
			found, _ := lists.Partition(rows[1:], func(row *query.Row) bool { return row.Places[0].Sample().Against(best.Sample(), o.Threshold) == wanted })
			return found
		}
		tied, noisy := standing(metric.Level), standing(metric.TooNoisy)
		detail := name + ", " + gain(best.Value.Or(0)/rows[1].Places[0].Value.Or(0)) + " over " + nameOf(t, rows[1].Head)
		if len(tied) > 0 {
			detail = tiedWith(name, nameOf(t, tied[0].Head), len(tied))
		} else if len(noisy) > 0 {
			detail = name + "; too noisy to tell from " + nameOf(t, noisy[0].Head)
		}
		f.Figures = append(f.Figures, figureOf(cmp.Or(t.Panel, t.Shared), best, detail))
		if i > 0 {
			continue
		}
		speed := "the fastest " + cmp.Or(phaseWord(best.Cell.Phase), "output")
		at := f.Figures[0].Value + " " + best.Metric.Unit + " with " + units.Load(best.Cell.Key)
		level, count := 1+len(tied), len(rows)+t.AllRows-len(t.Rows)
		switch named := fmt.Sprintf("%s has %s of %d %s: %s", name, speed, count, noun, at); {
		case level == len(t.Rows) && level < t.AllRows: // The tie may go on below the table's end.
			return Finding{}
		case level == count:
			f.Sentence = fmt.Sprintf("All %d %s tie for %s: %s", count, noun, speed, at)
		case level > 1:
			f.Sentence = fmt.Sprintf("%d of %d %s tie for %s: %s", level, count, noun, speed, at)
		case len(noisy) > 0 || words(named) > mostWords:
			f.Sentence = fmt.Sprintf("%s of %d %s is %s", phrase.Capitalized(speed), count, noun, at)
		default:
			f.Sentence = named
		}
	}
	return f
}

// hasSpeed reports whether a ratio may rest on a place, which may be nil.
func hasSpeed(p *query.Place) bool { return p.Trusted() && p.Value.Or(0) > 0 }

// words measures a sentence. A long name of a flag counts as several.
func words(sentence string) int { return max(len(strings.Fields(sentence)), len(sentence)/7) }

func tiedWith(leader, next string, others int) string {
	return leader + ", tied with " + next + phrase.UnlessZero(others-1, " and "+units.Int(others-1)+" more")
}

// nameOf names a row or a column without what its whole table shares.
func nameOf(t *query.Table, head query.Head) string {
	alike := lists.Mapped(t.Alike, func(at query.Coordinate) string { return at.Value().Said })
	parts := lists.Mapped(head, func(at query.Coordinate) string {
		return cmp.Or(at.Said().Without(alike...).String(), at.Value().Said)
	})
	if strings.HasPrefix(parts[0], "no ") { // "no mmap leads" would say that none does.
		parts[0] = "“" + parts[0] + "”"
	}
	return phrase.Aside(parts[0], units.Join(", ", parts[1:]...))
}

// mixed reports whether rows of one place differ in their test, which a filter on a test's name can let through.
func (o *study) mixed(rows []*query.Row) bool {
	test := o.Named("workload")
	return slices.ContainsFunc(rows, func(row *query.Row) bool { return row.Places[0].Fact(test) != rows[0].Places[0].Fact(test) })
}

// findLeader reads tables whose columns are rival setups.
func (o *study) findLeader(tables []*query.Table) (f Finding) {
	scope := o.panels[0].scope
	var contests []*contest
	for i, t := range tables {
		// Beside the phases, a whole request only repeats them.
		if p := o.panels[i]; p.scope == scope && (p.phase != run.EndToEnd || o.panels[0].phase == run.EndToEnd) {
			if len(contests) == 0 || contests[len(contests)-1].phase != p.phase {
				contests = append(contests, &contest{phase: p.phase, threshold: o.Threshold})
			}
			contests[len(contests)-1].add(t)
		}
	}
	contests = slices.DeleteFunc(contests, func(c *contest) bool { return !c.judge() })
	if len(contests) == 0 || 2*o.models < o.allModels {
		return f
	}
	if o.models == 1 {
		f = contests[0].crossover()
		f.phase = contests[0].phase
	}
	contests = slices.DeleteFunc(contests, func(c *contest) bool { return c.outcome == unclear })
	slices.SortStableFunc(contests, func(a, b *contest) int { return cmp.Compare(a.outcome, b.outcome) })
	if room := mostWords - words(scope); len(contests) > 0 && (f.Sentence == "" || words(f.Sentence) > room) {
		f.Sentence, f.phase = sentence(contests, room), contests[0].phase
	}
	if f.Sentence != "" && scope != "" {
		f.Sentence += " (" + scope + ")"
	}
	for _, c := range contests {
		f.Figures = append(f.Figures, c.figures()...)
		if failed := c.failures(); failed > 0 && c.outcome == leads {
			f.Notes = append(f.Notes, fmt.Sprintf("%s failed %s.", c.first().name, units.Count(failed, c.tests())))
		}
	}
	return f
}

// sentence tells the first outcome, and the second if there is room.
func sentence(contests []*contest, room int) string {
	c := contests[0]
	name, phase, average := c.first().name, phaseWord(c.phase), ""
	if slices.ContainsFunc(contests, func(c *contest) bool { return c.allRows > 1 }) {
		average = " on average"
	}
	if len(contests) > 1 {
		var both string
		switch other := contests[1]; {
		case c.outcome != leads:
		case other.outcome == leads && other.first().name == name:
			both = fmt.Sprintf("%s leads both %s and %s%s", name, phrase.Phase(c.phase), phrase.Phase(other.phase), average)
		case other.outcome == leads:
			both = fmt.Sprintf("%s leads %s and %s leads %s%s", name, phrase.Phase(c.phase), other.first().name, phrase.Phase(other.phase), average)
		case slices.Contains(other.tied(), name):
			both = fmt.Sprintf("%s leads %s%s and ties for %s", name, phrase.Phase(c.phase), average, phrase.Phase(other.phase))
		}
		if both != "" && words(both) <= room {
			return both
		}
	}
	switch c.outcome {
	case leads:
		return units.Join(" ", name, "leads", phase, "by", phrase.Margin(c.margin())) + average
	case someTie:
		if c.level == len(c.setups) {
			tie := " tie on average over their " + c.tests() + "s"
			if named := phrase.And(c.tied()) + tie; c.level == 2 && words(named) <= room {
				return named
			}
			return fmt.Sprintf("The %d setups%s", c.level, tie)
		}
		tie := " tie for the fastest " + cmp.Or(phase, "output") + average
		if named := phrase.And(c.tied()) + tie; c.level == 2 && words(named) <= room {
			return named
		}
		return fmt.Sprintf("%d of %d setups%s", c.level, len(c.setups), tie)
	}
	return fmt.Sprintf("The %d setups tie in every %s", len(c.setups), c.tests())
}

// phaseWord is empty for the phase that is the whole request.
func phaseWord(phase run.Phase) string {
	if phase == run.EndToEnd {
		return ""
	}
	return phrase.Phase(phase)
}

// gain writes a ratio above 1 as "+7%" or "2.2×".
func gain(ratio float64) string {
	if ratio >= 2 {
		return phrase.Margin(ratio)
	}
	return "+" + phrase.Margin(ratio)
}

func figureOf(label string, p *query.Place, detail string) Figure {
	return Figure{label, phrase.Figure(p.Value, p.Cell.Phase, p.Metric.Decimals), p.Metric.Unit, detail}
}
