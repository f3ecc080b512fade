package formats

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"benchsite/generator/internal/input/formats/loosejson"
)

// An ownObject is a record in JSON. Where the rule's columns lead through a
// list, as "results.tps" may, each item of the list makes a record, in which the
// rest of the object can still be reached.
type ownObject struct {
	root field
	// items has the item chosen from each such list, outermost first.
	items []chosenItem
}

type chosenItem struct {
	list int // its offset
	item field
}

// readJSON reads the objects of the text, whatever lies round them. It returns
// a syntax error that may or may not be meant as JSON, while no record is known.
func (o *ownReader) readJSON() (broken *loosejson.SyntaxError) {
	o.format = "own JSON"
	columns := make([][]string, len(o.Cells))
	for i, cell := range o.Cells {
		columns[i] = o.columnsFor(cell)
	}
	objects, lastEnd := 0, 0
	for at := nextObject(o.text, 0); at >= 0 && o.fault == nil; at = nextObject(o.text, at) {
		if objects++; objects > maxStrays {
			o.tooMany(at, "JSON objects in one file", maxStrays)
		}
		value, err := loosejson.Parse(o.text, at)
		if err != nil {
			if broken == nil && (opensFile(o.text, at) || opensLine(o.text, at)) {
				broken = err
			}
			at = max(err.Offset, at+1)
			continue
		}
		for i, cell := range o.Cells {
			o.takeEach(ownObject{root: field{Value: value, src: o.source}}, cell, columns[i])
		}
		_, at = value.Span()
		lastEnd = at
	}
	switch {
	case o.records > 0 && broken != nil:
		o.reportBroken(broken)
	case o.records > 0 && opensList(o.text) && !closesList(o.text[lastEnd:]):
		o.unclosedList(lastEnd)
	}
	return broken
}

func opensList(text []byte) bool {
	first := nextObject(text, 0)
	return opensFile(text, first) && slices.Contains(text[:first], '[')
}

func (o *ownReader) reportBroken(err *loosejson.SyntaxError) {
	if err.Cut {
		o.interrupted(err.Offset, err.What)
	} else {
		o.fail(err.Offset, err.What, "correct it, or "+cureRestore)
	}
}

// takeEach takes an object once for each item of the lists that the columns lead through.
func (o *ownReader) takeEach(rec ownObject, cell OwnCell, columns []string) {
	for _, column := range columns {
		list, ok := rec.find(rec.root, column)
		if ok || !list.is(loosejson.Array) {
			continue
		}
		if start, end := rec.innermost().Span(); list.offset() < start || list.offset() >= end {
			o.fail(list.offset(), fmt.Sprintf("%q leads through another list than the rest of its cell", column), `take one item of it by its number, as in "list.0.name"`)
		}
		for item := range list.items() {
			o.takeEach(ownObject{rec.root, append(slices.Clip(rec.items), chosenItem{list.offset(), item})}, cell, columns)
		}
		return
	}
	o.offset = rec.offset()
	o.take(rec, cell)
}

// find follows a path, whose names may have dots of their own. If it fails at a
// list from which no item is chosen, it returns that list.
func (rec ownObject) find(from field, path string) (found field, ok bool) {
	name, rest, _ := strings.Cut(path, ".")
	if index, err := strconv.Atoi(name); err == nil && from.is(loosejson.Array) {
		for item := range from.items() {
			if index--; index == -1 {
				return rec.find(item, rest)
			}
		}
		return field{}, false
	}
	for _, chosen := range rec.items {
		if from.is(loosejson.Array) && chosen.list == from.offset() {
			return rec.find(chosen.item, path)
		}
	}
	if path == "" || from.is(loosejson.Array) {
		return from, !from.is(loosejson.Array) && !from.is(loosejson.Object)
	}
	for end := len(path); end > 0; end = strings.LastIndexByte(path[:end], '.') {
		if member := memberNamed(from, path[:end]); member.Exists() {
			return rec.find(member, strings.TrimPrefix(path[end:], "."))
		}
	}
	return field{}, false
}

// memberNamed also finds a name that the file spells with escapes, as Python does all but ASCII.
func memberNamed(object field, name string) field {
	if strings.ContainsFunc(name, func(r rune) bool { return r > '~' || r == '/' }) {
		for key, member := range object.members() {
			if key == name {
				return member
			}
		}
	}
	return field{object.Member(name), object.src, name}
}

func (rec ownObject) innermost() field {
	if n := len(rec.items); n > 0 {
		return rec.items[n-1].item
	}
	return rec.root
}

func (rec ownObject) value(column string) (string, int, bool) {
	f, ok := rec.find(rec.root, column)
	return clip(f.Text()), f.offset(), ok
}

func (rec ownObject) offset() int       { return rec.innermost().offset() }
func (rec ownObject) decimalMark() byte { return 0 }
func (rec ownObject) columns() []string { return rec.appendPaths(nil, rec.root, "") }

// appendPaths lists the paths to the values in f. Of a list, the chosen item or else the first stands for all.
func (rec ownObject) appendPaths(paths []string, f field, path string) []string {
	if i := slices.IndexFunc(rec.items, func(chosen chosenItem) bool { return chosen.list == f.offset() }); i >= 0 {
		f = rec.items[i].item
	}
	if f = f.first(); !f.is(loosejson.Object) {
		return append(paths, strings.TrimPrefix(path, "."))
	}
	for name, member := range f.members() {
		if len(paths) < maxColumns {
			paths = rec.appendPaths(paths, member, path+"."+name)
		}
	}
	return paths
}
