package generator

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"benchsite/generator/internal/catalog"
	"benchsite/generator/internal/config"
	"benchsite/generator/internal/diag"
)

// A loadedSite is the settings and the runs of a site's folder.
type loadedSite struct {
	Dir    string
	Config config.Config
	// Drafts is set if drafts are shown.
	Drafts bool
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
	site := &loadedSite{Dir: cmp.Or(opts.Site, "."), Drafts: opts.Drafts, Catalog: cat}
	site.Config, site.Problems = config.Load(site.Dir)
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

// loadSettings is [loadSite] for a command that needs only the settings.
func loadSettings(s Streams, dir string) (config.Config, error) {
	settings, problems := config.Load(dir)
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
func (site *loadedSite) usable() error {
	if err := failOnSettings(site.Dir, site.Problems); err != nil {
		return err
	}
	if len(site.Runs) == 0 {
		return noRuns(site.Results, site.Catalog)
	}
	return nil
}

// resultFiles lists the files that the runs came from, by their paths in the site.
func (site *loadedSite) resultFiles() []string {
	var paths []string
	for _, origin := range site.Origins {
		for _, file := range origin.Files {
			if path, err := filepath.Rel(site.Dir, file.Path); err == nil {
				paths = append(paths, filepath.ToSlash(path))
			}
		}
	}
	return paths
}
