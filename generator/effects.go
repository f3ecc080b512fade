package generator

import (
	"context"

	"benchsite/generator/internal/answer/compare"
	"benchsite/generator/internal/answer/report"
	"benchsite/generator/internal/model/run"
)

// EffectsOptions are the options of [Effects].
type EffectsOptions struct {
	Streams
	Site    string // the site's folder; by default the current one
	Results string // by default the site's results/, or else the site itself
	// Model and GPU keep the runs with that name or, if none has, with a name
	// that contains it.
	Model, GPU string
	Format     string // text, md or json; by default that of Output's extension, else text
	Output     string // the file to write; by default Stdout
}

// Effects reports what each setting did, from the runs that differ in it alone.
func Effects(ctx context.Context, opts EffectsOptions) error {
	return question(opts).answer(ctx, func(doc *report.Document, runs []*run.Run, rules compare.Rules) error {
		return report.Effects(doc, compare.Effects(runs, rules.Threshold))
	})
}
