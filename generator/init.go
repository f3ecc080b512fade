package generator

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"benchsite/generator/internal/base/text"
	"benchsite/generator/internal/deliver/starter"
	"benchsite/generator/internal/input/catalog"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/setup"
	"benchsite/generator/internal/model/units"
)

// InitOptions are the options of [Init].
type InitOptions struct {
	Streams
	Site string // the site's folder, made if need be; by default the current one
	// CI is the host to write a pipeline for: github, gitlab, cloudflare, netlify, or "" for none.
	CI string
	// Source is the git URL from which the pipeline installs benchsite.
	Source string
}

// Init starts a site, or adds a pipeline to one. It overwrites nothing.
func Init(ctx context.Context, opts InitOptions) error {
	opts.Site = cmp.Or(opts.Site, ".")
	values := starter.Values{Source: opts.Source}
	if err := values.Check(); err != nil {
		return usagef("%v", err)
	}
	host, err := starter.FindHost(opts.CI)
	if opts.CI != "" && err != nil {
		return usagef("%v", err)
	}
	if opts.CI == "" && opts.Source != "" {
		return usagef("--source goes with --ci")
	}
	if err := os.MkdirAll(opts.Site, 0o777); err != nil {
		return cannotWrite(opts.Site, err)
	}
	found, err := catalog.Load(ctx, catalog.Options{Site: opts.Site, Drafts: true})
	if err != nil {
		return err
	}
	files := slices.Clone(starter.Settings)
	empty := len(found.Runs) == 0 && found.FilesThatAre(catalog.Unread, catalog.Lost) == nil
	if empty {
		files = append(files, starter.Introduction)
	}
	results := found.Results
	if empty && filepath.Clean(results) == filepath.Clean(opts.Site) {
		// Not where results lie in the folder itself, since a results/ beside them would hide them.
		results = filepath.Join(opts.Site, "results")
	}
	if inner, err := filepath.Rel(opts.Site, results); err == nil && filepath.IsLocal(inner) {
		files = append(files, starter.Defaults(filepath.ToSlash(inner)))
		values.Example = exampleRule(found)
	}
	if opts.CI != "" {
		files = append(files, host.Pipeline)
	}
	created, err := opts.create(files, values)
	if err != nil {
		return err
	}
	opts.advise(found, results)
	if opts.CI != "" {
		opts.advisePipeline(host, created[host.Pipeline])
	}
	return nil
}

// exampleRule returns a rule for the first result file whose folder or name begins
// with its model or an engine, or else one that labels the first of all.
func exampleRule(found *catalog.Catalog) starter.Example {
	var first starter.Example
	for _, r := range found.Runs {
		files := found.Origins[r.ID].Files
		name, err := filepath.Rel(found.Results, files[0].Path)
		if err != nil {
			continue
		}
		for _, example := range starter.Examples(filepath.ToSlash(name), len(files) == 1) {
			example.Capture = dimensionOf(example.Value, r)
			// A model's name has hyphens of its own, so the first does not end it.
			if example.Capture == "engine" || example.Capture == "model" && !example.EndsAtHyphen() {
				return example
			}
			example.Capture = "label"
			first = cmp.Or(first, example)
		}
	}
	return first
}

// dimensionOf guesses what a part of a run's file name stands for.
func dimensionOf(part string, r *run.Run) string {
	const shortWord = 2
	engine, model := setup.Engine(&run.Run{Engine: run.Engine{Name: part}}), setup.Words(r.Model.Label())
	switch {
	case engine.Label != part || engine.Key == setup.Engine(r).Key:
		return "engine"
	case slices.ContainsFunc(setup.Words(part), func(word string) bool { return len(word) > shortWord && slices.Contains(model, word) }):
		return "model"
	}
	return "label"
}

func (opts InitOptions) create(files []starter.File, values starter.Values) (map[starter.File]bool, error) {
	root, err := os.OpenRoot(opts.Site)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	created := map[starter.File]bool{}
	for _, file := range files {
		name := filepath.Join(opts.Site, file.Path)
		if created[file], err = file.Create(root, values); err != nil {
			return nil, cannotWrite(name, err)
		}
		if created[file] {
			fmt.Fprintf(opts.stdout(), "Created %s\n", name)
		} else {
			fmt.Fprintf(opts.stdout(), "Kept    %s, which exists\n", name)
		}
	}
	return created, nil
}

func (opts InitOptions) advise(found *catalog.Catalog, results string) {
	site := ""
	if filepath.Clean(opts.Site) != "." {
		site = " " + text.ShellWord(opts.Site)
	}
	switch lookalikes := len(found.FilesThatAre(catalog.Unread, catalog.Lost)); {
	case len(found.Runs) > 0:
		fmt.Fprintf(opts.stdout(), "\nFound %s. To see the site: benchsite serve%s\n", units.Count(len(found.Runs), "run"), site)
	case lookalikes > 0:
		fmt.Fprintf(opts.stdout(), "\nFound %s that may hold results but could not be read. For the cure: benchsite check%s\n",
			units.Count(lookalikes, "file"), site)
	default:
		fmt.Fprintf(opts.stdout(), "\nPut result files in %s, or measure a server with \"benchsite run\".\nThen, to see the site: benchsite serve%s\n",
			results, site)
	}
}

func (opts InitOptions) advisePipeline(host starter.Host, created bool) {
	if !created {
		fmt.Fprintf(opts.stdout(), "\nNo pipeline was written. To merge one into %s, get it from \"benchsite init --ci %s\" in an empty folder.\n",
			host.Pipeline.Path, host.Name)
		return
	}
	fmt.Fprintln(opts.stdout(), "\nTo publish on each push:")
	if opts.Source == "" {
		fmt.Fprintf(opts.stdout(), "- In %s, set BENCHSITE_SOURCE to the git URL that you got benchsite from.\n", host.Pipeline.Path)
	}
	if inner := pathInRepository(opts.Site); inner != "." {
		fmt.Fprintf(opts.stdout(), "- Move %s to the same path under the repository's root, and set SITE in it to %q.\n", host.Pipeline.Path, inner)
	}
	fmt.Fprintf(opts.stdout(), "- %s\n", host.Setup)
}

// pathInRepository returns where in a git repository a folder lies: "." at its
// root, or outside any.
func pathInRepository(dir string) string {
	dir, err := filepath.Abs(dir)
	for inner := "."; err == nil && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if !missing(filepath.Join(dir, ".git")) {
			return filepath.ToSlash(inner)
		}
		inner = filepath.Join(filepath.Base(dir), inner)
	}
	return "."
}
