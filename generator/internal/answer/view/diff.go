package view

import (
	"cmp"
	"slices"
	"strings"

	"benchsite/generator/internal/answer/compare"
	"benchsite/generator/internal/answer/words"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/setup"
	"benchsite/generator/internal/model/units"
	"benchsite/generator/internal/render/chart"
	"benchsite/generator/internal/render/table"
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

	telling []*Section
}

// A DiffSide introduces one of the two runs.
type DiffSide struct {
	Letter      string
	Title, Line string
	Href        string // of the run's page, or ""
}

// A Fold is a table that the reader can open and close.
type Fold struct {
	Summary string
	Table   *table.Table
	Open    bool // at first
}

// NewDiff lays out a difference.
func NewDiff(d *compare.Difference) *Diff { return NewLinkedDiff(d, "") }

// NewLinkedDiff is [NewDiff] with links to the same pair on the compare page,
// which shows any metric cell by cell.
func NewLinkedDiff(d *compare.Difference, address string) *Diff {
	grids, moves := d.Grids(), d.Moves()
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
		section := diffSection(d, &grids[i], moves, address)
		v.Sections = append(v.Sections, section)
		if tells(d, section.Phase, moves) {
			v.telling = append(v.telling, section)
		}
	}
	return v
}

// Telling returns the sections that the diff's answer is about, or else the first.
func (v *Diff) Telling() []*Section {
	if len(v.telling) == 0 {
		return v.Sections[:min(1, len(v.Sections))]
	}
	return v.telling
}

// tells reports whether a phase has a part in a diff's answer beyond being level.
func tells(d *compare.Difference, phase run.Phase, moves []compare.Move) bool {
	return slices.ContainsFunc(moves, func(m compare.Move) bool { return m.Phase == phase }) ||
		slices.ContainsFunc(d.Summaries, func(s compare.Summary) bool { return s.Phase == phase && d.WithinNoise(s) }) ||
		slices.ContainsFunc(d.Cells, func(c compare.Cell) bool {
			return c.Phase == phase && c.Verdict != compare.Same && c.Verdict != compare.Incomparable
		})
}

var outcomeTones = map[compare.Outcome]string{compare.OutcomeRegression: "bad", compare.OutcomeImprovement: "good"}

// Tone returns the class that colours the outcome of a diff.
func Tone(d *compare.Difference) string { return cmp.Or(outcomeTones[d.Outcome()], "level") }

// NewDiffSide introduces a run, without a link.
func NewDiffSide(letter string, r *run.Run) DiffSide {
	side := DiffSide{Letter: letter, Title: r.Heading(), Line: units.Join(" · ", EngineLine(r), words.Day(r))}
	if side.Title != r.ID {
		side.Line = units.Join(" · ", side.Line, r.ID)
		if name := compare.ShortName(r); name != side.Title && (r.Title == "" || r.Label != "") {
			side.Title = units.Join(" · ", side.Title, name)
		}
	}
	return side
}

// PairNames names two runs by what tells them apart.
func PairNames(a, b *run.Run) (nameA, nameB string) {
	labels := setup.Labels([]*run.Run{a, b})
	return labels[0], labels[1]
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

// ChangedSettings lists the settings that differ, and is nil when none does.
func ChangedSettings(d *compare.Difference) *table.Table {
	return settingsTable("Settings that differ", "changes", d.Settings.Changed, "not set")
}

// ChangedFacts lists the owner's further facts that differ, and is nil when none does.
func ChangedFacts(d *compare.Difference) *table.Table {
	return settingsTable("Other facts that differ", "dense", d.Settings.Extra, "not stated")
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

// CapacityShifts lists the loads that were lost and gained, and is nil when none was.
func CapacityShifts(grids []compare.Grid) *table.Table {
	shifts := compare.Shifts(grids)
	if len(shifts) == 0 {
		return nil
	}
	t := &table.Table{Caption: "Capacity lost and gained", Class: "shifts", Head: textColumns("Context", "Most served, A → B", "Cells")}
	for _, s := range shifts {
		most, loads, why := words.DiffShift(s)
		t.Body = append(t.Body, []table.Cell{
			{Text: words.RowLabel(s.Grid, s.Row), Note: s.Row.First.Phase.Label()},
			{Text: most, Left: true},
			{Text: loads, Note: why, Tone: table.Tone(s.Verdict), Left: true},
		})
	}
	return t
}
