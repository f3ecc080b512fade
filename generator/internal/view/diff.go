package view

import (
	"strings"

	"benchsite/generator/internal/chart"
	"benchsite/generator/internal/compare"
	"benchsite/generator/internal/run"
	"benchsite/generator/internal/setup"
	"benchsite/generator/internal/table"
	"benchsite/generator/internal/units"
)

// A Diff is all that a page says about the difference between two runs. The
// theme's diff-page.js makes the same in a browser, and a test holds it to that.
type Diff struct {
	Outcome  string
	Tone     string // "bad", "good" or "level"
	Reasons  string // why it is a regression
	Sentence string
	Sides    [2]DiffSide
	Warnings []string

	Settings     *table.Table // those that differ, or nil
	SettingsNote string
	Folds        []Fold
	Capacity     *table.Table // or nil
	CapacityNote string

	Sections []*Section
	Notes    []string
	Charts   []*chart.Chart
}

// A DiffSide introduces one of the two runs.
type DiffSide struct {
	Letter      string
	Title, Line string
	Href        string // of the run's page, or ""
}

// A Fold is a table that stays closed until the reader asks for it.
type Fold struct {
	Summary string
	Table   *table.Table
}

// NewDiff lays out a difference.
func NewDiff(d *compare.Difference) *Diff {
	grids := d.Grids()
	v := &Diff{
		Outcome:      d.Outcome(),
		Tone:         Tone(d),
		Reasons:      strings.Join(d.Reasons(), " · "),
		Sentence:     d.Sentence(),
		Sides:        [2]DiffSide{NewDiffSide("A", d.A), NewDiffSide("B", d.B)},
		Warnings:     d.Warnings,
		Settings:     settingsTable("Settings that differ", "changes", d.Settings.Changed, "not set"),
		SettingsNote: settingsNote(d),
		Folds:        settingFolds(d.Settings),
		Capacity:     capacityShifts(compare.Shifts(grids)),
		CapacityNote: d.BudgetNote(),
		Charts:       diffCharts(d, grids),
	}
	for i := range grids {
		v.Sections = append(v.Sections, diffSection(&grids[i], d.Threshold))
	}
	for _, note := range []string{d.NoiseNote(), d.RateNote(), d.UnmatchedNote()} {
		if note != "" {
			v.Notes = append(v.Notes, note)
		}
	}
	return v
}

// Tone returns the class that colours the outcome of a diff.
func Tone(d *compare.Difference) string {
	switch {
	case d.Regression:
		return "bad"
	case d.Improved():
		return "good"
	}
	return "level"
}

// NewDiffSide introduces a run, without a link.
func NewDiffSide(letter string, r *run.Run) DiffSide {
	side := DiffSide{Letter: letter, Title: r.Heading(), Line: joinKnown(" · ", EngineLine(r), Day(r))}
	if side.Title != r.ID {
		side.Line = joinKnown(" · ", side.Line, r.ID)
	}
	return side
}

// PairLabel names two runs by the ends of their ids, from the word in which they part.
func PairLabel(a, b *run.Run) string {
	shared := 0
	for i := range min(len(a.ID), len(b.ID)) {
		if a.ID[i] != b.ID[i] {
			break
		}
		// Keep one word before the difference: "run-2" says more than "2".
		if a.ID[i] == '-' {
			shared = strings.LastIndexByte(a.ID[:i], '-') + 1
		}
	}
	if shared == 0 {
		return a.ID + " → " + b.ID
	}
	return "…" + a.ID[shared:] + " → …" + b.ID[shared:]
}

func settingsNote(d *compare.Difference) string {
	count := "No recorded setting differs."
	if n := len(d.Settings.Changed); n == 1 {
		count = "One recorded setting differs."
	} else if n > 1 {
		count = units.Int(n) + " recorded settings differ."
	}
	return joinKnown(" ", count, d.LaunchNote())
}

func settingFolds(s setup.Difference) []Fold {
	var folds []Fold
	for _, fold := range []struct {
		title, absent string
		pairs         []setup.Pair
	}{
		{"The same in both", "", s.Same},
		{"Recorded for one run only", "unknown", s.Unknown},
		{"Ports, paths and the like, which do not count", "not set", s.Incidental},
	} {
		if t := settingsTable(fold.title, "dense", fold.pairs, fold.absent); t != nil {
			folds = append(folds, Fold{fold.title + " (" + units.Int(len(fold.pairs)) + ")", t})
		}
	}
	return folds
}

// settingsTable lists settings, with the word absent for a run that lacks one.
func settingsTable(caption, class string, pairs []setup.Pair, absent string) *table.Table {
	if len(pairs) == 0 {
		return nil
	}
	value := func(text string, has bool, class string) table.Cell {
		if !has {
			return table.Cell{Text: absent, Tone: table.Unset}
		}
		return table.Cell{Text: text, Look: class}
	}
	t := &table.Table{Caption: caption, Class: "settings " + class, Head: []table.Cell{{Text: "Setting"}, {Text: "A"}, {Text: "B"}}}
	for _, p := range pairs {
		name := table.Cell{Text: p.Label}
		if p.Group == setup.GroupLaunch {
			name.Look = "flag"
		}
		a, b := compare.PairTexts(p)
		t.Rows = append(t.Rows, []table.Cell{name, value(a, p.InA, "was"), value(b, p.InB, "now")})
	}
	return t
}

func capacityShifts(shifts []compare.Shift) *table.Table {
	if len(shifts) == 0 {
		return nil
	}
	t := &table.Table{
		Caption: "Capacity lost and gained", Class: "shifts",
		Head: []table.Cell{{Text: "Context"}, {Text: "Most served, A → B"}, {Text: "Cells"}},
	}
	for _, s := range shifts {
		t.Rows = append(t.Rows, []table.Cell{
			{Text: s.Row, Note: s.Phase.Label()},
			{Text: s.Most},
			{Text: verdictWords[s.Verdict] + ": " + s.Loads, Note: s.Why, Tone: table.Tone(s.Verdict)},
		})
	}
	return t
}

var verdictWords = map[compare.Verdict]string{compare.Lost: "Lost", compare.Gained: "Gained"}
