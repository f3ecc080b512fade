package catalog

import (
	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/input/launch"
	"benchsite/generator/internal/model/run"
	"cmp"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
)

// A part is a record on its way into a run.
type part struct {
	source *source
	*record
	// layers are its source's, with the record's own fields in a rule's gaps.
	layers []*metadataRef
	// cells and attempts are the record's own until metadata or snapping changes them.
	cells    []run.Measurement
	attempts []run.Attempt
	// workload is the one that metadata states.
	workload string
	// twins are the other files that store the same record.
	twins []*source
}

// underRule reports whether a [[match]] rule applies to the part.
func (p *part) underRule() bool {
	return slices.ContainsFunc(p.layers, func(m *metadataRef) bool { return m.match != nil })
}

// A slot is the place of a cell in a run. Two cells in one slot collide.
type slot struct {
	run.Key
	tool, workload string
}

func slotOf(m *run.Measurement) slot { return slot{m.Key, m.Tool, m.Workload} }

// A draft is the parts that make one run.
type draft struct {
	parts []*part
	// failures are the logs that failed beside its parts. They say too little to
	// decide any fact of the run, or its id.
	failures []*part
	// merged is set when merge = true gathered its parts.
	merged bool
	// path, under the results, is what the run's id is made from.
	path string
	// home is the folder below which the names of its files can tell it from other runs.
	home string

	run    *run.Run
	layers []*metadataRef
	// launchFile is the path of its launch command, if that has a file of its own.
	launchFile string
	// formerIDs are those that it wanted, and had to share with other runs.
	formerIDs []string
	notes     []string
	privacy
}

func (d *draft) notef(format string, args ...any) {
	d.notes = lists.AppendNew(d.notes, fmt.Sprintf(format, args...))
}

// all returns the draft's parts and its failures.
func (d *draft) all() []*part { return append(slices.Clip(d.parts), d.failures...) }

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

// strongest returns the first of the run's layers that passes a test, or nil.
func (d *draft) strongest(test func(*metadataRef) bool) *metadataRef {
	if i := slices.IndexFunc(d.layers, test); i >= 0 {
		return d.layers[i]
	}
	return nil
}

// firstFile returns the path by which messages name the draft.
func (d *draft) firstFile() string {
	first := d.parts[0].source.path
	for _, p := range d.all() {
		for _, s := range append(slices.Clip(p.twins), p.source) {
			first = min(first, s.path)
		}
	}
	return first
}
