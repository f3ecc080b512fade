package generator

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/base/text"
	"benchsite/generator/internal/deliver/project"
	"benchsite/generator/internal/deliver/starter"
	"benchsite/generator/internal/input/catalog"
	"benchsite/generator/internal/input/describe"
	"benchsite/generator/internal/input/disk"
	"benchsite/generator/internal/input/metadata"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/setup"
	"benchsite/generator/internal/model/units"
	"benchsite/generator/internal/site"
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
	load := catalog.Options{Site: opts.Site, Drafts: true}
	found, err := catalog.Load(ctx, load)
	if err != nil {
		return err
	}
	files := slices.Clone(starter.Settings)
	empty := len(found.Runs) == 0 && found.FilesThatAre(catalog.Unread, catalog.Lost) == nil
	if values.Intro = findReadme(opts.Site); empty && values.Intro == "" {
		files = append(files, starter.Introduction)
	}
	results := found.Results
	if empty && filepath.Clean(results) == filepath.Clean(opts.Site) {
		// Not where results lie in the folder itself, since a results/ beside them would hide them.
		results = filepath.Join(opts.Site, "results")
	}
	var rules starter.File
	defaults, described := filepath.Join(results, metadata.DefaultsFile), describe.Description{Runs: found.Runs}
	if inner, err := filepath.Rel(opts.Site, results); err == nil && filepath.IsLocal(inner) {
		rules = starter.Defaults(filepath.ToSlash(inner))
		files = append(files, rules)
		if !empty && project.Missing(defaults) {
			if described, err = describe.Guess(ctx, load, found); err != nil {
				return err
			}
			values.Rules, values.Offers = described.Rules, described.Offers+strings.Join(described.Drafts, "")
		}
	}
	if opts.CI != "" {
		files = append(files, host.Pipeline)
	}
	created, err := opts.create(files, values)
	if err != nil {
		return err
	}
	if described.Rules != "" {
		opts.reportRules(defaults, found.Runs, described.Runs)
	} else if len(found.Runs) > 1 && created[rules] {
		fmt.Fprintln(opts.stdout(), "\nNo rule was written: none was found that describes the paths and keeps every figure.")
	}
	if n := len(described.Drafts); n > 0 {
		fmt.Fprintf(opts.stdout(), "\nDrafted %s in %s for files that no reader knows. To use one, check it and uncomment it.\n", units.Count(n, "rule"), defaults)
	}
	opts.advise(found, len(described.Runs), results)
	if opts.CI != "" {
		opts.advisePipeline(host, created[host.Pipeline])
	}
	return nil
}

// findReadme returns the name of a site's README, unless the site has another introduction.
func findReadme(dir string) string {
	if pages, _ := fs.Glob(os.DirFS(dir), "content/*index.*"); slices.ContainsFunc(pages, func(file string) bool { return site.PageOf(file) == "index.html" }) {
		return ""
	}
	entries, _ := os.ReadDir(dir) // The folder has just been read.
	for _, entry := range entries {
		if strings.EqualFold(entry.Name(), "README.md") && entry.Type().IsRegular() {
			return entry.Name()
		}
	}
	return ""
}

// reportRules says what the guessed rules changed.
func (opts InitOptions) reportRules(name string, before, after []*run.Run) {
	count := func(runs []*run.Run) string {
		models := lists.Grouped(runs, func(r *run.Run) string { return setup.Model(r).Key })
		return units.Count(len(runs), "run") + " of " + units.Count(len(models), "model")
	}
	fmt.Fprintf(opts.stdout(), "\nWithout rules: %s. With those in %s: %s.\nThey are guessed from the paths, so read them before you publish.\n",
		count(before), name, count(after))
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

func (opts InitOptions) advise(found *catalog.Catalog, runs int, results string) {
	site := ""
	if filepath.Clean(opts.Site) != "." {
		site = " " + text.ShellWord(opts.Site)
	}
	switch lookalikes := len(found.FilesThatAre(catalog.Unread, catalog.Lost)); {
	case runs > 0:
		fmt.Fprintf(opts.stdout(), "\nFound %s. To see the site: benchsite serve%s\n", units.Count(runs, "run"), site)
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
	dir = disk.Absolute(dir)
	for root := dir; root != filepath.Dir(root); root = filepath.Dir(root) {
		if disk.Exists(filepath.Join(root, ".git")) {
			return filepath.ToSlash(disk.Relative(root, dir))
		}
	}
	return "."
}
