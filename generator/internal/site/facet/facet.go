package facet

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"benchsite/generator/internal/answer/query"
	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/setup"
	"benchsite/generator/internal/model/units"
	"benchsite/generator/internal/render/phrase"
	"benchsite/generator/internal/render/table"
)

// ModelsDir holds a page for each model.
const ModelsDir = "models/"

// A Facet is a way to group runs: by model, by hardware or by engine.
type Facet struct {
	Dir       string // of its pages
	Title     string // of the list of its groups
	Noun      string // for one group
	Counted   string // the noun as it is counted
	Parameter string // of its filter on the home page

	Groups  []*Group // by key
	GroupOf map[*run.Run]*Group
}

// A Group is the runs that share a model, a GPU or an engine, however spelled.
type Group struct {
	setup.Name
	Runs []*run.Run
}

// A Set is the three facets of a site, the models first.
type Set []*Facet

// New groups runs in each way.
func New(runs []*run.Run) Set {
	return Set{
		(&Facet{Dir: ModelsDir, Title: "Models", Noun: "Model", Counted: "model", Parameter: "model"}).fill(runs, setup.Model),
		(&Facet{Dir: "hardware/", Title: "Hardware", Noun: "Hardware", Counted: "hardware type", Parameter: "gpu"}).fill(runs, processor),
		(&Facet{Dir: "engines/", Title: "Engines", Noun: "Engine", Counted: "engine", Parameter: "engine"}).fill(runs, setup.Engine),
	}
}

// processor names a run's GPU, or the CPU of a machine that has none.
func processor(r *run.Run) setup.Name {
	if gpu := setup.GPU(r); gpu.Key != "" {
		return gpu
	}
	return setup.Machine(r)
}

// fill sorts runs into the facet's groups, each under its commonest spelling.
func (f *Facet) fill(runs []*run.Run, nameOf func(*run.Run) setup.Name) *Facet {
	names := setup.Commonest(lists.Mapped(runs, nameOf))
	f.GroupOf = make(map[*run.Run]*Group, len(runs))
	for _, alike := range lists.Grouped(runs, func(r *run.Run) string { return nameOf(r).Key }) {
		if g := (&Group{names[nameOf(alike[0]).Key], alike}); g.Key != "" {
			f.Groups = append(f.Groups, g)
			for _, r := range alike {
				f.GroupOf[r] = g
			}
		}
	}
	slices.SortFunc(f.Groups, byKey)
	return f
}

func byKey(a, b *Group) int { return cmp.Compare(a.Key, b.Key) }

// Path returns that of a group's page.
func (f *Facet) Path(g *Group) string { return f.Dir + g.Key + "/index.html" }

// Among returns the facet's groups that any of runs is in, by key.
func (f *Facet) Among(runs []*run.Run) []*Group {
	return slices.SortedFunc(maps.Keys(f.groupsOf(runs)), byKey)
}

func (f *Facet) groupsOf(runs []*run.Run) map[*Group]bool {
	found := map[*Group]bool{}
	for _, r := range runs {
		if g := f.GroupOf[r]; g != nil {
			found[g] = true
		}
	}
	return found
}

// name returns the name of a group, which may be nil.
func (g *Group) name() setup.Name {
	if g == nil {
		return setup.Name{}
	}
	return g.Name
}

// Counts says how many runs there are, and of how many models and so on.
func (all Set) Counts(runs []*run.Run) string {
	parts := []string{units.Count(len(runs), "run")}
	for _, f := range all {
		if n := len(f.groupsOf(runs)); n > 1 {
			parts = append(parts, units.Count(n, f.Counted))
		}
	}
	return strings.Join(parts, " · ")
}

// Table lists some of a facet's groups, with what the other facets say of each.
func (all Set) Table(f *Facet, from, to int, root string) *table.Table {
	t := &table.Table{Caption: f.Title, Class: "sortable", Head: []table.Cell{{Text: f.Noun}, {Text: "Runs"}}}
	others := slices.DeleteFunc(slices.Clone(all), func(other *Facet) bool { return other == f })
	for _, other := range others {
		t.Head = append(t.Head, table.Cell{Text: other.Title, Left: true})
	}
	t.Head = append(t.Head, table.Cell{Text: "Latest"})
	for _, g := range f.Groups[from:to] {
		row := []table.Cell{{Text: g.Label, Href: root + f.Path(g), Look: "wrap"}, {Text: units.Int(len(g.Runs))}}
		for _, other := range others {
			row = append(row, table.Cell{Text: someOf(other.Among(g.Runs)), Left: true, Look: "wrap"})
		}
		latest := slices.Max(lists.Mapped(g.Runs, phrase.Day))
		t.Body = append(t.Body, append(row, table.Cell{Text: cmp.Or(latest, units.Missing)}))
	}
	return t
}

// someOf names the first few of groups.
func someOf(groups []*Group) string {
	labels := lists.Mapped(groups, func(g *Group) string { return g.Label })
	return cmp.Or(units.Some(labels, 2), units.Missing)
}

// QueryFilter returns the filter of a query that keeps a group's runs.
func (f *Facet) QueryFilter(data *query.Data, g *Group) query.Filter {
	name := f.Parameter
	if name == "gpu" && setup.GPU(g.Runs[0]).Key == "" {
		name = "hardware"
	}
	return data.FilterLike(name, g.Runs[0])
}
