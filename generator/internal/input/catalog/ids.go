package catalog

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"benchsite/generator/internal/base/diag"
	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/base/slug"
	"benchsite/generator/internal/base/tomlfile"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/setup"
)

// assignIDs gives each run an id that no other run claims. A load cannot know
// which of two claimants had an id first, so neither keeps it.
func (l *loader) assignIDs(drafts []*draft) []*draft {
	stated := map[*draft]bool{} // Its id is that of its metadata or its run.json.
	for _, d := range drafts {
		d.run.ID = slug.Chosen(d.run.ID)
		if stated[d] = d.idFile() != nil || d.run.ID != "" && !d.inRunFolder(); !stated[d] {
			d.run.ID = l.pathID(d, d.path)
		}
		d.formerIDs = l.fileIDs(d)
	}
	nameByPlace := func(d *draft) {
		d.rename(l.pathID(d, d.path))
		stated[d] = false
	}
	// Runs whose id one file states are told apart by suffixes instead.
	settle(drafts, nil, nameByPlace, func(d, rival *draft) bool { return stated[d] && !d.sharesIDFile(rival) })

	earlier := idClaims{}
	for _, rivals := range lists.Grouped(drafts, foldedID) {
		tellApart(rivals, suffixes, earlier)
	}
	for _, d := range drafts {
		earlier.add(d, lists.Mapped(append(d.formerIDs, d.run.ID), d.hashed)...)
		// qwen/fp8.md is qwen while it has one cell, but qwen-fp8 spells its path.
		if first := d.parts[0].source; !stated[d] && !d.inRunFolder() && d.ownFile() == "" &&
			!slices.ContainsFunc(d.parts, func(p *part) bool { return p.source != first }) {
			earlier.add(d, l.pathID(d, stem(first.rel)))
		}
	}
	settle(drafts, earlier, func(d *draft) {
		if stated[d] {
			nameByPlace(d)
		} else {
			d.rename(d.hashed(d.run.ID))
		}
	}, func(_, _ *draft) bool { return true })
	return drafts
}

// settle renames each run that must yield to another claimant of its id. The new
// id can be claimed too, so this goes on until no run yields.
func settle(drafts []*draft, earlier idClaims, rename func(*draft), yields func(d, rival *draft) bool) {
	for renamed := true; renamed; {
		renamed = false
		all := gatherClaims(drafts, earlier)
		for _, d := range drafts {
			if slices.ContainsFunc(all[foldedID(d)], func(rival *draft) bool { return rival != d && yields(d, rival) }) {
				rename(d)
				renamed = true
			}
		}
	}
}

func (d *draft) rename(id string) { d.formerIDs, d.run.ID = append(d.formerIDs, d.run.ID), id }

func foldedID(d *draft) string { return strings.ToLower(d.run.ID) }

// idFile returns the metadata file that states the run's id, if any does.
func (d *draft) idFile() *metadataRef {
	return d.strongest(func(m *metadataRef) bool { return m.stated.ID != "" })
}

// sharesIDFile reports whether one file states the ids of both runs.
func (d *draft) sharesIDFile(other *draft) bool {
	a, b := d.idFile(), other.idFile()
	return a != nil && b != nil && a.metadata == b.metadata
}

// strongest returns the first of the run's layers that passes a test, or nil.
func (d *draft) strongest(test func(*metadataRef) bool) *metadataRef {
	if i := slices.IndexFunc(d.layers, test); i >= 0 {
		return d.layers[i]
	}
	return nil
}

func (d *draft) inRunFolder() bool { return (d.parts[0].source.run != nil || d.merged) && d.path != "" }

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

func (d *draft) statedDate() string {
	if slices.ContainsFunc(d.layers, func(m *metadataRef) bool { return m.match != nil && m.stated.Date != "" }) {
		return d.run.Date
	}
	return ""
}

// pathID returns the id that a run has by its place. At the top of the results
// it has none, as that folder's name is no part of the site.
func (l *loader) pathID(d *draft, path string) string {
	return cmp.Or(slug.Of(d.maskName(cmp.Or(path, l.name))), slug.Of(d.run.Model.Name), "run")
}

// resolveBaselines makes each baseline the exact id of a run, or reports that it names none, or several.
func (l *loader) resolveBaselines(drafts []*draft) {
	suggestions := 20 // Each one reads every id.
	for _, d := range drafts {
		r := d.run
		if r.Baseline == "" {
			continue
		}
		layer := d.strongest(func(m *metadataRef) bool { return m.stated.Baseline != "" })
		switch base, err := l.catalog.Index().Find(r.Baseline); {
		case base == r: // It inherited the baseline that was meant for the runs beside it.
			r.Baseline = ""
		case base != nil:
			r.Baseline = base.ID
		case err != nil && layer != nil:
			l.report(layer.at.Problem("baseline", "baseline: "+err.Error(), ""))
		case err != nil:
			l.report(&diag.Problem{File: d.origin().Files[0].Path, What: "baseline: " + err.Error()})
		case l.whole && layer != nil:
			cure := "benchsite check --verbose lists the ids"
			if suggestions--; suggestions >= 0 {
				if near := tomlfile.Nearest(r.Baseline, l.catalog.IDs()); near != "" {
					cure = fmt.Sprintf("did you mean %q?", near)
				}
			}
			l.report(warning(layer.at.Problem("baseline", fmt.Sprintf("baseline %q names no run", r.Baseline), cure)))
		}
	}
}
