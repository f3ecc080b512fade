package catalog

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"benchsite/generator/internal/lists"
	"benchsite/generator/internal/run"
	"benchsite/generator/internal/slug"
)

// findAddresses lists what leads to runs besides their ids: their aliases, and
// the ids that they would have without their neighbours. A build keeps no record
// of the last, so these are how an address outlives a new file.
func (l *loader) findAddresses(drafts []*draft) {
	var taken map[string]bool
	isID := func(address string) bool {
		if taken == nil {
			taken = make(map[string]bool, len(drafts))
			for _, d := range drafts {
				taken[foldedID(d)] = true
			}
		}
		return taken[strings.ToLower(address)]
	}
	spellings := map[string]string{} // Some file systems take A and a for one folder.
	add := func(address string, r *run.Run) {
		if address == r.ID || isID(address) {
			return
		}
		if first, ok := spellings[strings.ToLower(address)]; ok {
			address = first
		}
		spellings[strings.ToLower(address)] = address
		if list := l.catalog.Addresses[address]; len(list) == 0 || list[len(list)-1] != r {
			l.catalog.Addresses[address] = append(list, r)
		}
	}
	for _, d := range drafts {
		for _, alias := range d.run.Aliases {
			add(alias, d.run)
			layer := d.strongest(func(m *metadataRef) bool { return slices.Contains(m.stated.Aliases, alias) })
			if layer != nil && alias != d.run.ID && isID(alias) {
				l.report(warning(layer.at.Problem("aliases", fmt.Sprintf("the alias %q is the id of another run, and leads to that one", alias), "remove it, or give that run another id")))
			}
		}
	}
	aliases := maps.Clone(spellings)
	for _, d := range drafts {
		for _, id := range append(d.formerIDs, l.fileIDs(d)...) {
			if aliases[strings.ToLower(id)] == "" {
				add(id, d.run)
			}
		}
	}
}

// fileIDs returns the id that each file of a run would have by itself.
func (l *loader) fileIDs(d *draft) []string {
	if len(d.parts)+len(d.failures) == 1 || d.merged || d.parts[0].source.run != nil || d.idFile() != nil {
		return nil
	}
	var ids []string
	for _, file := range lists.Grouped(d.all(), func(p *part) *source { return p.source }) {
		s := file[0].source
		path := stem(s.rel)
		if s.dir != "" && oneCell(file) && !file[0].failed() {
			path = s.dir
		}
		if path != d.path {
			ids = append(ids, l.pathID(d, path))
		}
	}
	return ids
}

// Find returns the run with an id, or nil. The id may also be spelled like the
// path that it was made from, or be an address that leads to one run.
func (c *Catalog) Find(id string) *run.Run {
	for _, spelling := range []string{id, slug.Of(id)} {
		i, found := slices.BinarySearchFunc(c.Runs, spelling, func(r *run.Run, id string) int { return strings.Compare(r.ID, id) })
		if found {
			return c.Runs[i]
		}
		if runs := c.Addresses[spelling]; len(runs) == 1 {
			return runs[0]
		}
	}
	return nil
}
