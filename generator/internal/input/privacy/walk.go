package privacy

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/input/mask"
	"benchsite/generator/internal/model/run"
)

// A textWalker masks every text of a run, and keeps a list of what it hid.
type textWalker struct {
	masker mask.Masker
	// repeated looks only for known words. The run then shares its lists with
	// the files that it came from, so they are copied.
	repeated bool
	found    []mask.Finding
}

// walk goes by reflection, so that a field added to a run is masked from the start.
func (w *textWalker) walk(where string, v reflect.Value) {
	switch value := v.Addr().Interface().(type) {
	case *run.Number:
	case *[]run.Measurement:
		*value, _ = w.cells(*value)
	case *run.Fact:
		w.named(where, &value.Name, &value.Value)
	case *run.Setting:
		w.named(where, &value.Name, &value.Value)
	case *map[string]string:
		w.table(where, value)
	case *map[string]float64:
		*value = w.names(where, *value)
	case *string:
		*value = w.text(where, *value)
	default:
		w.walkInside(where, v)
	}
}

func (w *textWalker) walkInside(where string, v reflect.Value) {
	if v.Kind() == reflect.Slice {
		if w.repeated {
			v.Set(reflect.AppendSlice(reflect.MakeSlice(v.Type(), 0, v.Len()), v))
		}
		for i := range v.Len() {
			w.walk(where, v.Index(i))
		}
	}
	if v.Kind() == reflect.Struct {
		for i := range v.NumField() {
			if field := v.Field(i); !field.IsZero() {
				w.walk(strings.TrimPrefix(where+"."+JSONName(v.Type().Field(i)), "."), field)
			}
		}
	}
}

const cellReason = "a cell's reason"

// cells is written out, as there are too many cells for reflection. It copies the list if it changes one.
func (w *textWalker) cells(cells []run.Measurement) (masked []run.Measurement, changed bool) {
	for i := range cells {
		m := &cells[i]
		tool, test, reason := w.text("a cell's tool", m.Tool), m.Test, w.text(cellReason, m.Reason)
		for _, name := range [...]*string{&test.Workload, &test.Conditions.Part, &test.Conditions.Setup} {
			*name = w.text("a cell's workload", *name)
		}
		repeats, inRepeats := w.cells(m.Repeats)
		figures := w.names("the name of a figure", m.OwnFigures)
		if !inRepeats && maps.Equal(figures, m.OwnFigures) && tool == m.Tool && test == m.Test && reason == m.Reason {
			continue
		}
		if !changed {
			cells, changed = slices.Clone(cells), true
		}
		m = &cells[i]
		m.Tool, m.Test, m.Reason, m.Repeats, m.OwnFigures = tool, test, reason, repeats, figures
	}
	return cells, changed
}

func (w *textWalker) text(where, text string) string {
	if text == "" {
		return ""
	}
	masker, name := w.masker, ""
	switch where {
	case "notes", "engine.repository", "model.repo": // These hold links that are meant to be followed.
		masker.AllHosts = false
	case cellReason, "failed_attempts.reason":
		masker.AllHosts = true
	case "engine.version", "engine.build", "tool.version", "hardware.driver":
		name = where // By its name, 10.8.0.43 is a version and no address.
	}
	return w.value(masker, where, name, text)
}

func (w *textWalker) value(masker mask.Masker, where, name, value string) string {
	var found []mask.Finding
	if w.repeated {
		value, found = masker.Repeated(value)
	} else {
		value, found = masker.Value(name, value)
	}
	w.note(where, found)
	return value
}

func (w *textWalker) named(where string, name, value *string) {
	*name = w.text(where, *name)
	*value = w.value(w.masker, where, *name, *value)
}

func (w *textWalker) table(where string, table *map[string]string) {
	masked := make(map[string]string, len(*table))
	for _, name := range slices.Sorted(maps.Keys(*table)) {
		value := (*table)[name]
		w.named(where, &name, &value)
		masked[name] = value
	}
	*table = masked
}

// names masks the names of numbers.
func (w *textWalker) names(where string, numbers map[string]float64) map[string]float64 {
	if len(numbers) == 0 {
		return nil
	}
	masked := make(map[string]float64, len(numbers))
	for _, name := range slices.Sorted(maps.Keys(numbers)) {
		masked[w.text(where, name)] = numbers[name]
	}
	return masked
}

func (w *textWalker) note(where string, found []mask.Finding) {
	for _, f := range found {
		what, _, _ := strings.Cut(f.What, " in ") // A known word still says where it was first found.
		f.What = what + " in " + where
		w.found = lists.AppendNew(slices.Clip(w.found), f)
	}
}

// JSONName returns the key of a field in run.json.
func JSONName(field reflect.StructField) string {
	name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
	return name
}
