package describe

import (
	"context"
	"path"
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
	// Drafts are commented rules, for formats that no reader knows.
	Drafts []string
}

// apart makes each file a run, to learn what it alone records.
const apart = "[[match]]\nregex = '^(?<file>.+)$'\n"

// Guess describes the results that opts found, where no defaults.toml does yet.
func Guess(ctx context.Context, opts catalog.Options, found *catalog.Catalog) (Description, error) {
	g := guesser{Description{Runs: found.Runs, Offers: offers(found), Drafts: drafts(found)}, opts, tallyOf(found)}
	single, err := g.load(ctx, apart)
	if err != nil {
		return g.Description, err
	}
	for _, files := range lists.Grouped(filesOf(single), func(f *file) int { return strings.Count(f.path, "/") }) {
		if slices.ContainsFunc(files, func(f *file) bool { return f.described }) {
			continue
		}
		// Files of one depth may come from several scripts, each with its own kind of name.
		kinds := lists.Grouped(files, func(f *file) int { return strings.Count(path.Base(f.path), "_") })
		if !g.describe(ctx, files, false) && len(kinds) > 1 {
			for _, kind := range kinds {
				g.describe(ctx, kind, true)
			}
		}
	}
	return g.Description, ctx.Err()
}

type guesser struct {
	Description
	opts catalog.Options
	// tally is that of the site with the rules so far.
	tally tally
}

func (g *guesser) load(ctx context.Context, rules string) (*catalog.Catalog, error) {
	opts := g.opts
	opts.Defaults = rules
	return catalog.Load(ctx, opts)
}

// describe adds the first guess about files that holds, and reports whether one
// did. If they are only some of their depth, its rule must match no others.
func (g *guesser) describe(ctx context.Context, files []*file, some bool) bool {
	if len(files) < 2 {
		return false
	}
	layout := layoutOf(files)
	for _, rules := range layout.guesses() {
		with, err := g.load(ctx, g.Rules+rules)
		if err != nil {
			return false
		}
		tally := tallyOf(with)
		overreaches := some && with.Rules[strings.Count(g.Rules, "[[match]]")].Files > len(files)
		gains := len(with.Runs) < len(g.Runs) || len(with.Runs) == len(g.Runs) && !slices.ContainsFunc(layout.columns, (*column).isNameless)
		if overreaches || !gains || mixesModels(with, files) || splitsModels(with, files) {
			continue
		}
		if tally.keeps(g.tally) || layout.explainsAll() && tally.keepsAsRepeats(g.tally) {
			g.Rules, g.Runs, g.tally = g.Rules+rules, with.Runs, tally
			return true
		}
	}
	return false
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
type tally struct {
	valid, suspect, errors int
	measurements           int // with each repeat
}

func tallyOf(c *catalog.Catalog) tally {
	t := tally{errors: lists.Count(c.Problems, diag.IsError)}
	for _, r := range c.Runs {
		for i := range r.Measurements {
			m := &r.Measurements[i]
			t.valid += lists.OneIf(m.Status == run.Valid)
			t.suspect += lists.OneIf(m.Status == run.Suspect)
			t.measurements += lists.OneIf(m.Status.HasNumbers()) * max(1, len(m.Repeats))
		}
	}
	return t
}

// keeps reports whether no figure was lost, counted twice or folded into another's median.
func (t tally) keeps(before tally) bool {
	return t.valid >= before.valid && t.valid+t.suspect == before.valid+before.suspect && t.errors <= before.errors
}

// keepsAsRepeats reports whether every figure is still there, if only among repeats that agree.
func (t tally) keepsAsRepeats(before tally) bool {
	return t.measurements == before.measurements && t.suspect <= before.suspect && t.errors <= before.errors
}

// splitsModels reports whether neighbouring files that record one model are given several.
func splitsModels(c *catalog.Catalog, files []*file) bool {
	repos := map[string]string{} // by file
	for _, f := range files {
		repos[f.source] = f.runs[0].Model.Repo
	}
	type place struct{ repo, folder string }
	names := map[place]string{}
	for _, r := range c.Runs {
		for _, source := range c.Origins[r.ID].Files {
			at := place{repos[source.Path], filepath.Dir(source.Path)}
			if at.repo != "" && run.Differ(names[at], r.Model.Name) {
				return true
			}
			names[at] = r.Model.Name
		}
	}
	return false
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
