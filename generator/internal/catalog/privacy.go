package catalog

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	"benchsite/generator/internal/launch"
	"benchsite/generator/internal/run"
)

// A hider masks text in place and keeps a list of what it hid.
type hider struct {
	// hosts also hides public host names, which in a result file are the user's servers.
	hosts bool
	found []string
}

func mask(text string) string { return launch.Mask(text) }

// maskStated masks what a person wrote, and returns what it hid.
func maskStated(r *run.Run) []string {
	var h hider
	h.walk("", reflect.ValueOf(r).Elem())
	return h.found
}

// maskRecord masks what a tool wrote. The links of a published run are its author's own.
func maskRecord(r *run.Run, published bool) []string {
	h := hider{hosts: !published}
	h.walk("", reflect.ValueOf(r).Elem())
	if !isWebAddress(r.Engine.Repository) {
		r.Engine.Repository = ""
	}
	return h.found
}

// walk goes by reflection, so that a field added to a run is masked from the start.
func (h *hider) walk(where string, v reflect.Value) {
	switch value := v.Addr().Interface().(type) {
	case *run.Number:
	case *[]run.Measurement:
		h.cells(*value)
	case *run.Fact:
		h.named(where, &value.Name, &value.Value)
	case *run.Setting:
		h.named(where, &value.Name, &value.Value)
	case *map[string]string:
		h.table(where, value)
	case *string:
		h.text(where, value)
	default:
		h.walkInside(where, v)
	}
}

func (h *hider) walkInside(where string, v reflect.Value) {
	if v.Kind() == reflect.Slice {
		for i := range v.Len() {
			h.walk(where, v.Index(i))
		}
	}
	if v.Kind() == reflect.Struct {
		for i := range v.NumField() {
			if field := v.Field(i); !field.IsZero() {
				h.walk(strings.TrimPrefix(where+"."+jsonName(v.Type().Field(i)), "."), field)
			}
		}
	}
}

// cells is written out, as there are too many cells for reflection.
func (h *hider) cells(cells []run.Measurement) {
	for i := range cells {
		m := &cells[i]
		h.text("a cell's tool", &m.Tool)
		h.text("a cell's workload", &m.Workload)
		h.hide("a cell's reason", &m.Reason, true)
		h.cells(m.Repeats)
	}
}

func (h *hider) text(where string, text *string) {
	isLink := where == "notes" || where == "engine.repository" || where == "model.repo"
	h.hide(where, text, h.hosts && !isLink)
}

func (h *hider) hide(where string, text *string, hosts bool) {
	if *text == "" {
		return
	}
	var found []string
	*text, found = launch.Masker{AllHosts: hosts}.Text(*text)
	h.note(where, found)
}

func (h *hider) named(where string, name, value *string) {
	h.text(where, name)
	var found []string
	*value, found = launch.Masker{AllHosts: h.hosts}.Value(*name, *value)
	h.note(where, found)
}

func (h *hider) table(where string, table *map[string]string) {
	masked := make(map[string]string, len(*table))
	for _, name := range slices.Sorted(maps.Keys(*table)) {
		value := (*table)[name]
		h.named(where, &name, &value)
		masked[name] = value
	}
	*table = masked
}

func (h *hider) note(where string, found []string) {
	for _, what := range found {
		h.found = appendNew(h.found, what+" in "+where)
	}
}

// appendNew appends the items that a short list does not have yet.
func appendNew[T comparable](list []T, items ...T) []T {
	for _, item := range items {
		if !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	return list
}

// hideVariables masks the variables that a command takes secrets from, which
// may be stated in another file than the command.
func (d *draft) hideVariables(l *run.Launch, names []string) {
	for _, name := range names {
		if value := l.Env[name]; value != "" && value != launch.Hidden && value[0] != '$' {
			l.Env = withEnv(map[string]string{name: launch.Hidden}, l.Env)
			d.masked = appendNew(d.masked, "the value of "+name+" in launch.env")
		}
	}
}
