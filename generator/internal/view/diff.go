package view

import (
	"cmp"
	"strings"

	"benchsite/generator/internal/chart"
	"benchsite/generator/internal/compare"
	"benchsite/generator/internal/run"
	"benchsite/generator/internal/setup"
	"benchsite/generator/internal/table"
	"benchsite/generator/internal/units"
	"benchsite/generator/internal/words"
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
		Outcome:      words.DiffOutcome(d),
		Tone:         Tone(d),
		Reasons:      strings.Join(words.DiffReasons(d), " · "),
		Sentence:     words.DiffSentence(d),
		Sides:        [2]DiffSide{NewDiffSide("A", d.A), NewDiffSide("B", d.B)},
		Warnings:     words.Warnings(d),
		Settings:     ChangedSettings(d),
		SettingsNote: words.DiffSettings(d),
		Folds:        settingFolds(d.Settings),
		Capacity:     CapacityShifts(grids),
		CapacityNote: words.DiffBudget(d),
		Notes:        words.DiffNotes(d),
		Charts:       diffCharts(d, grids),
	}
	for i := range grids {
		v.Sections = append(v.Sections, diffSection(d, &grids[i]))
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
	side := DiffSide{Letter: letter, Title: r.Heading(), Line: words.Join(" · ", EngineLine(r), Day(r))}
	if side.Title != r.ID {
		side.Line = words.Join(" · ", side.Line, r.ID)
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

// ChangedSettings lists the settings that differ, and is nil when none does.
func ChangedSettings(d *compare.Difference) *table.Table {
	return settingsTable("Settings that differ", "changes", d.Settings.Changed, "not set")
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
		t.Rows = append(t.Rows, []table.Cell{name, value(p.A, p.InA, "was"), value(p.B, p.InB, "now")})
	}
	return t
}

// textColumns returns the head of a table of words.
func textColumns(first, second, third string) []table.Cell {
	return []table.Cell{{Text: first}, {Text: second, Left: true}, {Text: third, Left: true}}
}

// CapacityShifts lists the loads that were lost and gained, and is nil when none was.
func CapacityShifts(grids []compare.Grid) *table.Table {
	shifts := compare.Shifts(grids)
	if len(shifts) == 0 {
		return nil
	}
	t := &table.Table{Caption: "Capacity lost and gained", Class: "shifts", Head: textColumns("Context", "Most served, A → B", "Cells")}
	for _, s := range shifts {
		most, loads, why := words.DiffShift(s)
		t.Rows = append(t.Rows, []table.Cell{
			{Text: s.Row.Label, Note: s.Row.First.Phase.Label()},
			{Text: most, Left: true},
			{Text: loads, Note: why, Tone: table.Tone(s.Verdict), Left: true},
		})
	}
	return t
}
