package preview

import (
	"path/filepath"
	"slices"
	"strings"

	"benchsite/generator/internal/base/diag"
	"benchsite/generator/internal/deliver/output"
	"benchsite/generator/internal/deliver/project"
	"benchsite/generator/internal/input/catalog"
	"benchsite/generator/internal/site"
)

// A shownSite is what a preview serves: a plan, and what it holds over from the last.
type shownSite struct {
	files   []output.File
	origins map[string]*catalog.Origin // of its runs, by id
}

// next returns a plan with the pages of the last that only a broken file keeps
// out of it, so that a page does not vanish under someone who is editing its
// source. What was deleted, renamed or left out on purpose goes at once.
func (last shownSite) next(planned *project.Plan) shownSite {
	shown := shownSite{planned.Output, planned.Origins}
	broken := slices.DeleteFunc(planned.AllProblems(), func(p *diag.Problem) bool { return p.Warning })
	if len(broken) == 0 {
		return shown
	}
	articles := map[string]bool{}
	for _, problem := range broken {
		if source, err := filepath.Rel(planned.Dir, problem.File); err == nil {
			articles[site.PageOf(filepath.ToSlash(source))] = true
		}
	}
	shown.origins = last.originsToShow(planned.Catalog)
	has := make(map[string]bool, len(shown.files))
	for _, file := range shown.files {
		has[strings.ToLower(file.Path)] = true
	}
	for _, file := range last.files {
		top, rest, _ := strings.Cut(file.Path, "/")
		id, _, _ := strings.Cut(rest, "/")
		held := articles[file.Path] || top == "assets" || top == "runs" && shown.origins[id] != nil
		if held && !has[strings.ToLower(file.Path)] {
			shown.files = append(shown.files, file)
		}
	}
	return shown
}

// originsToShow returns those of a catalog's runs, and of the last runs that
// have a file which is still there and is now part of nothing.
func (last shownSite) originsToShow(cat *catalog.Catalog) map[string]*catalog.Origin {
	origins := make(map[string]*catalog.Origin, len(cat.Origins))
	files := cat.FilesThatAre(catalog.LeftOut)
	for id, origin := range cat.Origins {
		origins[id], files = origin, append(files, origin.Files...)
	}
	accounted := make(map[string]bool, len(files))
	for _, file := range files {
		accounted[file.Path] = true
	}
	for id, origin := range last.origins {
		if origins[id] == nil && slices.ContainsFunc(origin.Files, func(f catalog.File) bool { return !accounted[f.Path] && !project.Missing(f.Path) }) {
			origins[id] = origin
		}
	}
	return origins
}
