package grouping

import (
	"maps"
	"slices"
	"strings"

	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/input/formats/reader"
	"benchsite/generator/internal/input/metadata"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/setup"
)

// A candidate is a run that nobody described, with the terms that all its files have.
type candidate struct {
	*Draft
	terms []word
}

// NameVariants gives the runs that nobody described the terms of their paths
// that tell the runs of a model apart.
func NameVariants(drafts []*Draft) {
	all := candidates(drafts)
	adoptModels(all)
	var models []model
	for _, family := range lists.Grouped(all, func(c candidate) string { return setup.Family(c.Run) }) {
		inFamily := commonTerms(family)
		for _, peers := range lists.Grouped(family, candidate.weights) {
			models = append(models, newModel(peers, inFamily))
		}
	}
	telling, inUse := map[string]bool{}, map[string]bool{}
	for _, m := range models {
		for _, c := range m.runs {
			c.Run.Variant = spellTerms(c.terms, func(w word) bool { return m.varying[w.key()] })
		}
		if m.runs[0].Run.Model.Label() != "" { // Runs of no known model differ in their models' names too.
			maps.Copy(telling, m.varying)
			for _, c := range m.runs {
				inUse[c.Run.Variant] = true
			}
		}
	}
	for _, m := range models {
		m.alignWithOthers(telling, inUse)
	}
}

// A model is the runs of one model in one quantization, and the terms that tell them apart.
type model struct {
	runs    []candidate
	varying map[string]bool
}

func newModel(runs []candidate, inFamily map[string]bool) model {
	common, varying := commonTerms(runs), map[string]bool{}
	for _, c := range runs {
		for _, w := range c.terms {
			// The only run of its quantization is told from those of the others.
			if !common[w.key()] || len(runs) == 1 && !inFamily[w.key()] && !namesModel(w, c.Run) {
				varying[w.key()] = true
			}
		}
	}
	return model{runs, varying}
}

// alignWithOthers adds the terms that tell the runs of other models apart, if
// that gives a variant which is in use. A backend then has one name even under
// a model that lacks its rivals.
func (m model) alignWithOthers(telling, inUse map[string]bool) {
	longer := make([]string, len(m.runs))
	shared := false
	for i, c := range m.runs {
		longer[i] = spellTerms(c.terms, func(w word) bool { return m.varying[w.key()] || telling[w.key()] && !namesModel(w, c.Run) })
		shared = shared || longer[i] != c.Run.Variant && inUse[longer[i]]
	}
	if shared {
		for i, c := range m.runs {
			c.Run.Variant = longer[i]
		}
	}
}

func candidates(drafts []*Draft) []candidate {
	var all []candidate
	var parts []*Part
	owners := map[*Part]*Draft{}
	for _, d := range drafts {
		if d.isDescribed() {
			continue
		}
		all, parts = append(all, candidate{Draft: d}), append(parts, d.Parts...)
		for _, p := range d.Parts {
			owners[p] = d
		}
	}
	names := readNames(parts, func(p *Part, path string) string { return owners[p].MaskName(path) })
	for i, c := range all {
		shared := slices.Clone(names[c.Parts[0]])
		for _, p := range c.Parts[1:] {
			shared = slices.DeleteFunc(shared, func(w word) bool { return !hasTerm(names[p], w.key()) })
		}
		all[i].terms = shared
	}
	return all
}

func hasTerm(name []word, key string) bool {
	return slices.ContainsFunc(name, func(w word) bool { return w.key() == key })
}

// isDescribed reports whether someone has said what sets this very run apart, so
// that its name is only a name.
func (d *Draft) isDescribed() bool {
	p := d.Parts[0]
	handmade := p.Source.Format.Forms == reader.RunJSON && (p.Run.Engine != run.Engine{} || len(p.Run.Settings) > 0)
	return d.Merged || d.Run.Variant != "" || p.Published() || handmade || p.Run.Launch.Command != "" ||
		slices.ContainsFunc(d.Layers, func(m *metadata.Layer) bool { return m.StatesSetup && m.IsOwn() })
}

// weights is equal for runs of one model in one quantization.
func (c candidate) weights() string {
	return setup.Model(c.Run).Key + " " + strings.ToLower(c.Run.Engine.Quantization)
}

func commonTerms(runs []candidate) map[string]bool {
	common := map[string]bool{}
	for _, w := range runs[0].terms {
		if !slices.ContainsFunc(runs[1:], func(c candidate) bool { return !hasTerm(c.terms, w.key()) }) {
			common[w.key()] = true
		}
	}
	return common
}

// namesModel reports whether a term is part of the name of a run's weights.
func namesModel(w word, r *run.Run) bool {
	squeeze := func(text string) string {
		return strings.ToLower(strings.Join(strings.FieldsFunc(text, func(r rune) bool { return !inWord(r) }), ""))
	}
	weights := r.Model.Name + " " + r.Model.Repo + " " + r.Engine.Quantization
	if r.Engine.Quantization != "" {
		weights += " ud k s m l xl xs xxs gguf" // llama.cpp records less of a type than its file's name has.
	}
	const shortTerm = 3 // It may be inside any name by chance.
	term := squeeze(w.text)
	return slices.Contains(setup.Words(weights), term) || len(term) > shortTerm && strings.Contains(squeeze(weights), term)
}

// spellTerms writes the chosen terms, each once, with the hyphens that joined them.
func spellTerms(name []word, chosen func(word) bool) string {
	var b strings.Builder
	written := false
	for i, w := range name {
		joint := " "
		if written && w.joint == "-" {
			joint = "-"
		}
		written = chosen(w) && !hasTerm(name[:i], w.key())
		if written {
			b.WriteString(joint + w.text)
		}
	}
	return strings.TrimSpace(b.String())
}

// adoptModels gives a run of failures the model of the runs that it is named
// like, as a log that ends early does not say what it loaded.
func adoptModels(all []candidate) {
	for _, folder := range lists.Grouped(all, func(c candidate) string { return c.Parts[0].Source.Dir }) {
		failed, measured := lists.Partition(folder, func(c candidate) bool { return c.Parts[0].Failed() })
		if len(failed) == 0 {
			continue
		}
		models := lists.Grouped(measured, candidate.weights)
		marks := make([][]string, len(models))
		for i, peers := range models {
			marks[i] = slices.Collect(maps.Keys(commonTerms(peers)))
		}
		for _, c := range failed {
			var alike []*run.Run
			for i, peers := range models {
				if len(peers) > 1 && len(marks[i]) > 0 && !slices.ContainsFunc(marks[i], func(key string) bool { return !hasTerm(c.terms, key) }) {
					alike = append(alike, peers[0].Run)
				}
			}
			stated := slices.ContainsFunc(c.Layers, func(m *metadata.Layer) bool { return m.Stated.Model != run.Model{} })
			if len(alike) == 1 && len(models) > 1 && !stated {
				c.Run.Model, c.Run.Engine.Quantization = alike[0].Model, alike[0].Engine.Quantization
			}
		}
	}
}
