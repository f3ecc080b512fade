package metadata

import (
	"fmt"
	"maps"
	"slices"
	"strconv"

	"benchsite/generator/internal/base/diag"
	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/base/tomlfile"
	"benchsite/generator/internal/input/formats/own"
	"benchsite/generator/internal/model/run"
)

// readFormat takes from a rule how to read the records of a file.
func (r *Rule) readFormat(s *ruleSchema) []*diag.Problem {
	columnsUnder := func(keys ...string) []string { return slices.DeleteFunc(r.gapsUnder(keys...), r.isLookedUp) }
	switch reads := len(s.Cells) > 0 || s.Result != "" || slices.ContainsFunc(r.gapsUnder("scores"), r.isColumn); {
	case len(s.Cells) > 0 && s.Result != "":
		return []*diag.Problem{r.Table.Problem("result", "this rule has both cells and result", "keep one of the two, or make two rules")}
	case !reads && len(s.Where) > 0:
		return []*diag.Problem{r.Table.Problem("where", "where chooses among the records that cells reads, and this rule has no cells", "add cells, or remove where")}
	case !reads:
		return nil
	}
	r.format = &own.Rule{
		Result: s.Result, Where: asMap(s.Where), Fields: slices.DeleteFunc(slices.Clone(r.Gaps), r.isLookedUp),
		Dates: columnsUnder("date"), Names: columnsUnder(namingKeys...), Scores: columnsUnder("scores"),
		Wholes:   lists.AppendKnown(r.gapsIn(func(key string) bool { return key == "settings" || key == "launch.command" }), s.Result),
		Optional: slices.DeleteFunc(slices.Sorted(maps.Keys(r.needed)), func(name string) bool { return r.needed[name] }),
	}
	if len(s.Cells) > 0 {
		r.format.Figures = asMap(s.Figures)
	} else {
		r.format.Measures = columnsUnder("figures")
	}
	var problems []*diag.Problem
	for i, pairs := range s.Cells {
		cell := own.Cell(asMap(pairs))
		if key, p := own.CheckCells(cell, r.format.Figures); p != nil {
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
func (m *Layer) HasCells() bool { return m.ReadsRecords() && m.Match.format.Result == "" }

// ReadsRecords reports whether a layer is a rule whose gaps the records of a file fill.
func (m *Layer) ReadsRecords() bool { return m.Match != nil && m.Match.format != nil }

// LayersByRule returns the layers that hold for the records of each rule with
// cells, in the order of the rules. Such a rule describes only what it reads.
func LayersByRule(layers []*Layer) [][]*Layer {
	var all [][]*Layer
	for _, rule := range slices.Backward(layers) {
		if rule.ReadsRecords() {
			all = append(all, slices.DeleteFunc(slices.Clone(layers), func(m *Layer) bool { return m != rule && m.ReadsRecords() }))
		}
	}
	return all
}

// OwnFormats returns how rules say to read a file, or nil.
func OwnFormats(all []*Layer) []own.Rule {
	var rules []own.Rule
	for _, layers := range LayersByRule(all) {
		rule := layers[slices.IndexFunc(layers, (*Layer).ReadsRecords)].Match
		format, facts := *rule.format, CellFactsOf(layers)
		format.Captures = maps.Clone(rule.Values)
		for _, name := range rule.gapsUnder("cells", "figures") {
			if rule.isLookedUp(name) && !rule.Lookup.ByRecord {
				format.Captures[name] = rule.Value(name)
			}
		}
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
