package effects

import (
	"cmp"
	"maps"
	"slices"

	"benchsite/generator/internal/answer/comparison"
	"benchsite/generator/internal/answer/diff"
	"benchsite/generator/internal/answer/subject"
	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/setup"
)

// Findings are what a set of runs shows about its settings.
type Findings struct {
	Threshold float64 // percent
	// Settings has the one that matters most first. The narrow ones come last.
	Settings []*SettingEffects
	// Confounded holds the comparisons that no single setting explains. Their
	// Unknown lists only what may well have changed.
	Confounded []comparison.Comparison
	// Unrecorded counts the runs that are no evidence, because their settings
	// or their model are not recorded.
	Unrecorded int

	pairs []*comparison.Comparison // behind all rankings
}

// Find finds the runs that differ in one decision alone, and measures what
// it did. The work is linear in the number of runs.
func Find(runs []*run.Run, threshold float64) *Findings {
	// A run that states nothing is evidence only against one with an own setting.
	ownSettings := slices.ContainsFunc(runs, func(r *run.Run) bool { return len(r.Settings) > 0 })
	all := lists.Mapped(subject.Group(runs, func(r *run.Run) bool { return ownSettings || setup.HasLaunch(r) }), configsOf)
	f := &Findings{Threshold: threshold}
	widest := 0
	for _, d := range decisions(all) {
		s := newSettingEffects(d, threshold)
		for _, r := range s.Rankings {
			f.pairs, widest = append(f.pairs, Pairs(r.Effects...)...), max(widest, r.Setups)
		}
		if len(s.Rankings) > 0 {
			f.Settings = append(f.Settings, s)
		}
	}
	for _, s := range f.Settings {
		s.Narrow = narrow(s.Rankings[0].Setups, widest)
	}
	slices.SortStableFunc(f.Settings, func(a, b *SettingEffects) int {
		return cmp.Or(cmp.Compare(lists.OneIf(a.Narrow), lists.OneIf(b.Narrow)), cmp.Compare(b.Rankings[0].size(), a.Rankings[0].size()))
	})
	for _, configs := range all {
		f.Confounded = append(f.Confounded, confounded(configs, threshold)...)
	}
	paired := map[*run.Run]bool{}
	for _, pair := range f.pairs {
		paired[pair.A], paired[pair.B] = true, true
	}
	f.Unrecorded = lists.Count(runs, func(r *run.Run) bool { return r.Model.Label() == "" || !subject.HasSettings(r) && !paired[r] })
	return f
}

// narrow reports whether something was measured on too few setups to be set
// against what was measured on the most.
func narrow(setups, most int) bool { return 3*setups < most }

// alone reports whether the decision is all that differs between two runs of a sweep.
func (d *decision) alone(sw *sweep, diff *diff.Difference) bool {
	s := &diff.Settings
	stated := setup.HasLaunch(diff.A) && setup.HasLaunch(diff.B) || len(diff.A.Settings)+len(diff.B.Settings) > 0
	other := func(p setup.Pair) bool { return !slices.Contains(d.parts, setup.Flag(p.Group, p.Name)) }
	return stated && len(s.Changes) > 0 && !slices.ContainsFunc(s.Changes, other) && !s.NamesDiffer && !s.UnlistedDiffer && len(sw.subject.Doubts(s)) == 0
}

// pairUp matches the runs of two values of a sweep one to one, so that no run
// supports an effect twice.
func (d *decision) pairUp(sw *sweep, from, to *value, threshold float64) (pairs []*diff.Difference) {
	before, after := sw.sides[from], sw.sides[to]
	if before == nil || after == nil || from == to {
		return nil
	}
	taken := map[*run.Run]bool{}
	// match pairs b with one of the first free runs, and returns those that may still be free.
	match := func(free []*run.Run, b *run.Run, tried func(a *run.Run) bool) []*run.Run {
		for len(free) > 0 && taken[free[0]] {
			free = free[1:]
		}
		for _, a := range free[:min(len(free), diff.LookBack)] {
			if taken[a] || taken[b] || tried(a) {
				continue
			}
			if diff := sw.subject.Diff(a, b, threshold); d.alone(sw, diff) && diff.SpeedsCompare() {
				pairs = append(pairs, diff)
				taken[a], taken[b] = true, true
			}
		}
		return free
	}
	var free []*run.Run
	for i, b := range after.runs {
		if i == 0 || b.Variant != after.runs[i-1].Variant {
			free = namesakes(before.runs, b.Variant)
		}
		free = match(free, b, func(*run.Run) bool { return false })
	}
	free = before.runs // Variants may also differ by the very setting that changed.
	for _, b := range after.runs {
		free = match(free, b, func(a *run.Run) bool { return a.Variant == b.Variant })
	}
	if len(pairs) > 0 {
		for _, c := range after.configs {
			before.configs[0].join(c)
		}
	}
	return pairs
}

// A Step is the effect of going from one value of a setting to the next, on one setup.
type Step struct {
	*Effect
	Change setup.Pair
	Setup  string
}

// Steps compares each value of each sweep with the one before it, or with the
// nearest before it that has cells in common with it.
func (s *SettingEffects) Steps(threshold float64) []Step {
	type scope struct {
		change setup.Pair
		setup  setupKey
	}
	d := s.decision
	var steps []Step
	index := map[scope]*Effect{}
	for _, sw := range d.sweeps {
		values := slices.SortedFunc(maps.Keys(sw.sides), func(a, b *value) int { return a.place - b.place })
		for i, to := range values {
			for _, from := range slices.Backward(values[max(0, i-diff.LookBack):i]) {
				pairs := d.pairUp(sw, from, to, threshold)
				for _, diff := range pairs {
					at := scope{diff.Settings.Changes[0], setupOf(diff.A)}
					if len(diff.Settings.Changes) > 1 {
						at.change = setup.Pair{Name: d.name, Label: d.label, A: from.label, B: to.label, InA: from.label != "", InB: to.label != ""}
					}
					if index[at] == nil {
						index[at] = &Effect{From: at.change.A, To: at.change.B}
						steps = append(steps, Step{index[at], at.change, setup.Title(diff.A)})
					}
					index[at].add(diff)
				}
				if len(pairs) > 0 {
					break
				}
			}
		}
	}
	for _, step := range steps {
		step.finish(threshold)
	}
	slices.SortStableFunc(steps, func(a, b Step) int { return cmp.Compare(a.Setup, b.Setup) })
	return steps
}

// confounded compares each config with the most similar of those before it that
// no chain of comparisons connects it with, and of those the nearest in version.
// Runs whose names tell of more than is recorded are too little known for that.
func confounded(configs []*config, threshold float64) []comparison.Comparison {
	type option struct {
		from    *config
		changes int
	}
	configs = slices.DeleteFunc(slices.Clone(configs), func(c *config) bool { return !subject.HasSettings(c.Run) })
	var list []comparison.Comparison
	for i, to := range configs {
		var options []option
		for _, from := range slices.Backward(configs[max(0, i-diff.LookBack):i]) {
			if from.root() != to.root() {
				options = append(options, option{from, len(setup.Diff(from.Setup, to.Setup).Changes)})
			}
		}
		slices.SortStableFunc(options, func(a, b option) int { return a.changes - b.changes })
		for _, o := range options {
			before, b := o.from.runs, to.runs[0]
			if same := namesakes(before, b.Variant); len(same) > 0 {
				before = same
			}
			d := to.subject.Diff(before[0], b, threshold)
			doubts := to.subject.Doubts(&d.Settings)
			if len(d.Totals) > 0 && o.changes > 0 && !d.Settings.NamesDiffer && (o.changes+len(doubts) > 1 || d.Settings.UnlistedDiffer) {
				d.Settings.Unknown = doubts
				list = append(list, *comparison.New(d))
				o.from.join(to)
				break
			}
		}
	}
	return list
}
