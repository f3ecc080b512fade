package catalog

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"benchsite/generator/internal/run"
	"benchsite/generator/internal/units"
)

// traits lists what can tell one setup from another, the most telling first.
func traits(r *run.Run, settings []run.Setting) []run.Fact {
	all := []run.Fact{
		{Name: "model", Value: r.Model.Label()},
		{Name: "engine", Value: r.Engine.Name},
		{Name: "quantization", Value: r.Engine.Quantization},
		{Name: "backend", Value: r.Engine.Backend},
		{Name: "GPU", Value: r.Hardware.GPU},
		{Name: "engine version", Value: r.Engine.Version},
		{Name: "build", Value: r.Engine.Build},
	}
	for _, s := range settings {
		if !s.Incidental {
			all = append(all, run.Fact{Name: s.Name + "=", Value: s.Value})
		}
	}
	return slices.DeleteFunc(all, func(f run.Fact) bool { return f.Value == "" })
}

// spell returns a trait as a label: a setting with its name, anything else bare.
func spell(trait run.Fact) string {
	if strings.HasSuffix(trait.Name, "=") {
		return trait.Name + trait.Value
	}
	return trait.Value
}

func valueOf(facts []run.Fact, name string) string {
	if i := slices.IndexFunc(facts, func(f run.Fact) bool { return f.Name == name }); i >= 0 {
		return facts[i].Value
	}
	return ""
}

// setupLabels names each part by the facts in which it contradicts the others,
// and lists those facts. A run.toml makes one run of whatever lies beside it,
// but a median over two setups would be a number that nobody measured.
func setupLabels(parts []*part) (labels, differences []string) {
	labels = make([]string, len(parts))
	if !slices.ContainsFunc(parts, func(p *part) bool { return p.Setup != parts[0].Setup }) {
		return labels, nil
	}
	known := make([][]run.Fact, len(parts))
	for i, p := range parts {
		known[i] = traits(&p.Run, slices.Concat(p.Run.Settings, p.settings))
		if p.Run.Label != "" {
			known[i] = append(known[i], run.Fact{Name: "label", Value: p.Run.Label})
		}
	}
	for _, same := range groupBy(slices.Concat(known...), func(f run.Fact) string { return f.Name }) {
		name := same[0].Name
		if !contradicts(known, labels, name) {
			continue
		}
		differences = append(differences, strings.TrimSuffix(name, "="))
		for i := range parts {
			if value := valueOf(known[i], name); value != "" {
				labels[i] = joinKnown(labels[i], spell(run.Fact{Name: name, Value: value}))
			}
		}
	}
	return labels, differences
}

// contradicts reports whether two parts that have the same label so far differ in a trait.
func contradicts(known [][]run.Fact, labels []string, name string) bool {
	seen := map[string]string{}
	for i, label := range labels {
		value := valueOf(known[i], name)
		if differ(seen[label], value) {
			return true
		}
		if value != "" {
			seen[label] = value
		}
	}
	return false
}

// methodLabels returns a function that names how a cell was measured, wherever
// one slot was measured in more than one way.
func methodLabels(parts []*part) func(*part, *run.Measurement) string {
	ways := []func(*part, *run.Measurement) string{
		func(_ *part, m *run.Measurement) string {
			if m.Cache == "" {
				return ""
			}
			return fmt.Sprintf("%s cache", m.Cache)
		},
		func(p *part, m *run.Measurement) string {
			if m.Phase != run.Decode || p.Run.Method.MaxOutput == 0 {
				return ""
			}
			return units.Int(p.Run.Method.MaxOutput) + " tokens out"
		},
	}
	mixed := map[string]bool{}
	section := func(way int, m *run.Measurement) string { return strconv.Itoa(way) + string(m.Phase) + m.Workload }
	for w, way := range ways {
		seen := map[slot]string{}
		for _, p := range parts {
			for i := range p.cells {
				m := &p.cells[i]
				if name := way(p, m); differ(seen[slotOf(m)], name) {
					mixed[section(w, m)] = true
				} else if name != "" {
					seen[slotOf(m)] = name
				}
			}
		}
	}
	return func(p *part, m *run.Measurement) string {
		label := ""
		for w, way := range ways {
			if len(mixed) > 0 && mixed[section(w, m)] {
				label = joinKnown(label, way(p, m))
			}
		}
		return label
	}
}
