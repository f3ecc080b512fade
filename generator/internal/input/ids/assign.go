package ids

import (
	"cmp"
	"slices"
	"strings"

	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/base/slug"
	"benchsite/generator/internal/input/disk"
	"benchsite/generator/internal/input/grouping"
	"benchsite/generator/internal/input/metadata"
)

// Assign gives each run an id that no other run claims. A load cannot know
// which of two claimants had an id first, so neither keeps it. Top stands for the
// results folder, if it has a name.
func Assign(drafts []*grouping.Draft, top string) {
	stated := map[*grouping.Draft]bool{} // Its id is that of its metadata or its run.json.
	for _, d := range drafts {
		d.Run.ID = slug.Chosen(d.Run.ID)
		if stated[d] = idFile(d) != nil || d.Run.ID != "" && !inRunFolder(d); !stated[d] {
			d.Run.ID = pathID(d, top, d.IDPath)
		}
		d.FormerIDs = fileIDs(d, top)
	}
	nameByPlace := func(d *grouping.Draft) {
		setID(d, pathID(d, top, d.IDPath))
		stated[d] = false
	}
	// Runs whose id one file states are told apart by suffixes instead.
	settle(drafts, nil, nameByPlace, func(d, rival *grouping.Draft) bool { return stated[d] && !sharesIDFile(d, rival) })

	earlier := idClaims{}
	for _, rivals := range lists.Grouped(drafts, foldedID) {
		tellApart(rivals, suffixes, earlier)
	}
	for _, d := range drafts {
		earlier.add(d, lists.Mapped(append(d.FormerIDs, d.Run.ID), func(id string) string { return hashed(d, id) })...)
		// qwen/fp8.md is qwen while it has one cell, but qwen-fp8 spells its path.
		if first := d.Parts[0].Source; !stated[d] && !inRunFolder(d) && ownFile(d) == "" &&
			!slices.ContainsFunc(d.Parts, func(p *grouping.Part) bool { return p.Source != first }) {
			earlier.add(d, pathID(d, top, disk.Stem(first.Rel)))
		}
	}
	settle(drafts, earlier, func(d *grouping.Draft) {
		if stated[d] {
			nameByPlace(d)
		} else {
			setID(d, hashed(d, d.Run.ID))
		}
	}, func(_, _ *grouping.Draft) bool { return true })
}

// settle renames each run that must yield to another claimant of its id. The new
// id can be claimed too, so this goes on until no run yields.
func settle(drafts []*grouping.Draft, earlier idClaims, rename func(*grouping.Draft), yields func(d, rival *grouping.Draft) bool) {
	for renamed := true; renamed; {
		renamed = false
		all := gatherClaims(drafts, earlier)
		for _, d := range drafts {
			if slices.ContainsFunc(all[foldedID(d)], func(rival *grouping.Draft) bool { return rival != d && yields(d, rival) }) {
				rename(d)
				renamed = true
			}
		}
	}
}

func setID(d *grouping.Draft, id string) { d.FormerIDs, d.Run.ID = append(d.FormerIDs, d.Run.ID), id }

func foldedID(d *grouping.Draft) string { return strings.ToLower(d.Run.ID) }

// idFile returns the metadata file that states the run's id, if any does.
func idFile(d *grouping.Draft) *metadata.Layer {
	return d.Strongest(func(m *metadata.Layer) bool { return m.Stated.ID != "" })
}

// sharesIDFile reports whether one file states the ids of both runs.
func sharesIDFile(d *grouping.Draft, other *grouping.Draft) bool {
	a, b := idFile(d), idFile(other)
	return a != nil && b != nil && a.Content == b.Content
}

func inRunFolder(d *grouping.Draft) bool {
	return (d.Parts[0].Source.RunFile != nil || d.Merged) && d.IDPath != ""
}

func statedDate(d *grouping.Draft) string {
	if slices.ContainsFunc(d.Layers, func(m *metadata.Layer) bool { return m.Match != nil && m.Stated.Date != "" }) {
		return d.Run.Date
	}
	return ""
}

// pathID returns the id that a run has by its place. At the top of the results
// it has none, as that folder's name is no part of the site.
func pathID(d *grouping.Draft, top, path string) string {
	return cmp.Or(slug.Of(d.MaskName(cmp.Or(path, top))), slug.Of(d.Run.Model.Name), "run")
}
