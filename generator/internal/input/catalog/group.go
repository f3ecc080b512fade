package catalog

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/run"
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

// group decides which parts make one run.
func group(parts []*part) []*draft {
	var drafts []*draft
	for _, same := range lists.Grouped(dropPrinted(parts), func(p *part) *metadataRef { return p.source.run }) {
		same = dropTwins(same)
		if folder := same[0].source.run; folder != nil {
			drafts = append(drafts, gather(same, func(d *draft) { d.path, d.home = folder.dir, folder.dir })...)
			continue
		}
		merging, loose := partition(same, func(p *part) bool { return says(p.layers, func(m *metadata) *bool { return m.merge }) })
		drafts = slices.Concat(drafts, gather(merging, (*draft).nameByMetadata), groupLoose(loose))
	}
	return drafts
}

func partition[T any](items []T, test func(T) bool) (yes, no []T) {
	for _, item := range items {
		if test(item) {
			yes = append(yes, item)
		} else {
			no = append(no, item)
		}
	}
	return yes, no
}

// gather makes one run of all parts that have the same metadata.
func gather(parts []*part, place func(*draft)) []*draft {
	var drafts []*draft
	runs := [][]*part{parts}
	if len(parts) != 1 {
		runs = lists.Grouped(parts, (*part).identity)
	}
	for _, same := range runs {
		snap(same)
		d := &draft{}
		if d.failures, d.parts = partition(same, (*part).failed); len(d.parts) == 0 {
			d.parts, d.failures = d.failures, nil
		}
		place(d)
		if len(runs) > 1 && !d.merged {
			d.notef("Kept apart from other files under its %s, as their metadata differs.", runName)
		}
		drafts = append(drafts, d)
	}
	return drafts
}

// A scope is a setup in one place.
type scope struct{ place, setup, stated string }

func (p *part) scope(place string) scope { return scope{place, p.Setup, p.identity()} }

// groupLoose groups the parts that nothing gathers.
func groupLoose(parts []*part) []*draft {
	fragments, matrices := partition(parts, func(p *part) bool { return p.Fragment })
	var drafts []*draft
	for _, same := range lists.Grouped(matrices, func(p *part) scope { return scope{place: p.source.rel, setup: p.Setup} }) {
		snap(same)
		drafts = append(drafts, fileDraft(same))
	}
	names := readNames(fragments, func(_ *part, path string) string { return path })
	failures, fragments := partition(fragments, (*part).failed)
	var oneCellFolders [][]*part
	for _, same := range lists.Grouped(fragments, func(p *part) scope { return p.scope(p.source.dir) }) {
		if dir := same[0].source.dir; dir != "" && oneCell(same) {
			oneCellFolders = append(oneCellFolders, same)
		} else {
			drafts = append(drafts, fragmentDrafts(same, dir, names)...)
		}
	}
	for _, siblings := range lists.Grouped(oneCellFolders, func(same []*part) scope { return same[0].scope(parentOf(same[0].source.dir)) }) {
		drafts = append(drafts, fragmentDrafts(slices.Concat(siblings...), parentOf(siblings[0][0].source.dir), names)...)
	}
	return append(drafts, joinFailures(failures, drafts, names)...)
}

func parentOf(rel string) string { return rel[:max(0, strings.LastIndexByte(rel, '/'))] }

// oneCell reports whether the parts are all measurements of a single cell, in any phase.
func oneCell(parts []*part) bool {
	var first *run.Measurement
	for _, p := range parts {
		for i := range p.cells {
			m := &p.cells[i]
			first = cmp.Or(first, m)
			key, mean := m.Key, m.MeanLengths || first.MeanLengths
			key.Phase, key.Context, key.OutputLength = first.Phase, first.Context, first.OutputLength
			if key != first.Key || !run.SameLength(m.Context, first.Context, mean) || !run.SameLength(m.OutputLength, first.OutputLength, mean) {
				return false
			}
		}
	}
	return true
}

func fileDraft(parts []*part) *draft {
	s := parts[0].source
	return &draft{parts: parts, path: stem(s.rel), home: s.dir}
}

// stem returns a file's path without its extension. The "5" of "rate-0.5" is none.
func stem(name string) string {
	name = strings.TrimSuffix(name, ".gz")
	if ext := path.Ext(name); len(ext) > 1 && len(ext) <= len(".markdown") && ext[1] > '9' && !strings.ContainsAny(ext, "-_ ") {
		return strings.TrimSuffix(name, ext)
	}
	return name
}

// fragmentDrafts makes runs of the fragments of one setup under a folder.
func fragmentDrafts(parts []*part, home string, names map[*part][]word) []*draft {
	snap(parts)
	var drafts []*draft
	for _, alike := range lists.Grouped(parts, func(p *part) string { return keyOf(names[p]) }) {
		drafts = append(drafts, split(alike, home)...)
	}
	if len(drafts) > 1 {
		noteNamesakes(drafts, names)
	}
	for _, d := range drafts {
		first := d.parts[0].source
		oneFile := !slices.ContainsFunc(d.parts, func(p *part) bool { return p.source != first })
		oneFolder := !slices.ContainsFunc(d.parts, func(p *part) bool { return p.source.dir != first.dir })
		switch {
		case oneFile && (first.dir == "" || first.named || !oneCell(d.parts)):
			d.path, d.home = stem(first.rel), first.dir
		case oneFolder:
			d.path, d.home = first.dir, first.dir
		default:
			d.path, d.home = home, home
		}
	}
	return drafts
}

// all returns the draft's parts and its failures.
func (d *draft) all() []*part { return append(slices.Clip(d.parts), d.failures...) }

func (d *draft) origin() *Origin {
	o := &Origin{Notes: d.notes, Masked: described(d.masked)}
	for _, p := range d.all() {
		o.Files = append(o.Files, File{Path: p.source.path, What: p.source.format})
		for _, twin := range p.twins {
			if twin != p.source {
				o.Files = append(o.Files, File{Path: twin.path, What: twin.format + ", stored twice and counted once"})
			}
		}
	}
	slices.SortStableFunc(o.Files, func(a, b File) int { return cmp.Compare(a.Path, b.Path) })
	o.Files = slices.CompactFunc(o.Files, func(a, b File) bool { return a.Path == b.Path })
	for _, layer := range d.layers {
		o.Metadata = lists.AppendNew(o.Metadata, layer.path)
	}
	o.Metadata = appendKnown(o.Metadata, d.launchFile)
	return o
}
