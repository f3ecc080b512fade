package catalog

import (
	"cmp"
	"context"
	"slices"

	"benchsite/generator/internal/base/diag"
	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/input/disk"
	"benchsite/generator/internal/input/grouping"
	"benchsite/generator/internal/input/ids"
	"benchsite/generator/internal/input/merging"
	"benchsite/generator/internal/input/metadata"
	"benchsite/generator/internal/model/run"
)

// Options say what to load.
type Options struct {
	// Site is the site's folder. The default is the current one.
	Site string
	// Results is the folder of results. The default is the one that benchsite.toml
	// names, else the site's results/, else the site itself.
	Results string
	// Drafts includes the runs that are marked as drafts.
	Drafts bool
	// Defaults, if set, is tried as the defaults.toml of results that have none.
	Defaults string
	// Cache, if set, spares a later load the files that did not change.
	Cache *disk.Cache
	// Progress, if set, is called after each result file, one call at a time.
	Progress func(done, total int)
}

// A Catalog is what a folder of results holds.
type Catalog struct {
	// Results is the folder that was read, with the settings of the folder Site.
	Site, Results string
	// Runs are sorted by id, masked and final.
	Runs []*run.Run
	// Addresses are the further ids that lead to runs: aliases, and the ids that
	// runs would have without their neighbours. None is the id of a run.
	Addresses map[string][]*run.Run
	// Origins says, by id, how each run came about.
	Origins map[string]*Origin
	// Files says what became of each file under the results, sorted by path.
	Files []File
	// Inputs are the paths of all results, even those that are broken or left
	// out, and of the metadata and launch files, sorted.
	Inputs []string
	// Rules are in the order of their files and lines.
	Rules []Rule
	// Problems are sorted by place.
	Problems []*diag.Problem
}

// An Origin explains a run to its author. None of it is published.
type Origin struct {
	Files    []File
	Metadata []string // paths, strongest first
	Notes    []string // decisions about grouping
	Masked   []string // what was hidden and where, never the secret itself
}

// Load reads a site's results. A broken file is one of the catalog's problems;
// the error is for a folder that cannot be read at all, or an ended context.
func Load(ctx context.Context, opts Options) (*Catalog, error) {
	p, err := sitePlace(opts)
	if err != nil {
		return nil, err
	}
	return load(ctx, p, opts)
}

// LoadPath reads one result file or folder, with the metadata that it has in
// its site. That is opts.Site if the path lies in its results, and is otherwise
// found from the folders above the path.
func LoadPath(ctx context.Context, path string, opts Options) (*Catalog, error) {
	p, err := pathPlace(path, opts)
	if err != nil {
		return nil, err
	}
	return load(ctx, p, opts)
}

// A loader holds the state of one load.
type loader struct {
	Options
	place
	catalog *Catalog
	sources []*grouping.Source
	// metadata lists every metadata file that the walk found.
	metadata []*metadata.Layer
	// filled holds each rule once for every set of values that it was given.
	filled map[filling]*metadata.Layer
	// misfits counts, for each rule, the values that did not fit its keys.
	misfits map[*metadata.Rule]int
	// excluding holds the patterns under exclude that matched a file.
	excluding map[exclusion]bool
	// idleDrafts are the rules with draft = true that matched no file.
	idleDrafts []*metadata.Layer
	lookups
	// faults are those of rules, each with the files that it spoils.
	faults map[faultKey]*ruleFault
}

func load(ctx context.Context, p place, opts Options) (*Catalog, error) {
	l := &loader{Options: opts, place: p, filled: map[filling]*metadata.Layer{}, misfits: map[*metadata.Rule]int{}, excluding: map[exclusion]bool{}}
	l.lookups, l.faults = newLookups(), map[faultKey]*ruleFault{}
	l.catalog = &Catalog{Site: p.site, Results: p.results, Origins: map[string]*Origin{}}
	l.Cache.Begin(l.privacy)
	if err := l.walk(ctx); err != nil {
		return nil, err
	}
	if err := l.readMetadata(ctx); err != nil {
		return nil, err
	}
	l.applyRules()
	l.dropUnwanted()
	if err := l.readSources(ctx); err != nil {
		return nil, err
	}
	l.findNearMisses()
	l.findStrays()
	l.Cache.Sweep()

	drafts := grouping.Group(l.parts())
	for _, d := range drafts {
		merging.Build(d, l.launch)
	}
	l.hideFindings(drafts)
	drafts = slices.DeleteFunc(drafts, l.oversized)
	grouping.NameSizes(drafts)
	grouping.NameVariants(drafts)
	ids.Assign(drafts, l.name)
	l.publish(drafts)
	return l.catalog, ctx.Err()
}

// publish puts the finished runs and all that was noted in a stable order.
func (l *loader) publish(drafts []*grouping.Draft) {
	c := l.catalog
	slices.SortFunc(drafts, func(a, b *grouping.Draft) int { return cmp.Compare(a.Run.ID, b.Run.ID) })
	for _, d := range drafts {
		c.Runs = append(c.Runs, d.Run)
		c.Origins[d.Run.ID] = originOf(d)
	}
	l.accountForRuns(drafts)
	addresses, problems := ids.Addresses(drafts)
	c.Addresses, c.Problems = addresses, append(c.Problems, problems...)
	l.resolveBaselines(drafts)
	slices.Sort(c.Inputs)
	c.Inputs = slices.Compact(c.Inputs)
	slices.SortFunc(c.Files, func(a, b File) int { return cmp.Compare(a.Path, b.Path) })
	slices.SortStableFunc(c.Problems, func(a, b *diag.Problem) int {
		return cmp.Or(cmp.Compare(a.File, b.File), a.Line-b.Line, a.Col-b.Col, cmp.Compare(a.What, b.What))
	})
	c.Problems = slices.CompactFunc(c.Problems, func(a, b *diag.Problem) bool { return *a == *b })
}

func (l *loader) report(problems ...*diag.Problem) {
	l.catalog.Problems = append(l.catalog.Problems, problems...)
}

func (l *loader) warn(file, what, cure string) {
	l.report(&diag.Problem{File: file, What: what, Cure: cure, Warning: true})
}

// IDs returns the ids of the runs in order.
func (c *Catalog) IDs() []string {
	return lists.Mapped(c.Runs, func(r *run.Run) string { return r.ID })
}

// ProblemsOf returns the problems of the files that a run was made from.
func (c *Catalog) ProblemsOf(r *run.Run) []*diag.Problem {
	origin := c.Origins[r.ID]
	return slices.DeleteFunc(slices.Clone(c.Problems), func(p *diag.Problem) bool {
		return !slices.Contains(origin.Metadata, p.File) && !slices.ContainsFunc(origin.Files, func(f File) bool { return f.Path == p.File })
	})
}

// Index returns what finds the catalog's runs by their ids and addresses.
func (c *Catalog) Index() ids.Index { return ids.Index{Runs: c.Runs, Addresses: c.Addresses} }
