package grouping

import (
	"cmp"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"

	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/input/launch"
	"benchsite/generator/internal/input/metadata"
	"benchsite/generator/internal/input/privacy"
	"benchsite/generator/internal/model/run"
)

// A Part is a record on its way into a run.
type Part struct {
	Source *Source
	*Record
	// Layers are its source's, with the record's own fields in a rule's gaps.
	Layers []*metadata.Layer
	// Cells and attempts are the record's own until metadata or snapping changes them.
	Cells    []run.Measurement
	Attempts []run.Attempt
	// workload is the one that metadata states.
	workload string
	// Twins are the other files that store the same record.
	Twins []*Source
}

// UnderRule reports whether a [[match]] rule applies to the part.
func (p *Part) UnderRule() bool {
	return slices.ContainsFunc(p.Layers, func(m *metadata.Layer) bool { return m.Match != nil })
}

// A Draft is the parts that make one run.
type Draft struct {
	Parts []*Part
	// Failures are the logs that failed beside its parts. They say too little to
	// decide any fact of the run, or its id.
	Failures []*Part
	// Merged is set when merge = true gathered its parts.
	Merged bool
	// Numbered is set when its parts are whole matrices that their names call repeats.
	Numbered bool
	// IDPath, under the results, is what the run's id is made from.
	IDPath string
	// Home is the folder below which the names of its files can tell it from other runs.
	Home string

	Run    *run.Run
	Layers []*metadata.Layer
	// RecordedModel is the model's name without a size that [NameSizes] added.
	// Ids use it, so that a new neighbour does not change them.
	RecordedModel string
	// LaunchFile is the path of its launch command, if that has a file of its own.
	LaunchFile string
	// FormerIDs are those that it wanted, and had to share with other runs.
	FormerIDs []string
	Notes     []string
	privacy.Known
}

// Notef explains a decision to the run's author.
func (d *Draft) Notef(format string, args ...any) {
	d.Notes = lists.AppendNew(d.Notes, fmt.Sprintf(format, args...))
}

// All returns the draft's parts and its failures.
func (d *Draft) All() []*Part { return append(slices.Clip(d.Parts), d.Failures...) }

// Identity is equal for two parts when their metadata allows them to share a run.
// So must be the recorded variables whose values no page could name as their difference.
func (p *Part) Identity() string {
	unknown := launch.Unknown(p.Command.Settings, launch.EnvSettings(p.Run.Launch.Env), p.Settings)
	if len(p.Layers)+len(unknown) == 0 {
		return ""
	}
	r := run.Run{Launch: run.Launch{Settings: unknown}}
	for _, layer := range slices.Backward(p.Layers) {
		stated := layer.Stated
		if layer == p.Source.Sidecar && p.Source.RunFile != nil { // These may speak of one of its repeats.
			stated.Title, stated.Date, stated.Tags, stated.Extra = "", "", nil, nil
		}
		metadata.Overlay(&r, &stated)
	}
	command, args, _ := metadata.LaunchOf(p.Layers)
	r.Notes, r.Baseline, r.Aliases, r.Launch.Command = "", "", nil, command.Text+args
	if reflect.ValueOf(&r).Elem().IsZero() {
		return ""
	}
	slices.Sort(r.Tags)
	r.Extra = slices.SortedFunc(slices.Values(r.Extra), func(a, b run.Fact) int { return cmp.Compare(a.Name, b.Name) })
	identity, _ := json.Marshal(&r) // A run has nothing that JSON cannot hold.
	return string(identity)
}

// GatherLayers returns the layers that describe a draft, strongest first. Its parts
// agree on all that tells runs apart, so the later ones add only notes and the like.
func (d *Draft) GatherLayers() []*metadata.Layer {
	if len(d.Parts)+len(d.Failures) == 1 {
		return d.Parts[0].Layers
	}
	var sidecars, others []*metadata.Layer
	for _, p := range d.All() {
		if p.Source.Sidecar != nil {
			sidecars = append(sidecars, p.Layers[:1+slices.Index(p.Layers, p.Source.Sidecar)]...)
		}
		others = append(others, p.Layers...)
	}
	var layers []*metadata.Layer
	for _, same := range lists.Grouped(append(sidecars, others...), func(m *metadata.Layer) *metadata.Content { return m.Content }) {
		layers = append(layers, same[0])
	}
	return layers
}

// Strongest returns the first of the run's layers that passes a test, or nil.
func (d *Draft) Strongest(test func(*metadata.Layer) bool) *metadata.Layer {
	if i := slices.IndexFunc(d.Layers, test); i >= 0 {
		return d.Layers[i]
	}
	return nil
}

// FirstFile returns the path by which messages name the draft.
func (d *Draft) FirstFile() string {
	first := d.Parts[0].Source.Path
	for _, p := range d.All() {
		for _, s := range append(slices.Clip(p.Twins), p.Source) {
			first = min(first, s.Path)
		}
	}
	return first
}
