package history

import (
	"cmp"
	"slices"
	"strings"

	"benchsite/generator/internal/answer/comparison"
	"benchsite/generator/internal/answer/diff"
	"benchsite/generator/internal/answer/match"
	"benchsite/generator/internal/answer/subject"
	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/metric"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/setup"
)

// A History follows one setup across engine versions and dates.
type History struct {
	Setup string
	// Variant tells the history from others of the same Setup: "max-num-seqs 64".
	Variant string
	// Tracked holds the few cells whose speed stands for the setup.
	Tracked []run.Key
	Entries []Entry // in version order, then by date
	// Scatter is the standard deviation of one run's total speed in percent, for each
	// phase in which the history is long enough to tell.
	Scatter map[run.Phase]float64
}

// An Entry is a run in a [History].
type Entry struct {
	Run *run.Run
	// Step compares the run with the one before it. It is nil when no run with an
	// earlier version or date has a cell in common with it.
	Step *comparison.Comparison
	// Regression is set in the run at which one shows first.
	Regression *Regression

	before int // the index of the entry that Step starts from, if there is a Step
	moment int // the index of the first of the entries whose order with this one is unknown
	// momentRegressed is set in that first entry once any of them has a regression.
	momentRegressed bool
}

// steps returns those of the entries that have one.
func steps(entries []Entry) []*comparison.Comparison {
	all := lists.Mapped(entries, func(e Entry) *comparison.Comparison { return e.Step })
	return slices.DeleteFunc(all, func(step *comparison.Comparison) bool { return step == nil })
}

// Regressions returns the history's regressions, oldest first.
func (h *History) Regressions() (list []*Regression) {
	for _, e := range h.Entries {
		if e.Regression != nil {
			list = append(list, e.Regression)
		}
	}
	return list
}

// Speed returns a run's total speed at a cell, if it is valid.
func Speed(r *run.Run, key run.Key) run.Number {
	if speed, ok := metric.Total.Trusted(r, match.Find(r, key)); ok {
		return run.Of(speed)
	}
	return run.Number{}
}

// isUpgrade reports whether a setting changes over the life of one setup.
func isUpgrade(s *setup.Setting) bool {
	return s.Name == setup.SettingVersion || s.Name == setup.SettingDriver || s.Name == setup.SettingOS || subject.Follows(s, setup.SettingVersion)
}

// Release returns a run's engine version, or its build when it has none.
func Release(r *run.Run) string { return cmp.Or(r.Engine.Version, r.Engine.Build) }

// Find returns the history of every setup that was measured at more than
// one version or date, ordered by setup. A setup is a model, a machine, an engine
// and all their settings except the engine's version, the driver and the OS. It goes
// on through an upgrade that also changed its flags.
func Find(runs []*run.Run, rules diff.Rules) []*History {
	var histories []*History
	for _, sub := range subject.Group(runs, func(r *run.Run) bool { return subject.HasSettings(r) || Release(r) != "" }) {
		var lines []line
		for _, alike := range lists.Grouped(sub.Members, func(m *subject.Member) uint64 {
			return m.Without(isUpgrade) + uint64(lists.OneIf(setup.HasLaunch(m.Run)))
		}) {
			lines = append(lines, byNames(alike)...)
		}
		for _, l := range acrossFlags(lines) {
			if !oneSetup(l) {
				continue
			}
			if h := follow(subject.InOrder(l), rules); h != nil {
				histories = append(histories, h)
			}
		}
	}
	for _, alike := range lists.Grouped(histories, func(h *History) string { return h.Setup }) {
		nameVariants(alike)
	}
	slices.SortStableFunc(histories, func(a, b *History) int {
		return cmp.Or(setup.CompareText(a.Setup, b.Setup), setup.CompareText(a.Variant, b.Variant))
	})
	return histories
}

// follow compares each moment with the latest earlier one that it has cells in
// common with. It returns nil when that gives no step at all.
func follow(moments []subject.Moment, rules diff.Rules) *History {
	moments = slices.DeleteFunc(moments, func(m subject.Moment) bool { return m.Version == nil && m.At.IsZero() })
	h := &History{Entries: make([]Entry, len(moments))}
	earlier := 0 // moments[:earlier] are known to precede the current one
	for i, m := range moments {
		if i > 0 && moments[i-1].Compare(m) < 0 {
			earlier = i
		}
		e := &h.Entries[i]
		e.Run, e.moment = m.Run, earlier
		for j := earlier - 1; j >= max(0, earlier-diff.LookBack) && e.Step == nil; j-- {
			e.Step, e.before = comparison.Between(rules, moments[j].Setup, m.Setup), j
		}
	}
	if len(steps(h.Entries)) == 0 {
		return nil
	}
	h.Setup, h.Tracked = setup.Title(moments[0].Run), tracked(h.Entries)
	h.findRegressions(rules)
	for _, e := range h.Entries {
		if e.Step != nil && e.Regression == nil {
			e.Step.Outcome = cmp.Or(e.Step.AsRepeat, e.Step.Outcome)
		}
	}
	return h
}

// tracked chooses, from the cells that the last step shares, the lightest and
// the fastest that generate text, and the fastest prefill.
func tracked(entries []Entry) []run.Key {
	var base *comparison.Comparison
	for _, step := range steps(entries) {
		if base == nil || len(step.Phases) >= len(base.Phases) {
			base = step
		}
	}
	var lightest, peak, prefill *run.Measurement
	faster := func(m, than *run.Measurement) *run.Measurement {
		if than == nil || m.Phase == than.Phase && m.TotalTPS.Or(0) > than.TotalTPS.Or(0) {
			return m
		}
		return than
	}
	for _, c := range match.Cells(base.A, base.B) {
		if _, ok := metric.Total.Trusted(base.A, c.A); !ok || c.B == nil && !diff.Failed(base.B) {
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
		if m != nil {
			keys = lists.AppendNew(keys, m.Key)
		}
	}
	return keys
}

// nameVariants labels histories of one setup by the settings in which they differ,
// and a lone one by the owner's own settings.
func nameVariants(alike []*History) {
	if len(alike) < 2 {
		said := lists.Mapped(alike[0].Entries[0].Run.Settings, func(s run.Setting) string { return strings.TrimSuffix(s.Name+" "+s.Value, " true") })
		alike[0].Variant = strings.Join(said, " · ")
		return
	}
	bare := lists.Mapped(alike, func(h *History) *run.Run {
		r := *h.Entries[0].Run
		r.Title, r.Label, r.Engine.Version, r.Engine.Build, r.Hardware.Driver = "", "", "", "", ""
		return &r
	})
	for i, label := range setup.Labels(bare) {
		alike[i].Variant = label.String()
	}
}
