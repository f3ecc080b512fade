package tomlfile

import (
	"maps"
	"reflect"
	"strings"

	"benchsite/generator/internal/base/diag"
)

// A Table receives a table as it was written, for one whose texts have gaps to
// fill. It can be decoded many times, also at once.
type Table struct {
	doc    *Doc
	path   []string
	values map[string]any
}

// Decode is like the package's [Decode]. Each text in quotes first goes through
// fill, with its dotted key below the table.
func (t Table) Decode(into any, fill func(key, text string) string) []*diag.Problem {
	target := reflect.ValueOf(into).Elem()
	d := &Doc{name: t.doc.name, text: t.doc.text, spots: t.doc.spots, root: target.Type()}
	d.fill = func(path []string, text string) string { return fill(strings.Join(path[len(t.path):], "."), text) }
	d.storeTable(target, t.values, t.path)
	return d.takeProblems()
}

// Problem is like [Doc.Problem] for a key below the table, or "" for the table itself.
func (t Table) Problem(key, what, cure string) *diag.Problem {
	return t.doc.Problem(strings.Join(child(t.path, key), "."), what, cure)
}

// WithDefault returns the table with a text at a dotted key, unless it has that key.
func (t Table) WithDefault(key, text string) Table {
	t.values = withDefault(t.values, key, text)
	return t
}

func withDefault(table map[string]any, key, text string) map[string]any {
	name, rest, nested := strings.Cut(key, ".")
	inner, isTable := table[name].(map[string]any)
	if table[name] != nil && (!nested || !isTable) {
		return table
	}
	all := map[string]any{name: text}
	maps.Copy(all, table)
	if nested {
		all[name] = withDefault(inner, rest, text)
	}
	return all
}

// CutText takes a key out of the table if it holds a text, and returns that.
// It is for a key that may be written as a text or as a table.
func (t Table) CutText(key string) (rest Table, text string) {
	text, isText := t.values[key].(string)
	if isText {
		t.values = maps.Clone(t.values)
		delete(t.values, key)
	}
	return t, text
}
