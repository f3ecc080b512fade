package generator

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"path"
	"time"

	"benchsite/generator/internal/base/diag"
	"benchsite/generator/internal/deliver/preview"
	"benchsite/generator/internal/deliver/watch"
	"benchsite/generator/internal/input/catalog"
	"benchsite/generator/internal/input/disk"
	"benchsite/generator/internal/model/units"
)

// A liveSite keeps a preview server in step with a site's folder.
type liveSite struct {
	ServeOptions
	url        string
	server     *preview.Server
	cache      disk.Cache
	shown      shownSite
	known      map[diag.Problem]bool // the problems of the last load
	lastReport string
	goodTheme  [sha256.Size]byte // of the last theme that rendered
}

func (l *liveSite) catalogOptions() catalog.Options {
	return catalog.Options{Site: l.Site, Results: l.Results, Drafts: l.Drafts, Cache: &l.cache}
}

func (l *liveSite) watch() (*watch.Watcher, error) {
	results, err := catalog.ResultsFolder(l.catalogOptions())
	if err != nil {
		return nil, err
	}
	folders := []string{cmp.Or(l.Site, ".")}
	if l.Results != "" {
		folders = append(folders, results)
	}
	return watch.New(watch.Options{Folders: folders, Poll: l.Poll, OnFallback: func(err error) {
		fmt.Fprintf(l.stderr(), "Now looking for changes twice a second: %v\n", err)
	}}), nil
}

// start loads the site for the first time, and returns the number of its runs.
func (l *liveSite) start(ctx context.Context) (int, error) {
	opts, bar := l.catalogOptions(), l.newProgressBar("Reading results", time.Now())
	opts.Progress = func(_, total int) { bar.step(total) }
	loaded, err := readSite(ctx, opts)
	bar.erase()
	if err != nil {
		return 0, err
	}
	problems, err := l.show(loaded)
	reportProblems(l.stderr(), l.unreported(problems))
	reportSkipped(l.stderr(), loaded.Catalog)
	return len(loaded.Runs), err
}

// refresh loads the site again after a change, and says how that went.
func (l *liveSite) refresh(ctx context.Context) {
	var problems []*diag.Problem
	loaded, err := readSite(ctx, l.catalogOptions())
	if err == nil {
		problems, err = l.show(loaded)
	}
	if ctx.Err() != nil {
		return
	}
	var report bytes.Buffer
	reportProblems(&report, l.unreported(problems))
	switch {
	case err == nil && len(loaded.Runs) == 0:
		fmt.Fprintln(&report, "Waiting for results.")
	case err == nil:
		fmt.Fprintf(&report, "Rebuilt %s.\n", units.Count(len(loaded.Runs), "run"))
	case loaded != nil && loaded.usable() != nil && failOnErrors(problems) != nil: // The error only sums those up.
		l.server.Fail(nil, problems)
		fmt.Fprintln(&report, "The last good site stays up.")
	default:
		l.server.Fail(err, problems)
		fmt.Fprintf(&report, "%s\nThe last good site stays up.\n", diag.Printable(err.Error()))
	}
	// A log inside the site is itself a change, and would otherwise feed itself.
	if isTerminal(l.Stderr) || report.String() != l.lastReport {
		fmt.Fprint(l.stderr(), &report)
	}
	l.lastReport = report.String()
}

// show plans a site and hands it to the server. It returns the site's problems
// even when it fails.
func (l *liveSite) show(loaded *loadedSite) ([]*diag.Problem, error) {
	if err := loaded.usable(); err != nil {
		if l.shown.files == nil && failOnErrors(loaded.Problems) == nil { // Nothing is broken, and there are no results yet.
			err = l.server.Await(err, loaded.Problems)
		}
		return loaded.Problems, err
	}
	if loaded.Config.BaseURL != "" {
		loaded.Config.BaseURL = l.url // Absolute links are to stay in the preview.
	}
	// Requests may use a plan after the next has replaced it, so closing it is
	// left to the garbage collector.
	planned, err := planSite(loaded)
	if err != nil {
		return loaded.Problems, err
	}
	problems := planned.problems()
	// Rehearsing takes longer than all the rest, and only a theme can fail it.
	if theme := themeSum(loaded.Config.Theme.Name, planned.root); theme != l.goodTheme {
		if err := preview.Rehearse(planned.files); err != nil {
			return problems, err
		}
		l.goodTheme = theme
	}
	shown := l.shown.next(planned)
	if err := l.server.Show(shown.files, problems); err != nil {
		return problems, err
	}
	l.shown = shown
	return problems, nil
}

// unreported returns the problems that the load before did not have.
func (l *liveSite) unreported(problems []*diag.Problem) []*diag.Problem {
	var fresh []*diag.Problem
	known := make(map[diag.Problem]bool, len(problems))
	for _, problem := range problems {
		known[*problem] = true
		if !l.known[*problem] {
			fresh = append(fresh, problem)
		}
	}
	l.known = known
	return fresh
}

// themeSum returns a digest that changes with a site's own theme.
func themeSum(name string, site *os.Root) [sha256.Size]byte {
	text := []byte(name)
	if site != nil {
		// What cannot be read has already failed the plan, or is not used.
		_ = fs.WalkDir(site.FS(), path.Join("themes", name), func(file string, _ fs.DirEntry, _ error) error {
			if info, err := site.Stat(file); err == nil && info.Mode().IsRegular() {
				content, _ := site.ReadFile(file)
				text = fmt.Appendf(text, "%q %x\n", file, sha256.Sum256(content))
			}
			return nil
		})
	}
	return sha256.Sum256(text)
}
