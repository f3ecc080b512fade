package merging

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/input/formats/reader"
	"benchsite/generator/internal/input/grouping"
	"benchsite/generator/internal/input/launch"
	"benchsite/generator/internal/input/metadata"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
)

// merge returns what a draft's records say together. Slices of a single record
// are shared with the cache, so they are replaced and never written to.
func merge(d *grouping.Draft) *run.Run {
	r := d.Parts[0].Run
	r.Schema, r.Measurements = run.Schema, d.Parts[0].Cells
	r.Launch.Settings = d.Parts[0].Settings
	if len(d.Parts) > 1 {
		mergeFacts(d, &r)
		r.Measurements = mergeCells(d, &r)
	}
	r.FailedAttempts = nil
	for _, p := range d.All() {
		r.FailedAttempts = append(r.FailedAttempts, p.Attempts...)
	}
	for _, p := range d.Failures {
		r.Measurements = append(slices.Clip(r.Measurements), failedCells(d, p, &r)...)
	}
	if r.Measurements = combine(d, r.Measurements); r.Measurements == nil {
		r.Measurements = []run.Measurement{}
	}
	if len(d.Parts) > 1 && !slices.ContainsFunc(d.Parts, (*grouping.Part).Published) {
		reader.DoubtQuickPrefills(r.Measurements) // They are a copy by now.
	}
	return &r
}

// mergeFacts keeps what the records agree on. A fact on which they differ is
// true of only some cells, so it is left out or lists every value.
func mergeFacts(d *grouping.Draft, r *run.Run) {
	r.Tags, r.Warnings, r.Hardware.Detected = nil, nil, nil
	r.Launch.Env, r.Aliases = nil, nil
	var tools, versions []string
	for _, p := range d.Parts {
		other := &p.Run
		r.ID, r.Title, r.Notes, r.Baseline = cmp.Or(r.ID, other.ID), cmp.Or(r.Title, other.Title), cmp.Or(r.Notes, other.Notes), cmp.Or(r.Baseline, other.Baseline)
		if r.Date == "" || other.Date != "" && other.Date < r.Date {
			r.Date = other.Date
		}
		r.Tags, r.Warnings = lists.AppendNew(r.Tags, other.Tags...), lists.AppendNew(r.Warnings, other.Warnings...)
		if r.Aliases = lists.AppendNew(r.Aliases, other.Aliases...); other.Label != r.Label || other.Variant != r.Variant {
			r.Label, r.Variant = "", ""
		}
		r.Hardware.Detected = lists.AppendNew(r.Hardware.Detected, other.Hardware.Detected...)
		r.Launch.Env = launch.MergeEnv(r.Launch.Env, other.Launch.Env)
		tools, versions = lists.AppendKnown(tools, other.Tool.Name), lists.AppendKnown(versions, other.Tool.Version)
	}
	r.Tool = run.Tool{Name: strings.Join(tools, ", ")}
	if len(tools) == 1 {
		r.Tool.Version = strings.Join(versions, ", ")
	}
	agreeOn(&r.Model, d.Parts, func(p *grouping.Part) *run.Model { return &p.Run.Model })
	agreeOn(&r.Hardware, d.Parts, func(p *grouping.Part) *run.Hardware { return &p.Run.Hardware })
	agreeOn(&r.Engine, d.Parts, func(p *grouping.Part) *run.Engine { return &p.Run.Engine })
	agreeOn(&r.Launch, d.Parts, func(p *grouping.Part) *run.Launch { return &p.Run.Launch })
	agreeOn(&r.Method, d.Parts, func(p *grouping.Part) *run.Method { return &p.Run.Method })
	r.Launch.Settings = agreedSettings(d.Parts, func(p *grouping.Part) []run.Setting { return p.Settings })
	r.Settings = agreedSettings(d.Parts, func(p *grouping.Part) []run.Setting { return p.Run.Settings })
	r.Extra = mergeRows(d.Parts, func(p *grouping.Part) []run.Fact { return p.Run.Extra })
	r.Method.Facts = mergeRows(d.Parts, func(p *grouping.Part) []run.Fact { return p.Run.Method.Facts })
	r.Method.Footnotes = mergeFootnotes(d.Parts, len(tools) > 1)
	r.Method.Sustained = r.Method.Sustained && !slices.ContainsFunc(d.Parts, func(p *grouping.Part) bool {
		return !p.Run.Method.Sustained && slices.ContainsFunc(p.Cells, func(m run.Measurement) bool { return m.Phase == run.Decode })
	})
}

// agreeOn sets each plain field of a struct to the one value that the parts
// know for it, and clears it if they know several.
func agreeOn[T any](into *T, parts []*grouping.Part, of func(*grouping.Part) *T) {
	target := reflect.ValueOf(into).Elem()
	for i := range target.NumField() {
		field := target.Field(i)
		if !field.Type().Comparable() {
			continue
		}
		field.SetZero()
		for _, p := range parts {
			value := reflect.ValueOf(of(p)).Elem().Field(i)
			if field.IsZero() {
				field.Set(value)
			} else if !value.IsZero() && !value.Equal(field) {
				field.SetZero()
				break
			}
		}
	}
}

// agreedSettings returns the settings that hold for all parts. A table of
// llama-bench leaves out what is at its default, so there absence disagrees too.
func agreedSettings(parts []*grouping.Part, of func(*grouping.Part) []run.Setting) []run.Setting {
	var all, agreed []run.Setting
	partial := map[string]bool{}
	for _, alike := range lists.Grouped(parts, func(p *grouping.Part) reader.Format { return p.Source.Format }) {
		count, stated := map[string]int{}, 0
		for i, p := range alike {
			if list := of(p); len(list) > 0 && (i == 0 || !slices.Equal(list, of(alike[i-1]))) { // Most have the same list as the last.
				all, stated = append(all, list...), stated+1
				for _, s := range list {
					count[s.Name]++
				}
			}
		}
		for name, n := range count {
			partial[name] = partial[name] || n < stated
		}
	}
	for _, same := range lists.Grouped(all, func(s run.Setting) string { return s.Name }) {
		if !partial[same[0].Name] && !slices.ContainsFunc(same, func(s run.Setting) bool { return s.Value != same[0].Value }) {
			agreed = append(agreed, same[0])
		}
	}
	return launch.Merge(agreed)
}

// mergeRows joins the different values of each row, unless they are too many to read.
func mergeRows(parts []*grouping.Part, of func(*grouping.Part) []run.Fact) []run.Fact {
	const most = 4
	var merged []run.Fact
	for _, same := range lists.Grouped(slices.Concat(lists.Mapped(parts, of)...), func(f run.Fact) string { return f.Name }) {
		byValue := lists.Grouped(same, func(f run.Fact) string { return f.Value })
		values := lists.Mapped(byValue, func(equal []run.Fact) string { return equal[0].Value })
		if len(values) > most {
			values = []string{"varies by cell"}
		}
		merged = append(merged, run.Fact{Name: same[0].Name, Value: strings.Join(values, "; ")})
	}
	return merged
}

func mergeFootnotes(parts []*grouping.Part, mixed bool) []run.Footnote {
	var notes []run.Footnote
	for _, p := range parts {
		for _, note := range p.Run.Method.Footnotes {
			if mixed {
				note.Tool = cmp.Or(note.Tool, p.Run.Tool.Name)
			}
			notes = lists.AppendNew(notes, note)
		}
	}
	return notes
}

// mergeCells returns the cells of all parts, marked with what keeps them apart.
func mergeCells(d *grouping.Draft, r *run.Run) []run.Measurement {
	var all []run.Measurement
	tools := lists.Grouped(d.Parts, func(p *grouping.Part) string { return p.Run.Tool.Name })
	for _, parts := range tools {
		var cells []partCell
		for i, p := range parts {
			for _, m := range p.Cells {
				if len(tools) > 1 {
					m.Tool = cmp.Or(m.Tool, p.Run.Tool.Name, "unknown tool")
				}
				cells = append(cells, partCell{&m, i})
			}
		}
		markMethods(cells, parts)
		differences, note := markSetups(cells, parts)
		if len(differences) > 0 {
			r.Warnings = append(r.Warnings, "The files of this run differ in "+strings.Join(differences, ", ")+", so their cells are shown apart.")
			d.Notef("Its files differ in %s. To compare them as runs, give each a folder of its own or remove %s.", strings.Join(differences, ", "), metadata.RunFile)
		}
		r.Warnings = lists.AppendKnown(r.Warnings, note)
		for _, c := range cells {
			all = append(all, *c.Measurement)
		}
	}
	return all
}

// combine returns cells in order, with those that share a slot folded into one.
func combine(d *grouping.Draft, cells []run.Measurement) []run.Measurement {
	if isFinal(cells) {
		return cells
	}
	cells = slices.Clone(cells)
	run.Sort(cells)
	var combined []run.Measurement
	repeated := 0
	for len(cells) > 0 {
		n := 1
		for n < len(cells) && cells[n].Slot() == cells[0].Slot() {
			n++
		}
		m := cells[0]
		if n > 1 || len(m.Repeats) > 1 {
			m = foldRepeats(cells[:n])
		}
		if n > 1 && len(m.Repeats) > 0 {
			repeated++
		}
		combined, cells = append(combined, m), cells[n:]
	}
	if repeated > 0 {
		d.Notef("Repeats: the median is shown for %s measured more than once.", units.Count(repeated, "cell"))
	}
	return combined
}

// foldRepeats combines the cells of a slot, whose earlier repeats may predate its name.
func foldRepeats(cells []run.Measurement) run.Measurement {
	m := cells[0]
	if len(cells) > 1 {
		m = run.Combine(cells)
	}
	m.Repeats = slices.Clone(m.Repeats)
	m.Key, m.Tool, m.Test = cells[0].Key, cells[0].Tool, cells[0].Test
	for i := range m.Repeats {
		repeat := &m.Repeats[i]
		repeat.Key, repeat.Tool, repeat.Test, repeat.StatedWorkload = m.Key, m.Tool, m.Test, m.StatedWorkload
	}
	return m
}

// isFinal reports whether cells are in order, each in a slot of its own.
func isFinal(cells []run.Measurement) bool {
	for i := 1; i < len(cells); i++ {
		if run.Order(&cells[i-1], &cells[i]) >= 0 {
			return false
		}
	}
	return true
}

// failedCells returns the cells of a failed log, marked like those of its run.
func failedCells(d *grouping.Draft, p *grouping.Part, r *run.Run) []run.Measurement {
	cells := slices.Clone(p.Cells)
	if slices.ContainsFunc(r.Measurements, func(m run.Measurement) bool { return m.Tool != "" }) {
		for i := range cells {
			cells[i].Tool = cmp.Or(p.Run.Tool.Name, d.Parts[0].Run.Tool.Name)
		}
	}
	return cells
}
