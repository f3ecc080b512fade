package config

import (
	"fmt"
	"slices"
	"strings"

	"benchsite/generator/internal/base/diag"
	"benchsite/generator/internal/base/tomlfile"
	"benchsite/generator/internal/model/metric"
)

// Gated returns the metrics that can make a regression, each once. A name that
// fits none is left out, and is the problem.
func (c Compare) Gated(all metric.Set) (metrics []metric.Metric, problem *diag.Problem) {
	at := c.MetricsAt
	for name := range strings.FieldsFuncSeq(strings.Join(c.Metrics, ","), func(c rune) bool { return c == ',' || c == ' ' }) {
		switch m, ok := all.Find(name); {
		case !ok:
			problem, at.What, at.Cure = &at, fmt.Sprintf("no metric is named %q", name), metricChoices(all, name)
		case m.Better == "":
			problem, at.What, at.Cure = &at, m.Name+" is neither better nor worse when it changes", metricChoices(all, "")
		case !slices.ContainsFunc(metrics, func(have metric.Metric) bool { return have.Name == m.Name }):
			metrics = append(metrics, m)
		}
	}
	return metrics, problem
}

func metricChoices(all metric.Set, mistyped string) string {
	var names []string
	for _, m := range all {
		if m.Better != "" {
			names = append(names, m.Name)
		}
	}
	if near := tomlfile.Nearest(mistyped, names); near != "" {
		return fmt.Sprintf("did you mean %q?", near)
	}
	return "choose from " + strings.Join(names, ", ")
}
