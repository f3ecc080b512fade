package preview

import (
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"

	"benchsite/generator/internal/base/diag"
	"benchsite/generator/internal/deliver/project"
	"benchsite/generator/internal/input/catalog"
	"benchsite/generator/internal/model/units"
)

// A Live keeps a server in step with a site's folder.
type Live struct {
	*Server
	Load     catalog.Options
	URL      string // of the server
	Version  string // of this program
	Log      io.Writer
	Terminal bool // whether Log is one

	shown      shownSite
	known      map[diag.Problem]bool // the problems of the last load
	lastReport string
	goodTheme  [sha256.Size]byte // of the last theme that rendered
}

// Start shows the site as it was first read.
func (l *Live) Start(loaded *project.Project) error {
	problems, err := l.show(loaded)
	project.Report(l.Log, l.unreported(problems)...)
	project.ReportSkipped(l.Log, loaded.Catalog)
	return err
}

// Refresh loads the site again after a change, and says how that went.
func (l *Live) Refresh(ctx context.Context) {
	var problems []*diag.Problem
	loaded, err := project.Read(ctx, l.Load)
	if err == nil {
		problems, err = l.show(loaded)
	}
	if ctx.Err() != nil {
		return
	}
	var report bytes.Buffer
	project.Report(&report, l.unreported(problems)...)
	switch {
	case err == nil && len(loaded.Runs) == 0:
		fmt.Fprintln(&report, "Waiting for results.")
	case err == nil:
		fmt.Fprintf(&report, "Rebuilt %s.\n", units.Count(len(loaded.Runs), "run"))
	case loaded != nil && loaded.Usable() != nil && project.FailOnErrors(problems) != nil: // The error only sums those up.
		l.Fail(nil, problems)
		fmt.Fprintln(&report, "The last good site stays up.")
	default:
		l.Fail(err, problems)
		fmt.Fprintf(&report, "%s\nThe last good site stays up.\n", diag.Printable(err.Error()))
	}
	// A log inside the site is itself a change, and would otherwise feed itself.
	if l.Terminal || report.String() != l.lastReport {
		fmt.Fprint(l.Log, &report)
	}
	l.lastReport = report.String()
}

// show plans a site and hands it to the server. It returns the site's problems
// even when it fails.
func (l *Live) show(loaded *project.Project) ([]*diag.Problem, error) {
	if err := loaded.Usable(); err != nil {
		if l.shown.files == nil && project.FailOnErrors(loaded.Problems) == nil { // Nothing is broken, and there are no results yet.
			err = l.Await(err, loaded.Problems)
		}
		return loaded.Problems, err
	}
	if loaded.Config.BaseURL != "" {
		loaded.Config.BaseURL = l.URL // Absolute links are to stay in the preview.
	}
	// Requests may use a plan after the next has replaced it, so closing it is
	// left to the garbage collector.
	planned, err := loaded.Plan(l.Version)
	if err != nil {
		return loaded.Problems, err
	}
	problems := planned.AllProblems()
	// Rehearsing takes longer than all the rest, and only a theme can fail it.
	if theme := themeSum(loaded.Config.Theme.Name, planned.Root); theme != l.goodTheme {
		if err := Rehearse(planned.Output); err != nil {
			return problems, err
		}
		l.goodTheme = theme
	}
	shown := l.shown.next(planned)
	if err := l.Show(shown.files, problems); err != nil {
		return problems, err
	}
	l.shown = shown
	return problems, nil
}

// unreported returns the problems that the load before did not have.
func (l *Live) unreported(problems []*diag.Problem) []*diag.Problem {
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
