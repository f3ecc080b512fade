package compare

import (
	"cmp"
	"slices"

	"benchsite/generator/internal/run"
	"benchsite/generator/internal/setup"
)

// Findings are what a set of runs shows about its settings.
type Findings struct {
	// Settings has the one with the largest effect first.
	Settings []SettingEffects
	// Confounded holds the comparisons that no single setting explains.
	Confounded []Confounded
	// Unrecorded counts the runs that are no evidence, because their launch
	// settings or their model are not recorded.
	Unrecorded int
}

// SettingEffects are the effects of one setting, by setup and then by value.
type SettingEffects struct {
	Name, Label string
	Effects     []*Effect
}

// A Confounded comparison is one across which more than one thing may have changed.
type Confounded struct {
	Comparison
	Changed []SettingChange
	// Unknown holds the labels of the settings that only one run records.
	Unknown []string
}

// Effects finds the runs that differ in exactly one setting and measures what it did.
//
// Runs with equal settings form a variant. Variants are indexed by all their
// settings but one, so those that differ in that one meet in a bucket, where each
// is compared with the next value up. The work is linear in the number of runs.
func Effects(runs []*run.Run, threshold float64) *Findings {
	groups, recorded := subjects(runs, setup.HasLaunch)
	findings := &Findings{Unrecorded: len(runs) - recorded}
	var effects []*Effect
	for _, group := range groups {
		variants := variantsOf(group)
		effects = append(effects, measureEffects(variants, threshold)...)
		findings.Confounded = append(findings.Confounded, confounded(variants, threshold)...)
	}
	for _, group := range setup.Grouped(effects, func(e *Effect) string { return e.Name }) {
		slices.SortStableFunc(group, func(a, b *Effect) int {
			return cmp.Or(cmp.Compare(a.Setup, b.Setup), setup.Named(a.Name).Compare(a.From, b.From), setup.Named(a.Name).Compare(a.To, b.To))
		})
		findings.Settings = append(findings.Settings, SettingEffects{group[0].Name, group[0].Label, group})
	}
	slices.SortStableFunc(findings.Settings, func(a, b SettingEffects) int {
		return cmp.Compare(b.Largest().size, a.Largest().size)
	})
	return findings
}

// Largest returns the effect that moved speed or capacity most.
func (s SettingEffects) Largest() *Effect {
	return slices.MaxFunc(s.Effects, func(a, b *Effect) int { return cmp.Compare(a.size, b.size) })
}

// Pairs returns the number of pairs behind all the setting's effects.
func (s SettingEffects) Pairs() int {
	n := 0
	for _, e := range s.Effects {
		n += len(e.Pairs)
	}
	return n
}

// A variant is the runs of a subject that have the same settings.
type variant struct {
	*profile            // of its earliest run
	runs     []*run.Run // the best evidence first: most cells, then newest
	// linked leads towards the variant that stands for all those that
	// comparisons connect this one with. It is nil in that variant.
	linked *variant
}

// variantsOf returns the variants of one subject, oldest first.
func variantsOf(group []*profile) []*variant {
	slices.SortStableFunc(group, func(a, b *profile) int { return cmp.Compare(a.Date, b.Date) })
	var variants []*variant
	for _, same := range setup.Grouped(group, func(p *profile) string { return p.identity() }) {
		v := &variant{profile: same[0]}
		for _, p := range slices.Backward(same) {
			v.runs = append(v.runs, p.Run)
		}
		slices.SortStableFunc(v.runs, func(a, b *run.Run) int { return len(b.Measurements) - len(a.Measurements) })
		variants = append(variants, v)
	}
	return variants
}

func (v *variant) root() *variant {
	for v.linked != nil {
		v.linked = cmp.Or(v.linked.linked, v.linked)
		v = v.linked
	}
	return v
}

func (v *variant) link(other *variant) {
	if a, b := v.root(), other.root(); a != b {
		b.linked = a
	}
}

// measureEffects compares each variant with the one before it in each bucket,
// or the nearest one before it that has cells in common with it.
func measureEffects(variants []*variant, threshold float64) []*Effect {
	type scope struct {
		SettingChange
		subjectName string
	}
	var tallies []*tally
	index := map[scope]*tally{}
	for _, b := range buckets(variants) {
		b.sort()
		for i, to := range b.variants {
			for _, from := range slices.Backward(b.variants[max(0, i-lookBack):i]) {
				changed, unknown := changesBetween(from.profile, to.profile)
				if len(changed) != 1 || len(unknown) > 0 {
					continue
				}
				at := scope{changed[0], setup.Model(from.Run).Key + " " + setup.Machine(from.Run).Key}
				paired := pairUp(from.runs, to.runs, threshold, func(d *Difference) {
					if index[at] == nil {
						index[at] = newTally(changed[0], setup.Title(from.Run))
						tallies = append(tallies, index[at])
					}
					index[at].add(d)
				})
				if paired {
					from.link(to)
					break
				}
			}
		}
	}
	effects := make([]*Effect, len(tallies))
	for i, t := range tallies {
		effects[i] = t.effect(threshold)
	}
	return effects
}

// pairUp matches runs one to one, so that no run counts twice as support, and
// reports whether it found any pair with a cell in common.
func pairUp(before, after []*run.Run, threshold float64, found func(*Difference)) bool {
	free := slices.Clone(after)
	for _, a := range before {
		for i, b := range free[:min(len(free), lookBack)] {
			if d := Diff(a, b, threshold); d.Comparable() {
				found(d)
				copy(free[1:], free[:i])
				free = free[1:]
				break
			}
		}
	}
	return len(free) < len(after)
}

// confounded compares each variant with the most similar of the recent ones
// that no chain of comparisons connects it with.
func confounded(variants []*variant, threshold float64) []Confounded {
	type option struct {
		*variant
		Confounded
	}
	var list []Confounded
	for i, to := range variants {
		var options []option
		for _, from := range slices.Backward(variants[max(0, i-lookBack):i]) {
			if from.root() != to.root() {
				changed, unknown := changesBetween(from.profile, to.profile)
				if len(changed) > 0 && len(changed)+len(unknown) > 1 {
					options = append(options, option{from, Confounded{Changed: changed, Unknown: unknown}})
				}
			}
		}
		slices.SortStableFunc(options, func(a, b option) int { return len(a.Changed) - len(b.Changed) })
		for _, o := range options {
			if d := Diff(o.runs[0], to.runs[0], threshold); d.Comparable() {
				o.Comparison = gist(d)
				list = append(list, o.Confounded)
				o.link(to)
				break
			}
		}
	}
	return list
}
