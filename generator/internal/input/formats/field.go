package formats

import (
	"fmt"
	"iter"
	"math"
	"strings"

	"benchsite/generator/internal/input/formats/loosejson"
	"benchsite/generator/internal/model/run"
)

// A field is a JSON value that reports a wrong type to its source. What is
// absent or null reads as missing, never as an error.
type field struct {
	loosejson.Value
	src  *source
	name string
}

// get returns the first of the dotted paths that has a value other than null.
func (f field) get(paths ...string) field {
	for _, path := range paths {
		if v := f.Get(path); v.Kind() != loosejson.Null {
			return field{v, f.src, path}
		}
	}
	return field{src: f.src, name: paths[0]}
}

// has reports whether all the paths are there, if only as null.
func (f field) has(paths ...string) bool {
	for _, path := range paths {
		if !f.Get(path).Exists() {
			return false
		}
	}
	return true
}

func (f field) offset() int {
	start, _ := f.Span()
	return start
}

func (f field) is(kind loosejson.Kind) bool { return f.Kind() == kind }

// wrong reports that the field is not what it must be. The message leaves the
// value out, as it could be a secret.
func (f field) wrong(want string) {
	f.src.fail(f.offset(), fmt.Sprintf("%q is not %s", clip(f.name), want), "correct the value, or "+cureRestore)
}

// need reports the first of the named members that has no value.
func (f field) need(names ...string) {
	for _, name := range names {
		if !f.get(name).Exists() {
			f.src.fail(f.offset(), fmt.Sprintf("%q is missing here", name), "add it, or "+cureRestore)
		}
	}
}

// notUnderstood notes a result that is left out, as it lacks the field with its
// speed. That is no failure of the benchmark: someone has renamed the field.
func (s *source) notUnderstood(result field, speed string) {
	const cure = `say which field is the speed, in a [[match]] rule with "cells" (docs/own-formats.md)`
	if what := fmt.Sprintf("results without %q are not understood", speed); !s.hasSaid(what) {
		s.lose(result.offset(), what, cure)
	}
	s.skipResult(fmt.Sprintf("%s output that is not understood, as its results have no %q", s.format, speed), cure)
}

// text returns the first of the paths as one short line.
func (f field) text(paths ...string) string { return clip(f.get(paths...).Text()) }

// longText returns text whole, as a command or notes must be.
func (f field) longText() string {
	if len(f.Raw()) > maxLongText {
		f.wrong("under 1 MiB long")
		return ""
	}
	return f.Text()
}

func (f field) date(paths ...string) string {
	stamp := f.get(paths...)
	return f.src.date(stamp.Text(), stamp.offset())
}

func (f field) flag(path string) bool {
	value := f.Get(path).Text()
	return strings.EqualFold(value, "true") || value == "1"
}

func (f field) number(paths ...string) run.Number { return f.get(paths...).asNumber() }

// measured is like number for a field in which 0 means "not measured".
func (f field) measured(paths ...string) run.Number { return nonZero(f.number(paths...)) }

// count returns a whole number that is not negative, or 0 when there is none.
func (f field) count(paths ...string) int { return f.get(paths...).asCount() }

func (f field) asNumber() run.Number {
	if f.is(loosejson.Null) {
		return run.Number{}
	}
	v, ok := f.Float()
	if !ok {
		f.wrong("a number")
		return run.Number{}
	}
	return run.Of(v)
}

func (f field) asCount() int {
	if f.is(loosejson.Null) {
		return 0
	}
	v, ok := f.Float()
	if !ok || !isCount(v) {
		f.wrong("a whole number from 0 to 2 billion")
		return 0
	}
	return int(v)
}

// items walks a list, until the source has a fault.
func (f field) items() iter.Seq[field] {
	return func(yield func(field) bool) {
		if !f.is(loosejson.Array) && !f.is(loosejson.Null) {
			f.wrong("a list")
		}
		for item, err := range f.Items() {
			if err != nil {
				f.src.fail(err.Offset, err.What, cureRestore)
			}
			if f.src.fault != nil || !yield(field{item, f.src, f.name}) {
				return
			}
		}
	}
}

// first returns the first item of a list, and any other value as it is.
func (f field) first() field {
	if !f.is(loosejson.Array) {
		return f
	}
	for item := range f.items() {
		return item
	}
	return field{src: f.src}
}

// members walks an object, until the source has a fault.
func (f field) members() iter.Seq2[string, field] {
	return func(yield func(string, field) bool) {
		for name, v := range f.Members() {
			if f.src.fault != nil || !yield(name, field{v, f.src, name}) {
				return
			}
		}
	}
}

func isCount(v float64) bool { return v >= 0 && v <= 2e9 && v == math.Trunc(v) }

// nonZero makes 0 missing. It keeps a negative value for vetting to see.
func nonZero(n run.Number) run.Number {
	if n.Or(0) == 0 {
		return run.Number{}
	}
	return n
}
