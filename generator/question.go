package generator

import (
	"cmp"
	"context"
	"slices"

	"benchsite/generator/internal/answer/diff"
	"benchsite/generator/internal/answer/pick"
	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/input/catalog"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/setup"
	"benchsite/generator/internal/render/document"
	"benchsite/generator/internal/render/table"
	"benchsite/generator/internal/site"
)

// A question holds the options that [Pick], [Effects] and [History] share.
type question struct {
	Streams
	Site, Results  string
	Model, GPU     string
	Format, Output string
}

// answer loads the runs that q asks about, and writes what render makes of them.
func (q question) answer(ctx context.Context, render func(*document.Document, []*run.Run, diff.Rules) error) error {
	return q.produce(q.Format, q.Output, []string{"text", "md", "json"}, func(doc *document.Document) error {
		loaded, err := q.load(ctx, catalog.Options{Site: q.Site, Results: q.Results}, q.Output)
		if err != nil {
			return err
		}
		runs := pick.Matching(loaded.Runs, q.Model, q.GPU)
		if len(runs) == 0 {
			return usagef("no run matches the filters; the site has:%s", listSetups(loaded.Runs))
		}
		return render(doc, runs, site.DiffRules(loaded.Config, loaded.Runs...))
	})
}

func listSetups(runs []*run.Run) string {
	lines := lists.Mapped(runs, func(r *run.Run) string {
		return table.Plain(cmp.Or(setup.Model(r).Label, "an unnamed model") + " on " + cmp.Or(setup.GPU(r).Label, "an unnamed GPU"))
	})
	slices.Sort(lines)
	return listChoices(slices.Compact(lines))
}
