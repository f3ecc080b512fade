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

// addressesOf returns what the run claims besides its id: its aliases, and the
// ids that it would have without its neighbours. A build keeps no record of the
// last, so these are how an address outlives a new file.
func addressesOf(d *draft) []string { return slices.Concat(d.run.Aliases, d.formerIDs) }

// gatherClaims gathers the runs' ids and addresses. One of the earlier ids becomes
// an address only where another run would have it.
func gatherClaims(drafts []*draft, earlier idClaims) idClaims {
	all := make(idClaims, len(drafts))
	for _, d := range drafts {
		all.add(d, append(addressesOf(d), d.run.ID)...)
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

// findAddresses lists what leads to runs besides their ids, and the disputes over them.
func findAddresses(drafts []*draft) (addresses map[string][]*run.Run, problems []*diag.Problem) {
	addresses = map[string][]*run.Run{}
	all, spellings := gatherClaims(drafts, nil), map[string]string{}
	for _, d := range drafts {
		problems = append(problems, disputes(d, all)...)
		for _, address := range addressesOf(d) {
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
		addresses[address] = lists.Mapped(all[folded], func(d *draft) *run.Run { return d.run })
	}
	for _, d := range drafts {
		if shared := func(alias string) bool { return len(all[strings.ToLower(alias)]) > 1 }; slices.ContainsFunc(d.run.Aliases, shared) {
			d.run.Aliases = slices.DeleteFunc(slices.Clone(d.run.Aliases), shared)
		}
	}
	return addresses, problems
}

// disputes tells the owner of a stated id or alias that another run claims it too.
func disputes(d *draft, all idClaims) (problems []*diag.Problem) {
	dispute := func(file *metadataRef, key, id string, other *draft) *diag.Problem {
		return file.at.Problem(key, fmt.Sprintf("the run of %s claims the id %q too, so it means neither", other.firstFile(), id),
			"choose another here, or state another id for that run")
	}
	if file := idFile(d); file != nil {
		id := slug.Chosen(file.stated.ID)
		rivals := all[strings.ToLower(id)]
		if i := slices.IndexFunc(rivals, func(other *draft) bool { return !sharesIDFile(d, other) }); i >= 0 {
			problem, theirs := dispute(file, "id", id, rivals[i]), idFile(rivals[i])
			problem.Warning = theirs == nil || !strings.EqualFold(slug.Chosen(theirs.stated.ID), id)
			problems = append(problems, problem)
		}
	}
	for _, alias := range d.run.Aliases {
		rivals := all[strings.ToLower(alias)]
		file := d.strongest(func(m *metadataRef) bool { return slices.Contains(m.stated.Aliases, alias) })
		if i := slices.IndexFunc(rivals, func(other *draft) bool { return !slices.Contains(other.layers, file) }); file != nil && i >= 0 {
			problems = append(problems, diag.AsWarning(dispute(file, "aliases", alias, rivals[i])))
		}
	}
	return problems
}

// fileIDs returns the id that each file of a run would have by itself.
func fileIDs(d *draft, top string) []string {
	if len(d.parts)+len(d.failures) == 1 || d.merged || d.parts[0].source.run != nil || idFile(d) != nil {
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
			ids = append(ids, pathID(d, top, path))
		}
	}
	return ids
}
