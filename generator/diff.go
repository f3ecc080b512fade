package generator

import (
	"context"
	"fmt"
	"math"
	"path/filepath"
	"strings"

	"benchsite/generator/internal/answer/diff"
	"benchsite/generator/internal/answer/diff/diffview"
	"benchsite/generator/internal/deliver/project"
	"benchsite/generator/internal/input/catalog"
	"benchsite/generator/internal/input/ids"
	"benchsite/generator/internal/model/metric"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/render/document"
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
	Site     string // where ids are looked up; by default the current folder, which need not be a site
	Format   string // text, md, json or html; by default that of Output's extension, else text
	Output   string // the file to write; by default Stdout
	// Threshold is the change, in percent, that counts as none. The default is
	// the site's, else 5.
	Threshold *float64
	// Metrics names those that can make a regression. The default is the site's,
	// else the total speed.
	Metrics []string
	// FailOnRegression makes a regression an [ErrGate], after the diff is written.
	FailOnRegression bool
}

// Diff compares two runs: their settings, their speed and their capacity.
func Diff(ctx context.Context, opts DiffOptions) error {
	var d *diff.Difference
	err := opts.produce(opts.Format, opts.Output, []string{"text", "md", "json", "html"}, func(doc *document.Document) error {
		a, b, p, err := opts.inputs(ctx)
		if err != nil {
			return err
		}
		d = site.DiffRules(p.Config, a, b).Diff(a, b)
		// Naming two runs puts them in order.
		d.Relate(diff.Request{Ordered: !opts.Baseline, Gate: opts.FailOnRegression || doc.Format == "json"})
		if doc.Format == "html" {
			return p.RenderAlone(Version(), ids.Index{}, func(s *site.Site) error { return s.DiffPage(&doc.Buffer, d) })
		}
		return diffview.Write(doc, d)
	})
	if err != nil {
		return err
	}
	return opts.gate(d)
}

// inputs returns the two runs, and their site with the options over its settings.
func (opts DiffOptions) inputs(ctx context.Context) (a, b *run.Run, p *project.Project, err error) {
	if t := opts.Threshold; t != nil && (math.IsNaN(*t) || math.IsInf(*t, 0) || *t < 0) {
		return nil, nil, nil, usagef("--threshold is %v; give it in percent, from 0 up, like 5", *t)
	}
	pair := opts.namedPair
	if opts.Baseline {
		pair = opts.baselinePair
	}
	if a, b, p, err = pair(ctx); err != nil {
		return nil, nil, nil, err
	}
	if opts.Threshold != nil {
		p.Config.Compare.Threshold = *opts.Threshold
	}
	if len(opts.Metrics) > 0 {
		p.Config.Compare.Metrics = opts.Metrics
	}
	if _, problem := p.Config.Compare.Gated(metric.For(a, b)); problem != nil && len(opts.Metrics) > 0 {
		return nil, nil, nil, usagef("--metric: %s; %s", problem.What, problem.Cure)
	} else if problem != nil {
		return nil, nil, nil, problem
	}
	if a.ID == b.ID {
		nameA, nameB := distinctTails(opts.A, opts.B)
		a, b = renamed(a, nameA), renamed(b, nameB)
	}
	return a, b, p, nil
}

func (opts DiffOptions) namedPair(ctx context.Context) (a, b *run.Run, p *project.Project, err error) {
	find, err := opts.newResolver(opts.Site, opts.Output)
	if err == nil {
		a, err = find.one(ctx, opts.A)
	}
	if err == nil {
		b, err = find.one(ctx, opts.B)
	}
	if err == nil {
		err = find.addMetrics(a, b)
	}
	return a, b, find.site, err
}

// baselinePair returns the pair of B's diff page in the site.
func (opts DiffOptions) baselinePair(ctx context.Context) (a, b *run.Run, p *project.Project, err error) {
	if opts.A != "" {
		return nil, nil, nil, usagef("--baseline takes the place of A; name only B")
	}
	loaded, err := opts.load(ctx, catalog.Options{Site: opts.Site}, opts.Output)
	if err != nil {
		return nil, nil, nil, err
	}
	if b, err = loaded.Index().Find(opts.B); err != nil {
		return nil, nil, nil, err
	}
	if b == nil {
		return nil, nil, nil, unknownID(opts.B, "the id of a run", loaded.Catalog)
	}
	baselines, _ := diff.Predecessors(loaded.Runs)
	if a = baselines[b]; a == nil {
		if _, err := loaded.Index().Find(b.Baseline); err != nil {
			return nil, nil, nil, fmt.Errorf("the baseline of %s: %w", b.ID, err)
		}
		return nil, nil, nil, fmt.Errorf("%s has no earlier run of its model and hardware; name one as baseline in its metadata", b.ID)
	}
	return a, b, loaded, nil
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

func (opts DiffOptions) gate(d *diff.Difference) error {
	switch {
	case !opts.FailOnRegression:
	case d.Regressed():
		return gatef("regression: %s", strings.Join(diff.Reasons(d), "; "))
	case !d.Comparable():
		fmt.Fprintln(opts.stderr(), "warning: the runs share no cell, so the check for a regression saw nothing")
	case d.Rival:
		fmt.Fprintf(opts.stderr(), "warning: %s is not a later run of the same engine as %s, so it cannot regress; name a baseline in its metadata\n", d.B.ID, d.A.ID)
	default:
		for _, c := range d.Caveats() {
			if c.Kind == diff.NotChecked {
				fmt.Fprintln(opts.stderr(), "warning:", diff.Warning(c))
			}
		}
	}
	return nil
}
