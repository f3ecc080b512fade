package catalog

import (
	"cmp"
	"slices"
	"strings"

	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/base/slug"
)

// assignIDs gives each run an id that no other run claims. A load cannot know
// which of two claimants had an id first, so neither keeps it. Top stands for the
// results folder, if it has a name.
func assignIDs(drafts []*draft, top string) {
	stated := map[*draft]bool{} // Its id is that of its metadata or its run.json.
	for _, d := range drafts {
		d.run.ID = slug.Chosen(d.run.ID)
		if stated[d] = idFile(d) != nil || d.run.ID != "" && !inRunFolder(d); !stated[d] {
			d.run.ID = pathID(d, top, d.path)
		}
		d.formerIDs = fileIDs(d, top)
	}
	nameByPlace := func(d *draft) {
		setID(d, pathID(d, top, d.path))
		stated[d] = false
	}
	// Runs whose id one file states are told apart by suffixes instead.
	settle(drafts, nil, nameByPlace, func(d, rival *draft) bool { return stated[d] && !sharesIDFile(d, rival) })

	earlier := idClaims{}
	for _, rivals := range lists.Grouped(drafts, foldedID) {
		tellApart(rivals, suffixes, earlier)
	}
	for _, d := range drafts {
		earlier.add(d, lists.Mapped(append(d.formerIDs, d.run.ID), func(id string) string { return hashed(d, id) })...)
		// qwen/fp8.md is qwen while it has one cell, but qwen-fp8 spells its path.
		if first := d.parts[0].source; !stated[d] && !inRunFolder(d) && ownFile(d) == "" &&
			!slices.ContainsFunc(d.parts, func(p *part) bool { return p.source != first }) {
			earlier.add(d, pathID(d, top, stem(first.rel)))
		}
	}
	settle(drafts, earlier, func(d *draft) {
		if stated[d] {
			nameByPlace(d)
		} else {
			setID(d, hashed(d, d.run.ID))
		}
	}, func(_, _ *draft) bool { return true })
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

func setID(d *draft, id string) { d.formerIDs, d.run.ID = append(d.formerIDs, d.run.ID), id }

func foldedID(d *draft) string { return strings.ToLower(d.run.ID) }

// idFile returns the metadata file that states the run's id, if any does.
func idFile(d *draft) *metadataRef {
	return d.strongest(func(m *metadataRef) bool { return m.stated.ID != "" })
}

// sharesIDFile reports whether one file states the ids of both runs.
func sharesIDFile(d *draft, other *draft) bool {
	a, b := idFile(d), idFile(other)
	return a != nil && b != nil && a.metadata == b.metadata
}

func inRunFolder(d *draft) bool { return (d.parts[0].source.run != nil || d.merged) && d.path != "" }

func statedDate(d *draft) string {
	if slices.ContainsFunc(d.layers, func(m *metadataRef) bool { return m.match != nil && m.stated.Date != "" }) {
		return d.run.Date
	}
	return ""
}

// pathID returns the id that a run has by its place. At the top of the results
// it has none, as that folder's name is no part of the site.
func pathID(d *draft, top, path string) string {
	return cmp.Or(slug.Of(d.maskName(cmp.Or(path, top))), slug.Of(d.run.Model.Name), "run")
}
