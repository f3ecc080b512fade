package catalog

import (
	"fmt"
	"slices"

	"benchsite/generator/internal/base/diag"
	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/input/formats/own"
	"benchsite/generator/internal/input/grouping"
	"benchsite/generator/internal/input/metadata"
	"benchsite/generator/internal/input/privacy"
	"benchsite/generator/internal/model/units"
)

// A faultKey is a place in a rule, and what kind of thing is wrong there.
type faultKey struct {
	file      string
	line, col int
	column    string
	warning   bool
}

// A ruleFault is told once, for the first of the files that it concerns.
type ruleFault struct {
	*diag.Problem
	files map[string]bool
}

func (l *loader) noteFault(rule *metadata.Layer, p *diag.Problem, column, result string) {
	key := faultKey{rule.Path, p.Line, p.Col, column, p.Warning}
	if l.faults[key] == nil {
		l.faults[key] = &ruleFault{privacy.Placed(rule.Path, p)[0], map[string]bool{}}
		if column == "" {
			l.faults[key].What += ", for " + result
		}
	}
	l.faults[key].files[result] = true
}

func (l *loader) noteLookupFaults(s *grouping.Source, layers []*metadata.Layer) {
	for _, layer := range layers {
		if layer.Match != nil && layer.Match.Fault != nil {
			l.noteFault(layer, layer.Match.Fault, "", s.Path)
		}
	}
}

// reportReading reports the problems of a file. A column that it lacks is put down to the rule that asks for it.
func (l *loader) reportReading(s *grouping.Source) {
	for _, p := range s.Problems {
		column := own.MissingColumn(p)
		if column == "" {
			l.report(p)
			continue
		}
		rules, _ := lists.Partition(slices.Clone(s.Layers), (*metadata.Layer).ReadsRecords)
		rule := rules[max(0, slices.IndexFunc(rules, func(m *metadata.Layer) bool { return m.Match.Uses(column) }))]
		l.noteFault(rule, rule.Match.ProblemAt(column, fmt.Sprintf("the rule uses the column %q, which is not in %s", column, s.Path), p.Cure), column, s.Path)
	}
}

func (l *loader) reportFaults() {
	for _, fault := range l.faults {
		if others := len(fault.files) - 1; others > 0 {
			fault.What += " (and likewise " + units.Count(others, "other file") + ")"
		}
		l.report(fault.Problem)
	}
}
