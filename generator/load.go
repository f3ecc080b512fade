package generator

import (
	"context"
	"time"

	"benchsite/generator/internal/base/diag"
	"benchsite/generator/internal/deliver/project"
	"benchsite/generator/internal/input/catalog"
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
	site, err := project.Read(ctx, catalog.Options{Site: opts.Site, Results: opts.Results, Drafts: opts.Drafts})
	if err != nil {
		return Loaded{}, err
	}
	return Loaded{site.Runs, site.Problems}, nil
}

// checkFolder fails, as a load would, if there is no folder at dir.
func checkFolder(dir string) error {
	_, err := catalog.ResultsFolder(catalog.Options{Site: dir, Results: dir})
	return err
}

// read is [project.Read] with a progress bar.
func (s Streams) read(ctx context.Context, opts catalog.Options) (*project.Project, error) {
	bar := s.newProgressBar("Reading results", time.Now())
	defer bar.erase()
	opts.Progress = func(_, total int) { bar.step(total) }
	return project.Read(ctx, opts)
}

// load reads a site and reports its problems. It fails unless the site is usable
// and output, the file that the command will write, is none of its inputs.
func (s Streams) load(ctx context.Context, opts catalog.Options, output string) (*project.Project, error) {
	p, err := s.read(ctx, opts)
	if err != nil {
		return nil, err
	}
	s.report(p.Problems...)
	project.ReportSkipped(s.stderr(), p.Catalog)
	if err := p.Usable(); err != nil {
		return nil, err
	}
	return p, protectInputs(ctx, output, p.Dir, p.Catalog)
}

// needSettings fails if a site's settings are broken. It leaves warnings to a load.
func (s Streams) needSettings(p *project.Project) error {
	err := p.CheckSettings()
	if err != nil {
		s.report(p.Problems...)
	}
	return err
}
