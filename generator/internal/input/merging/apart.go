package merging

import (
	"cmp"
	"slices"
	"strings"

	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/input/grouping"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/setup"
	"benchsite/generator/internal/model/units"
)

// A partCell is a copy of a cell, with the index of the part that it is from.
type partCell struct {
	*run.Measurement
	part int
}

// markSetups gives cells the facts in which their part contradicts the others, and
// lists those facts. A run.toml makes one run of whatever lies beside it, but a
// median over two setups would be a number that nobody measured. A build marks
// only the cells that another build measured too; the note tells of the rest.
func markSetups(cells []partCell, parts []*grouping.Part) (differences []string, note string) {
	if !slices.ContainsFunc(parts, func(p *grouping.Part) bool { return p.Setup != parts[0].Setup }) {
		return nil, ""
	}
	runs := lists.Mapped(parts, func(p *grouping.Part) *run.Run {
		r := p.Run
		r.Launch.Settings = p.Settings
		return &r
	})
	own, flags := setup.SettingNames(runs)
	setups, differences := contradictions(runs, slices.Concat([]string{"model", "engine", "quant", "backend", "gpu"}, own, flags, []string{"label"}))
	builds, inBuilds := contradictions(runs, []string{"version", "build"})
	mark := func(cells []partCell, labels []string) {
		for _, c := range cells {
			c.Conditions.Setup = units.Join(", ", labels[c.part], c.Conditions.Setup)
		}
	}
	mark(cells, setups)
	if len(inBuilds) == 0 {
		return differences, ""
	}
	var unmarked []partCell
	for _, same := range lists.Grouped(cells, partCell.Slot) {
		measured := slices.DeleteFunc(slices.Clone(same), func(c partCell) bool { return !c.Status.HasNumbers() })
		if slices.ContainsFunc(measured, func(c partCell) bool { return builds[c.part] != builds[measured[0].part] }) {
			mark(same, builds)
			differences = lists.AppendNew(differences, inBuilds...)
		} else if len(measured) > 0 {
			unmarked = append(unmarked, measured[0])
		}
	}
	return differences, buildsNote(unmarked, builds)
}

// buildsNote says which build measured which of the cells.
func buildsNote(cells []partCell, builds []string) string {
	const mostNamed = 2
	var said []string
	for _, same := range lists.Grouped(cells, func(c partCell) string { return builds[c.part] }) {
		what := units.Count(len(same), "cell")
		if len(same) <= mostNamed {
			what = strings.Join(lists.Mapped(same, func(c partCell) string { return strings.ToLower(c.Phase.Label()) + " with " + units.Cell(c.Key) }), " and ")
		}
		said = append(said, cmp.Or(builds[same[0].part], "an unknown one")+" measured "+what)
	}
	if len(said) == 0 {
		return ""
	}
	return "The files of this run are from different builds: " + strings.Join(said, "; ") + "."
}

// contradictions names each run by its values of the dimensions in which the runs
// contradict each other, and lists those dimensions.
func contradictions(runs []*run.Run, dimensions []string) (labels, differences []string) {
	labels = make([]string, len(runs))
	for _, name := range dimensions {
		d := setup.Named(name)
		if !contradicts(d, runs, labels) {
			continue
		}
		what, prefix := d.Label, ""
		if !d.Group.Described() {
			prefix = d.Label + "="
		} else if what != strings.ToUpper(what) {
			what = strings.ToLower(what)
		}
		differences = append(differences, what)
		for i, r := range runs {
			if value := d.Of(r).Label; value != "" {
				labels[i] = units.Join(", ", labels[i], prefix+value)
			}
		}
	}
	return labels, differences
}

// contradicts reports whether two runs that have the same label so far differ in a dimension.
func contradicts(d setup.Dimension, runs []*run.Run, labels []string) bool {
	seen := map[string]string{}
	for i, label := range labels {
		key := d.Of(runs[i]).Key
		if run.Differ(seen[label], key) {
			return true
		}
		seen[label] = cmp.Or(key, seen[label])
	}
	return false
}

// markMethods says how cells were measured, in each test of which a cell was
// measured in more than one way.
func markMethods(cells []partCell, parts []*grouping.Part) {
	cache := func(c partCell) run.Cache { return c.Cache }
	maxOutput := func(c partCell) int { return parts[c.part].Run.Method.MaxOutput }
	for _, test := range lists.Grouped(cells, func(c partCell) [2]any { return [2]any{c.Phase, c.Test} }) {
		byCache, byOutput := varies(test, cache), test[0].Phase == run.Decode && varies(test, maxOutput)
		for _, c := range test {
			if byCache {
				c.Conditions.Cache = cache(c)
			}
			if byOutput {
				c.Conditions.MaxOutput = maxOutput(c)
			}
		}
	}
}

// varies reports whether two cells of one key have different known values.
func varies[T comparable](cells []partCell, of func(partCell) T) bool {
	var unknown T
	seen := map[run.Key]T{}
	for _, c := range cells {
		value := of(c)
		if seen[c.Key] = cmp.Or(seen[c.Key], value); value != unknown && value != seen[c.Key] {
			return true
		}
	}
	return false
}
