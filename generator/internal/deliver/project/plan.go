package project

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"slices"

	"benchsite/generator/internal/base/diag"
	"benchsite/generator/internal/deliver/output"
	"benchsite/generator/internal/input/catalog"
	"benchsite/generator/internal/input/ids"
	"benchsite/generator/internal/site"
)

// A Plan is the files of a site, ready to be rendered.
type Plan struct {
	*Project
	Output []output.File
	// PageProblems are those of the site's pages and static files.
	PageProblems []*diag.Problem
	// Root is the site's folder, which rendering reads and no link can lead out
	// of. It is nil for a bare folder of results.
	Root *os.Root
}

// Plan plans the site. Its pages name version as that of benchsite.
func (p *Project) Plan(version string) (*Plan, error) {
	plan := &Plan{Project: p}
	input := site.Input{Config: p.Config, Runs: p.Runs, Addresses: p.Addresses, Drafts: p.drafts, Version: version}
	input.Lost = len(p.FilesThatAre(catalog.Lost))
	if IsSite(p.Dir) || filepath.Clean(p.Results) != filepath.Clean(p.Dir) {
		root, err := os.OpenRoot(p.Dir)
		if err != nil {
			return nil, diag.Unreadable(p.Dir, err)
		}
		plan.Root, input.Files = root, root.FS()
	}
	planned, err := site.New(input)
	if err != nil {
		plan.Close()
		return nil, p.Locate(err)
	}
	for _, problem := range planned.Problems() {
		plan.PageProblems = append(plan.PageProblems, p.locate(problem))
	}
	for _, file := range planned.Files() {
		plan.Output = append(plan.Output, output.File{Path: file.Path, Render: func(buf *bytes.Buffer) error { return p.Locate(file.Render(buf)) }})
	}
	return plan, nil
}

// AllProblems returns those of the inputs and those of the pages.
func (p *Plan) AllProblems() []*diag.Problem { return slices.Concat(p.Problems, p.PageProblems) }

// Close ends the time in which files can be rendered.
func (p *Plan) Close() {
	if p.Root != nil {
		p.Root.Close()
	}
}

// RenderAlone renders what is no part of the site, in its look. Embeds find the runs of index.
func (p *Project) RenderAlone(version string, index ids.Index, render func(*site.Site) error) error {
	input := site.Input{Config: p.Config, Runs: index.Runs, Addresses: index.Addresses, Version: version}
	if IsSite(p.Dir) {
		root, err := os.OpenRoot(p.Dir)
		if err != nil {
			return diag.Unreadable(p.Dir, err)
		}
		defer root.Close()
		input.Files = root.FS()
	}
	s, err := site.Empty(input)
	if err == nil {
		err = render(s)
	}
	return p.Locate(err)
}

// Locate respells a problem's path inside the site as the user would type it.
// Any other error stays as it is.
func (p *Project) Locate(err error) error {
	if problem, ok := errors.AsType[*diag.Problem](err); ok {
		return p.locate(problem)
	}
	return err
}

func (p *Project) locate(problem *diag.Problem) *diag.Problem {
	located := *problem
	if located.File != "" {
		located.File = filepath.Join(p.Dir, located.File)
	}
	return &located
}
