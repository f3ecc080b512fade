package runjson

import (
	"fmt"
	"reflect"
	"strings"
	"sync"

	"benchsite/generator/internal/input/formats/loosejson"
	"benchsite/generator/internal/input/formats/pasted"
	"benchsite/generator/internal/input/formats/reader"
	"benchsite/generator/internal/model/run"
)

// decode fills a part of a run by its JSON tags. Unlike encoding/json, it
// gives the position of every wrong value and unknown name.
func decode(f reader.Field, into reflect.Value) {
	if f.Is(loosejson.Null) {
		return
	}
	if n, ok := into.Addr().Interface().(*run.Number); ok {
		*n = amount(f)
		return
	}
	switch into.Kind() {
	case reflect.String:
		if !f.Is(loosejson.String) && !f.Is(loosejson.Number) {
			f.Wrong("text")
		}
		into.SetString(f.LongText())
	case reflect.Bool:
		if !f.Is(loosejson.Bool) {
			f.Wrong("true or false")
		}
		into.SetBool(f.Text() == "true")
	case reflect.Int:
		into.SetInt(int64(f.AsCount()))
	case reflect.Float64:
		into.SetFloat(amount(f).Or(0))
	case reflect.Slice:
		decodeList(f, into)
	default:
		decodeObject(f, into)
	}
	check(f, into.Addr().Interface())
}

func amount(f reader.Field) run.Number {
	n := f.AsNumber()
	if v := n.Or(0); v < 0 || v > reader.MaxFigure {
		f.Wrong("a number from 0 to 1e12")
	}
	return n
}

func decodeList(f reader.Field, into reflect.Value) {
	into.Set(reflect.MakeSlice(into.Type(), 0, 0))
	for item := range f.List() {
		n := into.Len()
		if n == reader.MaxRunCells {
			f.Src.TooMany(item.Offset(), fmt.Sprintf("items in %q", f.Name), reader.MaxRunCells)
		}
		if item.Is(loosejson.Null) {
			item.Wrong("a list without null")
		}
		if f.Name == "repeats" {
			f.Src.HasRoomFor(1)
		}
		into.Grow(1)
		into.SetLen(n + 1)
		decode(item, into.Index(n))
	}
}

func decodeObject(f reader.Field, into reflect.Value) {
	if !f.Is(loosejson.Object) {
		f.Wrong("an object")
	}
	if into.Kind() == reflect.Map {
		into.Set(reflect.MakeMap(into.Type()))
		for name, member := range f.Fields() {
			value := reflect.New(into.Type().Elem()).Elem()
			if value.CanFloat() { // A score or an own figure may be below 0, and null is none.
				n, known := member.AsNumber().Get()
				if value.SetFloat(n); !known {
					continue
				}
			} else {
				decode(member, value)
			}
			into.SetMapIndex(reflect.ValueOf(name), value)
		}
		return
	}
	fields := jsonFields(into.Type())
	for name, member := range f.Fields() {
		if index, ok := fields[name]; ok {
			decode(member, into.FieldByIndex(index))
		} else {
			f.Src.WarnOnce(member.Offset(), fmt.Sprintf("unknown key %q is ignored", pasted.Clip(name)), "check its spelling in docs/run-json.md")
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
