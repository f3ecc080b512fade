package check

import (
	"bytes"
	"fmt"
	"strings"

	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/input/catalog"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
	"benchsite/generator/internal/render/phrase"
	"benchsite/generator/internal/render/table"
)

// writeRun appends all that is known of how a run came about.
func writeRun(buf *bytes.Buffer, r *run.Run, origin *catalog.Origin) {
	rows := func(label string, lines ...string) {
		for _, line := range lines {
			if line != "" {
				fmt.Fprintf(buf, "  %-9s %s\n", label, table.Plain(line))
				label = ""
			}
		}
	}
	buf.WriteString(r.ID + "\n")
	rows("title", r.Heading())
	rows("label", r.Label)
	rows("variant", r.Variant)
	rows("engine", strings.TrimSpace(r.Engine.Name+" "+r.Engine.Version))
	settings := lists.Mapped(r.Settings, func(s run.Setting) string { return s.Name + " = " + s.Value })
	rows("settings", strings.Join(settings, ", "))
	rows("cells", cellSummary(r))
	rows("failures", failuresOf(r)...)
	rows("read", lists.Mapped(origin.Files, func(f catalog.File) string { return f.Path + " (" + f.What + ")" })...)
	rows("metadata", origin.Metadata...)
	rows("grouping", origin.Notes...)
	rows("caveats", r.Warnings...)
	rows("masked", origin.Masked...)
	rows("missing", strings.Join(missingKeys(r), ", "))
	buf.WriteString("\n")
}

// cellSummary reads like "5 prefill, 40 decode (18 over capacity), 3 repeats each".
func cellSummary(r *run.Run) string {
	phases := lists.Mapped(run.Phases, func(phase run.Phase) string { return phaseSummary(r, phase) })
	repeated, most, even := 0, 0, true
	for i := range r.Measurements {
		n := len(r.Measurements[i].Repeats)
		even = even && (i == 0 || n == most)
		most, repeated = max(most, n), repeated+min(n, 1)
	}
	switch {
	case repeated > 0 && even:
		phases = append(phases, units.Count(most, "repeat")+" each")
	case repeated > 0:
		phases = append(phases, fmt.Sprintf("%s of them with up to %s", units.Int(repeated), units.Count(most, "repeat")))
	}
	if n := len(r.FailedAttempts); n > 0 {
		phases = append(phases, units.Count(n, "failed attempt"))
	}
	return units.Join(", ", phases...)
}

func phaseSummary(r *run.Run, phase run.Phase) string {
	cells := lists.Where(r.Measurements, func(m *run.Measurement) bool { return m.Phase == phase })
	var flawed []string
	for _, status := range run.Statuses {
		if n := lists.Count(cells, func(m *run.Measurement) bool { return m.Status == status }); n > 0 && status != run.Valid {
			flawed = append(flawed, units.Int(n)+" "+strings.ToLower(status.Label()))
		}
	}
	return phrase.UnlessZero(len(cells), phrase.Aside(units.Int(len(cells))+" "+phrase.Phase(phase), strings.Join(flawed, ", ")))
}

// missingKeys lists the metadata without which a run cannot be placed among others.
func missingKeys(r *run.Run) []string {
	var keys []string
	for _, fact := range [...]struct{ key, value string }{
		{"model.name", r.Model.Label()},
		{"hardware.gpu", r.Hardware.Label()},
		{"engine.name", r.Engine.Name},
		{"engine.version", r.Engine.Version + r.Engine.Build},
		{"launch.command", r.Launch.Command},
	} {
		if fact.value == "" && (fact.key != "launch.command" || len(r.Launch.Settings) == 0) {
			keys = append(keys, fact.key)
		}
	}
	return keys
}
