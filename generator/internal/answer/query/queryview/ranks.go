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

// mostRanks bounds the bars or strips of a plot. query-draw.js has the same limit.
const mostRanks = 100

// rankedBars draws a bar for each row that has a valid figure, beside its facts.
func (w *writer) rankedBars(c *chart.Chart) (*Plot, error) {
	m, longest := w.metrics[0], 0.0
	c.Heads = slices.Concat([]string{axisLabel(w.RowAxis)}, lists.Mapped(w.Facts, func(dim *query.Dimension) string { return dim.Label }), []string{cmp.Or(m.Unit, m.Label)})
	for i, row := range w.Rows {
		place := row.Places[0]
		if place.Status() != run.Valid || !place.Value.Known() {
			continue
		}
		bar := chart.Mark{Share: max(0, place.Value.Or(0)), Href: w.Href(place.Run), Label: units.Join(" · ", units.Figure(place.Value, m.Decimals, m.Unit), w.detail(place))}
		c.Ranks = append(c.Ranks, chart.Rank{
			Name: units.Join(" · ", joined(w.rows[i]), place.Open), Href: bar.Href, Figure: c.Y.Figure(place.Value.Or(0)), Marks: []chart.Mark{bar},
			Facts: lists.Mapped(w.Facts, func(dim *query.Dimension) string { return cmp.Or(facts(row, dim), units.Missing) }),
		})
		longest = max(longest, bar.Share)
	}
	if c.Empty() {
		return nil, errNothingToDraw
	}
	for _, rank := range c.Ranks {
		rank.Marks[0].Share /= cmp.Or(longest, 1)
	}
	if m.Better == metric.Lower {
		c.Note = units.Join(" · ", c.Note, "lower is better")
	}
	return ranked(c, append(w.warnings("bars", "columns"), sizesFromNames(c.Ranks)...), len(w.Rows)-len(c.Ranks), "without a valid figure"), nil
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
	key := "A dot is a share of the best at its " + inSentence(w.RowAxis) + ", coloured if it is the best or ties. A cross is a failure."
	if w.CommonRows > 0 {
		c.Heads[1] = "Mean"
		key += " The mean is geometric, over the " + units.Int(w.CommonRows) + " of " + units.Int(len(w.Rows)) + " that every strip has."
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
			dot := chart.Mark{Share: row.OfBest(i), Best: place.Best, Href: w.Href(place.Run)}
			said := units.Figure(place.Value, c.Y.Decimals, c.Y.Unit) + " · " + percent(dot.Share) + " of the best"
			if dot.Failed = place.Status() == run.Error || place.Status() == run.OverCapacity; dot.Failed {
				said = place.Status().Label()
			} else if dot.Share == 0 {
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
	return ranked(c, append([]string{key}, w.warnings("comparisons", "strips")...), left, "without a valid figure or a rival"), nil
}

func percent(share float64) string { return units.Fixed(100*share, 1) + "%" }

// ranked keeps the first ranks of a chart, and notes what is left out.
func ranked(c *chart.Chart, notes []string, left int, why string) *Plot {
	if len(c.Ranks) > mostRanks {
		notes = append(notes, "These are the first "+units.Int(mostRanks)+" of "+units.Int(len(c.Ranks))+".")
		c.Ranks = c.Ranks[:mostRanks]
	}
	if left > 0 {
		notes = append(notes, "Not drawn: "+units.Count(left, "measurement")+" "+why+".")
	}
	return &Plot{c, notes}
}
