package generator

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"benchsite/generator/internal/catalog"
	"benchsite/generator/internal/config"
	"benchsite/generator/internal/diag"
	"benchsite/generator/internal/formats"
	"benchsite/generator/internal/run"
	"benchsite/generator/internal/tomlfile"
	"benchsite/generator/internal/units"
)

// A loadedSite is the settings and the runs of a site's folder.
type loadedSite struct {
	Dir    string
	Config config.Config
	*catalog.Catalog
	// Problems are those of the settings and those of the catalog.
	Problems []*diag.Problem
}

// readSite loads a site and prints nothing. It may have problems, or no runs.
func readSite(ctx context.Context, opts catalog.Options) (*loadedSite, error) {
	cat, err := catalog.Load(ctx, opts)
	if err != nil {
		return nil, err
	}
	site := &loadedSite{Dir: cmp.Or(opts.Site, "."), Catalog: cat}
	site.Config, site.Problems = config.Load(site.Dir)
	site.Problems = append(site.Problems, cat.Problems...)
	return site, nil
}

// loadSite loads a site and reports its problems. It fails if there is no run
// or, when strict, if any file is broken.
func loadSite(ctx context.Context, s Streams, opts catalog.Options, strict bool) (*loadedSite, error) {
	site, err := readSite(ctx, opts)
	if err != nil {
		return nil, err
	}
	reportProblems(s.stderr(), site.Problems)
	reportSkipped(s.stderr(), site.Catalog)
	return site, site.usable(strict)
}

func reportSkipped(w io.Writer, cat *catalog.Catalog) {
	if n := len(cat.Skipped); n > 0 {
		fmt.Fprintf(w, "Skipped %s with no speed result; see benchsite check.\n", units.Count(n, "file"))
	}
}

// usable returns why a site cannot be built, if it cannot.
func (site *loadedSite) usable(strict bool) error {
	if err := failOnErrors(site.Problems); err != nil && strict {
		return err
	}
	if len(site.Runs) == 0 {
		return noRuns(site.Results, site.Catalog)
	}
	return nil
}

func reportProblems(w io.Writer, problems []*diag.Problem) {
	for _, problem := range problems {
		fmt.Fprintln(w, diag.Printable(problem.Error()))
	}
}

// failOnErrors sums up the problems, already reported, that are more than warnings.
func failOnErrors(problems []*diag.Problem) error {
	broken := map[string]bool{}
	for _, problem := range problems {
		if !problem.Warning {
			broken[problem.File] = true
		}
	}
	if len(broken) == 0 {
		return nil
	}
	return fmt.Errorf("%s to mend; see above", units.Count(len(broken), "broken file"))
}

func noRuns(path string, cat *catalog.Catalog) error {
	what := "no benchmark results"
	switch {
	case failOnErrors(cat.Problems) != nil:
		what = "no run could be read"
	case len(cat.Omitted) > 0:
		return &diag.Problem{File: path, What: "every result is left out", Cure: "the first is " + cat.Omitted[0].What}
	case len(cat.Skipped) == 1 && filepath.Clean(cat.Skipped[0].Path) == filepath.Clean(path):
		what = "not a speed result: " + cat.Skipped[0].What
	}
	return &diag.Problem{File: path, What: what, Cure: "benchsite reads the files of " + strings.Join(formats.Names(), ", ")}
}

// resolveRuns returns the runs of a RUN argument: a result file, a folder, PATH#ID
// or the id of a run in the site. It reports problems, and fails if it finds no run.
func resolveRuns(ctx context.Context, s Streams, site, arg string) ([]*run.Run, error) {
	opts := catalog.Options{Site: site, Drafts: true}
	path, id := arg, ""
	if i := strings.LastIndexByte(arg, '#'); i > 0 && missing(arg) {
		path, id = arg[:i], arg[i+1:]
	}
	if missing(path) {
		return runByID(ctx, s, opts, arg)
	}
	cat, err := catalog.LoadPath(ctx, path, opts)
	if err != nil {
		return nil, err
	}
	reportProblems(s.stderr(), cat.Problems)
	if len(cat.Runs) == 0 {
		return nil, noRuns(path, cat)
	}
	if id == "" {
		return cat.Runs, nil
	}
	if r := cat.Find(id); r != nil {
		return []*run.Run{r}, nil
	}
	return nil, usagef("%s has no run %q; it holds:%s", path, id, listIDs(cat.Runs))
}

func missing(path string) bool {
	_, err := os.Stat(path)
	return errors.Is(err, fs.ErrNotExist)
}

func runByID(ctx context.Context, s Streams, opts catalog.Options, id string) ([]*run.Run, error) {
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
		if r := cat.Find(id); r != nil {
			reportProblems(s.stderr(), cat.ProblemsOf(r))
			return []*run.Run{r}, nil
		}
		if len(cat.Omitted) == 0 {
			break
		}
	}
	reportProblems(s.stderr(), slices.DeleteFunc(cat.Problems, func(p *diag.Problem) bool { return p.Warning }))
	cure := "benchsite check lists the ids, and --site names another site"
	if near := tomlfile.Nearest(id, cat.IDs()); near != "" {
		cure = fmt.Sprintf("did you mean %q?", near)
	}
	return nil, fmt.Errorf("%q is not a file, a folder or the id of a run in %s; %s", id, cat.Results, cure)
}

// resolveRun is [resolveRuns] for a command that needs exactly one.
func resolveRun(ctx context.Context, s Streams, site, arg string) (*run.Run, error) {
	runs, err := resolveRuns(ctx, s, site, arg)
	if err != nil {
		return nil, err
	}
	if len(runs) > 1 {
		return nil, severalRuns(arg, runs)
	}
	return runs[0], nil
}

func severalRuns(arg string, runs []*run.Run) error {
	return usagef("%s holds %s, and one is needed; name it as %s#ID with one of these:%s", arg, units.Count(len(runs), "run"), arg, listIDs(runs))
}

func listIDs(runs []*run.Run) string {
	const most = 50
	var list strings.Builder
	for _, r := range runs[:min(most, len(runs))] {
		list.WriteString("\n  " + r.ID)
	}
	if len(runs) > most {
		fmt.Fprintf(&list, "\n  and %s more", units.Int(len(runs)-most))
	}
	return list.String()
}
