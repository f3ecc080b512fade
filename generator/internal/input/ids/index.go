package ids

import (
	"fmt"
	"slices"
	"strings"

	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/base/slug"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
)

// An Index finds the run that an id means, for commands, queries and embeds alike.
type Index struct {
	Runs []*run.Run // sorted by id
	// Addresses are the further ids that runs claim. None is the id of a run.
	Addresses map[string][]*run.Run
}

// Claimants returns the runs that have an id, now or as a further address. The
// id may also be spelled like the path that it was made from.
func (x Index) Claimants(id string) []*run.Run {
	for _, spelling := range []string{id, strings.ToLower(id), slug.Of(id)} {
		i, found := slices.BinarySearchFunc(x.Runs, spelling, func(r *run.Run, id string) int { return strings.Compare(r.ID, id) })
		if found {
			return x.Runs[i : i+1]
		}
		if runs := x.Addresses[spelling]; len(runs) > 0 {
			return runs
		}
	}
	return nil
}

// Find returns the run that an id means, or nil. An id that several runs claim
// means none of them, and the error lists them.
func (x Index) Find(id string) (r *run.Run, err error) {
	const most = 50
	switch runs := x.Claimants(id); {
	case len(runs) == 1:
		r = runs[0]
	case len(runs) > 1:
		ids := lists.Mapped(runs, func(r *run.Run) string { return r.ID })
		err = fmt.Errorf("%s claim the id %q; choose from %s", units.Count(len(runs), "run"), id, units.Some(ids, most))
	}
	return r, err
}
