package view

import (
	"strconv"
	"strings"

	"benchsite/generator/internal/compare"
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
	Tables            []*Table // a matrix for each phase, then the pairs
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
	pairs := &Table{Caption: "Pairs for " + e.String(), Class: "dense pairs", Head: []Cell{{Text: "Pair and its diff"}, {Text: "Change", Class: "text"}}}
	for _, pair := range e.Pairs[:min(len(e.Pairs), MostPairs)] {
		pairs.Rows = append(pairs.Rows, []Cell{
			{Text: pair.A.ID + " → " + pair.B.ID, Href: links.Diff(pair.A, pair.B), Class: "wrap"},
			{Text: sentenceCase(pair.String()), Class: "text wrap"},
		})
	}
	if rest := len(e.Pairs) - MostPairs; rest > 0 {
		v.Unlisted = "The figures also rest on " + units.Count(rest, "further pair") + ", which “benchsite effects” lists."
	}
	v.Tables = append(v.Tables, pairs)
	return v
}

func effectMatrix(e *compare.Effect, g compare.Grid, means map[*compare.Cell]*compare.CellEffect) *Table {
	table := &Table{Caption: g.Phase.Label() + " for " + e.String(), Class: "matrix change", Head: []Cell{{Text: g.Phase.Label()}}}
	for _, load := range g.Loads {
		table.Head = append(table.Head, Cell{Text: units.Load(load)})
	}
	for _, row := range g.Rows {
		cells := append(make([]Cell, 0, len(table.Head)), Cell{Text: row.Label})
		for _, c := range row.Cells {
			cells = append(cells, effectCell(means[c], len(e.Pairs)))
		}
		table.Rows = append(table.Rows, cells)
	}
	if len(g.Loads) == 1 { // One load reads better across than down.
		across := []Cell{table.Head[1]}
		table.Head = table.Head[:1]
		for _, row := range table.Rows {
			table.Head, across = append(table.Head, row[0]), append(across, row[1])
		}
		table.Rows = [][]Cell{across}
	}
	return table
}

func effectCell(c *compare.CellEffect, pairs int) Cell {
	if c == nil {
		return Cell{Text: units.Missing, Class: "absent"}
	}
	cell := Cell{Text: c.Text(), Class: string(c.Verdict)}
	if c.Verdict == compare.Faster || c.Verdict == compare.Slower {
		cell.Class += " by" + strconv.Itoa(strength(c.Percent.Or(0)))
	}
	if c.Pairs < pairs {
		cell.Note = units.Count(c.Pairs, "pair")
	}
	return cell
}

// SettingsTable ranks settings by their largest effect. Href leads to one's effects.
func SettingsTable(settings []compare.SettingEffects, href func(*compare.Effect) string) *Table {
	table := &Table{Caption: "Settings by their largest effect", Class: "settings-ranked", Head: []Cell{
		{Text: "Setting"}, {Text: "Largest effect", Class: "text"}, {Text: "Pairs in all"},
	}}
	for _, s := range settings {
		largest := s.Largest()
		support := joinKnown(" · ", largest.Values(), largest.Setup, units.Count(len(largest.Pairs), "pair"))
		table.Rows = append(table.Rows, []Cell{
			{Text: s.Label, Href: href(largest), Class: "wrap"},
			{Text: sentenceCase(largest.Overall()), Note: support, Class: "text wrap"},
			{Text: units.Int(s.Pairs())},
		})
	}
	return table
}

// A Step is a comparison of two runs as an item of a list.
type Step struct {
	Title, Headline, Detail string
	A, B                    Cell // Text and Href
	Diff                    string
}

func newStep(c *compare.Comparison, title, headline, detail string, links Links) Step {
	return Step{
		Title: title, Headline: sentenceCase(headline), Detail: detail, Diff: links.Diff(c.A, c.B),
		A: Cell{Text: c.A.ID, Href: links.Run(c.A)}, B: Cell{Text: c.B.ID, Href: links.Run(c.B)},
	}
}

// NewConfounded lays out a comparison that no single setting explains.
func NewConfounded(c *compare.Confounded, links Links) Step {
	return newStep(&c.Comparison, compare.SetupLabel(c.A), c.String(), c.Explain(), links)
}

// sentenceCase capitalizes a text that starts with an ASCII word or a digit.
func sentenceCase(text string) string {
	first := min(1, len(text))
	return strings.ToUpper(text[:first]) + text[first:]
}
