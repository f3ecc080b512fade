package formats

import (
	"fmt"
	"reflect"
	"strings"
	"sync"

	"benchsite/generator/internal/input/formats/loosejson"
	"benchsite/generator/internal/model/run"
)

// decode fills a part of a run by its JSON tags. Unlike encoding/json, it
// gives the position of every wrong value and unknown name.
func decode(f field, into reflect.Value) {
	if f.is(loosejson.Null) {
		return
	}
	if n, ok := into.Addr().Interface().(*run.Number); ok {
		*n = amount(f)
		return
	}
	switch into.Kind() {
	case reflect.String:
		if !f.is(loosejson.String) && !f.is(loosejson.Number) {
			f.wrong("text")
		}
		into.SetString(f.longText())
	case reflect.Bool:
		if !f.is(loosejson.Bool) {
			f.wrong("true or false")
		}
		into.SetBool(f.Text() == "true")
	case reflect.Int:
		into.SetInt(int64(f.asCount()))
	case reflect.Float64:
		into.SetFloat(amount(f).Or(0))
	case reflect.Slice:
		decodeList(f, into)
	default:
		decodeObject(f, into)
	}
	check(f, into.Addr().Interface())
}

func amount(f field) run.Number {
	n := f.asNumber()
	if v := n.Or(0); v < 0 || v > maxFigure {
		f.wrong("a number from 0 to 1e12")
	}
	return n
}

func decodeList(f field, into reflect.Value) {
	into.Set(reflect.MakeSlice(into.Type(), 0, 0))
	for item := range f.items() {
		n := into.Len()
		if n == maxRunCells {
			f.src.tooMany(item.offset(), fmt.Sprintf("items in %q", f.name), maxRunCells)
		}
		if item.is(loosejson.Null) {
			item.wrong("a list without null")
		}
		if f.name == "repeats" {
			f.src.count(1)
		}
		into.Grow(1)
		into.SetLen(n + 1)
		decode(item, into.Index(n))
	}
}

func decodeObject(f field, into reflect.Value) {
	if !f.is(loosejson.Object) {
		f.wrong("an object")
	}
	if into.Kind() == reflect.Map {
		into.Set(reflect.MakeMap(into.Type()))
		for name, member := range f.members() {
			value := reflect.New(into.Type().Elem()).Elem()
			decode(member, value)
			into.SetMapIndex(reflect.ValueOf(name), value)
		}
		return
	}
	fields := jsonFields(into.Type())
	for name, member := range f.members() {
		if index, ok := fields[name]; ok {
			decode(member, into.FieldByIndex(index))
		} else {
			f.src.warnOnce(member.offset(), fmt.Sprintf("unknown key %q is ignored", clip(name)), "check its spelling in docs/run-json.md")
		}
	}
}

var fieldsByType sync.Map

// jsonFields returns where each JSON name of a struct is stored.
func jsonFields(t reflect.Type) map[string][]int {
	if cached, ok := fieldsByType.Load(t); ok {
		return cached.(map[string][]int)
	}
	fields := map[string][]int{}
	for _, f := range reflect.VisibleFields(t) {
		if name, _, _ := strings.Cut(f.Tag.Get("json"), ","); name != "" && name != "-" {
			fields[name] = f.Index
		}
	}
	fieldsByType.Store(t, fields)
	return fields
}
