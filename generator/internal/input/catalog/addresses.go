package catalog

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"benchsite/generator/internal/base/diag"
	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/base/slug"
	"benchsite/generator/internal/model/run"
)

// idClaims holds the runs that claim each id. Its keys are in lower case, as some
// file systems take A and a for one folder.
type idClaims map[string][]*draft

func (c idClaims) add(d *draft, ids ...string) {
	for _, id := range ids {
		id = strings.ToLower(id)
		if list := c[id]; len(list) == 0 || list[len(list)-1] != d {
			c[id] = append(list, d)
		}
	}
}

// addresses returns what the run claims besides its id: its aliases, and the
// ids that it would have without its neighbours. A build keeps no record of the
// last, so these are how an address outlives a new file.
func (d *draft) addresses() []string { return slices.Concat(d.run.Aliases, d.formerIDs) }

// gatherClaims gathers the runs' ids and addresses. One of the earlier ids becomes
// an address only where another run would have it.
func gatherClaims(drafts []*draft, earlier idClaims) idClaims {
	all := make(idClaims, len(drafts))
	for _, d := range drafts {
		all.add(d, append(d.addresses(), d.run.ID)...)
	}
	for id, holders := range earlier {
		for _, d := range holders {
			if len(all[id]) > 0 && !slices.Contains(all[id], d) {
				d.formerIDs = append(d.formerIDs, id)
				all.add(d, id)
			}
		}
	}
	return all
}

// findAddresses lists what leads to runs besides their ids.
func (l *loader) findAddresses(drafts []*draft) {
	all, spellings := gatherClaims(drafts, nil), map[string]string{}
	for _, d := range drafts {
		l.reportDisputes(d, all)
		for _, address := range d.addresses() {
			switch folded := strings.ToLower(address); {
			case folded == foldedID(d):
			case cmp.Or(spellings[folded], address) == address:
				spellings[folded] = address
			default:
				spellings[folded] = folded // Every spelling finds this one.
			}
		}
	}
	for folded, address := range spellings {
		l.catalog.Addresses[address] = lists.Mapped(all[folded], func(d *draft) *run.Run { return d.run })
	}
	for _, d := range drafts {
		if shared := func(alias string) bool { return len(all[strings.ToLower(alias)]) > 1 }; slices.ContainsFunc(d.run.Aliases, shared) {
			d.run.Aliases = slices.DeleteFunc(slices.Clone(d.run.Aliases), shared)
		}
	}
}

// reportDisputes tells the owner of a stated id or alias that another run claims it too.
func (l *loader) reportDisputes(d *draft, all idClaims) {
	dispute := func(file *metadataRef, key, id string, other *draft) *diag.Problem {
		return file.at.Problem(key, fmt.Sprintf("the run of %s claims the id %q too, so it means neither", other.origin().Files[0].Path, id),
			"choose another here, or state another id for that run")
	}
	if file := d.idFile(); file != nil {
		id := slug.Chosen(file.stated.ID)
		rivals := all[strings.ToLower(id)]
		if i := slices.IndexFunc(rivals, func(other *draft) bool { return !d.sharesIDFile(other) }); i >= 0 {
			problem, theirs := dispute(file, "id", id, rivals[i]), rivals[i].idFile()
			problem.Warning = theirs == nil || !strings.EqualFold(slug.Chosen(theirs.stated.ID), id)
			l.report(problem)
		}
	}
	for _, alias := range d.run.Aliases {
		rivals := all[strings.ToLower(alias)]
		file := d.strongest(func(m *metadataRef) bool { return slices.Contains(m.stated.Aliases, alias) })
		if i := slices.IndexFunc(rivals, func(other *draft) bool { return !slices.Contains(other.layers, file) }); file != nil && i >= 0 {
			l.report(warning(dispute(file, "aliases", alias, rivals[i])))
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

// Index returns what finds the catalog's runs by their ids and addresses.
func (c *Catalog) Index() slug.Index { return slug.Index{Runs: c.Runs, Addresses: c.Addresses} }

// Find returns the run that an id means, or nil if none or several claim it.
func (c *Catalog) Find(id string) *run.Run {
	r, _ := c.Index().Find(id)
	return r
}
