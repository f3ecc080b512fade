package metadata

import (
	"fmt"
	"maps"
	"slices"
	"strconv"

	"benchsite/generator/internal/base/diag"
	"benchsite/generator/internal/base/tomlfile"
	"benchsite/generator/internal/input/formats/own"
	"benchsite/generator/internal/model/run"
)

// readFormat takes from a rule's cells and where how to read a format of one's own.
func (r *Rule) readFormat(s *ruleSchema) []*diag.Problem {
	if len(s.Cells) == 0 {
		if len(s.Where) > 0 {
			return []*diag.Problem{r.Table.Problem("where", "where chooses among the records that cells reads, and this rule has no cells", "add cells, or remove where")}
		}
		return nil
	}
	var problems []*diag.Problem
	r.format = &own.Rule{Where: asMap(s.Where), Fields: slices.Clone(r.Gaps), Dates: r.dateGaps, Names: r.nameGaps}
	for i, pairs := range s.Cells {
		cell := own.Cell(asMap(pairs))
		if key, p := own.CheckCells(cell); p != nil {
			problems = append(problems, r.Table.Problem(fmt.Sprintf("cells.%d.%s", i, key), p.What, p.Cure))
		}
		r.format.Cells = append(r.format.Cells, cell)
	}
	return problems
}

func asMap(pairs tomlfile.Pairs) map[string]string {
	m := make(map[string]string, len(pairs))
	for _, pair := range pairs {
		m[pair.Name] = pair.Value
	}
	return m
}

// HasCells reports whether a layer is a rule that reads a format of one's own.
func (m *Layer) HasCells() bool { return m.Match != nil && m.Match.format != nil }

// LayersByRule returns the layers that hold for the records of each rule with
// cells, in the order of the rules. Such a rule describes only what it reads.
func LayersByRule(layers []*Layer) [][]*Layer {
	var all [][]*Layer
	for _, rule := range slices.Backward(layers) {
		if rule.HasCells() {
			all = append(all, slices.DeleteFunc(slices.Clone(layers), func(m *Layer) bool { return m != rule && m.HasCells() }))
		}
	}
	return all
}

// OwnFormats returns how rules say to read a file, or nil.
func OwnFormats(all []*Layer) []own.Rule {
	var rules []own.Rule
	for _, layers := range LayersByRule(all) {
		rule := layers[slices.IndexFunc(layers, (*Layer).HasCells)].Match
		format, facts := *rule.format, CellFactsOf(layers)
		format.Captures = maps.Clone(rule.Values)
		for name, n := range map[string]run.Number{
			"context": run.Number(facts.Context), "output": run.Number(facts.Output), "load": run.Positive(float64(facts.Load.concurrency)),
		} {
			if v, ok := n.Get(); ok {
				format.Captures[name] = strconv.Itoa(int(v))
			}
		}
		rules = append(rules, format)
	}
	return rules
}
