package effects

import (
	"cmp"
	"slices"

	"benchsite/generator/internal/answer/comparison"
	"benchsite/generator/internal/answer/diff/diffview"
	"benchsite/generator/internal/answer/match"
	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/setup"
	"benchsite/generator/internal/model/units"
	"benchsite/generator/internal/render/chart"
	"benchsite/generator/internal/render/panel"
	"benchsite/generator/internal/render/phrase"
	"benchsite/generator/internal/render/table"
)

// A SettingView shows what the values of one setting did.
type SettingView struct {
	ID, Label string
	Rankings  []RankingView
	Caveats   []string
	// Effects holds the evidence: first for the spans, then for the other values.
	Effects []*EffectView
	// Unlisted counts the values that the rankings leave out.
	Unlisted string
}

// A RankingView shows values against a reference, and says which is fastest.
type RankingView struct {
	Scope     string
	Sentences []string
	Table     *table.Table
}

// An EffectView shows what one change of a setting did.
type EffectView struct {
	Values, Setup string
	Parts         []EffectPart
	Support       string
	Sentences     []string
	Tables        []*table.Table // a matrix for each phase, then the pairs
	Unlisted      string
	Open          bool // unfolded at first
}

// An EffectPart is one part of an effect's summary.
type EffectPart struct {
	Text    string
	Verdict match.Verdict
}

// Options say how much of a setting is shown, and how. A count of 0 is no limit.
type Options struct {
	Threshold float64
	// Values counts the rows of a setting's rankings, Effects the changes of it
	// that are shown in full, and Pairs the pairs of all those.
	Values, Effects, Pairs int
	// Links is nil where there are no pages to link to. Runs then go by their ids.
	Links *panel.Links
}

// firstOf returns the first n items, or all for 0.
func firstOf[T any](items []T, n int) []T {
	if n == 0 {
		return items
	}
	return items[:min(n, len(items))]
}

// NewSettingView lays out a setting.
func NewSettingView(s *SettingEffects, o Options) *SettingView {
	v := &SettingView{Label: s.Label}
	var spans, others []*Effect
	listed, unlisted := 0, 0
	for _, r := range s.Rankings {
		if o.Values > 0 && listed >= o.Values {
			unlisted += len(r.Effects)
			continue
		}
		rows := slices.Clone(r.Effects)
		if o.Values > 0 && len(rows) > o.Values { // The slowest stays, as the span ends there.
			unlisted += len(rows) - o.Values
			rows = slices.Delete(rows, o.Values-1, len(rows)-1)
		}
		listed += max(len(rows), o.Values/5)
		view := RankingView{scope(r.Setups, r.Effects...), RankingSentences(r, o.Threshold), valuesTable(s, r, rows)}
		if o.Links != nil && r.Setups > 1 {
			addStrips(view.Table, r, rows)
			view.Scope += " · each dot is a model on one machine, against " + comparison.Value(rows[0].From) + " · grey is level or mixed · log scale, hollow beyond it"
		}
		v.Rankings = append(v.Rankings, view)
		for _, span := range r.Spans {
			spans = lists.AppendNew(spans, span.Effect)
		}
		others = append(others, rows...)
	}
	if unlisted > 0 {
		v.Unlisted = "Not listed: " + units.Count(unlisted, "value") + ", which “benchsite effects” lists."
	}
	others = slices.DeleteFunc(others, func(e *Effect) bool { return len(e.Pairs) == 0 || slices.Contains(spans, e) })
	effects := slices.Concat(spans, others)
	v.Caveats = comparison.AllWarnings(Pairs(effects...))
	effects = firstOf(effects, o.Effects)
	o.Pairs = (o.Pairs + len(effects) - 1) / len(effects)
	for _, e := range effects {
		v.Effects = append(v.Effects, newEffectView(s, e, o))
	}
	return v
}

// scope names the one setup that some effects are of, or counts the several.
func scope(setups int, effects ...*Effect) string {
	if setups > 1 {
		return units.Count(setups, "setup")
	}
	return setup.Title(Pairs(effects...)[0].A)
}

func valuesTable(s *SettingEffects, r *ValueRanking, rows []*Effect) *table.Table {
	reference := comparison.Value(rows[0].From)
	t := &table.Table{Caption: s.Label + " against " + reference + ", " + scope(r.Setups, r.Effects...), Class: "dense values", Head: table.Texts("Value")}
	for _, span := range r.Spans {
		t.Head = append(t.Head, table.Cell{Text: span.Phase.Phase.Label()})
	}
	t.Head = append(t.Head, table.Cell{Text: "Evidence", Left: true})
	for _, e := range rows {
		row := []table.Cell{{Text: comparison.Value(e.To), Look: "wrap"}}
		for _, span := range r.Spans {
			cell := table.Cell{Text: units.Missing, Tone: table.Absent}
			if p := e.Phase(span.Phase.Phase); p != nil {
				cell = meanCell(run.Of(p.Percent), p.Verdict)
				cell.Note, cell.Look = agreement(p), ""
				if p.varies() {
					cell.Detail = p.Setups.span()
				}
			} else if len(e.Pairs) == 0 {
				cell = table.Cell{Text: units.Change(0), Tone: table.Same}
			}
			if span.Decided() && e.To == span.Best && !span.Shared {
				cell.Badge = "Fastest"
			}
			row = append(row, cell)
		}
		evidence := table.Cell{Text: "the reference", Left: true, Look: "wrap", Note: capacityText(e)}
		if len(e.Pairs) > 0 {
			evidence.Text = units.Count(len(e.Pairs), "pair")
		}
		t.Body = append(t.Body, append(row, evidence))
	}
	return t
}

func meanCell(percent run.Number, verdict match.Verdict) table.Cell {
	if verdict == Mixed {
		return table.Cell{Text: "▲▼ " + units.Change(percent.Or(0)), Tone: table.Tone(verdict)}
	}
	return diffview.ChangeCell(match.Change{Verdict: verdict, Percent: percent})
}

func newEffectView(s *SettingEffects, e *Effect, o Options) *EffectView {
	const mostCells = 120 // A matrix of more has pairs of too many shapes to be read.
	v := &EffectView{
		Values: comparison.Value(e.From) + " → " + comparison.Value(e.To), Setup: scope(e.Setups, e), Support: units.Count(len(e.Pairs), "pair"),
		Sentences: EffectSentences(e, o.Threshold),
	}
	for _, p := range e.Phases {
		part := EffectPart{p.Phase.Label() + " " + units.Change(p.Percent), p.Verdict}
		if p.Verdict == Mixed || p.Crossover {
			part = EffectPart{p.Phase.Label() + " mixed", Mixed}
		}
		if p.varies() {
			part.Text += " (" + p.Setups.span() + ")"
		}
		v.Parts = append(v.Parts, part)
	}
	if text := capacityText(e); text != "" {
		v.Parts = append(v.Parts, EffectPart{text, match.Same})
	}
	caption := " for " + s.Label + " " + v.Values + ", " + v.Setup
	if !e.Partial && (len(e.Cells) <= mostCells || o.Links == nil) {
		grids, means := e.Grids()
		for _, g := range grids {
			t := diffview.ChangeMatrix(&g, func(c *match.Cell) table.Cell { return effectCell(means[c], len(e.Pairs)) })
			t.Caption, t.Head[0].Text = g.Phase.Label()+caption, g.Phase.Label()
			v.Tables = append(v.Tables, t)
		}
	}
	pairs := firstOf(e.Pairs, o.Pairs)
	v.Tables = append(v.Tables, pairsTable("Pairs"+caption, pairs, o.Links))
	if rest := len(e.Pairs) - len(pairs); rest > 0 {
		v.Unlisted = "The figures also rest on " + units.Count(rest, "further pair") + ", which “benchsite effects” lists."
	}
	return v
}

func effectCell(c *CellEffect, pairs int) table.Cell {
	if c == nil {
		return table.Cell{Text: units.Missing, Tone: table.Absent}
	}
	cell := diffview.ChangeCell(c.Change)
	if c.Percent.Known() {
		cell = meanCell(c.Percent, c.Verdict)
	} else if c.Verdict == Mixed {
		cell.Text = units.Missing
	}
	count := func(n int, how string) string {
		if n == 0 || n == c.Pairs {
			return ""
		}
		return how + " in " + units.Int(n)
	}
	cell.Detail = units.Join(", ", count(c.Gained, "gained"), count(c.Lost, "lost"))
	if c.Pairs < pairs {
		cell.Note = units.Count(c.Pairs, "pair")
	}
	return cell
}

// pairsTable names each pair by what tells it from the others.
func pairsTable(caption string, pairs []*comparison.Comparison, links *panel.Links) *table.Table {
	t := &table.Table{Caption: caption, Class: "dense pairs", Head: []table.Cell{{Text: "Pair"}, {Text: "Change", Left: true}}}
	for _, c := range pairs {
		t.Body = append(t.Body, []table.Cell{
			{Text: c.A.ID + " → " + c.B.ID, Look: "wrap"}, {Text: phrase.Capitalized(comparison.Summary(c)), Left: true, Look: "wrap"},
		})
	}
	if links != nil {
		firsts := lists.Mapped(pairs, func(c *comparison.Comparison) *run.Run { return c.A })
		for i, label := range setup.Labels(firsts) {
			t.Body[i][0].Text, t.Body[i][0].Href = label.String(), links.Diff(pairs[i].A, pairs[i].B)
		}
	}
	return t
}

// SettingsTable ranks settings by how much they matter. Href leads to the ith.
func SettingsTable(settings []*SettingEffects, threshold float64, href func(i int) string) *table.Table {
	t := &table.Table{Caption: "Settings by their effect", Class: "settings-ranked", Head: []table.Cell{
		{Text: "Setting"}, {Text: "Effect", Left: true}, {Text: "Setups"},
	}}
	for i, s := range settings {
		r := s.Rankings[0]
		t.Body = append(t.Body, []table.Cell{
			{Text: s.Label, Href: href(i), Look: "wrap"},
			{Text: phrase.Capitalized(RankingHeadline(r, threshold)) + ".", Left: true, Look: "wrap"},
			{Text: units.Int(r.Setups)},
		})
	}
	return t
}

// NewConfounded lays out a comparison that no single setting explains.
func NewConfounded(c *comparison.Comparison, links panel.Links) comparison.Item {
	return comparison.NewItem(c, setup.Title(c.A), comparison.Summary(c), WhyConfounded(c), links)
}

// addStrips puts a dot for each setup before each phase's figures, in a table of [valuesTable].
func addStrips(t *table.Table, r *ValueRanking, rows []*Effect) {
	t.Class += " dotted"
	ticks := make([]table.Cell, len(t.Head))
	ticks[0].Text = "Change"
	for i, span := range slices.Backward(r.Spans) {
		phase, column := span.Phase.Phase, i+1
		strips, labels := stripsOf(lists.Mapped(rows, func(e *Effect) *PhaseEffect { return e.Phase(phase) }))
		t.Head[column].Text = "Median"
		t.Head = slices.Insert(t.Head, column, table.Cell{Text: phase.Label(), Left: true, Look: "dots"})
		for row, marks := range strips {
			t.Body[row] = slices.Insert(t.Body[row], column, table.Cell{Picture: marks.Strip(), Look: "dots"})
		}
		ticks = slices.Insert(ticks, column, table.Cell{Picture: chart.Ticks(labels), Look: "dots"})
	}
	t.Foot = [][]table.Cell{ticks}
}

// stripsOf places changes by their logarithms, on the narrowest scale that holds nine in ten. The reference's phase is nil.
func stripsOf(phases []*PhaseEffect) (strips []chart.Marks, ticks [3]string) {
	for _, reach := range []float64{25, 100, 300, 900} {
		strips, ticks = make([]chart.Marks, len(phases)), [3]string{"−" + units.Short(100-1e4/(100+reach)) + "%", "same", "+" + units.Short(reach) + "%"}
		all, beyond := 0, 0
		for i, p := range phases {
			for _, dot := range cmp.Or(p, &PhaseEffect{}).Setups {
				share, look := (1+comparison.LogRatio(dot.Percent)/comparison.LogRatio(reach))/2, string(dot.Verdict)
				if all++; share < 0 || share > 1 {
					share, look, beyond = min(max(share, 0), 1), look+" beyond", beyond+1
				}
				strips[i] = append(strips[i], chart.Mark{Share: share, Look: look, Label: setup.Title(dot.Run) + ": " + units.Change(dot.Percent)})
			}
		}
		if 10*beyond <= all {
			break
		}
	}
	return strips, ticks
}
