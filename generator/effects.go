package generator

import (
	"context"

	"benchsite/generator/internal/answer/diff"
	"benchsite/generator/internal/answer/effects"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/render/document"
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
	return question(opts).answer(ctx, func(doc *document.Document, runs []*run.Run, rules diff.Rules) error {
		return effects.Write(doc, effects.Find(runs, rules.Threshold))
	})
}
