package generator

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"benchsite/generator/internal/answer/query"
	"benchsite/generator/internal/base/diag"
	"benchsite/generator/internal/input/catalog"
	"benchsite/generator/internal/input/config"
	"benchsite/generator/internal/input/formula"
	"benchsite/generator/internal/model/metric"
	"benchsite/generator/internal/model/run"
)

// LoadOptions are the options of [Load].
type LoadOptions struct {
	Site    string // the site's folder; by default the current one
	Results string // by default the folder that the site's settings name, its results/, or the site itself
	Drafts  bool   // include the runs that are marked as drafts
}

// Loaded is what a site holds.
type Loaded struct {
	// Runs are sorted by id, with private text masked.
	Runs []*LoadedRun
	// Problems are the faults of the site's settings, metadata and results.
	Problems []*Problem
}

// A LoadedRun is one setup and all that was measured on it. Its fields are those
// of run.json, which is also its JSON form. A figure can be missing, so it is
// read with its Get method.
type LoadedRun = run.Run

// A Problem is a fault in a file: its File, Line and Col, What is wrong and the
// Cure. It is a Warning if nothing was left out because of it.
type Problem = diag.Problem

// Load reads a site and prints nothing. A broken file is among the problems; the
// error is for a folder that cannot be read at all, or an ended context.
func Load(ctx context.Context, opts LoadOptions) (Loaded, error) {
	site, err := readSite(ctx, catalog.Options{Site: opts.Site, Results: opts.Results, Drafts: opts.Drafts})
	if err != nil {
		return Loaded{}, err
	}
	return Loaded{site.Runs, site.Problems}, nil
}

// A loadedSite is the settings and the runs of a site's folder.
type loadedSite struct {
	Dir    string
	Config config.Config
	// Drafts is set if drafts are shown.
	Drafts bool
	*catalog.Catalog
	// Problems are those of the settings and those of the catalog.
	Problems []*diag.Problem

	data *query.Data // made on first use
}

// readSite loads a site and prints nothing. It may have problems, or no runs.
func readSite(ctx context.Context, opts catalog.Options) (*loadedSite, error) {
	cat, err := catalog.Load(ctx, opts)
	if err != nil {
		return nil, err
	}
	site := &loadedSite{Dir: cmp.Or(opts.Site, "."), Drafts: opts.Drafts, Catalog: cat}
	site.Config, site.Problems = checkSettings(site.Dir)
	site.Problems = append(site.Problems, formula.Apply(site.Config.Metrics, cat.Runs, false)...)
	if _, problem := site.Config.Compare.Gated(metric.For(cat.Runs...)); problem != nil && len(cat.Runs) > 0 {
		site.Problems = append(site.Problems, problem)
	}
	site.Problems = append(site.Problems, cat.Problems...)
	return site, nil
}

// loadSite loads a site and reports its problems. It fails unless the site is usable.
func loadSite(ctx context.Context, s Streams, opts catalog.Options) (*loadedSite, error) {
	site, err := readSite(ctx, opts)
	if err != nil {
		return nil, err
	}
	reportProblems(s.stderr(), site.Problems)
	reportSkipped(s.stderr(), site.Catalog)
	return site, site.usable()
}

// loadToAnswer is [loadSite] for a command that writes to output, which must be none of the inputs.
func loadToAnswer(ctx context.Context, s Streams, opts catalog.Options, output string) (*loadedSite, error) {
	site, err := loadSite(ctx, s, opts)
	if err != nil {
		return nil, err
	}
	return site, protectInputs(ctx, output, site.Dir, site.Catalog)
}

// loadSettings is [loadSite] for a command that needs only the settings.
func loadSettings(s Streams, dir string) (config.Config, error) {
	settings, problems := checkSettings(dir)
	reportProblems(s.stderr(), problems)
	return settings, failOnSettings(dir, problems)
}

// isSite tells a site's folder from a bare folder of results, whose content/,
// static/ and themes/ may be anything and are not used.
func isSite(dir string) bool {
	return !missing(filepath.Join(dir, config.FileName)) || !missing(filepath.Join(dir, "results"))
}

func missing(path string) bool {
	_, err := os.Stat(path)
	return errors.Is(err, fs.ErrNotExist)
}

// checkFolder fails, as a load would, if there is no folder at dir.
func checkFolder(dir string) error {
	_, err := catalog.ResultsFolder(catalog.Options{Site: dir, Results: dir})
	return err
}

// usable returns why nothing can be made of a site, if that is so.
func (s *loadedSite) usable() error {
	if err := failOnSettings(s.Dir, s.Problems); err != nil {
		return err
	}
	if len(s.Runs) == 0 {
		return noRuns(s.Results, s.Catalog)
	}
	return nil
}

// resultFiles lists the files that the runs came from, by their paths in the site.
func (s *loadedSite) resultFiles() []string {
	var paths []string
	for _, origin := range s.Origins {
		for _, file := range origin.Files {
			if path, err := filepath.Rel(s.Dir, file.Path); err == nil {
				paths = append(paths, filepath.ToSlash(path))
			}
		}
	}
	return paths
}

// checkSettings reads benchsite.toml, and returns its problems too.
func checkSettings(dir string) (config.Config, []*diag.Problem) {
	return config.Check(dir, func(text string) error {
		_, err := query.ParseText(text)
		return err
	})
}

// addOwnMetrics gives the site's metrics to runs that a command's arguments named, and reports their problems.
func addOwnMetrics(s Streams, dir string, settings config.Config, runs ...*run.Run) error {
	problems := formula.Apply(settings.Metrics, runs, true)
	reportProblems(s.stderr(), problems)
	return failOnSettings(dir, problems)
}
