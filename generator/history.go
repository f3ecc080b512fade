package generator

import (
	"context"

	"benchsite/generator/internal/answer/diff"
	"benchsite/generator/internal/answer/history"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/render/document"
)

// HistoryOptions are the options of [History].
type HistoryOptions struct {
	Streams
	Site    string // the site's folder; by default the current one
	Results string // by default the site's results/, or else the site itself
	// Model and GPU keep the runs with that name or, if none has, with a name
	// that contains it.
	Model, GPU string
	Format     string // text, md or json; by default that of Output's extension, else text
	Output     string // the file to write; by default Stdout
}

// History reports each setup's speed across engine versions and dates.
func History(ctx context.Context, opts HistoryOptions) error {
	return question(opts).answer(ctx, func(doc *document.Document, runs []*run.Run, rules diff.Rules) error {
		return history.Write(doc, history.Find(runs, rules), rules.Threshold)
	})
}
