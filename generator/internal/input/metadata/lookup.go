package metadata

import (
	"fmt"
	"slices"
	"strings"

	"benchsite/generator/internal/base/diag"
	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/input/formats/own"
)

const lookupPrefix = "lookup."

// A Lookup says in which file, and in which record of it, a rule finds further facts.
type Lookup struct {
	file   string
	values []string
	// Keys are the columns that choose the record, and Fields those that the rule uses.
	Keys, Fields []string
	// ByRecord is set if the records of a result choose, and not its path alone.
	ByRecord bool
}

func (r *Rule) isLookedUp(name string) bool {
	return r.Lookup != nil && strings.HasPrefix(name, lookupPrefix)
}

func (r *Rule) readLookup(s *ruleSchema) []*diag.Problem {
	if s.Lookup.File == "" {
		if len(s.Lookup.Where) > 0 {
			return []*diag.Problem{r.Table.Problem("lookup", "lookup names no file", `add file = "quality.csv"`)}
		}
		return nil
	}
	r.Lookup = &Lookup{file: s.Lookup.File}
	r.Lookup.ByRecord = slices.ContainsFunc(r.gapsUnder("lookup"), r.isColumn)
	for _, pair := range s.Lookup.Where {
		r.Lookup.Keys, r.Lookup.values = append(r.Lookup.Keys, pair.Name), append(r.Lookup.values, pair.Value)
	}
	for _, name := range r.gapsIn(func(string) bool { return true }) {
		if field, ok := strings.CutPrefix(name, lookupPrefix); ok {
			r.Lookup.Fields = append(r.Lookup.Fields, field)
		}
	}
	if r.Lookup.ByRecord && len(s.Cells) > 0 && slices.ContainsFunc(r.gapsUnder("cells", "figures"), r.isLookedUp) {
		return []*diag.Problem{r.Table.Problem("lookup", "cells cannot use a lookup that a column chooses", "choose by a capture of the path, or put the value under scores")}
	}
	if len(r.Lookup.Fields) == 0 {
		return []*diag.Problem{r.Table.Problem("lookup", "no key uses what this rule looks up", `use a field, as in engine.version = "{lookup.version}"`)}
	}
	return nil
}

// LookupFile returns the path to look for, as seen from the result.
func (m *Match) LookupFile() string { return Expand(m.Lookup.file, m.Value) }

// LookUp takes the one record that fits from the table of a file, or sets Fault.
func (m *Match) LookUp(table *own.Table, file string) {
	values := lists.Mapped(m.Lookup.values, func(template string) string { return Expand(template, m.Value) })
	var asked []string
	for i, key := range m.Lookup.Keys {
		asked = append(asked, fmt.Sprintf("%s = %q", key, values[i]))
	}
	where := ""
	if len(asked) > 0 {
		where = " with " + strings.Join(asked, " and ")
	}
	rows := table.Find(values)
	switch {
	case len(rows) == 0:
		if slices.ContainsFunc(m.Lookup.Fields, func(field string) bool { return m.needed[lookupPrefix+field] }) {
			m.Fault = diag.AsWarning(m.Table.Problem("lookup", fmt.Sprintf("lookup: %s has no record%s", file, where),
				fmt.Sprintf("add one, correct the rule, or write {%s%s?} if it may be absent", lookupPrefix, m.Lookup.Fields[0])))
		}
		return
	case len(rows) > 1:
		m.Fault = m.Table.Problem("lookup", fmt.Sprintf("lookup: %s has %d records%s, first on lines %d and %d", file, len(rows), where, rows[0].Line, rows[1].Line),
			`keep one, or add the column that tells them apart to the lookup's "where"`)
		return
	}
	for _, field := range m.Lookup.Fields {
		value, ok := rows[0].Fields[field]
		if members, _ := own.Members(value); len(members) > 0 && !slices.Equal(m.keysOf[lookupPrefix+field], []string{"settings"}) {
			m.Fault = m.ProblemAt(lookupPrefix+field, fmt.Sprintf("lookup: %q is a whole object in %s", field, file),
				fmt.Sprintf("name a field of it, as in {%s%s.%s}", lookupPrefix, field, members[0].Name))
			return
		}
		if !ok && m.needed[lookupPrefix+field] {
			m.Fault = m.ProblemAt(lookupPrefix+field, fmt.Sprintf("lookup: %s has no field %q", file, field),
				fmt.Sprintf("write {%s%s?} if it may be absent, or use one of %s", lookupPrefix, field, own.ColumnsNear(field, table.Columns)))
			return
		}
	}
	m.looked = rows[0].Fields
}
