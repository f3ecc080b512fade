package compare

import (
	"cmp"
	"hash/maphash"
	"slices"

	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/setup"
)

// This index finds the runs that may differ in one decision without comparing
// all pairs. What does differ between two of them is for [setup.Diff] to say.

// A subject is the runs of one model, device, engine and tool. Only those say
// anything about a setting.
type subject struct {
	members []*member
	setups  map[*run.Run]*setup.Setup
	// disputed holds the facts about model, hardware and engine that tell the
	// members apart. One on which all that record it agree does not, so a file
	// that happens to lack the engine's version still counts, under a warning.
	disputed map[string]bool
}

// A member is a run of a subject.
type member struct {
	*setup.Setup
	settings []hashed // those that can tell it from other members
	// sum adds up their hashes, so that leaving one out is a subtraction.
	sum uint64
}

type hashed struct {
	*setup.Setting
	hash uint64
}

// subjects groups the runs that qualify and name their model.
func subjects(runs []*run.Run, qualifies func(*run.Run) bool) []*subject {
	runs = slices.DeleteFunc(slices.Clone(runs), func(r *run.Run) bool { return r.Model.Label() == "" || !qualifies(r) })
	var list []*subject
	for _, group := range lists.Grouped(runs, func(r *run.Run) [4]string {
		return [4]string{setup.Family(r), cmp.Or(setup.GPU(r).Key, r.Hardware.CPU), setup.Engine(r).Key, r.Tool.Name}
	}) {
		if len(group) > 1 {
			list = append(list, newSubject(group))
		}
	}
	return list
}

func newSubject(runs []*run.Run) *subject {
	// People often state a power limit or a quantization only when they change it.
	sub := &subject{disputed: map[string]bool{setup.SettingPowerLimit: true, setup.SettingQuantization: true}}
	sub.setups = make(map[*run.Run]*setup.Setup, len(runs))
	first := map[string]string{}
	for _, r := range runs {
		m := &member{Setup: setup.Of(r)}
		sub.members, sub.setups[r] = append(sub.members, m), m.Setup
		for _, s := range m.Settings {
			if !s.Group.Described() {
				break
			}
			if key, seen := first[s.Name]; !seen {
				first[s.Name] = s.Key
			} else if key != s.Key {
				sub.disputed[s.Name] = true
			}
		}
	}
	seed := maphash.MakeSeed()
	for _, m := range sub.members {
		m.settings = make([]hashed, 0, len(m.Settings))
		for i := range m.Settings {
			if s := &m.Settings[i]; !s.Incidental && (!s.Group.Described() || sub.disputed[s.Name]) {
				hash := maphash.Comparable(seed, [2]string{s.Name, s.Key})
				m.settings, m.sum = append(m.settings, hashed{s, hash}), m.sum+hash
			}
		}
	}
	return sub
}

// diff is [Diff] for two of the subject's runs.
func (sub *subject) diff(a, b *run.Run, threshold float64) *Difference {
	return Rules{Threshold: threshold}.judge(sub.setups[a], sub.setups[b])
}

// without returns the member's sum less some settings.
func (m *member) without(left func(*setup.Setting) bool) uint64 {
	sum := m.sum
	for _, s := range m.settings {
		if left(s.Setting) {
			sum -= s.hash
		}
	}
	return sum
}

// follows reports whether a setting changes when the named one does.
func follows(s *setup.Setting, leader string) bool {
	// A model's name often holds its quantization, so either may bring the other.
	renamed := s.Name == setup.SettingModel && leader == setup.SettingQuantization ||
		s.Name == setup.SettingQuantization && leader == setup.SettingModel
	return renamed || slices.Contains(setup.Follows[s.Name], leader)
}

// doubts returns what is unknown between two members and may well have changed.
func (sub *subject) doubts(d *setup.Difference) []setup.Pair {
	return slices.DeleteFunc(slices.Clone(d.Unknown), func(p setup.Pair) bool {
		explained := slices.ContainsFunc(d.Changes, func(change setup.Pair) bool { return follows(&setup.Setting{Name: p.Name}, change.Name) })
		return explained || p.Group.Described() && !sub.disputed[p.Name]
	})
}

// A config is the members of a subject that have the same settings.
type config struct {
	*member // the first in the order of versions and dates
	subject *subject
	runs    []*run.Run // in the order of [byEvidence]
	// joined leads towards the config that stands for all those that
	// comparisons connect this one with. It is nil in that config.
	joined *config
}

// configs returns the subject's configs in the order of versions and dates.
func (sub *subject) configs() []*config {
	members := lists.Mapped(inOrder(sub.members), func(m moment) *member { return m.member })
	var configs []*config
	for _, same := range lists.Grouped(members, func(m *member) uint64 { return m.sum }) {
		c := &config{member: same[0], subject: sub}
		for _, m := range slices.Backward(same) {
			c.runs = append(c.runs, m.Run)
		}
		slices.SortStableFunc(c.runs, byEvidence)
		configs = append(configs, c)
	}
	return configs
}

// byEvidence orders runs by variant, and then the one with most cells first.
func byEvidence(a, b *run.Run) int {
	return cmp.Or(cmp.Compare(a.Variant, b.Variant), len(b.Measurements)-len(a.Measurements))
}

// namesakes returns the runs of a list in the order of [byEvidence] that have a variant.
func namesakes(runs []*run.Run, variant string) []*run.Run {
	place := func(variant string) int {
		i, _ := slices.BinarySearchFunc(runs, variant, func(r *run.Run, v string) int { return cmp.Compare(r.Variant, v) })
		return i
	}
	return runs[place(variant):place(variant+"\x00")]
}

func (c *config) root() *config {
	for c.joined != nil {
		c.joined = cmp.Or(c.joined.joined, c.joined)
		c = c.joined
	}
	return c
}

func (c *config) join(other *config) {
	if a, b := c.root(), other.root(); a != b {
		b.joined = a
	}
}
