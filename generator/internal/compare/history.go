package compare

import (
	"cmp"
	"slices"
	"time"

	"benchsite/generator/internal/metric"
	"benchsite/generator/internal/run"
	"benchsite/generator/internal/setup"
)

// A History follows one setup across engine versions and dates.
type History struct {
	Setup string
	// Variant tells the history from others of the same Setup: "max-num-seqs 64".
	Variant string
	// Unrecorded is set when the runs have no launch settings, so that more may
	// have changed between them than they say.
	Unrecorded bool
	// Tracked holds the few cells whose speed stands for the setup.
	Tracked []run.Key
	Entries []Entry // in version order, then by date
}

// An Entry is a run in a [History].
type Entry struct {
	Run *run.Run
	// Step compares the run with the one before it. It is nil when no run with an
	// earlier version or date has a cell in common with it.
	Step *Comparison
	// Changed holds what else than the date differs across Step.
	Changed []SettingChange
}

// Regressed reports whether the step to the entry is a regression.
func (e Entry) Regressed() bool { return e.Step != nil && e.Step.Regression }

// Regressions counts the entries that are regressions.
func (h *History) Regressions() int {
	n := 0
	for _, e := range h.Entries {
		if e.Regressed() {
			n++
		}
	}
	return n
}

// Speed returns an entry's total speed at a tracked cell, if it is valid.
func (e Entry) Speed(tracked run.Key) run.Number {
	if speed, ok := metric.Total.Trusted(nil, Find(e.Run, tracked)); ok {
		return run.Of(speed)
	}
	return run.Number{}
}

// upgrades are the factors that change over the life of one setup.
var upgrades = []string{setup.SettingVersion, setup.SettingDriver, setup.SettingOS}

// Histories returns the history of every setup that was measured at more than
// one version or date, ordered by setup. A setup is a model, a machine, an engine
// and all their settings except the engine's version, the driver and the OS.
func Histories(runs []*run.Run, threshold float64) []*History {
	type subjectName struct {
		identity string
		launched bool
	}
	var histories []*History
	groups, _ := subjects(runs, func(r *run.Run) bool { return setupStated(r) || r.Engine.Version != "" })
	for _, group := range groups {
		for _, line := range setup.Grouped(group, func(p *profile) subjectName { return subjectName{p.identity(upgrades...), setup.HasLaunch(p.Run)} }) {
			if !oneSetup(line) {
				continue
			}
			if h := follow(chronicle(line), threshold); h != nil {
				histories = append(histories, h)
			}
		}
	}
	for _, alike := range setup.Grouped(histories, func(h *History) string { return h.Setup }) {
		nameVariants(alike)
	}
	slices.SortStableFunc(histories, func(a, b *History) int {
		if a.Setup != b.Setup {
			return cmp.Compare(a.Setup, b.Setup)
		}
		return setup.CompareText(a.Variant, b.Variant)
	})
	return histories
}

// setupStated reports whether someone said what a run's setup was.
func setupStated(r *run.Run) bool {
	h := &r.Hardware
	return setup.HasLaunch(r) || h.GPU != "" && !slices.Contains(h.Detected, "gpu") || h.CPU != "" && !slices.Contains(h.Detected, "cpu")
}

// oneSetup reports whether runs that look alike can be taken for one setup. Bare
// result files can when each is of another version. Several of one version are
// more likely trials of flags that the files do not record.
func oneSetup(line []*profile) bool {
	bare := slices.ContainsFunc(line, func(p *profile) bool { return !setupStated(p.Run) })
	return len(line) > 1 && (!bare || len(setup.Grouped(line, func(p *profile) string { return p.Engine.Version })) == len(line))
}

// A moment is a run's place in a history.
type moment struct {
	*profile
	version setup.Version
	at      time.Time // zero when unknown
}

// compare is 0 for moments whose order is unknown.
func (m moment) compare(other moment) int {
	if order := m.version.Compare(other.version); order != 0 || m.at.IsZero() || other.at.IsZero() {
		return order
	}
	return m.at.Compare(other.at)
}

// chronicle orders runs by version and then by date. A build that has no order,
// such as a commit, comes after the highest version measured before it. A run
// with neither a version nor a date has no place.
func chronicle(line []*profile) []moment {
	moments := make([]moment, 0, len(line))
	for _, p := range line {
		m := moment{profile: p, version: setup.ParseVersion(p.Engine.Version)}
		if at, dated := Time(p.Run); dated {
			m.at = at
		}
		if m.version != nil || !m.at.IsZero() {
			moments = append(moments, m)
		}
	}
	slices.SortStableFunc(moments, func(a, b moment) int { return a.at.Compare(b.at) })
	var highest setup.Version
	for i := range moments {
		if m := &moments[i]; m.version == nil {
			m.version = highest
		} else if !m.at.IsZero() && m.version.Compare(highest) > 0 {
			highest = m.version
		}
	}
	slices.SortStableFunc(moments, func(a, b moment) int { return a.version.Compare(b.version) })
	return moments
}

// follow compares each moment with the latest earlier one that it has cells in
// common with. It returns nil when that gives no step at all.
func follow(moments []moment, threshold float64) *History {
	h := &History{Entries: make([]Entry, len(moments))}
	earlier, steps := 0, 0 // moments[:earlier] are known to precede the current one
	for i, m := range moments {
		if i > 0 && moments[i-1].compare(m) < 0 {
			earlier = i
		}
		h.Entries[i].Run = m.Run
		for _, before := range slices.Backward(moments[max(0, earlier-lookBack):earlier]) {
			if d := Diff(before.Run, m.Run, threshold); d.Comparable() {
				h.Entries[i].Step = new(gist(d))
				h.Entries[i].Changed, _ = changesBetween(before.profile, m.profile)
				steps++
				break
			}
		}
	}
	if steps == 0 {
		return nil
	}
	first := moments[0].Run
	h.Setup, h.Unrecorded, h.Tracked = setup.Title(first), !setup.HasLaunch(first), tracked(h.Entries)
	return h
}

// tracked chooses, from the cells that the first step starts from, the lightest
// and the fastest that generate text, and the fastest prefill.
func tracked(entries []Entry) []run.Key {
	base := entries[slices.IndexFunc(entries, func(e Entry) bool { return e.Step != nil })].Step
	var lightest, peak, prefill *run.Measurement
	faster := func(m, than *run.Measurement) *run.Measurement {
		if than == nil || m.Phase == than.Phase && m.TotalTPS.Or(0) > than.TotalTPS.Or(0) {
			return m
		}
		return than
	}
	for _, c := range matchCells(base.A, base.B) {
		if _, ok := metric.Total.Trusted(nil, c.A); !ok || c.B == nil {
			continue
		}
		if c.Phase == run.Prefill {
			prefill = faster(c.A, prefill)
		} else {
			lightest, peak = cmp.Or(lightest, c.A), faster(c.A, peak)
		}
	}
	var keys []run.Key
	for _, m := range []*run.Measurement{lightest, peak, prefill} {
		if m != nil && !slices.Contains(keys, m.Key) {
			keys = append(keys, m.Key)
		}
	}
	return keys
}

// nameVariants labels histories of one setup by the settings in which they differ.
func nameVariants(alike []*History) {
	if len(alike) < 2 {
		return
	}
	bare := make([]*run.Run, len(alike))
	for i, h := range alike {
		r := *h.Entries[0].Run
		r.Title, r.Engine.Version, r.Engine.Build, r.Hardware.Driver = "", "", "", ""
		bare[i] = &r
	}
	for i, label := range setup.Labels(bare) {
		alike[i].Variant = label
	}
}
