package queryview

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"benchsite/generator/internal/answer/query"
	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/metric"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/setup"
	"benchsite/generator/internal/model/units"
	"benchsite/generator/internal/render/chart"
)

// bars draws a bar for each valid figure: ranked, beside its facts, or in a group for each column.
func (w *writer) bars(p *query.Plot, c *chart.Chart) (*Plot, error) {
	m, low, high := w.metrics[0], 0.0, 0.0
	notes := w.warnings("bars", "groups")
	switch {
	case p.Ranked:
		c.Heads = append([]string{axisLabel(w.RowAxis)}, w.factHeads()...)
	case len(w.Rows) > 1:
		c.Heads = []string{axisLabel(w.ColumnAxis), axisLabel(slices.Concat(w.RowAxis, w.Split))}
		notes = w.warnings("colours", "groups")
	default:
		c.Heads, c.Note = []string{axisLabel(w.ColumnAxis)}, units.Join(" · ", c.Note, joined(w.rows[0]))
	}
	for column := range w.Columns {
		for i, row := range w.Rows {
			place := row.Places[column]
			value, ok := w.height(place).Get()
			if !ok {
				continue
			}
			bar := chart.Mark{Share: value, Href: w.Href(place.Run), Label: units.Join(" · ", units.Figure(place.Value, m.Decimals, m.Unit), w.detail(place))}
			rank := chart.Rank{Name: w.columnName(column), Figure: c.Y.Figure(value)}
			if p.Ranked {
				rank.Name, rank.Href, rank.Facts = units.Join(" · ", joined(w.rows[i]), place.Open), bar.Href, w.facts(row)
			} else if len(w.Rows) > 1 {
				rank.Facts, bar.Style = []string{joined(w.rows[i])}, i
			}
			rank.Marks = chart.Marks{bar}
			c.Ranks, low, high = append(c.Ranks, rank), min(low, value), max(high, value)
		}
	}
	for _, rank := range c.Ranks {
		bar, span := &rank.Marks[0], cmp.Or(high-low, 1)
		bar.From, bar.Share = -low/span, (bar.Share-low)/span
	}
	if c.Heads = append(c.Heads, cmp.Or(m.Unit, m.Label)); c.Y.Change {
		c.Heads[len(c.Heads)-1] = "Change"
	}
	if m.Better == metric.Lower {
		c.Note = units.Join(" · ", c.Note, "lower is better")
	}
	return newPlot(c, append(notes, sizesFromNames(c.Ranks)...), w.invalid(), "a valid figure")
}

// sizesFromNames moves a remark that many facts repeat into one note.
func sizesFromNames(ranks []chart.Rank) []string {
	count := 0
	for _, rank := range ranks {
		found := false
		for i, fact := range rank.Facts {
			size, cut := strings.CutSuffix(fact, setup.FromName)
			rank.Facts[i], found = strings.TrimSpace(size), found || cut
		}
		count += lists.OneIf(found)
	}
	if count == 0 {
		return nil
	}
	return []string{"Beside " + units.Count(count, "bar") + ", the size is from the model's name."}
}

// strips draws for each column its figures as shares of the best of their rows.
// They are ranked as the foot of a table is: by their mean or, without one, by wins.
func (w *writer) strips(c *chart.Chart) (*Plot, error) {
	if w.ranked == 0 {
		return nil, errors.New("form=dots needs valid figures of one cell from two values of lines=; choose others, or write form=bars")
	}
	c.Strips, c.Heads = true, []string{axisLabel(w.ColumnAxis), "Wins"}
	key := "Each dot is one " + inSentence(w.RowAxis) + ", as a share of its best: coloured if it is the best or ties. A cross is a failure."
	if w.CommonRows > 0 {
		c.Heads[1] = "Mean"
		key += " The mean is geometric, over the " + units.Count(w.CommonRows, "dot") + " that every strip has."
	}
	left := 0
	for _, column := range slices.SortedStableFunc(slices.Values(w.Columns), func(a, b *query.Column) int {
		return cmp.Or(cmp.Compare(b.OfBest.Or(0), a.OfBest.Or(0)), b.Wins-a.Wins)
	}) {
		i := slices.Index(w.Columns, column)
		strip := chart.Rank{Name: w.columnName(i), Figure: units.Int(column.Wins)}
		if w.CommonRows > 0 {
			strip.Figure = percent(column.OfBest.Or(0))
		}
		for r, row := range w.Rows {
			place := row.Places[i]
			if place == nil {
				continue
			}
			dot := chart.Mark{Share: row.OfBest(i), Href: w.Href(place.Run)}
			said := units.Figure(place.Value, c.Y.Decimals, c.Y.Unit) + " · " + percent(dot.Share) + " of the best"
			switch {
			case place.Status() == run.Error || place.Status() == run.OverCapacity:
				dot.Look, said = chart.Failed, place.Status().Label()
			case place.Best:
				dot.Look = chart.Best
			case row.Leader < 0 || !place.Trusted():
				left++
				continue
			}
			dot.Label = units.Join(" · ", joined(w.rows[r]), said, w.detail(place))
			strip.Marks = append(strip.Marks, dot)
		}
		if len(strip.Marks) > 0 {
			c.Ranks = append(c.Ranks, strip)
		}
	}
	return newPlot(c, append([]string{key}, w.warnings("comparisons", "strips")...), left, "a valid figure or a rival")
}

func percent(share float64) string { return units.Fixed(100*share, 1) + "%" }
