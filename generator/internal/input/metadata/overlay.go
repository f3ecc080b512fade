package metadata

import (
	"cmp"
	"reflect"
	"slices"
	"strings"
	"unicode"

	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/input/launch"
	"benchsite/generator/internal/input/privacy"
	"benchsite/generator/internal/model/run"
)

// Overlay replaces what r says with what stronger says.
func Overlay(r, stronger *run.Run) {
	r.ID, r.Title, r.Date = cmp.Or(stronger.ID, r.ID), cmp.Or(stronger.Title, r.Title), cmp.Or(stronger.Date, r.Date)
	r.Baseline, r.Notes = cmp.Or(stronger.Baseline, r.Baseline), cmp.Or(stronger.Notes, r.Notes)
	r.Label, r.Variant = cmp.Or(stronger.Label, r.Label), cmp.Or(stronger.Variant, r.Variant)
	r.Tags, r.Aliases = lists.AppendNew(slices.Clip(r.Tags), stronger.Tags...), lists.AppendNew(slices.Clip(r.Aliases), stronger.Aliases...)
	if len(stronger.Settings) > 0 {
		r.Settings = launch.Merge(stronger.Settings, r.Settings)
	}
	r.Launch.Env = launch.MergeEnv(stronger.Launch.Env, r.Launch.Env)
	overlayFields(&r.Tool, &stronger.Tool)
	overlayFields(&r.Model, &stronger.Model)
	overlayFields(&r.Engine, &stronger.Engine)
	overlayHardware(&r.Hardware, &stronger.Hardware)
	if len(stronger.Extra) > 0 {
		r.Extra = slices.Clone(r.Extra)
	}
	for _, fact := range stronger.Extra {
		if i := slices.IndexFunc(r.Extra, func(f run.Fact) bool { return f.Name == fact.Name }); i >= 0 {
			r.Extra[i] = fact
		} else {
			r.Extra = append(r.Extra, fact)
		}
	}
}

func overlayFields[T any](into, stronger *T) {
	target, source := reflect.ValueOf(into).Elem(), reflect.ValueOf(stronger).Elem()
	for i := range source.NumField() {
		if field := source.Field(i); !field.IsZero() {
			target.Field(i).Set(field)
		}
	}
}

// overlayHardware also keeps Detected to the fields that still hold what a tool found.
func overlayHardware(h, stated *run.Hardware) {
	if len(h.Detected) == 0 {
		overlayFields(h, stated)
		return
	}
	// If the tool saw another card, it was on another machine, as behind a tunnel.
	elsewhere := run.Differ(h.GPU, stated.GPU) && !shareNumber(h.GPU, stated.GPU)
	target, source := reflect.ValueOf(h).Elem(), reflect.ValueOf(stated).Elem()
	var detected []string
	for i := range target.NumField() {
		name := privacy.JSONName(target.Type().Field(i))
		switch found := slices.Contains(h.Detected, name); {
		case !source.Field(i).IsZero():
			target.Field(i).Set(source.Field(i))
		case found && elsewhere:
			target.Field(i).SetZero()
		case found && !target.Field(i).IsZero():
			detected = append(detected, name)
		}
	}
	h.Detected = detected
}

// shareNumber reports whether two names of a card can be the same model, going by their numbers.
func shareNumber(a, b string) bool {
	numbers := func(name string) []string {
		return strings.FieldsFunc(name, func(r rune) bool { return !unicode.IsDigit(r) })
	}
	byLength := func(a, b string) int { return len(a) - len(b) }
	x, y := numbers(a), numbers(b)
	return len(x) == 0 || len(y) == 0 || slices.Contains(y, slices.MaxFunc(x, byLength)) || slices.Contains(x, slices.MaxFunc(y, byLength))
}
