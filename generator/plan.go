package generator

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"benchsite/generator/internal/config"
	"benchsite/generator/internal/diag"
	"benchsite/generator/internal/output"
	"benchsite/generator/internal/site"
)

// A plannedSite is the files of a site, ready to be rendered.
type plannedSite struct {
	files []output.File
	// problems are those of the site's pages and static files.
	problems []*diag.Problem
	// root is the site's folder, which rendering reads and no link can lead out
	// of. It is nil for a bare folder of results.
	root *os.Root
}

func planSite(loaded *loadedSite) (*plannedSite, error) {
	// A broken result costs one run, but broken settings would change every page.
	settings := filepath.Join(loaded.Dir, config.FileName)
	if slices.ContainsFunc(loaded.Problems, func(p *diag.Problem) bool { return p.File == settings && !p.Warning }) {
		return nil, fmt.Errorf("the site cannot be built until %s is mended", settings)
	}

	planned := &plannedSite{}
	input := site.Input{Config: loaded.Config, Runs: loaded.Runs, Version: Version()}
	if !missing(settings) || filepath.Clean(loaded.Results) != filepath.Clean(loaded.Dir) {
		root, err := os.OpenRoot(loaded.Dir)
		if err != nil {
			return nil, diag.Unreadable(loaded.Dir, err)
		}
		planned.root, input.Files = root, root.FS()
	}
	plan, err := site.New(input)
	if err != nil {
		planned.close()
		return nil, loaded.locateError(err)
	}
	for _, problem := range plan.Problems() {
		planned.problems = append(planned.problems, loaded.locate(problem))
	}
	for _, file := range plan.Files() {
		planned.files = append(planned.files, output.File{Path: file.Path, Render: func(buf *bytes.Buffer) error {
			return loaded.locateError(file.Render(buf))
		}})
	}
	return planned, nil
}

func (p *plannedSite) close() {
	if p.root != nil {
		p.root.Close()
	}
}

// locate respells a problem's path inside the site as the user would type it.
func (site *loadedSite) locate(problem *diag.Problem) *diag.Problem {
	located := *problem
	if located.File != "" {
		located.File = filepath.Join(site.Dir, located.File)
	}
	return &located
}

func (site *loadedSite) locateError(err error) error {
	if problem, ok := errors.AsType[*diag.Problem](err); ok {
		return site.locate(problem)
	}
	return err
}
