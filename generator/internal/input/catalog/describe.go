package catalog

import (
	"cmp"
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"unicode"

	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/base/text"
	"benchsite/generator/internal/input/launch"
	"benchsite/generator/internal/model/run"
)

// build makes the run of a draft, all but its id.
func (l *loader) build(d *draft) {
	d.layers = d.metadata()
	r := d.merge()
	var stated run.Run
	for _, layer := range slices.Backward(d.layers) {
		overlay(&stated, &layer.stated)
		d.masked = lists.AppendNew(d.masked, layer.masked...)
	}
	overlay(r, &stated)
	script := l.launch(d, r)
	r.Launch.Settings = mergeSettings(script.command.Settings, launch.EnvSettings(r.Launch.Env), r.Launch.Settings)
	nameModel(&r.Model, stated.Model, script.command)
	fillEngine(&r.Engine, script.command)

	if script.command.Several {
		d.notef("Its launch can start servers that differ, so their settings are listed as alternatives. To say which was measured, give launch.command only that one.")
	}
	if folder := d.parts[0].source.run; folder != nil && folder.incomplete {
		r.Warnings = append(slices.Clip(r.Warnings), "A result file of this run could not be read, so cells or repeats may be missing.")
	}
	if d.repeatsWithinAFile() {
		r.Warnings = append(slices.Clip(r.Warnings), "One file measures a cell more than once without saying what changed, so those measurements are shown as repeats.")
	}
	if first, last := d.distantRepeats(); first != "" {
		r.Warnings = append(slices.Clip(r.Warnings), "Measurements from "+first+" to "+last+" are shown as repeats, though the setup may have changed between them.")
		d.notef("Its repeats are over a week apart. For a run of each day, capture the day as {date} in a rule; if nothing changed, say merge = true.")
	}
	if r.Warnings == nil {
		r.Warnings = []string{}
	}
	for _, p := range d.all() {
		d.masked = lists.AppendNew(d.masked, p.masked...)
	}
	d.run, d.command = r, script.command
}

// metadata returns the layers that describe a draft, strongest first. Its parts
// agree on all that tells runs apart, so the later ones add only notes and the like.
func (d *draft) metadata() []*metadataRef {
	if len(d.parts)+len(d.failures) == 1 {
		return d.parts[0].layers
	}
	var sidecars, others []*metadataRef
	for _, p := range d.all() {
		if p.source.sidecar != nil {
			sidecars = append(sidecars, p.layers[:1+slices.Index(p.layers, p.source.sidecar)]...)
		}
		others = append(others, p.layers...)
	}
	var layers []*metadataRef
	for _, same := range lists.Grouped(append(sidecars, others...), func(m *metadataRef) *metadata { return m.metadata }) {
		layers = append(layers, same[0])
	}
	return layers
}

// identity is equal for two parts when their metadata allows them to share a run.
// So must be the recorded variables whose values no page could name as their difference.
func (p *part) identity() string {
	unknown := launch.Unknown(p.command.Settings, launch.EnvSettings(p.Run.Launch.Env), p.settings)
	if len(p.layers)+len(unknown) == 0 {
		return ""
	}
	r := run.Run{Launch: run.Launch{Settings: unknown}}
	for _, layer := range slices.Backward(p.layers) {
		stated := layer.stated
		if layer == p.source.sidecar && p.source.run != nil { // These may speak of one of its repeats.
			stated.Title, stated.Date, stated.Tags, stated.Extra = "", "", nil, nil
		}
		overlay(&r, &stated)
	}
	command, args, _ := launchOf(p.layers)
	r.Notes, r.Baseline, r.Aliases, r.Launch.Command = "", "", nil, command.text+args
	if reflect.ValueOf(&r).Elem().IsZero() {
		return ""
	}
	slices.Sort(r.Tags)
	r.Extra = slices.SortedFunc(slices.Values(r.Extra), func(a, b run.Fact) int { return cmp.Compare(a.Name, b.Name) })
	identity, _ := json.Marshal(&r) // A run has nothing that JSON cannot hold.
	return string(identity)
}

// overlay replaces what r says with what stronger says.
func overlay(r, stronger *run.Run) {
	r.ID, r.Title, r.Date = cmp.Or(stronger.ID, r.ID), cmp.Or(stronger.Title, r.Title), cmp.Or(stronger.Date, r.Date)
	r.Baseline, r.Notes = cmp.Or(stronger.Baseline, r.Baseline), cmp.Or(stronger.Notes, r.Notes)
	r.Label, r.Variant = cmp.Or(stronger.Label, r.Label), cmp.Or(stronger.Variant, r.Variant)
	r.Tool = run.Tool{Name: cmp.Or(stronger.Tool.Name, r.Tool.Name), Version: cmp.Or(stronger.Tool.Version, r.Tool.Version)}
	r.Tags, r.Aliases = lists.AppendNew(slices.Clip(r.Tags), stronger.Tags...), lists.AppendNew(slices.Clip(r.Aliases), stronger.Aliases...)
	if len(stronger.Settings) > 0 {
		r.Settings = launch.Merge(stronger.Settings, r.Settings)
	}
	r.Launch.Env = withEnv(stronger.Launch.Env, r.Launch.Env)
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
	elsewhere := differ(h.GPU, stated.GPU) && !shareNumber(h.GPU, stated.GPU)
	target, source := reflect.ValueOf(h).Elem(), reflect.ValueOf(stated).Elem()
	var detected []string
	for i := range target.NumField() {
		name := jsonName(target.Type().Field(i))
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

func jsonName(field reflect.StructField) string {
	name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
	return name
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

// nameModel gives the model a short name, from the most telling thing that is known.
func nameModel(m *run.Model, stated run.Model, c launch.Command) {
	repo, name := text.ModelName(c.Model)
	m.Repo, m.Revision = cmp.Or(m.Repo, repo), cmp.Or(m.Revision, c.Revision)
	_, fromStatedRepo := text.ModelName(stated.Repo)
	_, fromRepo := text.ModelName(m.Repo)
	servedRepo, fromServed := text.ModelName(m.Served)
	if m.Name == "" && name == "" {
		m.Repo = cmp.Or(m.Repo, servedRepo)
	}
	m.Name = cmp.Or(stated.Name, fromStatedRepo, m.Name, fromRepo, name, fromServed)
}

// fillEngine takes from the launch command what nothing else says.
func fillEngine(e *run.Engine, c launch.Command) {
	e.Name, e.Build = cmp.Or(e.Name, c.Engine), cmp.Or(e.Build, c.Image)
	if c.Version != "" && strings.EqualFold(e.Name, c.Engine) {
		e.Version = cmp.Or(e.Version, c.Version)
	}
	e.Quantization = cmp.Or(e.Quantization, c.Quantization)
}
