package facet

import (
	"maps"
	"slices"
	"strings"

	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/setup"
)

// A Filter narrows the home page's list. Name is its parameter in the URL.
type Filter struct {
	Name    string   `json:"name"`
	Label   string   `json:"label"`
	Options []option `json:"options"`
}

// An option of a filter, with the indexes of the runs that it keeps.
type option struct {
	Value string `json:"value"`
	Label string `json:"label"`
	Runs  []int  `json:"runs"`
}

// Filters returns the first filters, of those that would tell any runs apart.
func (all Set) Filters(runs []*run.Run) []Filter {
	var filters []Filter
	add := func(name, label string, namesOf func(*run.Run) []setup.Name) {
		if f, ok := newFilter(runs, name, label, namesOf); ok {
			filters = append(filters, f)
		}
	}
	plain := func(text string) setup.Name { return setup.Name{Key: strings.ToLower(text), Label: text} }
	for _, f := range all {
		add(f.Parameter, f.Noun, func(r *run.Run) []setup.Name { return []setup.Name{f.GroupOf[r].name()} })
	}
	add("quant", "Quantization", func(r *run.Run) []setup.Name { return []setup.Name{plain(r.Engine.Quantization)} })
	add("tag", "Tag", func(r *run.Run) []setup.Name { return lists.Mapped(r.Tags, plain) })
	return filters
}

// takenParameters are those of the home page's address that no further filter may have.
var takenParameters = []string{"model", "gpu", "engine", "quant", "tag", "q", "sort", "reverse", "tick", "shown"}

// MoreFilters returns a filter for every other dimension that varies.
func MoreFilters(runs []*run.Run) []Filter {
	filters := []Filter{}
	for _, dim := range setup.Telling(runs, takenParameters...) {
		if slices.Contains(takenParameters, dim.Name) {
			continue
		}
		if f, ok := newFilter(runs, dim.Name, dim.Label, func(r *run.Run) []setup.Name { return []setup.Name{dim.Of(r)} }); ok {
			filters = append(filters, f)
		}
	}
	return filters
}

// newFilter reports whether the filter would tell any runs apart.
func newFilter(runs []*run.Run, name, label string, namesOf func(*run.Run) []setup.Name) (Filter, bool) {
	options := map[string]*option{}
	for i, r := range runs {
		for _, n := range namesOf(r) {
			if options[n.Key] == nil {
				options[n.Key] = &option{Value: n.Key, Label: setup.Short(n.Label)}
			}
			options[n.Key].Runs = append(options[n.Key].Runs, i)
		}
	}
	delete(options, "")
	f := Filter{Name: name, Label: label}
	keys := slices.Sorted(maps.Keys(options)) // Values such as 3.1 and 3.10 compare as equal.
	for _, key := range slices.SortedStableFunc(slices.Values(keys), setup.Named(name).Compare) {
		f.Options = append(f.Options, *options[key])
	}
	return f, len(f.Options) > 1 || len(f.Options) == 1 && len(f.Options[0].Runs) < len(runs)
}
