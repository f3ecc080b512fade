package generator

import (
	"bytes"
	"cmp"
	"context"
	"slices"

	"benchsite/generator/internal/catalog"
	"benchsite/generator/internal/compare"
	"benchsite/generator/internal/run"
	"benchsite/generator/internal/setup"
	"benchsite/generator/internal/site"
	"benchsite/generator/internal/table"
)

// A question holds the options that [Pick], [Effects] and [History] share.
type question struct {
	Streams
	Site, Results  string
	Model, GPU     string
	Format, Output string
}

// answer loads the runs that q asks about, and writes what render makes of them.
func (q question) answer(ctx context.Context, render func(buf *bytes.Buffer, format string, runs []*run.Run, rules compare.Rules) error) error {
	format, err := chooseFormat(q.Format, q.Output, "text", "md", "json")
	if err != nil {
		return err
	}
	loaded, err := loadSite(ctx, q.Streams, catalog.Options{Site: q.Site, Results: q.Results})
	if err != nil {
		return err
	}
	if err := protectInputs(ctx, q.Output, loaded.Dir, loaded.Catalog); err != nil {
		return err
	}
	runs := compare.Matching(loaded.Runs, q.Model, q.GPU)
	if len(runs) == 0 {
		return usagef("no run matches the filters; the site has:%s", listSetups(loaded.Runs))
	}
	var buf bytes.Buffer
	if err := render(&buf, format, runs, site.DiffRules(loaded.Config)); err != nil {
		return err
	}
	return writeResult(q.Streams, q.Output, &buf)
}

func listSetups(runs []*run.Run) string {
	lines := make([]string, len(runs))
	for i, r := range runs {
		lines[i] = table.Plain(cmp.Or(setup.Model(r).Label, "an unnamed model") + " on " + cmp.Or(setup.GPU(r).Label, "an unnamed GPU"))
	}
	slices.Sort(lines)
	return listChoices(slices.Compact(lines))
}
