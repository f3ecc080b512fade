package tomlfile

import (
	"cmp"
	"encoding"
	"errors"
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"benchsite/generator/internal/base/diag"
	"benchsite/generator/internal/base/text"
)

// bind stores a parsed value in target, and records what does not fit.
func (d *Doc) bind(target reflect.Value, value any, path []string) {
	err := d.store(target, value, path)
	if err == nil {
		return
	}
	what, cure := err.Error(), ""
	if problem, ok := errors.AsType[*diag.Problem](err); ok {
		what, cure = problem.What, problem.Cure
	}
	d.problems = append(d.problems, d.atValue(path, keyName(path)+": "+what, cure))
}

// keyName returns a path as the file spells it, without list indexes.
func keyName(path []string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(path), func(part string) bool {
		_, err := strconv.Atoi(part)
		return err == nil
	}), ".")
}

func (d *Doc) store(target reflect.Value, value any, path []string) error {
	switch custom := target.Addr().Interface().(type) {
	case encoding.TextUnmarshaler, *time.Duration:
		return d.storeScalar(target, value, path)
	case *Table:
		values, ok := value.(map[string]any)
		if !ok {
			return &diag.Problem{What: "this is a list of tables", Cure: fmt.Sprintf("write [[%s]] on a line of its own, with its keys below it", keyName(path))}
		}
		*custom = Table{d, path, values}
		return nil
	case *Pairs:
		table, ok := value.(map[string]any)
		if !ok {
			return notTable(path)
		}
		d.reportSwallowed(table, path)
		*custom = d.flatten(nil, value, path, len(path))
		return nil
	}
	switch target.Kind() {
	case reflect.Interface:
		target.Set(reflect.ValueOf(value))
	case reflect.Pointer:
		target.Set(reflect.New(target.Type().Elem()))
		return d.store(target.Elem(), value, path)
	case reflect.Slice:
		d.storeList(target, value, path)
	case reflect.Struct, reflect.Map:
		table, ok := value.(map[string]any)
		if !ok {
			return notTable(path)
		}
		d.storeTable(target, table, path)
	default:
		return d.storeScalar(target, value, path)
	}
	return nil
}

func notTable(path []string) error {
	return &diag.Problem{What: "this is a table", Cure: fmt.Sprintf("write [%s] on a line of its own, with its keys below it", keyName(path))}
}

func (d *Doc) storeTable(target reflect.Value, table map[string]any, path []string) {
	if target.Kind() == reflect.Map {
		target.Set(reflect.MakeMap(target.Type()))
		for name, value := range table {
			item := reflect.New(target.Type().Elem()).Elem()
			d.bind(item, value, child(path, name))
			target.SetMapIndex(reflect.ValueOf(name), item)
		}
		return
	}
	fields := fieldsOf(target.Type())
	for name, value := range table {
		if field, ok := fields[name]; ok {
			d.bind(target.FieldByIndex(field.Index), value, child(path, name))
		} else {
			d.reportUnknown(child(path, name), value, fields)
		}
	}
}

func (d *Doc) storeList(target reflect.Value, value any, path []string) {
	items, isList := asList(value)
	if !isList {
		target.Set(reflect.MakeSlice(target.Type(), 1, 1))
		d.bind(target.Index(0), value, path)
		return
	}
	target.Set(reflect.MakeSlice(target.Type(), len(items), len(items)))
	for i, item := range items {
		d.bind(target.Index(i), item, child(path, strconv.Itoa(i)))
	}
}

func asList(value any) (items []any, ok bool) {
	if tables, ok := value.([]map[string]any); ok {
		for _, table := range tables {
			items = append(items, table)
		}
		return items, true
	}
	items, ok = value.([]any)
	return items, ok
}

// spelled returns a single value as text, the way the file has it.
func (d *Doc) spelled(value any, path []string) (string, bool) {
	switch value := value.(type) {
	case string:
		if d.fill != nil {
			value = d.fill(path, value)
		}
		return value, true
	case map[string]any, []any, []map[string]any:
		return "", false
	}
	if s := d.spots[joinPath(path)]; s.end > s.value {
		return strings.TrimSpace(string(d.text[s.value:s.end])), true
	}
	return fmt.Sprint(value), true
}

var switchWords = map[string]bool{"true": true, "yes": true, "on": true, "1": true, "false": false, "no": false, "off": false, "0": false}

func (d *Doc) storeScalar(target reflect.Value, value any, path []string) error {
	text, ok := d.spelled(value, path)
	if !ok {
		return &diag.Problem{What: "this takes one value", Cure: "write it without brackets or braces"}
	}
	switch custom := target.Addr().Interface().(type) {
	case encoding.TextUnmarshaler:
		return custom.UnmarshalText([]byte(text))
	case *time.Duration:
		var err error
		if *custom, err = time.ParseDuration(text); err != nil {
			return misfit(text, "a duration", `"30s"`)
		}
		return nil
	}
	switch target.Kind() {
	case reflect.String:
		target.SetString(text)
	case reflect.Bool:
		yes, known := switchWords[strings.ToLower(strings.TrimSpace(text))]
		if !known {
			return misfit(text, "true or false", "true")
		}
		target.SetBool(yes)
	default:
		return storeNumber(target, fmt.Sprint(value))
	}
	return nil
}

func storeNumber(target reflect.Value, spelled string) error {
	switch number, err := text.Number(spelled); {
	case err != nil, math.IsNaN(number), math.IsInf(number, 0):
		return misfit(spelled, "a number", "8")
	case target.CanFloat():
		target.SetFloat(number)
	case number != math.Trunc(number), math.Abs(number) > 1<<53:
		return misfit(spelled, "a whole number", "8")
	default:
		target.SetInt(int64(number))
	}
	return nil
}

func misfit(text, kind, example string) error {
	return &diag.Problem{What: fmt.Sprintf("%.40q is not %s", text, kind), Cure: "write it like " + example}
}

// flatten appends the values under path, named by what follows its first depth elements.
func (d *Doc) flatten(pairs Pairs, value any, path []string, depth int) Pairs {
	if table, ok := value.(map[string]any); ok {
		offset := func(name string) int { return d.spots[joinPath(child(path, name))].key }
		inFileOrder := func(a, b string) int { return cmp.Or(offset(a)-offset(b), cmp.Compare(a, b)) }
		for _, name := range slices.SortedFunc(maps.Keys(table), inFileOrder) {
			pairs = d.flatten(pairs, table[name], child(path, name), depth)
		}
		return pairs
	}
	text, _ := d.spelled(value, path)
	if items, ok := asList(value); ok {
		var texts []string
		for i, item := range items {
			for _, pair := range d.flatten(nil, item, child(path, strconv.Itoa(i)), depth) {
				texts = append(texts, pair.Value)
			}
		}
		text = strings.Join(texts, ", ")
	}
	return append(pairs, Pair{strings.Join(path[depth:], "."), text})
}
