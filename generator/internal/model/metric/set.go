package metric

import (
	"cmp"
	"slices"
	"strings"

	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/setup"
)

// A Set is the metrics of a site: the built-in ones, then its owner's.
type Set []Metric

// For returns the metrics of the site that some runs belong to.
func For(runs ...*run.Run) Set {
	for _, r := range runs {
		if r != nil && len(r.OwnMetrics) > 0 {
			return With(r.OwnMetrics)
		}
	}
	return All
}

// Find returns the metric that has a name or a slug, in any case.
func (s Set) Find(name string) (Metric, bool) {
	slug := strings.ReplaceAll(name, "_", "-")
	for i := range s {
		if strings.EqualFold(name, s[i].Name) || strings.EqualFold(slug, s[i].Slug) {
			return s[i], true
		}
	}
	return Metric{}, false
}

// Names returns the name of each metric.
func (s Set) Names() []string {
	return lists.Mapped(s, func(m Metric) string { return m.Name })
}

// With returns the built-in metrics and some of an owner's.
func With(own []run.OwnMetric) Set { return slices.Concat(All, lists.Mapped(own, Own)) }

// SameName reports whether two names differ only as [Set.Find] allows.
func SameName(a, b string) bool {
	return strings.EqualFold(strings.ReplaceAll(a, "_", "-"), strings.ReplaceAll(b, "_", "-"))
}

// Reserved reports whether a name is that of a built-in metric or dimension, or of a column of downloads.
func Reserved(name string) bool {
	names := strings.Fields("phase context depth output load concurrency workload cell metric value total_tps_low total_tps_high output_length cached_tokens cache status reason repeats")
	names = slices.Concat(names, Names(), lists.Mapped(setup.Dimensions, func(d setup.Dimension) string { return d.Name }))
	_, isSlug := Find(name)
	return isSlug || slices.ContainsFunc(names, func(taken string) bool { return SameName(taken, name) })
}

// Own returns the metric that an owner describes.
func Own(o run.OwnMetric) Metric {
	title := cmp.Or(o.Title, o.Name)
	return Metric{
		Name: o.Name, Slug: strings.ReplaceAll(o.Name, "_", "-"), Label: title, Title: title,
		Unit: o.Unit, Decimals: o.Decimals, Better: Direction(o.Better), IsOwn: true, IsScore: o.IsScore,
		of: func(r *run.Run, cell *run.Measurement) run.Number {
			v, ok := cell.Computed[o.Name]
			if !ok {
				v, ok = cell.OwnFigures[o.Name]
			}
			if !ok && r != nil {
				v, ok = r.Scores[o.Name]
			}
			if !ok || o.Phase != "" && o.Phase != cell.Phase {
				return run.Number{}
			}
			return run.Of(v)
		},
	}
}

// OwnOf returns the owner's metrics of a run's cells, which leaves out scores.
func OwnOf(r *run.Run) []Metric {
	return slices.DeleteFunc(lists.Mapped(r.OwnMetrics, Own), func(m Metric) bool { return m.IsScore })
}
