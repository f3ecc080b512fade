package catalog

import (
	"fmt"

	"benchsite/generator/internal/base/diag"
	"benchsite/generator/internal/base/tomlfile"
	"benchsite/generator/internal/input/grouping"
	"benchsite/generator/internal/input/metadata"
)

// resolveBaselines makes each baseline the exact id of a run, or reports that it names none, or several.
func (l *loader) resolveBaselines(drafts []*grouping.Draft) {
	suggestions := 20 // Each one reads every id.
	for _, d := range drafts {
		r := d.Run
		if r.Baseline == "" {
			continue
		}
		layer := d.Strongest(func(m *metadata.Layer) bool { return m.Stated.Baseline != "" })
		switch base, err := l.catalog.Index().Find(r.Baseline); {
		case base == r: // It inherited the baseline that was meant for the runs beside it.
			r.Baseline = ""
		case base != nil:
			r.Baseline = base.ID
		case err != nil && layer != nil:
			l.report(layer.At.Problem("baseline", "baseline: "+err.Error(), ""))
		case err != nil:
			l.report(&diag.Problem{File: d.FirstFile(), What: "baseline: " + err.Error()})
		case l.whole && layer != nil:
			cure := "benchsite check --verbose lists the ids"
			if suggestions--; suggestions >= 0 {
				if near := tomlfile.Nearest(r.Baseline, l.catalog.IDs()); near != "" {
					cure = fmt.Sprintf("did you mean %q?", near)
				}
			}
			l.report(diag.AsWarning(layer.At.Problem("baseline", fmt.Sprintf("baseline %q names no run", r.Baseline), cure)))
		}
	}
}
