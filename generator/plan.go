package generator

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"slices"

	"benchsite/generator/internal/base/diag"
	"benchsite/generator/internal/deliver/output"
	"benchsite/generator/internal/input/catalog"
	"benchsite/generator/internal/input/config"
	"benchsite/generator/internal/site"
)

// A plannedSite is the files of a site, ready to be rendered.
type plannedSite struct {
	*loadedSite
	files []output.File
	// pageProblems are those of the site's pages and static files.
	pageProblems []*diag.Problem
	// root is the site's folder, which rendering reads and no link can lead out
	// of. It is nil for a bare folder of results.
	root *os.Root
}

func planSite(loaded *loadedSite) (*plannedSite, error) {
	planned := &plannedSite{loadedSite: loaded}
	input := site.Input{Config: loaded.Config, Runs: loaded.Runs, Drafts: loaded.Drafts, Addresses: loaded.Addresses, Version: Version()}
	input.Lost = len(loaded.FilesThatAre(catalog.Lost))
	if isSite(loaded.Dir) || filepath.Clean(loaded.Results) != filepath.Clean(loaded.Dir) {
		root, err := os.OpenRoot(loaded.Dir)
		if err != nil {
			return nil, diag.Unreadable(loaded.Dir, err)
		}
		planned.root, input.Files = root, root.FS()
	}
	plan, err := site.New(input)
	if err != nil {
		planned.close()
		return nil, locateError(loaded.Dir, err)
	}
	for _, problem := range plan.Problems() {
		planned.pageProblems = append(planned.pageProblems, locate(loaded.Dir, problem))
	}
	for _, file := range plan.Files() {
		planned.files = append(planned.files, output.File{Path: file.Path, Render: func(buf *bytes.Buffer) error {
			return locateError(loaded.Dir, file.Render(buf))
		}})
	}
	return planned, nil
}

func (p *plannedSite) problems() []*diag.Problem { return slices.Concat(p.Problems, p.pageProblems) }

func (p *plannedSite) close() {
	if p.root != nil {
		p.root.Close()
	}
}

// renderAlone renders a page that is no part of a site, in the look of the one in dir.
func renderAlone(dir string, settings config.Config, render func(site.Input) error) error {
	input := site.Input{Config: settings, Version: Version()}
	if isSite(dir) {
		root, err := os.OpenRoot(dir)
		if err != nil {
			return diag.Unreadable(dir, err)
		}
		defer root.Close()
		input.Files = root.FS()
	}
	return locateError(dir, render(input))
}

// locate respells a problem's path inside the site as the user would type it.
func locate(dir string, problem *diag.Problem) *diag.Problem {
	located := *problem
	if located.File != "" {
		located.File = filepath.Join(dir, located.File)
	}
	return &located
}

func locateError(dir string, err error) error {
	if problem, ok := errors.AsType[*diag.Problem](err); ok {
		return locate(dir, problem)
	}
	return err
}
