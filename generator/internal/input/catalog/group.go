package catalog

import (
	"cmp"
	"slices"
	"strings"

	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/setup"
)

// group decides which parts make one run.
func group(parts []*part) []*draft {
	var drafts []*draft
	for _, same := range lists.Grouped(dropPrinted(parts), func(p *part) *metadataRef { return p.source.run }) {
		same = dropTwins(same)
		if folder := same[0].source.run; folder != nil {
			drafts = append(drafts, gather(same, func(d *draft) { d.path, d.home = folder.dir, folder.dir })...)
			continue
		}
		merging, loose := lists.Partition(same, func(p *part) bool { return says(p.layers, func(m *metadata) *bool { return m.merge }) })
		drafts = slices.Concat(drafts, gather(merging, (*draft).nameByMetadata), groupLoose(loose))
	}
	return drafts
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
		if d.failures, d.parts = lists.Partition(same, (*part).failed); len(d.parts) == 0 {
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
	fragments, matrices := lists.Partition(parts, func(p *part) bool { return p.Fragment })
	var drafts []*draft
	for _, same := range lists.Grouped(matrices, func(p *part) scope { return scope{place: p.source.rel, setup: p.Setup} }) {
		snap(same)
		drafts = append(drafts, fileDraft(same))
	}
	names := readNames(fragments, func(_ *part, path string) string { return path })
	failures, fragments := lists.Partition(fragments, (*part).failed)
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

// nameByMetadata places a merged run by the folder that asks for the merge, and
// by what rules say of it. What a file's plain keys say is true of all its runs.
func (d *draft) nameByMetadata() {
	var r run.Run
	for _, layer := range slices.Backward(d.parts[0].layers) {
		if layer.merge != nil && layer.dir != ".." {
			d.home = layer.dir
		}
		if layer.match != nil {
			overlay(&r, &layer.stated)
		}
	}
	words := []string{d.home}
	for _, name := range [...]string{"model", "quant", "engine", "version", "backend", "build", "gpu", "gpu_count", "label", "variant"} {
		dimension := setup.Named(name)
		if value := dimension.Of(&r); name == "gpu_count" && value.Key != "" {
			words = append(words, value.Key+"x")
		} else if !slices.Contains(words, value.Label) {
			words = append(words, value.Label)
		}
	}
	for _, s := range r.Settings {
		words = append(words, s.Name, s.Value)
	}
	d.merged, d.path = true, strings.TrimSpace(strings.Join(slices.Concat(words, r.Tags, []string{r.Date}), " "))
	if slices.ContainsFunc(d.parts, func(p *part) bool { return !isAbove(d.home, p.source.rel) }) {
		d.home = ""
	}
}
