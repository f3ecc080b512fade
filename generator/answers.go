package generator

import (
	"bytes"
	"cmp"
	"context"
	"slices"
	"strings"

	"benchsite/generator/internal/catalog"
	"benchsite/generator/internal/compare"
	"benchsite/generator/internal/report"
	"benchsite/generator/internal/run"
	"benchsite/generator/internal/units"
)

// Query holds the options that [Pick], [Effects] and [History] share.
type Query struct {
	Streams
	// Site is the folder of the site. The default is the current one.
	Site string
	// Results is the folder of results, when it is not the site's own.
	Results string
	// Model and GPU keep the runs with that name or, if none has, with a name
	// that contains it.
	Model, GPU string
	// Format is one of [QueryFormats]. The default goes by the extension of
	// Output, and is text without one.
	Format string
	// Output is the file to write. The default is Stdout.
	Output string
}

// QueryFormats returns the names of the formats in which a [Query] is answered.
func QueryFormats() []string { return []string{"text", "md", "json"} }

// answer loads the runs that q asks about, and writes what render makes of them.
func (q Query) answer(ctx context.Context, render func(buf *bytes.Buffer, format string, runs []*run.Run, threshold float64) error) error {
	format, err := chooseFormat(q.Format, q.Output, QueryFormats())
	if err != nil {
		return err
	}
	site, err := loadSite(ctx, q.Streams, catalog.Options{Site: q.Site, Results: q.Results}, false)
	if err != nil {
		return err
	}
	runs := compare.Matching(site.Runs, q.Model, q.GPU)
	if len(runs) == 0 {
		return usagef("no run matches the filters; the site has:%s", listSetups(site.Runs))
	}
	var buf bytes.Buffer
	if err := render(&buf, format, runs, site.Config.Compare.Threshold); err != nil {
		return err
	}
	return writeResult(q.Streams, q.Output, &buf)
}

func listSetups(runs []*run.Run) string {
	const most = 30
	lines := make([]string, len(runs))
	for i, r := range runs {
		lines[i] = "\n  " + report.Plain(cmp.Or(compare.Model(r).Label, "an unnamed model")+" on "+cmp.Or(compare.GPU(r).Label, "an unnamed GPU"))
	}
	slices.Sort(lines)
	if lines = slices.Compact(lines); len(lines) > most {
		lines = append(lines[:most], "\n  and "+units.Int(len(lines)-most)+" more")
	}
	return strings.Join(lines, "")
}

// EffectsOptions are the options of [Effects].
type EffectsOptions struct{ Query }

// Effects reports what each setting did, from the runs that differ in it alone.
func Effects(ctx context.Context, opts EffectsOptions) error {
	return opts.answer(ctx, func(buf *bytes.Buffer, format string, runs []*run.Run, threshold float64) error {
		findings := compare.Effects(runs, threshold)
		switch format {
		case "json":
			return report.EffectsJSON(buf, findings, threshold)
		case "md":
			report.EffectsMarkdown(buf, findings, threshold)
		default:
			report.EffectsText(buf, findings, threshold, opts.terminal(opts.Output))
		}
		return nil
	})
}

// HistoryOptions are the options of [History].
type HistoryOptions struct{ Query }

// History reports each setup's speed across engine versions and dates.
func History(ctx context.Context, opts HistoryOptions) error {
	return opts.answer(ctx, func(buf *bytes.Buffer, format string, runs []*run.Run, threshold float64) error {
		histories := compare.Histories(runs, threshold)
		switch format {
		case "json":
			return report.HistoryJSON(buf, histories)
		case "md":
			report.HistoryMarkdown(buf, histories)
		default:
			report.HistoryText(buf, histories, opts.terminal(opts.Output))
		}
		return nil
	})
}
