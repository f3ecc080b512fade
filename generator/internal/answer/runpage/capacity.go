package runpage

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"benchsite/generator/internal/answer/pick"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
	"benchsite/generator/internal/render/phrase"
	"benchsite/generator/internal/render/table"
)

// Capacity shows how many users a run serves at each context for one speed.
type Capacity struct {
	Speed string // tok/s
	Table *table.Table
	// Ladders lets a script fill the table for another speed. It is JSON: for
	// each row a list of [users, speed per request or else why there is none].
	Ladders string
}

// newCapacity returns nil for a run that measured no speed per request.
func newCapacity(r *run.Run, minTPS float64) *Capacity {
	if !slices.ContainsFunc(r.Measurements, func(m run.Measurement) bool { return m.PerRequestTPS.Known() || m.PerRequestMeanTPS.Known() }) {
		return nil
	}
	ladders := pick.Ladders(r)
	if len(ladders) == 0 {
		return nil
	}
	t := &table.Table{Caption: "Capacity", Head: []table.Cell{
		{Text: "Context"}, {Text: "Users"}, {Text: "Tok/s each"}, {Text: "Next step up", Left: true},
	}}
	notes := phrase.Telling(ladders,
		func(l pick.Ladder) string { return l[0].Phase.Label() },
		func(l pick.Ladder) string { return l[0].Tool },
		func(l pick.Ladder) string { return units.Test(l[0].Test) })
	for i, ladder := range ladders {
		t.Body = append(t.Body, capacityRow(table.Cell{Text: units.Row(ladder[0].Key), Note: notes[i]}, ladder, minTPS))
		if slices.ContainsFunc(ladder, isMeanSpeed) {
			t.Head[2].Text = "Mean tok/s each"
		}
	}
	return &Capacity{run.Of(minTPS).String(), t, laddersJSON(ladders)}
}

// capacityRow is what the theme's capacity script also writes.
func capacityRow(context table.Cell, ladder pick.Ladder, minTPS float64) []table.Cell {
	row := []table.Cell{context, {Text: "None"}, {Text: units.Missing}, {Text: "Not measured", Left: true}}
	most, next := ladder.Capacity(minTPS)
	if most != nil {
		row[1].Text, row[2].Text = units.Int(most.Concurrency), units.Fixed(userSpeed(most).Or(0), 1)
	}
	if next != nil {
		why := cmp.Or(whyNoSpeed(next), units.Fixed(userSpeed(next).Or(0), 1)+" tok/s")
		row[3].Text = units.Count(next.Concurrency, "user") + ": " + why
	}
	return row
}

func userSpeed(m *run.Measurement) run.Number { return pick.LimitSpeed.Of(m, 0) }

func isMeanSpeed(m *run.Measurement) bool {
	_, mean := pick.SpeedEach(m)
	return mean
}

// whyNoSpeed is empty for a cell whose speed per request counts.
func whyNoSpeed(m *run.Measurement) string {
	switch {
	case m.Status != run.Valid:
		return strings.ToLower(m.Status.Label())
	case !userSpeed(m).Known():
		return "no speed recorded"
	}
	return ""
}

func laddersJSON(ladders []pick.Ladder) string {
	text := make([]byte, 0, 1024)
	for _, ladder := range ladders {
		opening := ",[["
		for _, m := range ladder {
			text = append(strconv.AppendInt(append(text, opening...), int64(m.Concurrency), 10), ',')
			if why := whyNoSpeed(m); why != "" {
				text = strconv.AppendQuote(text, why)
			} else {
				text = strconv.AppendFloat(text, userSpeed(m).Or(0), 'f', -1, 64)
			}
			opening = "],["
		}
		text = append(text, "]]"...)
	}
	return "[" + string(text[1:]) + "]"
}
