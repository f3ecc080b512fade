package catalog

import (
	"cmp"
	"reflect"
	"slices"
	"strings"
	"unicode"

	"benchsite/generator/internal/launch"
	"benchsite/generator/internal/run"
)

// build makes the run of a draft, all but its id.
func (l *loader) build(d *draft) {
	d.layers = d.metadata()
	r := d.merge()
	stated, script := l.stated(d)
	overlay(r, &stated)
	if script.text == "" {
		i := slices.IndexFunc(d.parts, func(p *part) bool { return p.Run.Launch.Command == r.Launch.Command })
		if i >= 0 {
			script.command = d.parts[i].command
		}
	} else {
		r.Launch.Command = script.text
	}
	d.hideVariables(&r.Launch, script.command.SecretVariables)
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
	if r.Warnings == nil {
		r.Warnings = []string{}
	}
	for _, p := range d.parts {
		d.masked = appendNew(d.masked, p.masked...)
	}
	d.run = r
}

// mergeSettings lets the command win, except where it leaves a value open, as
// "-tp $TP" and the sweep "-fa 0,1" do, and the tool recorded which it was.
func mergeSettings(command, env, recorded []run.Setting) []run.Setting {
	definite := slices.DeleteFunc(slices.Clone(command), func(s run.Setting) bool {
		return strings.ContainsAny(s.Value, "$,") || strings.Contains(s.Value, launch.Either)
	})
	return launch.Merge(definite, env, recorded, command)
}

// metadata returns the files that describe a draft, strongest first.
func (d *draft) metadata() []*metadataRef {
	first := d.parts[0].source
	if len(d.parts) == 1 {
		return first.layers()
	}
	var sidecars, inherited []*metadataRef
	for _, p := range d.parts {
		if p.source.sidecar != nil {
			sidecars = append(sidecars, p.source.sidecar)
		}
		inherited = append(inherited, p.source.defaults...)
	}
	if first.run != nil {
		sidecars = append(sidecars, first.run)
	}
	slices.SortStableFunc(inherited, func(a, b *metadataRef) int { return depth(b) - depth(a) })
	var layers []*metadataRef
	for _, same := range groupBy(append(sidecars, inherited...), func(m *metadataRef) *metadataRef { return m }) {
		layers = append(layers, same[0])
	}
	return layers
}

// depth orders inherited files. Those above the results are already in order.
func depth(m *metadataRef) int {
	if m.dir == ".." {
		return -1
	}
	return len(m.dir)
}

// stated returns what a draft's metadata says, and its launch command.
func (l *loader) stated(d *draft) (run.Run, script) {
	var stated run.Run
	var command script
	for _, layer := range slices.Backward(d.layers) {
		overlay(&stated, &layer.stated)
		if layer.script.text != "" {
			command = layer.script
		}
		d.masked = appendNew(d.masked, layer.masked...)
	}
	d.masked, d.launchFile = appendNew(d.masked, command.masked...), command.path
	l.warnOfRivals(d)
	return stated, command
}

// warnOfRivals notices NAME.toml files that describe different servers but lie in one run.
func (l *loader) warnOfRivals(d *draft) {
	var first *metadataRef
	for _, p := range d.parts {
		own := p.source.sidecar
		if own == nil || own.setup+own.script.text == "" {
			continue
		}
		if first = cmp.Or(first, own); own.setup != first.setup || own.script.text != first.script.text {
			l.warn(own.path, "where this file and "+first.path+" disagree, that one wins, as "+runName+" makes one run of both",
				"give each setup a folder of its own, or remove "+runName)
		}
	}
}

// overlay replaces what r says with what stronger says.
func overlay(r, stronger *run.Run) {
	r.ID, r.Title, r.Date = cmp.Or(stronger.ID, r.ID), cmp.Or(stronger.Title, r.Title), cmp.Or(stronger.Date, r.Date)
	r.Baseline, r.Notes = cmp.Or(stronger.Baseline, r.Baseline), cmp.Or(stronger.Notes, r.Notes)
	r.Tags = appendNew(slices.Clip(r.Tags), stronger.Tags...)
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
	x, y := numbers(a), numbers(b)
	return len(x) == 0 || len(y) == 0 || slices.Contains(y, slices.MaxFunc(x, byLength)) || slices.Contains(x, slices.MaxFunc(y, byLength))
}

func byLength(a, b string) int { return len(a) - len(b) }

// nameModel gives the model a short name, from the most telling thing that is known.
func nameModel(m *run.Model, stated run.Model, c launch.Command) {
	repo, name := launch.ModelName(c.Model)
	m.Repo, m.Revision = cmp.Or(m.Repo, repo), cmp.Or(m.Revision, c.Revision)
	_, fromStatedRepo := launch.ModelName(stated.Repo)
	_, fromRepo := launch.ModelName(m.Repo)
	servedRepo, fromServed := launch.ModelName(m.Served)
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
