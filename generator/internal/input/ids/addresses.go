package ids

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"benchsite/generator/internal/base/diag"
	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/base/slug"
	"benchsite/generator/internal/input/disk"
	"benchsite/generator/internal/input/grouping"
	"benchsite/generator/internal/input/metadata"
	"benchsite/generator/internal/model/run"
)

// idClaims holds the runs that claim each id. Its keys are in lower case, as some
// file systems take A and a for one folder.
type idClaims map[string][]*grouping.Draft

func (c idClaims) add(d *grouping.Draft, ids ...string) {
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
func addressesOf(d *grouping.Draft) []string { return slices.Concat(d.Run.Aliases, d.FormerIDs) }

// gatherClaims gathers the runs' ids and addresses. One of the earlier ids becomes
// an address only where another run would have it.
func gatherClaims(drafts []*grouping.Draft, earlier idClaims) idClaims {
	all := make(idClaims, len(drafts))
	for _, d := range drafts {
		all.add(d, append(addressesOf(d), d.Run.ID)...)
	}
	for id, holders := range earlier {
		for _, d := range holders {
			if len(all[id]) > 0 && !slices.Contains(all[id], d) {
				d.FormerIDs = append(d.FormerIDs, id)
				all.add(d, id)
			}
		}
	}
	return all
}

// Addresses lists what leads to runs besides their ids, and the disputes over them.
func Addresses(drafts []*grouping.Draft) (addresses map[string][]*run.Run, problems []*diag.Problem) {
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
		addresses[address] = lists.Mapped(all[folded], func(d *grouping.Draft) *run.Run { return d.Run })
	}
	for _, d := range drafts {
		if shared := func(alias string) bool { return len(all[strings.ToLower(alias)]) > 1 }; slices.ContainsFunc(d.Run.Aliases, shared) {
			d.Run.Aliases = slices.DeleteFunc(slices.Clone(d.Run.Aliases), shared)
		}
	}
	return addresses, problems
}

// disputes tells the owner of a stated id or alias that another run claims it too.
func disputes(d *grouping.Draft, all idClaims) (problems []*diag.Problem) {
	dispute := func(file *metadata.Layer, key, id string, other *grouping.Draft) *diag.Problem {
		return file.At.Problem(key, fmt.Sprintf("the run of %s claims the id %q too, so it means neither", other.FirstFile(), id),
			"choose another here, or state another id for that run")
	}
	if file := idFile(d); file != nil {
		id := slug.Chosen(file.Stated.ID)
		rivals := all[strings.ToLower(id)]
		if i := slices.IndexFunc(rivals, func(other *grouping.Draft) bool { return !sharesIDFile(d, other) }); i >= 0 {
			problem, theirs := dispute(file, "id", id, rivals[i]), idFile(rivals[i])
			problem.Warning = theirs == nil || !strings.EqualFold(slug.Chosen(theirs.Stated.ID), id)
			problems = append(problems, problem)
		}
	}
	for _, alias := range d.Run.Aliases {
		rivals := all[strings.ToLower(alias)]
		file := d.Strongest(func(m *metadata.Layer) bool { return slices.Contains(m.Stated.Aliases, alias) })
		if i := slices.IndexFunc(rivals, func(other *grouping.Draft) bool { return !slices.Contains(other.Layers, file) }); file != nil && i >= 0 {
			problems = append(problems, diag.AsWarning(dispute(file, "aliases", alias, rivals[i])))
		}
	}
	return problems
}

// fileIDs returns the id that each file of a run would have by itself.
func fileIDs(d *grouping.Draft, top string) []string {
	if len(d.Parts)+len(d.Failures) == 1 || d.Merged || d.Parts[0].Source.RunFile != nil || idFile(d) != nil {
		return nil
	}
	var ids []string
	for _, file := range lists.Grouped(d.All(), func(p *grouping.Part) *grouping.Source { return p.Source }) {
		s := file[0].Source
		path := disk.Stem(s.Rel)
		if s.Dir != "" && !d.Numbered && grouping.OneCell(file) && !file[0].Failed() {
			path = s.Dir
		}
		if path != d.IDPath {
			ids = append(ids, pathID(d, top, path))
		}
	}
	return ids
}
