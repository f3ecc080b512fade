package check

import (
	"cmp"
	"slices"
	"strings"

	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/input/catalog"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/setup"
	"benchsite/generator/internal/model/units"
	"benchsite/generator/internal/render/phrase"
)

// summary stands in for the detail of each run.
func (r *report) summary(files []catalog.File) {
	r.shortened = true
	formats := lists.Grouped(files, func(f catalog.File) string { return f.What })
	r.section("Read", lists.Mapped(formats, func(same []catalog.File) []string { return []string{units.Count(len(same), "file"), same[0].What} }))
	if len(r.Runs) <= listedRuns {
		r.section("Runs", lists.Mapped(r.Runs, func(one *run.Run) []string {
			return []string{one.ID, cmp.Or(one.Label, one.Variant), units.Count(len(r.Origins[one.ID].Files), "file"), cellSummary(one)}
		}))
	} else {
		r.listModels()
	}
	r.listDifferences()
	r.tally("Grouping", func(one *run.Run) []string { return r.Origins[one.ID].Notes }, adviceOf)
	r.tally("Failures", failuresOf, phrase.Kind)
	r.tally("Caveats", func(one *run.Run) []string { return one.Warnings }, phrase.Kind)
	r.tally("Masked", func(one *run.Run) []string { return r.Origins[one.ID].Masked }, strings.TrimSpace)
	r.tally("Missing", missingKeys, strings.TrimSpace)
}

func (r *report) listModels() {
	models := lists.Grouped(r.Runs, func(one *run.Run) string { return setup.Model(one).Key })
	var rows [][]string
	for _, runs := range models[:min(len(models), listedRuns)] {
		var all run.Run
		for _, one := range runs {
			all.FailedAttempts = append(all.FailedAttempts, one.FailedAttempts...)
			for i := range one.Measurements {
				m := &one.Measurements[i]
				all.Measurements = append(all.Measurements, run.Measurement{Key: m.Key, Status: m.Status})
			}
		}
		rows = append(rows, []string{cmp.Or(setup.Model(runs[0]).Label, "no model named"), units.Count(len(runs), "run"), cellSummary(&all)})
	}
	if rest := len(models) - len(rows); rest > 0 {
		rows = append(rows, []string{"and " + units.Int(rest) + " more", "", ""})
	}
	r.section("Models", rows)
}

// listDifferences says by which dimensions the runs can be told apart.
func (r *report) listDifferences() {
	const mostDimensions, mostValues = 12, 5
	var rows [][]string
	var others []string
	for _, d := range setup.Varying(r.Runs) {
		var values []string
		for _, same := range lists.Grouped(r.Runs, func(one *run.Run) string { return d.Of(one).Key }) {
			if label := d.Of(same[0]).Label; label != "" {
				values = append(values, label)
			}
		}
		switch {
		case len(values) < 2:
		case len(rows) == mostDimensions:
			others = append(others, d.Name)
		default:
			slices.SortFunc(values, d.Compare)
			rows = append(rows, []string{d.Name, someOf(values, mostValues)})
		}
	}
	if len(others) > 0 {
		rows = append(rows, []string{"also", someOf(others, mostValues)})
	}
	r.section("What differs", rows)
	if slices.ContainsFunc(rows, func(row []string) bool { return row[0] == "variant" }) {
		r.Truncate(r.Len() - 1)
		r.WriteString("  A variant is the words of a path that nothing explains. A [[match]] rule in defaults.toml says what they mean.\n\n")
	}
}

// someOf reads like "a, b, c and 4 more", and fits a line.
func someOf(items []string, most int) string {
	const width, longest = 80, 50
	text, n := units.CutEnd(items[0], longest), 1
	for ; n < min(len(items), most) && len(text)+len(items[n]) < width; n++ {
		text += ", " + units.CutEnd(items[n], longest)
	}
	if n < len(items) {
		text += " and " + units.Int(len(items)-n) + " more"
	}
	return text
}

// tally counts the runs that have each kind of text, the commonest first, and
// shows one text of each kind.
func (r *report) tally(heading string, of func(*run.Run) []string, kind func(string) string) {
	type use struct {
		run  *run.Run
		text string
	}
	var uses []use
	for _, one := range r.Runs {
		for _, same := range lists.Grouped(of(one), kind) {
			uses = append(uses, use{one, same[0]})
		}
	}
	kinds := lists.Grouped(uses, func(u use) string { return kind(u.text) })
	slices.SortStableFunc(kinds, func(a, b []use) int { return len(b) - len(a) })
	var rows [][]string
	for _, same := range kinds[:min(len(kinds), listedKinds)] {
		text := same[0].text
		if slices.ContainsFunc(same, func(u use) bool { return u.text != text }) {
			text = "such as: " + text
		}
		rows = append(rows, []string{units.Count(len(same), "run"), text})
	}
	if rest := len(kinds) - len(rows); rest > 0 {
		rows = append(rows, []string{"", "and " + units.Int(rest) + " more"})
	}
	r.section(heading, rows)
}

// adviceOf returns the last sentence of a note, which is the same for all of its kind.
func adviceOf(note string) string {
	return strings.ReplaceAll(phrase.Kind(note[strings.LastIndex(note, ". ")+1:]), "cells", "cell")
}

// failuresOf returns the reasons of a run's failed cells and attempts.
func failuresOf(r *run.Run) (reasons []string) {
	const longest = 160
	for _, m := range lists.Where(r.Measurements, func(m *run.Measurement) bool { return m.Status == run.Error }) {
		reasons = append(reasons, units.CutEnd(cmp.Or(m.Reason, phrase.NoReason), longest))
	}
	for _, attempt := range r.FailedAttempts {
		reasons = append(reasons, units.CutEnd(attempt.Reason, longest))
	}
	slices.Sort(reasons)
	return slices.Compact(reasons)
}
