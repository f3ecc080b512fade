package grouping

import (
	"cmp"
	"slices"
	"strings"

	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/input/disk"
	"benchsite/generator/internal/input/metadata"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/setup"
)

// Group decides which parts make one run.
func Group(parts []*Part) []*Draft {
	var drafts []*Draft
	for _, same := range lists.Grouped(dropPrinted(parts), func(p *Part) *metadata.Layer { return p.Source.RunFile }) {
		same = dropTwins(same)
		if folder := same[0].Source.RunFile; folder != nil {
			drafts = append(drafts, gather(same, func(d *Draft) { d.IDPath, d.Home = folder.Dir, folder.Dir })...)
			continue
		}
		merging, loose := lists.Partition(same, func(p *Part) bool { return metadata.Says(p.Layers, func(m *metadata.Content) *bool { return m.Merge }) })
		drafts = slices.Concat(drafts, gather(merging, (*Draft).nameByMetadata), groupLoose(loose))
	}
	placeCrashes(drafts)
	return drafts
}

// gather makes one run of all parts that have the same metadata.
func gather(parts []*Part, place func(*Draft)) []*Draft {
	var drafts []*Draft
	runs := [][]*Part{parts}
	if len(parts) != 1 {
		runs = lists.Grouped(parts, (*Part).Identity)
	}
	for _, same := range runs {
		snap(same)
		tellApart(same)
		d := &Draft{}
		if d.Failures, d.Parts = lists.Partition(same, (*Part).Failed); len(d.Parts) == 0 {
			d.Parts, d.Failures = d.Failures, nil
		}
		place(d)
		if len(runs) > 1 && !d.Merged {
			d.Notef("Kept apart from other files under its %s, as their metadata differs.", metadata.RunFile)
		}
		drafts = append(drafts, d)
	}
	return drafts
}

// A scope is a setup in one place.
type scope struct{ place, setup, stated string }

func (p *Part) scope(place string) scope { return scope{place, p.Setup, p.Identity()} }

// groupLoose groups the parts that nothing gathers.
func groupLoose(parts []*Part) []*Draft {
	fragments, matrices := lists.Partition(parts, func(p *Part) bool { return p.Fragment })
	drafts := matrixDrafts(matrices)
	names := readNames(fragments, func(_ *Part, path string) string { return path })
	failures, fragments := lists.Partition(fragments, (*Part).Failed)
	var oneCellFolders [][]*Part
	for _, same := range lists.Grouped(fragments, func(p *Part) scope { return p.scope(p.Source.Dir) }) {
		if dir := same[0].Source.Dir; dir != "" && OneCell(same) {
			oneCellFolders = append(oneCellFolders, same)
		} else {
			drafts = append(drafts, fragmentDrafts(same, dir, names)...)
		}
	}
	for _, siblings := range lists.Grouped(oneCellFolders, func(same []*Part) scope { return same[0].scope(disk.ParentOf(same[0].Source.Dir)) }) {
		drafts = append(drafts, fragmentDrafts(slices.Concat(siblings...), disk.ParentOf(siblings[0][0].Source.Dir), names)...)
	}
	return append(drafts, joinFailures(failures, drafts, names)...)
}

// OneCell reports whether the parts are all measurements of a single cell, in any phase.
func OneCell(parts []*Part) bool {
	var first *run.Measurement
	for _, p := range parts {
		for i := range p.Cells {
			m := &p.Cells[i]
			first = cmp.Or(first, m)
			shape := m.Shape()
			shape.Phase, shape.Stated = first.Phase, false // One name for several lengths makes no single cell.
			if !shape.SameCell(first.Shape()) {
				return false
			}
		}
	}
	return true
}

func fileDraft(parts []*Part) *Draft {
	s := parts[0].Source
	return &Draft{Parts: parts, IDPath: disk.Stem(s.Rel), Home: s.Dir}
}

// fragmentDrafts makes runs of the fragments of one setup under a folder.
func fragmentDrafts(parts []*Part, home string, names map[*Part][]word) []*Draft {
	snap(parts)
	var drafts []*Draft
	for _, alike := range lists.Grouped(parts, func(p *Part) string { return keyOf(names[p]) }) {
		drafts = append(drafts, split(alike, home)...)
	}
	if len(drafts) > 1 {
		noteNamesakes(drafts, names)
	}
	for _, d := range drafts {
		first := d.Parts[0].Source
		oneFile := !slices.ContainsFunc(d.Parts, func(p *Part) bool { return p.Source != first })
		oneFolder := !slices.ContainsFunc(d.Parts, func(p *Part) bool { return p.Source.Dir != first.Dir })
		switch {
		case oneFile && (first.Dir == "" || first.Named || !OneCell(d.Parts)):
			d.IDPath, d.Home = disk.Stem(first.Rel), first.Dir
		case oneFolder:
			d.IDPath, d.Home = first.Dir, first.Dir
		default:
			d.IDPath, d.Home = home, home
		}
	}
	return drafts
}

// nameByMetadata places a merged run by the folder that asks for the merge, and
// by what rules say of it. What a file's plain keys say is true of all its runs.
func (d *Draft) nameByMetadata() {
	var r run.Run
	for _, layer := range slices.Backward(d.Parts[0].Layers) {
		if layer.Merge != nil && layer.Dir != ".." {
			d.Home = layer.Dir
		}
		if layer.Match != nil {
			metadata.Overlay(&r, &layer.Stated)
		}
	}
	words := []string{d.Home}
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
	d.Merged, d.IDPath = true, strings.TrimSpace(strings.Join(slices.Concat(words, r.Tags, []string{r.Date}), " "))
	if slices.ContainsFunc(d.Parts, func(p *Part) bool { return !disk.IsAbove(d.Home, p.Source.Rel) }) {
		d.Home = ""
	}
}
