package reader

import (
	"fmt"
	"iter"
	"math"
	"strings"

	"benchsite/generator/internal/input/formats/loosejson"
	"benchsite/generator/internal/input/formats/pasted"
	"benchsite/generator/internal/model/run"
)

// A Field is a JSON value that reports a wrong type to its source. What is
// absent or null reads as missing, never as an error.
type Field struct {
	loosejson.Value
	Src  *Source
	Name string
}

// At returns the first of the dotted paths that has a value other than null.
func (f Field) At(paths ...string) Field {
	for _, path := range paths {
		if v := f.Get(path); v.Kind() != loosejson.Null {
			return Field{v, f.Src, path}
		}
	}
	return Field{Src: f.Src, Name: paths[0]}
}

// Has reports whether all the paths are there, if only as null.
func (f Field) Has(paths ...string) bool {
	for _, path := range paths {
		if !f.Get(path).Exists() {
			return false
		}
	}
	return true
}

// Offset returns where the value starts in the text.
func (f Field) Offset() int {
	start, _ := f.Span()
	return start
}

// Is reports whether the value is of a kind.
func (f Field) Is(kind loosejson.Kind) bool { return f.Kind() == kind }

// Wrong reports that the field is not what it must be. The message leaves the
// value out, as it could be a secret.
func (f Field) Wrong(want string) {
	f.Src.Fail(f.Offset(), fmt.Sprintf("%q is not %s", pasted.Clip(f.Name), want), "correct the value, or "+CureRestore)
}

// Need reports the first of the named members that has no value.
func (f Field) Need(names ...string) {
	for _, name := range names {
		if !f.At(name).Exists() {
			f.Src.Fail(f.Offset(), fmt.Sprintf("%q is missing here", name), "add it, or "+CureRestore)
		}
	}
}

// NotUnderstood notes a result that is left out, as it lacks the field with its
// speed. That is no failure of the benchmark: someone has renamed the field.
func (s *Source) NotUnderstood(result Field, speed string) {
	const cure = `say which field is the speed, in a [[match]] rule with "cells" (docs/own-formats.md)`
	if what := fmt.Sprintf("results without %q are not understood", speed); !s.hasSaid(what) {
		s.Lose(result.Offset(), what, cure)
	}
	s.SkipResult(fmt.Sprintf("%s output that is not understood, as its results have no %q", s.Format.Name, speed), cure)
}

// TextAt returns the first of the paths as one short line.
func (f Field) TextAt(paths ...string) string { return pasted.Clip(f.At(paths...).Text()) }

// LongText returns text whole, as a command or notes must be.
func (f Field) LongText() string {
	if len(f.Raw()) > MaxLongText {
		f.Wrong("under 1 MiB long")
		return ""
	}
	return f.Text()
}

// Date returns the first of the paths as a run's date.
func (f Field) Date(paths ...string) string {
	stamp := f.At(paths...)
	return f.Src.Date(stamp.Text(), stamp.Offset())
}

// Flag reports whether a path is true or 1.
func (f Field) Flag(path string) bool {
	value := f.Get(path).Text()
	return strings.EqualFold(value, "true") || value == "1"
}

// Number returns the first of the paths, which must be a number.
func (f Field) Number(paths ...string) run.Number { return f.At(paths...).AsNumber() }

// Measured is like Number for a field in which 0 means "not measured".
func (f Field) Measured(paths ...string) run.Number { return NonZero(f.Number(paths...)) }

// Count returns a whole number that is not negative, or 0 when there is none.
func (f Field) Count(paths ...string) int { return f.At(paths...).AsCount() }

// AsNumber is like Number for the field itself.
func (f Field) AsNumber() run.Number {
	if f.Is(loosejson.Null) {
		return run.Number{}
	}
	v, ok := f.Float()
	if !ok {
		f.Wrong("a number")
		return run.Number{}
	}
	return run.Of(v)
}

// AsCount is like Count for the field itself.
func (f Field) AsCount() int {
	if f.Is(loosejson.Null) {
		return 0
	}
	v, ok := f.Float()
	if !ok || !IsCount(v) {
		f.Wrong("a whole number from 0 to 2 billion")
		return 0
	}
	return int(v)
}

// List walks a list, until the source has a fault.
func (f Field) List() iter.Seq[Field] {
	return func(yield func(Field) bool) {
		if !f.Is(loosejson.Array) && !f.Is(loosejson.Null) {
			f.Wrong("a list")
		}
		for item, err := range f.Items() {
			if err != nil {
				f.Src.Fail(err.Offset, err.What, CureRestore)
			}
			if f.Src.Fault != nil || !yield(Field{item, f.Src, f.Name}) {
				return
			}
		}
	}
}

// First returns the first item of a list, and any other value as it is.
func (f Field) First() Field {
	if !f.Is(loosejson.Array) {
		return f
	}
	for item := range f.List() {
		return item
	}
	return Field{Src: f.Src}
}

// Fields walks an object, until the source has a fault.
func (f Field) Fields() iter.Seq2[string, Field] {
	return func(yield func(string, Field) bool) {
		for name, v := range f.Members() {
			if f.Src.Fault != nil || !yield(name, Field{v, f.Src, name}) {
				return
			}
		}
	}
}

// IsCount reports whether v is a whole number from 0 to 2 billion.
func IsCount(v float64) bool { return v >= 0 && v <= 2e9 && v == math.Trunc(v) }

// NonZero makes 0 missing. It keeps a negative value for vetting to see.
func NonZero(n run.Number) run.Number {
	if n.Or(0) == 0 {
		return run.Number{}
	}
	return n
}
