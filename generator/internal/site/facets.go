package site

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/setup"
	"benchsite/generator/internal/model/units"
)

const modelsDir = "models/"

// A facet is a way to group runs: by model, by hardware or by engine.
type facet struct {
	dir       string // of its pages
	title     string // of the list of its groups
	noun      string // for one group
	counted   string // the noun as it is counted
	parameter string // of its filter on the home page

	groups  []*group // by key
	groupOf map[*run.Run]*group
}

// A group is the runs that share a model, a GPU or an engine, however spelled.
type group struct {
	setup.Name
	runs []*run.Run
}

func newFacets(runs []*run.Run) []*facet {
	return []*facet{
		(&facet{dir: modelsDir, title: "Models", noun: "Model", counted: "model", parameter: "model"}).group(runs, setup.Model),
		(&facet{dir: "hardware/", title: "Hardware", noun: "Hardware", counted: "hardware type", parameter: "gpu"}).group(runs, processor),
		(&facet{dir: "engines/", title: "Engines", noun: "Engine", counted: "engine", parameter: "engine"}).group(runs, setup.Engine),
	}
}

// processor names a run's GPU, or the CPU of a machine that has none.
func processor(r *run.Run) setup.Name {
	if gpu := setup.GPU(r); gpu.Key != "" {
		return gpu
	}
	return setup.Machine(r)
}

// group sorts runs into the facet's groups, each under its commonest spelling.
func (f *facet) group(runs []*run.Run, nameOf func(*run.Run) setup.Name) *facet {
	names := setup.Commonest(lists.Mapped(runs, nameOf))
	f.groupOf = make(map[*run.Run]*group, len(runs))
	for _, alike := range lists.Grouped(runs, func(r *run.Run) string { return nameOf(r).Key }) {
		if g := (&group{names[nameOf(alike[0]).Key], alike}); g.Key != "" {
			f.groups = append(f.groups, g)
			for _, r := range alike {
				f.groupOf[r] = g
			}
		}
	}
	slices.SortFunc(f.groups, byKey)
	return f
}

func byKey(a, b *group) int { return cmp.Compare(a.Key, b.Key) }

func (f *facet) path(g *group) string { return f.dir + g.Key + "/index.html" }

// among returns the facet's groups that any of runs is in, by key.
func (f *facet) among(runs []*run.Run) []*group {
	found := map[*group]bool{}
	for _, r := range runs {
		if g := f.groupOf[r]; g != nil {
			found[g] = true
		}
	}
	return slices.SortedFunc(maps.Keys(found), byKey)
}

// name returns the name of a group, which may be nil.
func (g *group) name() setup.Name {
	if g == nil {
		return setup.Name{}
	}
	return g.Name
}

// counts says how many runs there are, and of how many models and so on.
func (s *Site) counts(runs []*run.Run) string {
	parts := []string{units.Count(len(runs), "run")}
	for _, f := range s.facets {
		if n := len(f.among(runs)); n > 1 {
			parts = append(parts, units.Count(n, f.counted))
		}
	}
	return strings.Join(parts, " · ")
}
