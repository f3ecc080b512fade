package diffview

import (
	"cmp"
	"slices"
	"strings"

	"benchsite/generator/internal/answer/diff"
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

// A Page is all that a page says about the difference between two runs. The
// theme's diff-page.js makes the same in a browser, and a test holds it to that.
type Page struct {
	Outcome  string
	Tone     string // "bad", "good" or "level"
	Reasons  string // why it is a regression
	Sentence string
	// Headline and Lines say the same as Sentence, in short pieces.
	Headline string
	Lines    []string
	Sides    [2]Side
	Warnings []string

	Settings     *table.Table // those that differ, or nil
	SettingsNote string
	Folds        []Fold
	Capacity     *table.Table // or nil
	CapacityNote string

	Sections []*panel.Section
	Notes    []string
	Charts   []*chart.Chart

	d *diff.Difference
}

// A Side introduces one of the two runs.
type Side struct {
	Letter      string
	Title, Line string
	Apart       string // the settings that tell it from the other
	Href        string // of the run's page, or ""
}

// A Fold is a table that the reader can open and close.
type Fold struct {
	Summary string
	Table   *table.Table
	Open    bool // at first
}

// NewPage lays out a difference. With the address of the same pair on the compare
// page, which shows any metric cell by cell, it links there.
func NewPage(d *diff.Difference, address string) *Page {
	grids := d.Grids()
	v := &Page{
		Outcome:      diff.Label(d),
		Tone:         Tone(d),
		Reasons:      strings.Join(diff.Reasons(d), " · "),
		Sentence:     diff.Sentence(d),
		Sides:        [2]Side{NewSide("A", d.A), NewSide("B", d.B)},
		Warnings:     diff.Warnings(d),
		Settings:     changedSettings(d),
		SettingsNote: diff.SettingsNote(d),
		Folds:        settingFolds(d.Settings),
		Capacity:     capacityShifts(grids),
		CapacityNote: diff.BudgetNote(d),
		Notes:        diff.Notes(d),
		Charts:       newCharts(d, grids),
		d:            d,
	}
	v.Headline, v.Lines = diff.Head(d)
	v.Sides[0].Apart, v.Sides[1].Apart = diff.Apart(d)
	for i := range grids {
		v.Sections = append(v.Sections, newSection(d, &grids[i], address))
	}
	return v
}

// MainSections returns the sections that the diff's answer is about, or else the first.
func (v *Page) MainSections() []*panel.Section {
	if main, _ := lists.Partition(v.Sections, func(s *panel.Section) bool { return isMain(v.d, s.Phase) }); len(main) > 0 {
		return main
	}
	return v.Sections[:min(1, len(v.Sections))]
}

// isMain reports whether a phase has a part in a diff's answer beyond being level.
func isMain(d *diff.Difference, phase run.Phase) bool {
	return slices.ContainsFunc(d.Moves(), func(m diff.Move) bool { return m.Phase == phase }) ||
		slices.ContainsFunc(d.Totals, func(t diff.Trend) bool { return t.Phase == phase && d.WithinNoise(t) }) ||
		slices.ContainsFunc(d.Cells, func(c match.Cell) bool {
			return c.Phase == phase && c.Verdict != match.Same && c.Verdict != match.Incomparable
		})
}

var outcomeTones = map[diff.Outcome]string{diff.OutcomeRegression: "bad", diff.OutcomeImprovement: "good"}

// Tone returns the class that colours the outcome of a diff.
func Tone(d *diff.Difference) string { return cmp.Or(outcomeTones[d.Outcome()], "level") }

// NewSide introduces a run, without a link.
func NewSide(letter string, r *run.Run) Side {
	side := Side{Letter: letter, Title: r.Heading(), Line: units.Join(" · ", phrase.EngineLine(r), phrase.Day(r))}
	if side.Title != r.ID {
		side.Line = units.Join(" · ", side.Line, r.ID)
		if name := diff.ShortName(r); name != side.Title && (r.Title == "" || r.Label != "") {
			side.Title = units.Join(" · ", side.Title, name)
		}
	}
	return side
}

func settingFolds(s setup.Difference) []Fold {
	var folds []Fold
	for i, fold := range []struct {
		title, absent string
		pairs         []setup.Pair
	}{
		{"Other facts that differ", "not stated", s.Extra},
		{"The same in both", "", s.Same},
		{"Not known for both runs", "unknown", s.Unknown},
		{"Ports, paths and the like, which do not count", "not set", s.Incidental},
	} {
		if t := settingsTable(fold.title, "dense", fold.pairs, fold.absent); t != nil {
			folds = append(folds, Fold{fold.title + " (" + units.Int(len(fold.pairs)) + ")", t, i == 0})
		}
	}
	return folds
}

// changedSettings lists the settings that differ, and is nil when none does.
func changedSettings(d *diff.Difference) *table.Table {
	return settingsTable("Settings that differ", "changes", d.Settings.Rows(), "not set")
}

// settingsTable lists settings, with the word absent for a run that lacks one.
func settingsTable(caption, class string, pairs []setup.Pair, absent string) *table.Table {
	if len(pairs) == 0 {
		return nil
	}
	value := func(text string, has bool, class string) table.Cell {
		if !has {
			return table.Cell{Text: absent, Tone: table.Unset, Left: true}
		}
		return table.Cell{Text: cmp.Or(text, `""`), Look: class, Left: true, Code: true}
	}
	t := &table.Table{Caption: caption, Class: "settings " + class, Head: textColumns("Setting", "A", "B")}
	for _, p := range pairs {
		name := table.Cell{Text: p.Label}
		if !p.Group.Described() {
			name.Look = "flag"
		}
		t.Body = append(t.Body, []table.Cell{name, value(p.A, p.InA, "was"), value(p.B, p.InB, "now")})
	}
	return t
}

// textColumns returns the head of a table of words.
func textColumns(first, second, third string) []table.Cell {
	return []table.Cell{{Text: first}, {Text: second, Left: true}, {Text: third, Left: true}}
}
