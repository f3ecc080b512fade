package describe

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"benchsite/generator/internal/base/diag"
	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/input/catalog"
	"benchsite/generator/internal/input/disk"
	"benchsite/generator/internal/model/run"
)

// A Description is the rules for a folder of results.
type Description struct {
	Rules string     // TOML; empty if no guess held
	Runs  []*run.Run // what the site has with them
	// Offers are commented rules, for the fields of files beside the results.
	Offers string
}

// apart makes each file a run, to learn what it alone records.
const apart = "[[match]]\nregex = '^(?<file>.+)$'\n"

// Guess describes the results that opts found, where no defaults.toml does yet.
func Guess(ctx context.Context, opts catalog.Options, found *catalog.Catalog) (Description, error) {
	try := func(rules string) (*catalog.Catalog, error) {
		opts.Defaults = rules
		return catalog.Load(ctx, opts)
	}
	d := Description{Runs: found.Runs, Offers: offers(found)}
	single, err := try(apart)
	if err != nil {
		return d, err
	}
	before := tallyOf(found)
	for _, files := range lists.Grouped(filesOf(single), func(f *file) int { return strings.Count(f.path, "/") }) {
		if len(files) < 2 || slices.ContainsFunc(files, func(f *file) bool { return f.described }) {
			continue
		}
		for _, rules := range layoutOf(files).guesses() {
			with, err := try(d.Rules + rules)
			if err != nil {
				return d, err
			}
			if len(with.Runs) <= len(d.Runs) && tallyOf(with).keeps(before) && !mixesModels(with, files) {
				d.Rules, d.Runs = d.Rules+rules, with.Runs
				break
			}
		}
	}
	return d, nil
}

// A file is a result file with what it records.
type file struct {
	source string // as the catalog names it
	path   string // under the results, with slashes
	runs   []*run.Run
	// described is set if its owner has written metadata for it.
	described bool
}

func filesOf(single *catalog.Catalog) []*file {
	var files []*file
	byPath := map[string]*file{}
	for _, r := range single.Runs {
		origin := single.Origins[r.ID]
		for _, source := range origin.Files {
			f := byPath[source.Path]
			if f == nil {
				f = &file{source: source.Path, path: filepath.ToSlash(disk.Relative(single.Results, source.Path))}
				byPath[source.Path], files = f, append(files, f)
			}
			f.runs, f.described = append(f.runs, r), len(origin.Metadata) > 1
		}
	}
	slices.SortFunc(files, func(a, b *file) int { return strings.Compare(a.path, b.path) })
	return files
}

// A tally counts what a description must not make worse.
type tally struct{ valid, suspect, errors int }

func tallyOf(c *catalog.Catalog) tally {
	t := tally{errors: lists.Count(c.Problems, diag.IsError)}
	for _, r := range c.Runs {
		for i := range r.Measurements {
			t.valid += lists.OneIf(r.Measurements[i].Status == run.Valid)
			t.suspect += lists.OneIf(r.Measurements[i].Status == run.Suspect)
		}
	}
	return t
}

// keeps reports whether no figure was lost, counted twice or folded into another's median.
func (t tally) keeps(before tally) bool {
	return t.valid >= before.valid && t.valid+t.suspect == before.valid+before.suspect && t.errors <= before.errors
}

// mixesModels reports whether a run has files of one tool that record different models.
func mixesModels(c *catalog.Catalog, files []*file) bool {
	byPath := map[string]*file{}
	for _, f := range files {
		byPath[f.source] = f
	}
	for _, r := range c.Runs {
		repos := map[string]string{} // by tool
		for _, source := range c.Origins[r.ID].Files {
			f := byPath[source.Path]
			if f == nil || len(f.runs) != 1 || f.runs[0].Model.Repo == "" {
				continue
			}
			tool, repo := f.runs[0].Tool.Name, f.runs[0].Model.Repo
			if repos[tool] != "" && repos[tool] != repo {
				return true
			}
			repos[tool] = repo
		}
	}
	return false
}
