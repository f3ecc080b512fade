package generator

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"

	"benchsite/generator/internal/compare"
	"benchsite/generator/internal/config"
	"benchsite/generator/internal/diag"
	"benchsite/generator/internal/report"
	"benchsite/generator/internal/run"
	"benchsite/generator/internal/site"
)

// DiffOptions are the options of [Diff].
type DiffOptions struct {
	Streams
	// A and B are each a result file, a folder, or the id of a run in Site.
	// B is compared with A.
	A, B string
	// Baseline takes the place of A: B, which must be an id, is compared with
	// the run that it names, else the previous one of its model and hardware.
	Baseline bool
	// Site is the folder of the site. The default is the current one, which
	// need not be a site.
	Site string
	// Format is one of [DiffFormats]. The default goes by the extension of
	// Output, and is text without one.
	Format string
	// Output is the file to write. The default is Stdout.
	Output string
	// Threshold is the change, in percent, that counts as none. The default is
	// the site's, else 5.
	Threshold *float64
	// FailOnRegression makes a regression an [ErrGate], after the diff is written.
	FailOnRegression bool
}

// DiffFormats returns the names of the formats that [Diff] writes.
func DiffFormats() []string { return []string{"text", "md", "json", "html"} }

// Diff compares two runs: their settings, their speed and their capacity.
func Diff(ctx context.Context, opts DiffOptions) error {
	format, err := chooseFormat(opts.Format, opts.Output, DiffFormats())
	if err != nil {
		return err
	}
	if err := refuseOverwrite(opts.Output, opts.A, opts.B); err != nil {
		return err
	}
	opts.Site = cmp.Or(opts.Site, ".")
	settings, err := opts.settings()
	if err != nil {
		return err
	}
	a, b, err := opts.pair(ctx)
	if err != nil {
		return err
	}
	if a.ID == b.ID {
		nameA, nameB := distinctTails(opts.A, opts.B)
		a, b = renamed(a, nameA), renamed(b, nameB)
	}
	d := compare.Diff(a, b, settings.Compare.Threshold)
	var buf bytes.Buffer
	if err := opts.render(&buf, d, format, settings); err != nil {
		return err
	}
	if err := writeResult(opts.Streams, opts.Output, &buf); err != nil {
		return err
	}
	return opts.gate(d)
}

// distinctTails returns the shortest ends of two paths that tell them apart. A
// diff gets posted, and the folders above are nobody's business.
func distinctTails(a, b string) (tailA, tailB string) {
	tail := func(path string, n int) string {
		parts := strings.Split(filepath.ToSlash(filepath.Clean(path)), "/")
		return strings.Join(parts[max(0, len(parts)-n):], "/")
	}
	for n := 1; n <= max(len(a), len(b)); n++ {
		if tail(a, n) != tail(b, n) {
			return tail(a, n), tail(b, n)
		}
	}
	return tail(a, 1), tail(b, 1)
}

func renamed(r *run.Run, id string) *run.Run {
	clone := *r
	clone.ID = id
	return &clone
}

// settings returns those of the site, with the threshold that was asked for.
func (opts DiffOptions) settings() (config.Config, error) {
	settings, problems := config.Load(opts.Site)
	if t := opts.Threshold; t != nil {
		if math.IsNaN(*t) || math.IsInf(*t, 0) || *t < 0 {
			return settings, usagef("the threshold is %v; give it in percent, from 0 up, like 5", *t)
		}
		settings.Compare.Threshold = *t
	}
	reportProblems(opts.stderr(), problems)
	return settings, failOnErrors(problems)
}

func (opts DiffOptions) render(buf *bytes.Buffer, d *compare.Difference, format string, settings config.Config) error {
	switch format {
	case "json":
		return report.DiffJSON(buf, d)
	case "md":
		report.DiffMarkdown(buf, d)
	case "html":
		root, err := os.OpenRoot(opts.Site)
		if err != nil {
			return diag.Unreadable(opts.Site, err)
		}
		defer root.Close()
		return site.DiffPage(buf, site.Input{Config: settings, Files: root.FS(), Version: Version()}, d)
	default:
		report.DiffText(buf, d, opts.terminal(opts.Output))
	}
	return nil
}

func (opts DiffOptions) gate(d *compare.Difference) error {
	switch {
	case opts.FailOnRegression && d.Regression:
		return gatef("regression: %s", strings.Join(d.Reasons(), "; "))
	case opts.FailOnRegression && !d.Comparable():
		fmt.Fprintln(opts.stderr(), "warning: the runs share no cell, so the check for a regression saw nothing")
	}
	return nil
}
