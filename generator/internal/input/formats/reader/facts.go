package reader

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/base/text"
	"benchsite/generator/internal/input/formats/pasted"
	"benchsite/generator/internal/model/run"
)

// WithFact appends a row that has a value.
func WithFact(facts []run.Fact, name, value string) []run.Fact {
	if value == "" {
		return facts
	}
	return append(facts, run.Fact{Name: name, Value: value})
}

// WithSetting adds a setting that has a value, or replaces it, and keeps the order.
func WithSetting(settings []run.Setting, name, value string) []run.Setting {
	if value == "" {
		return settings
	}
	i, found := slices.BinarySearchFunc(settings, name, func(s run.Setting, name string) int { return strings.Compare(s.Name, name) })
	if found {
		settings[i].Value = value
		return settings
	}
	return slices.Insert(settings, i, run.Setting{Name: name, Value: value})
}

// SetGPUs describes a machine's cards, given one name for each. Different
// cards are listed together, as in "2× RTX 3090 + RTX 4090", with no count.
func SetGPUs(h *run.Hardware, names []string) {
	known := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return name == "" })
	var kinds []string
	for _, same := range lists.Grouped(known, Verbatim) {
		switch len(same) {
		case len(known):
			h.GPU, h.GPUCount = same[0], len(same)
			return
		case 1:
			kinds = append(kinds, same[0])
		default:
			kinds = append(kinds, fmt.Sprintf("%d× %s", len(same), same[0]))
		}
	}
	h.GPU, h.GPUCount = pasted.Clip(strings.Join(kinds, " + ")), 0
}

// SetListedGPUs is like SetGPUs for cards of which only some may have been used.
// It names their kinds, and gives a count only for a single card.
func SetListedGPUs(h *run.Hardware, names []string) {
	SetGPUs(h, slices.Compact(slices.Sorted(slices.Values(names))))
	if len(names) > 1 {
		h.GPUCount = 0
	}
}

// Gigabytes converts MiB to the whole GB that memory is sold as.
func Gigabytes(mib run.Number) run.Number { return Plausible(run.Of(math.Round(mib.Or(0) / 1024))) }

// Plausible returns a fact about hardware, unless no machine could have it.
func Plausible(n run.Number) run.Number {
	if v := n.Or(0); v <= 0 || v > 1e6 {
		return run.Number{}
	}
	return n
}

// Common returns the value that all items have, or the zero value.
func Common[T comparable](items []T) T {
	var none T
	if len(items) == 0 || slices.ContainsFunc(items, func(item T) bool { return item != items[0] }) {
		return none
	}
	return items[0]
}

// MarkDetected labels all that is known of the hardware as a tool's finding.
func MarkDetected(h *run.Hardware) {
	h.Detected = nil
	for _, f := range []struct {
		name  string
		known bool
	}{
		{"gpu", h.GPU != ""},
		{"gpu_count", h.GPUCount > 0},
		{"vram_gb", h.VRAMGB.Known()},
		{"cpu", h.CPU != ""},
		{"ram_gb", h.RAMGB.Known()},
		{"os", h.OS != ""},
		{"driver", h.Driver != ""},
		{"power_limit_w", h.PowerLimitW.Known()},
	} {
		if f.known {
			h.Detected = append(h.Detected, f.name)
		}
	}
}

// footnotesFor returns those of a run's footnotes that are about its cells, or already in use.
func footnotesFor(r run.Run, inUse []run.Footnote) []run.Footnote {
	var kept []run.Footnote
	for _, note := range r.Method.Footnotes {
		about := func(m run.Measurement) bool { return m.Phase == note.Phase }
		if note.Phase == "" || slices.Contains(inUse, note) || slices.ContainsFunc(r.Measurements, about) {
			kept = append(kept, note)
		}
	}
	return kept
}

// MediansNote is true of every tool that reports the median request.
var MediansNote = run.Footnote{Text: "Latencies are medians. " + run.TotalIsOutput + " across all simultaneous requests."}

// Date rewrites a timestamp as a run's date, or warns that it cannot. The
// warning leaves the value out, as it could be a secret.
func (s *Source) Date(stamp string, offset int) string {
	date, problem := text.Date(pasted.Clip(stamp))
	if problem != nil {
		s.WarnOnce(offset, "the date is left out, as its spelling is unknown or ambiguous", `write it like 2026-01-31, or set "date" in run.toml`)
	}
	return date
}

// Verbatim returns a value as it is.
func Verbatim(value string) string { return value }

// Unless drops the values that stand for "not set".
func Unless(unset ...string) func(string) string {
	return func(value string) string {
		if slices.Contains(unset, value) {
			return ""
		}
		return value
	}
}

// IdleGPU is the utilisation, in percent, below which a GPU served no model.
const IdleGPU = 10
