package grouping

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/input/metadata"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/setup"
)

// ModelSize returns the size that the draft's records agree on, or "".
func (d *Draft) ModelSize() string {
	var sizes []string
	for _, p := range d.Parts {
		sizes = lists.AppendKnown(sizes, p.Run.ModelSize)
	}
	if len(sizes) != 1 {
		return ""
	}
	return sizes[0]
}

// NameSizes adds their sizes to models that only those tell apart, as every
// file that llama.cpp converts may be a "ggml-model-f16". A stated name stays.
func NameSizes(drafts []*Draft) {
	var sized []*Draft
	for _, d := range drafts {
		d.Run.ModelSize, d.RecordedModel = "", d.Run.Model.Label()
		if d.ModelSize() != "" && d.Strongest(func(m *metadata.Layer) bool { return m.Stated.Model != run.Model{} }) == nil {
			sized = append(sized, d)
		}
	}
	for _, family := range lists.Grouped(sized, func(d *Draft) string { return setup.Family(d.Run) }) {
		if !severalModels(family) {
			continue
		}
		for _, d := range family {
			if m := &d.Run.Model; strings.Contains(m.Name, "?B") {
				m.Name = strings.Replace(m.Name, "?B", d.ModelSize(), 1)
			} else {
				m.Name = cmp.Or(m.Name, "Unnamed") + " (" + d.ModelSize() + ")"
			}
		}
	}
}

// severalModels reports whether the sizes of a family's runs are too unlike for one model.
func severalModels(family []*Draft) bool {
	const leeway = 1.2 // Some quantizations of a small model store its embeddings twice.
	sizes := lists.Mapped(family, func(d *Draft) float64 {
		billions, _ := strconv.ParseFloat(strings.TrimSuffix(d.ModelSize(), "B"), 64)
		return billions
	})
	namesakes := lists.Grouped(family, func(d *Draft) string { return setup.Model(d.Run).Key })
	return slices.Max(sizes) > leeway*slices.Min(sizes) || slices.ContainsFunc(namesakes, func(same []*Draft) bool {
		return slices.ContainsFunc(same, func(d *Draft) bool { return d.ModelSize() != same[0].ModelSize() })
	})
}
