package view

import (
	"strconv"
	"strings"

	"benchsite/generator/internal/compare"
	"benchsite/generator/internal/setup"
	"benchsite/generator/internal/table"
	"benchsite/generator/internal/units"
)

// MostPairs bounds the pairs that an effect lists, and so the size of its page.
const MostPairs = 300

// An Effect shows what one change of a setting did.
type Effect struct {
	ID, Values, Setup string
	Parts             []compare.EffectPart
	Support           string
	Sentences         []string
	Caveats           []string
	Tables            []*table.Table // a matrix for each phase, then the pairs
	Unlisted          string
	Open              bool // unfolded at first
}

// NewEffect lays out an effect. The id is unique on its page.
func NewEffect(e *compare.Effect, id string, threshold float64, links Links) *Effect {
	v := &Effect{
		ID: id, Values: e.Values(), Setup: e.Setup, Parts: e.Parts(),
		Support: units.Count(len(e.Pairs), "pair"), Caveats: e.Caveats(),
	}
	for _, phase := range e.Phases {
		v.Sentences = append(v.Sentences, phase.Sentence(threshold))
	}
	grids, means := e.Grids()
	for _, g := range grids {
		v.Tables = append(v.Tables, effectMatrix(e, g, means))
	}
	pairs := &table.Table{Caption: "Pairs for " + e.String(), Class: "dense pairs", Head: []table.Cell{{Text: "Pair and its diff"}, {Text: "Change", Left: true}}}
	for _, pair := range e.Pairs[:min(len(e.Pairs), MostPairs)] {
		pairs.Rows = append(pairs.Rows, []table.Cell{
			{Text: pair.A.ID + " → " + pair.B.ID, Href: links.Diff(pair.A, pair.B), Look: "wrap"},
			{Text: sentenceCase(pair.String()), Left: true, Look: "wrap"},
		})
	}
	if rest := len(e.Pairs) - MostPairs; rest > 0 {
		v.Unlisted = "The figures also rest on " + units.Count(rest, "further pair") + ", which “benchsite effects” lists."
	}
	v.Tables = append(v.Tables, pairs)
	return v
}

func effectMatrix(e *compare.Effect, g compare.Grid, means map[*compare.Cell]*compare.CellEffect) *table.Table {
	t := &table.Table{Caption: g.Phase.Label() + " for " + e.String(), Class: "matrix change", Head: []table.Cell{{Text: g.Phase.Label()}}}
	for _, load := range g.Loads {
		t.Head = append(t.Head, table.Cell{Text: units.Load(load)})
	}
	for _, row := range g.Rows {
		cells := append(make([]table.Cell, 0, len(t.Head)), table.Cell{Text: row.Label})
		for _, c := range row.Cells {
			cells = append(cells, effectCell(means[c], len(e.Pairs)))
		}
		t.Rows = append(t.Rows, cells)
	}
	if len(g.Loads) == 1 { // One load reads better across than down.
		across := []table.Cell{t.Head[1]}
		t.Head = t.Head[:1]
		for _, row := range t.Rows {
			t.Head, across = append(t.Head, row[0]), append(across, row[1])
		}
		t.Rows = [][]table.Cell{across}
	}
	return t
}

func effectCell(c *compare.CellEffect, pairs int) table.Cell {
	if c == nil {
		return table.Cell{Text: units.Missing, Tone: table.Absent}
	}
	cell := table.Cell{Text: c.Text(), Tone: table.Tone(c.Verdict)}
	if c.Verdict == compare.Faster || c.Verdict == compare.Slower {
		cell.Look = "by" + strconv.Itoa(strength(c.Percent.Or(0)))
	}
	if c.Pairs < pairs {
		cell.Note = units.Count(c.Pairs, "pair")
	}
	return cell
}

// SettingsTable ranks settings by their largest effect. Href leads to one's effects.
func SettingsTable(settings []compare.SettingEffects, href func(*compare.Effect) string) *table.Table {
	t := &table.Table{Caption: "Settings by their largest effect", Class: "settings-ranked", Head: []table.Cell{
		{Text: "Setting"}, {Text: "Largest effect", Left: true}, {Text: "Pairs in all"},
	}}
	for _, s := range settings {
		largest := s.Largest()
		support := joinKnown(" · ", largest.Values(), largest.Setup, units.Count(len(largest.Pairs), "pair"))
		t.Rows = append(t.Rows, []table.Cell{
			{Text: s.Label, Href: href(largest), Look: "wrap"},
			{Text: sentenceCase(largest.Overall()), Note: support, Left: true, Look: "wrap"},
			{Text: units.Int(s.Pairs())},
		})
	}
	return t
}

// A Step is a comparison of two runs as an item of a list.
type Step struct {
	Title, Headline, Detail string
	A, B                    table.Cell // Text and Href
	Diff                    string
}

func newStep(c *compare.Comparison, title, headline, detail string, links Links) Step {
	return Step{
		Title: title, Headline: sentenceCase(headline), Detail: detail, Diff: links.Diff(c.A, c.B),
		A: table.Cell{Text: c.A.ID, Href: links.Run(c.A)}, B: table.Cell{Text: c.B.ID, Href: links.Run(c.B)},
	}
}

// NewConfounded lays out a comparison that no single setting explains.
func NewConfounded(c *compare.Confounded, links Links) Step {
	return newStep(&c.Comparison, setup.Title(c.A), c.String(), c.Explain(), links)
}

// sentenceCase capitalizes a text that starts with an ASCII word or a digit.
func sentenceCase(text string) string {
	first := min(1, len(text))
	return strings.ToUpper(text[:first]) + text[first:]
}
