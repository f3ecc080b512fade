package config

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"benchsite/generator/internal/base/diag"
	"benchsite/generator/internal/model/metric"
	"benchsite/generator/internal/model/run"
)

// A Metric is a formula of the owner's or, without one, describes a score or a figure.
type Metric struct {
	Name    string `toml:"name"`
	Title   string `toml:"title"`
	Unit    string `toml:"unit"`
	Better  string `toml:"better"` // once loaded "higher", "lower", or empty for neither
	Phase   string `toml:"phase"`
	Formula string `toml:"formula"`
	// NameAt and FormulaAt are where the name and the formula's first character stand.
	NameAt    diag.Problem `toml:"-"`
	FormulaAt diag.Problem `toml:"-"`
}

var metricName = regexp.MustCompile(`^[\pL\d][\pL\d_.-]*$`)

// metrics checks all but the formulas, whose names are known only once the runs are read.
func (v *validator) metrics(metrics []Metric) (good []Metric) {
	for i, m := range metrics {
		key, before := fmt.Sprintf("metric.%d.", i), len(v.problems)
		switch {
		case !metricName.MatchString(m.Name):
			v.fail(key+"name", "a metric needs a name of letters, digits and underscores", `write it like name = "task_s"`)
		case metric.Reserved(m.Name):
			v.fail(key+"name", fmt.Sprintf("%q is the name of a built-in metric or dimension", m.Name), "choose another")
		case slices.ContainsFunc(good, func(have Metric) bool { return metric.SameName(have.Name, m.Name) }):
			v.fail(key+"name", fmt.Sprintf("two metrics are named %q", m.Name), "rename one")
		}
		switch m.Better = strings.ToLower(m.Better); m.Better {
		case "", "higher":
			m.Better = "higher"
		case "neither":
			m.Better = ""
		case "lower":
		default:
			v.fail(key+"better", fmt.Sprintf("better is %q", m.Better), `write "higher", "lower" or "neither"`)
		}
		if m.Phase = strings.ToLower(m.Phase); m.Phase != "" && !slices.Contains(run.Phases, run.Phase(m.Phase)) {
			v.fail(key+"phase", fmt.Sprintf("no phase is named %q", m.Phase), `write "prefill", "decode" or "end_to_end"`)
		}
		m.NameAt, m.FormulaAt = *v.doc.Problem(key+"name", "", ""), v.startOfText(key+"formula", m.Formula)
		if len(v.problems) == before {
			good = append(good, m)
		}
	}
	return good
}

// startOfText returns the place of a text's first character, past its quotes.
func (v *validator) startOfText(key, text string) diag.Problem {
	at := *v.doc.Problem(key, "", "")
	first, _, _ := strings.Cut(text, "\n")
	if lines := strings.Split(v.text, "\n"); at.Line > 0 && at.Line <= len(lines) {
		line := []rune(lines[at.Line-1])
		if before, _, found := strings.Cut(string(line[min(at.Col-1, len(line)):]), strings.TrimSpace(first)); found {
			at.Col += len(before) - (len(first) - len(strings.TrimLeft(first, " \t")))
		} else if strings.Trim(before, "\"'\r") == "" {
			at.Line, at.Col = at.Line+1, 1
		}
	}
	return at
}
