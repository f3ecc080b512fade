package catalog

import (
	"fmt"
	"maps"
	"slices"
	"strconv"

	"benchsite/generator/internal/diag"
	"benchsite/generator/internal/formats"
	"benchsite/generator/internal/run"
	"benchsite/generator/internal/tomlfile"
)

// readFormat takes from a rule's cells and where how to read a format of one's own.
func (r *rule) readFormat(s *ruleSchema) []*diag.Problem {
	if len(s.Cells) == 0 {
		if len(s.Where) > 0 {
			return []*diag.Problem{r.table.Problem("where", "where chooses among the records that cells reads, and this rule has no cells", "add cells, or remove where")}
		}
		return nil
	}
	var problems []*diag.Problem
	r.format = &formats.OwnFormat{Where: asMap(s.Where), Fields: slices.Clone(r.gaps)}
	for i, pairs := range s.Cells {
		cell := formats.OwnCell(asMap(pairs))
		if key, p := formats.CheckOwnCells(cell); p != nil {
			problems = append(problems, r.table.Problem(fmt.Sprintf("cells.%d.%s", i, key), p.What, p.Cure))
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

// ownRule returns the index of the strongest layer that has cells, or -1.
func (s *source) ownRule() int {
	return slices.IndexFunc(s.layers, func(m *metadataRef) bool { return m.match != nil && m.match.format != nil })
}

// ownFormat returns how a rule says to read the source, or nil.
func (s *source) ownFormat() *formats.OwnFormat {
	i := s.ownRule()
	if i < 0 {
		return nil
	}
	format := *s.layers[i].match.format
	format.Captures = maps.Clone(s.layers[i].match.values)
	facts := cellFactsOf(s.layers)
	for name, n := range map[string]run.Number{
		"context": run.Number(facts.Context), "output": run.Number(facts.Output), "load": run.Positive(float64(facts.Load.concurrency)),
	} {
		if v, ok := n.Get(); ok {
			format.Captures[name] = strconv.Itoa(int(v))
		}
	}
	return &format
}

// layersOf returns the layers of a record: its source's, with its own fields in
// the gaps of the rule that read it.
func (l *loader) layersOf(s *source, rec *record) []*metadataRef {
	if len(rec.Fields) == 0 {
		return s.layers
	}
	layers, i := slices.Clone(s.layers), s.ownRule()
	m := *layers[i].match
	m.fields = rec.Fields
	layers[i] = l.fill(layers[i], &m, fmt.Sprintf("%s:%d", s.path, rec.Line))
	return layers
}
