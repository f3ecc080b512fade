package own

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"benchsite/generator/internal/base/diag"
	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/base/text"
	"benchsite/generator/internal/base/tomlfile"
	"benchsite/generator/internal/input/formats/loosejson"
	"benchsite/generator/internal/input/formats/pasted"
	"benchsite/generator/internal/input/formats/reader"
)

// A Table is a file in which rules look records up.
type Table struct {
	rows map[string][]Row
	// Columns are those of its first record.
	Columns []string
	Problem *diag.Problem
}

// A Row is a record of a [Table]: the wanted fields that it has, with lists and objects as JSON.
type Row struct {
	Fields map[string]string
	Line   int
}

func rowKey(values []string) string { return strings.Join(lists.Mapped(values, Comparable), "\x00") }

// Find returns the records whose key columns have the values.
func (t *Table) Find(values []string) []Row { return t.rows[rowKey(values)] }

// ReadTable indexes the records of a file by its key columns, and keeps their fields.
func ReadTable(name string, data []byte, keys, fields []string) *Table {
	plain, problem := pasted.Plain(data)
	if problem == nil {
		plain, problem = asJSON(name, plain)
	}
	if problem != nil {
		return &Table{Problem: problem}
	}
	t := &Table{rows: map[string][]Row{}}
	o := &ruleReader{Source: reader.NewSource(plain), line: 1, speeds: keys, unseen: slices.Clone(keys)}
	o.Rule = Rule{Cells: []Cell{nil}, Fields: slices.Concat(keys, fields), Wholes: fields}
	if len(keys) == 0 {
		o.speeds = fields
	}
	o.take = func(rec record, _ Cell) {
		if o.wants(rec); !hasAll(rec, keys) {
			return
		}
		row := Row{map[string]string{}, o.lineAt(rec.offset())}
		for _, field := range fields {
			if value, _, ok := rec.value(field); ok {
				row.Fields[field] = withPoint(value, rec)
			}
		}
		key := rowKey(lists.Mapped(keys, func(column string) string { return o.value(rec, column) }))
		t.rows[key] = append(t.rows[key], row)
	}
	o.read()
	if o.sample != nil {
		t.Columns = o.sample.columns()
	}
	if t.Problem = o.Fault; len(o.File.Problems) > 0 {
		t.Problem = cmp.Or(o.Fault, o.File.Problems[0])
	}
	return t
}

// withPoint respells a number of a table that has decimal commas.
func withPoint(value string, rec record) string {
	if _, err := text.NumberWithComma(value); err == nil && rec.decimalMark() == ',' && strings.Contains(value, ",") {
		return strings.NewReplacer(".", "", ",", ".").Replace(value)
	}
	return value
}

func compound(value string) (reader.Field, bool) {
	if !strings.HasPrefix(value, "{") && !strings.HasPrefix(value, "[") {
		return reader.Field{}, false
	}
	parsed, err := loosejson.Parse([]byte(value), 0)
	return reader.Field{Value: parsed, Src: reader.NewSource([]byte(value))}, err == nil && len(parsed.Raw()) == len(value)
}

// Words returns the items of a field that is a list.
func Words(value string) (words []string, isList bool) {
	f, ok := compound(value)
	if !ok || !f.Is(loosejson.Array) {
		return nil, false
	}
	for item := range f.List() {
		words = append(words, item.Text())
	}
	return words, true
}

// Members returns the values in a field that is an object, under dotted names.
func Members(value string) (pairs tomlfile.Pairs, isObject bool) {
	f, ok := compound(value)
	if !ok || !f.Is(loosejson.Object) {
		return nil, false
	}
	return appendMembers(nil, f, ""), true
}

func appendMembers(pairs tomlfile.Pairs, object reader.Field, prefix string) tomlfile.Pairs {
	for name, member := range object.Fields() {
		if member.Is(loosejson.Object) {
			pairs = appendMembers(pairs, member, prefix+name+".")
		} else if words, isList := Words(string(member.Raw())); isList {
			pairs = append(pairs, tomlfile.Pair{Name: prefix + name, Value: strings.Join(words, ", ")})
		} else if n, _ := member.Float(); member.Is(loosejson.Number) && strings.Contains(member.Text(), ".") { // 0.90 is 0.9.
			pairs = append(pairs, tomlfile.Pair{Name: prefix + name, Value: strconv.FormatFloat(n, 'f', -1, 64)})
		} else {
			pairs = append(pairs, tomlfile.Pair{Name: prefix + name, Value: member.Text()})
		}
	}
	return pairs
}
