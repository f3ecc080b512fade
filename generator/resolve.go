package generator

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"benchsite/generator/internal/base/diag"
	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/base/tomlfile"
	"benchsite/generator/internal/deliver/project"
	"benchsite/generator/internal/input/catalog"
	"benchsite/generator/internal/input/disk"
	"benchsite/generator/internal/input/formula"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
)

// RunIDs returns, in order, the ids of the runs that can be read in a site's folder.
func RunIDs(ctx context.Context, site string) ([]string, error) {
	found, err := catalog.Load(ctx, catalog.Options{Site: site})
	if err != nil {
		return nil, err
	}
	return found.IDs(), nil
}

// A resolver finds the runs that a command's RUN arguments name, and reports
// their problems.
type resolver struct {
	Streams
	site *project.Project // its settings alone
	// output is the file that the command will write, which must not be one that it reads.
	output string
	// cache spares a second argument the parsing of the site's files.
	cache *disk.Cache
}

func (s Streams) newResolver(dir, output string) (resolver, error) {
	r := resolver{Streams: s, site: project.Open(dir), output: output, cache: new(disk.Cache)}
	s.report(r.site.Problems...)
	// A path needs no site, but a mistyped one would silently lose its settings.
	return r, cmp.Or(checkFolder(r.site.Dir), r.site.CheckSettings())
}

// addMetrics gives runs the site's own metrics.
func (r resolver) addMetrics(runs ...*run.Run) error {
	r.site.Problems = formula.Apply(r.site.Config.Metrics, runs, true)
	r.report(r.site.Problems...)
	return r.site.CheckSettings()
}

// runs returns those of a result file, a folder, PATH#ID or the id of a run in
// the site. It fails if there is none.
func (r resolver) runs(ctx context.Context, arg string) ([]*run.Run, error) {
	opts := catalog.Options{Site: r.site.Dir, Drafts: true, Cache: r.cache}
	path, id := splitRunArg(arg)
	if project.Missing(path) {
		return r.byID(ctx, opts, arg)
	}
	cat, err := catalog.LoadPath(ctx, path, opts)
	if err != nil {
		return nil, err
	}
	// The path may lie in another site, whose settings say what is private.
	if err := r.needSettings(project.Open(cat.Site)); err != nil {
		return nil, err
	}
	r.report(cat.Problems...)
	if len(cat.Runs) == 0 {
		return nil, project.NoRuns(path, cat)
	}
	if id == "" {
		return cat.Runs, protectInputs(ctx, r.output, r.site.Dir, cat)
	}
	switch found, err := cat.Index().Find(id); {
	case err != nil:
		return nil, usagef("%v", err)
	case found != nil:
		return []*run.Run{found}, protectInputs(ctx, r.output, r.site.Dir, cat)
	}
	return nil, usagef("%s has no run %q; it holds:%s", path, id, listIDs(cat.Runs))
}

// one is [resolver.runs] for a command that needs exactly one.
func (r resolver) one(ctx context.Context, arg string) (*run.Run, error) {
	runs, err := r.runs(ctx, arg)
	if err != nil {
		return nil, err
	}
	if len(runs) > 1 {
		return nil, oneNeeded(arg, runs)
	}
	return runs[0], nil
}

func oneNeeded(arg string, runs []*run.Run) error {
	return usagef("%s holds %s, and one is needed; name it as %s#ID with one of these:%s", arg, units.Count(len(runs), "run"), arg, listIDs(runs))
}

// splitRunArg takes PATH#ID apart. A file's own name may hold a # too.
func splitRunArg(arg string) (path, id string) {
	if i := strings.LastIndexByte(arg, '#'); i > 0 && project.Missing(arg) {
		return arg[:i], arg[i+1:]
	}
	return arg, ""
}

func (r resolver) byID(ctx context.Context, opts catalog.Options, id string) ([]*run.Run, error) {
	if filepath.IsAbs(id) || strings.HasPrefix(id, ".") {
		return nil, &diag.Problem{File: id, What: "no such file or folder", Cure: "check the path"}
	}
	var cat *catalog.Catalog
	// Drafts can change the ids of their neighbours, so the site's own come first.
	for _, opts.Drafts = range []bool{false, true} {
		var err error
		if cat, err = catalog.Load(ctx, opts); err != nil {
			return nil, err
		}
		switch found, err := cat.Index().Find(id); {
		case err != nil:
			return nil, err
		case found != nil:
			r.report(cat.ProblemsOf(found)...)
			return []*run.Run{found}, protectInputs(ctx, r.output, r.site.Dir, cat)
		}
		if cat.FilesThatAre(catalog.LeftOut) == nil {
			break
		}
	}
	r.report(slices.DeleteFunc(cat.Problems, func(p *diag.Problem) bool { return p.Warning })...)
	return nil, unknownID(id, "a file, a folder or the id of a run", cat)
}

func unknownID(id, wanted string, cat *catalog.Catalog) error {
	cure := "benchsite check --verbose lists the ids, and --site names another site"
	if near := tomlfile.Nearest(id, cat.IDs()); near != "" {
		cure = fmt.Sprintf("did you mean %q?", near)
	}
	folder := cat.Results
	if folder == "." {
		folder = "this folder"
	}
	return fmt.Errorf("%q is not %s in %s; %s", id, wanted, folder, cure)
}

func listIDs(runs []*run.Run) string {
	return listChoices(lists.Mapped(runs, func(r *run.Run) string { return r.ID }))
}
