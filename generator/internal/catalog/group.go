package catalog

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"benchsite/generator/internal/run"
)

// A part is a record on its way into a run.
type part struct {
	source *source
	*record
	// cells are the record's own until their lengths are snapped.
	cells []run.Measurement
	// twins are the other files that store the same record.
	twins []*source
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
	// path, under the results, is what the run's id is made from.
	path string
	// home is the folder below which the names of its files can tell it from other runs.
	home string

	run    *run.Run
	layers []*metadataRef
	// launchFile is the path of its launch command, if that has a file of its own.
	launchFile string
	// suffixed is set once its id had to be told from that of another run.
	suffixed bool
	notes    []string
	masked   []string
}

func (d *draft) notef(format string, args ...any) {
	d.notes = appendNew(d.notes, fmt.Sprintf(format, args...))
}

// groupBy sorts items into groups of equal key, in order of first appearance.
func groupBy[T any, K comparable](items []T, key func(T) K) [][]T {
	var groups [][]T
	index := make(map[K]int, len(items))
	for _, item := range items {
		k := key(item)
		i, seen := index[k]
		if !seen {
			i, index[k] = len(groups), len(groups)
			groups = append(groups, nil)
		}
		groups[i] = append(groups[i], item)
	}
	return groups
}

// group decides which parts make one run.
func group(parts []*part) []*draft {
	var drafts []*draft
	for _, same := range groupBy(parts, func(p *part) *metadataRef { return p.source.run }) {
		same = dropTwins(same)
		folder := same[0].source.run
		if folder == nil {
			drafts = append(drafts, groupLoose(same)...)
			continue
		}
		snap(same)
		drafts = append(drafts, &draft{parts: same, path: folder.dir, home: folder.dir})
	}
	return drafts
}

// A scope is a setup in one place.
type scope struct{ place, setup, stated string }

func (p *part) scope(place string) scope { return scope{place, p.Setup, p.source.statedSetup()} }

// statedSetup is equal for two files when their metadata describes the same server.
func (s *source) statedSetup() string {
	var b strings.Builder
	for _, layer := range s.layers() {
		b.WriteString(layer.setup)
		b.WriteString(layer.script.text)
	}
	return b.String()
}

// groupLoose groups the parts that no run.toml gathers.
func groupLoose(parts []*part) []*draft {
	var matrices, fragments []*part
	for _, p := range parts {
		if p.Fragment {
			fragments = append(fragments, p)
		} else {
			matrices = append(matrices, p)
		}
	}
	var drafts []*draft
	for _, same := range groupBy(matrices, func(p *part) scope { return scope{place: p.source.rel, setup: p.Setup} }) {
		snap(same)
		drafts = append(drafts, fileDraft(same))
	}
	var oneCellFolders [][]*part
	for _, same := range groupBy(fragments, func(p *part) scope { return p.scope(p.source.dir) }) {
		if dir := same[0].source.dir; dir != "" && oneCell(same) {
			oneCellFolders = append(oneCellFolders, same)
		} else {
			drafts = append(drafts, fragmentDrafts(same, dir)...)
		}
	}
	for _, siblings := range groupBy(oneCellFolders, func(same []*part) scope { return same[0].scope(parentOf(same[0].source.dir)) }) {
		drafts = append(drafts, fragmentDrafts(slices.Concat(siblings...), parentOf(siblings[0][0].source.dir))...)
	}
	return drafts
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
func fragmentDrafts(parts []*part, home string) []*draft {
	snap(parts)
	drafts := split(parts, home)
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

func (d *draft) origin() *Origin {
	o := &Origin{Notes: d.notes, Masked: d.masked}
	for _, p := range d.parts {
		o.Files = append(o.Files, File{p.source.path, p.source.format})
		for _, twin := range p.twins {
			if twin != p.source {
				o.Files = append(o.Files, File{twin.path, twin.format + ", stored twice and counted once"})
			}
		}
	}
	slices.SortStableFunc(o.Files, func(a, b File) int { return cmp.Compare(a.Path, b.Path) })
	o.Files = slices.CompactFunc(o.Files, func(a, b File) bool { return a.Path == b.Path })
	for _, layer := range d.layers {
		o.Metadata = append(o.Metadata, layer.path)
	}
	o.Metadata = appendKnown(o.Metadata, d.launchFile)
	return o
}
