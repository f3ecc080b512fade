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
func (c Compare) Gated() (metrics []metric.Metric, problem *diag.Problem) {
	for name := range strings.FieldsFuncSeq(strings.Join(c.Metrics, ","), func(c rune) bool { return c == ',' || c == ' ' }) {
		switch m, ok := metric.Find(name); {
		case !ok:
			problem = &diag.Problem{What: fmt.Sprintf("no metric is named %q", name), Cure: metricChoices(name)}
		case m.Better == "":
			problem = &diag.Problem{What: m.Name + " is neither better nor worse when it changes", Cure: metricChoices("")}
		case !slices.ContainsFunc(metrics, func(have metric.Metric) bool { return have.Name == m.Name }):
			metrics = append(metrics, m)
		}
	}
	return metrics, problem
}

func metricChoices(mistyped string) string {
	var names []string
	for _, m := range metric.All {
		if m.Better != "" {
			names = append(names, m.Name)
		}
	}
	if near := tomlfile.Nearest(mistyped, names); near != "" {
		return fmt.Sprintf("did you mean %q?", near)
	}
	return "choose from " + strings.Join(names, ", ")
}
