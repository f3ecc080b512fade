package project

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"benchsite/generator/internal/answer/query"
	"benchsite/generator/internal/base/diag"
	"benchsite/generator/internal/input/catalog"
	"benchsite/generator/internal/input/config"
	"benchsite/generator/internal/input/formula"
	"benchsite/generator/internal/model/metric"
	"benchsite/generator/internal/site"
)

// A Project is the settings and the runs of a site's folder.
type Project struct {
	Dir    string
	Config config.Config
	// Problems are those of the settings and those of the catalog.
	Problems []*diag.Problem

	// The rest is set by [Read] alone.
	*catalog.Catalog
	QueryData func() *query.Data // made on first use
	drafts    bool
}

// Open reads only the settings. The folder need not be a site.
func Open(dir string) *Project {
	p := &Project{Dir: cmp.Or(dir, ".")}
	p.Config, p.Problems = config.Check(p.Dir, func(text string) error {
		_, err := query.ParseText(text)
		return err
	})
	return p
}

// Read reads the settings and the results. There may be problems, or no runs.
func Read(ctx context.Context, opts catalog.Options) (*Project, error) {
	cat, err := catalog.Load(ctx, opts)
	if err != nil {
		return nil, err
	}
	p := Open(opts.Site)
	p.Catalog, p.drafts = cat, opts.Drafts
	p.QueryData = sync.OnceValue(site.Input{Config: p.Config, Runs: cat.Runs, Addresses: cat.Addresses}.QueryData)
	p.Problems = append(p.Problems, formula.Apply(p.Config.Metrics, cat.Runs, false)...)
	if _, problem := p.Config.Compare.Gated(metric.For(cat.Runs...)); problem != nil && len(cat.Runs) > 0 {
		p.Problems = append(p.Problems, problem)
	}
	p.Problems = append(p.Problems, cat.Problems...)
	return p, nil
}

// CheckSettings fails if the settings are broken. A broken result costs one
// run, but they could change every page and verdict, and what is masked.
func (p *Project) CheckSettings() error {
	settings := filepath.Join(p.Dir, config.FileName)
	if slices.ContainsFunc(p.Problems, func(problem *diag.Problem) bool { return problem.File == settings && !problem.Warning }) {
		return fmt.Errorf("mend %s first; see above", settings)
	}
	return nil
}

// Usable returns why nothing can be made of the site, if that is so.
func (p *Project) Usable() error {
	if err := p.CheckSettings(); err != nil || len(p.Runs) > 0 {
		return err
	}
	return NoRuns(p.Results, p.Catalog)
}

// IsSite tells a site's folder from a bare folder of results, whose content/,
// static/ and themes/ may be anything and are not used.
func IsSite(dir string) bool {
	return !Missing(filepath.Join(dir, config.FileName)) || !Missing(filepath.Join(dir, "results"))
}

// Missing reports whether there is certainly nothing at a path.
func Missing(path string) bool {
	_, err := os.Stat(path)
	return errors.Is(err, fs.ErrNotExist)
}
