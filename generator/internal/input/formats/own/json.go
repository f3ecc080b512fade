package own

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"benchsite/generator/internal/input/formats/loosejson"
	"benchsite/generator/internal/input/formats/pasted"
	"benchsite/generator/internal/input/formats/reader"
	"benchsite/generator/internal/input/formats/scan"
)

// A jsonObject is a record in JSON. Where the rule's columns lead through a
// list, as "results.tps" may, each item of the list makes a record, in which the
// rest of the object can still be reached.
type jsonObject struct {
	root reader.Field
	// items has the item chosen from each such list, outermost first.
	items []chosenItem
	// wholes are the columns that may be a list or an object.
	wholes []string
}

type chosenItem struct {
	list int // its offset
	item reader.Field
}

// readJSON reads the objects of the text, whatever lies round them. It returns
// a syntax error that may or may not be meant as JSON, while no record is known.
func (o *ruleReader) readJSON() (broken *loosejson.SyntaxError) {
	o.Format = reader.JSON.Of("own")
	columns := make([][]string, len(o.Cells))
	for i, cell := range o.Cells {
		columns[i] = o.columnsFor(cell)
	}
	objects, lastEnd := 0, 0
	for at := scan.NextObject(o.Text, 0); at >= 0 && o.Fault == nil; at = scan.NextObject(o.Text, at) {
		if objects++; objects > reader.MaxStrays {
			o.TooMany(at, "JSON objects in one file", reader.MaxStrays)
		}
		value, err := loosejson.Parse(o.Text, at)
		if err != nil {
			if broken == nil && (scan.OpensFile(o.Text, at) || scan.OpensLine(o.Text, at)) {
				broken = err
			}
			at = max(err.Offset, at+1)
			continue
		}
		for i, cell := range o.Cells {
			o.takeEach(jsonObject{root: reader.Field{Value: value, Src: o.Source}, wholes: o.Wholes}, cell, columns[i])
		}
		_, at = value.Span()
		lastEnd = at
	}
	switch {
	case o.records > 0 && broken != nil:
		o.reportBroken(broken)
	case o.records > 0 && opensList(o.Text) && !scan.ClosesList(o.Text[lastEnd:]):
		o.UnclosedList(lastEnd)
	}
	return broken
}

func opensList(text []byte) bool {
	first := scan.NextObject(text, 0)
	return scan.OpensFile(text, first) && slices.Contains(text[:first], '[')
}

func (o *ruleReader) reportBroken(err *loosejson.SyntaxError) {
	if err.Cut {
		o.Interrupted(err.Offset, err.What)
	} else {
		o.Fail(err.Offset, err.What, "correct it, or "+reader.CureRestore)
	}
}

// takeEach takes an object once for each item of the lists that the columns lead through.
func (o *ruleReader) takeEach(rec jsonObject, cell Cell, columns []string) {
	for _, column := range columns {
		list, ok := rec.find(rec.root, column, slices.Contains(rec.wholes, column))
		if ok || !list.Is(loosejson.Array) {
			continue
		}
		if start, end := rec.innermost().Span(); list.Offset() < start || list.Offset() >= end {
			o.Fail(list.Offset(), fmt.Sprintf("%q leads through another list than the rest of its cell", column), `take one item of it by its number, as in "list.0.name"`)
		}
		for item := range list.List() {
			o.takeEach(jsonObject{rec.root, append(slices.Clip(rec.items), chosenItem{list.Offset(), item}), rec.wholes}, cell, columns)
		}
		return
	}
	o.Offset = rec.offset()
	o.take(rec, cell)
}

// find follows a path, whose names may have dots of their own. If it fails at a
// list from which no item is chosen, it returns that list.
func (rec jsonObject) find(from reader.Field, path string, whole bool) (found reader.Field, ok bool) {
	name, rest, _ := strings.Cut(path, ".")
	if index, err := strconv.Atoi(name); err == nil && from.Is(loosejson.Array) {
		for item := range from.List() {
			if index--; index == -1 {
				return rec.find(item, rest, whole)
			}
		}
		return reader.Field{}, false
	}
	for _, chosen := range rec.items {
		if from.Is(loosejson.Array) && chosen.list == from.Offset() {
			return rec.find(chosen.item, path, whole)
		}
	}
	if path == "" || from.Is(loosejson.Array) {
		return from, whole && path == "" || !isCompound(from)
	}
	for end := len(path); end > 0; end = strings.LastIndexByte(path[:end], '.') {
		if member := memberNamed(from, path[:end]); member.Exists() {
			return rec.find(member, strings.TrimPrefix(path[end:], "."), whole)
		}
	}
	return reader.Field{}, false
}

// memberNamed also finds a name that the file spells with escapes, as Python does all but ASCII.
func memberNamed(object reader.Field, name string) reader.Field {
	if strings.ContainsFunc(name, func(r rune) bool { return r > '~' || r == '/' }) {
		for key, member := range object.Fields() {
			if key == name {
				return member
			}
		}
	}
	return reader.Field{Value: object.Member(name), Src: object.Src, Name: name}
}

func (rec jsonObject) innermost() reader.Field {
	if n := len(rec.items); n > 0 {
		return rec.items[n-1].item
	}
	return rec.root
}

func (rec jsonObject) value(column string) (string, int, bool) {
	whole := slices.Contains(rec.wholes, column)
	f, ok := rec.find(rec.root, column, whole)
	switch {
	case whole && ok && isCompound(f):
		return string(f.Raw()), f.Offset(), true
	case whole:
		return f.Text(), f.Offset(), ok
	}
	return pasted.Clip(f.Text()), f.Offset(), ok
}

func (rec jsonObject) offset() int       { return rec.innermost().Offset() }
func (rec jsonObject) decimalMark() byte { return 0 }
func (rec jsonObject) columns() []string { return rec.appendPaths(nil, rec.root, "") }

// appendPaths lists the paths to the values in f. Of a list, the chosen item or else the first stands for all.
func (rec jsonObject) appendPaths(paths []string, f reader.Field, path string) []string {
	if i := slices.IndexFunc(rec.items, func(chosen chosenItem) bool { return chosen.list == f.Offset() }); i >= 0 {
		f = rec.items[i].item
	}
	if f = f.First(); !f.Is(loosejson.Object) {
		return append(paths, strings.TrimPrefix(path, "."))
	}
	for name, member := range f.Fields() {
		if len(paths) < reader.MaxColumns {
			paths = rec.appendPaths(paths, member, path+"."+name)
		}
	}
	return paths
}

func isCompound(f reader.Field) bool { return f.Is(loosejson.Array) || f.Is(loosejson.Object) }
