package merging

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"benchsite/generator/internal/input/grouping"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/setup"
	"benchsite/generator/internal/model/units"
)

// recordedDimensions are those in which the files of one run can be seen to differ.
var recordedDimensions = []string{"model", "engine", "quant", "backend", "gpu", "version", "build"}

// setupLabels names each part by the facts in which it contradicts the others,
// and lists those facts. A run.toml makes one run of whatever lies beside it,
// but a median over two setups would be a number that nobody measured.
func setupLabels(parts []*grouping.Part) (labels, differences []string) {
	labels = make([]string, len(parts))
	if !slices.ContainsFunc(parts, func(p *grouping.Part) bool { return p.Setup != parts[0].Setup }) {
		return labels, nil
	}
	runs := make([]*run.Run, len(parts))
	for i, p := range parts {
		r := p.Run
		r.Launch.Settings, runs[i] = p.Settings, &r
	}
	own, flags := setup.SettingNames(runs)
	for _, name := range slices.Concat(recordedDimensions, own, flags, []string{"label"}) {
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

// methodLabels returns a function that names how a cell was measured, wherever
// one slot was measured in more than one way.
func methodLabels(parts []*grouping.Part) func(*grouping.Part, *run.Measurement) string {
	ways := []func(*grouping.Part, *run.Measurement) string{
		func(_ *grouping.Part, m *run.Measurement) string {
			if m.Cache == "" {
				return ""
			}
			return fmt.Sprintf("%s cache", m.Cache)
		},
		func(p *grouping.Part, m *run.Measurement) string {
			if m.Phase != run.Decode || p.Run.Method.MaxOutput == 0 {
				return ""
			}
			return units.Int(p.Run.Method.MaxOutput) + " tokens out"
		},
	}
	mixed := map[string]bool{}
	section := func(way int, m *run.Measurement) string { return strconv.Itoa(way) + string(m.Phase) + m.Workload }
	for w, way := range ways {
		seen := map[grouping.Slot]string{}
		for _, p := range parts {
			for i := range p.Cells {
				m := &p.Cells[i]
				if name := way(p, m); run.Differ(seen[grouping.SlotOf(m)], name) {
					mixed[section(w, m)] = true
				} else if name != "" {
					seen[grouping.SlotOf(m)] = name
				}
			}
		}
	}
	return func(p *grouping.Part, m *run.Measurement) string {
		label := ""
		for w, way := range ways {
			if len(mixed) > 0 && mixed[section(w, m)] {
				label = units.Join(", ", label, way(p, m))
			}
		}
		return label
	}
}
