package grouping

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/input/formats/reader"
	"benchsite/generator/internal/input/mask"
	"benchsite/generator/internal/input/metadata"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
)

// tellApart finds the recorded settings in which measurements of one cell differ,
// and makes them settings of the parts, which are then no longer of one setup.
// A format of one's own is left to its rule, as only what that names is published.
func tellApart(parts []*Part) {
	if len(parts) < 2 {
		return
	}
	parts = slices.DeleteFunc(slices.Clone(parts), func(p *Part) bool { return p.Source.hasOwnFormat() || len(p.Recorded) == 0 })
	var names []string
	for _, same := range collisions(parts) {
		// What a page can already name needs no second name.
		for _, alike := range lists.Grouped(same, func(p *Part) string { return reader.SetupOf(&p.Run, p.Source.Format.Name, p.Run.Label, p.Run.Variant) }) {
			names = lists.AppendNew(names, differences(alike, reader.Setting)...)
		}
	}
	for _, name := range names {
		var values []reader.Recorded
		private := reader.PrivateKey.MatchString(reader.FlagName(strings.ReplaceAll(name, ".", "-")))
		for _, p := range parts {
			field := p.recorded(name)
			values = lists.AppendNew(values, field)
			number, shown := "#"+strconv.Itoa(1+slices.Index(values, field)), mask.Text(field.Shown)
			if field.Name == "" {
				shown = "unset"
			} else if private || shown == "" || shown != field.Shown {
				shown = number
			}
			rec := *p.Record // The cache keeps the original.
			rec.Setup += number
			rec.Run.Settings = reader.WithSetting(slices.Clone(rec.Run.Settings), mask.Text(name), shown)
			p.Record = &rec
		}
	}
}

// collisions returns the parts that measure each slot, where they are several.
func collisions(parts []*Part) [][]*Part {
	var slots []run.Slot
	measuring := map[run.Slot][]*Part{}
	for _, p := range parts {
		for i := range p.Cells {
			if m := &p.Cells[i]; m.Status.HasNumbers() {
				if measuring[m.Slot()] = append(measuring[m.Slot()], p); len(measuring[m.Slot()]) == 2 {
					slots = append(slots, m.Slot())
				}
			}
		}
	}
	return slices.CompactFunc(lists.Mapped(slots, func(s run.Slot) []*Part { return measuring[s] }), slices.Equal)
}

// recorded returns a field, which is zero if the part lacks it.
func (p *Part) recorded(name string) reader.Recorded {
	if i := slices.IndexFunc(p.Recorded, func(f reader.Recorded) bool { return f.Name == name }); i >= 0 {
		return p.Recorded[i]
	}
	return reader.Recorded{}
}

// differences names the recorded fields of a role in which parts differ.
func differences(parts []*Part, role reader.Role) []string {
	count := map[reader.Recorded]int{}
	for _, p := range parts {
		for _, f := range p.Recorded {
			count[f]++
		}
	}
	roles := map[string]reader.Role{}
	for f, n := range count {
		if n < len(parts) {
			roles[f.Name] = max(roles[f.Name], f.Role)
		}
	}
	return slices.DeleteFunc(slices.Sorted(maps.Keys(roles)), func(name string) bool { return roles[name] != role })
}

// NoteRepeats tells the author of a finished run what may be wrong with its repeats.
func (d *Draft) NoteRepeats() {
	disagreeing := 0
	for i := range d.Run.Measurements {
		disagreeing += lists.OneIf(d.Run.Measurements[i].Disagrees())
	}
	own := d.Parts[0].Source.hasOwnFormat()
	if disagreeing == 0 && (!own || len(d.Parts) == 1) {
		return
	}
	var columns, others []string
	for _, same := range collisions(d.Parts) {
		if own {
			columns = lists.AppendNew(columns, differences(same, reader.Setting)...)
		}
		others = lists.AppendNew(others, differences(same, reader.Incidental)...)
		if slices.ContainsFunc(same, func(p *Part) bool { return p.Run.Date != same[0].Run.Date }) {
			others = lists.AppendNew(others, "date")
		}
	}
	for _, column := range lists.Mapped(columns, mask.Text) {
		d.Notef(`Its repeats differ in the column %q, which the rule does not name. If that is part of the setup, add to the rule: settings.%s = "{%s}"`,
			column, strings.Trim(notInKey.ReplaceAllString(column, "_"), "_"), column)
	}
	if disagreeing == 0 {
		return
	}
	differ := ""
	if len(others) > 0 {
		differ = " They differ in " + mask.Text(strings.Join(others, ", ")) + "."
	}
	d.Notef("Repeats disagree in %s, shown as suspect.%s If the setup changed, give each setup a file of its own with a label, outside any shared %s; if not, measure again.",
		units.Count(disagreeing, "cell"), differ, metadata.RunFile)
}

var notInKey = regexp.MustCompile(`[^\w-]+`)
