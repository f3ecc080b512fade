package subject

import (
	"cmp"
	"hash/maphash"
	"slices"

	"benchsite/generator/internal/answer/diff"
	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/setup"
)

// This index finds the runs that may differ in one decision without comparing
// all pairs. What does differ between two of them is for [setup.Diff] to say.

// A Subject is the runs of one model, device, engine and tool. Only those say
// anything about a setting.
type Subject struct {
	Members []*Member
	setups  map[*run.Run]*setup.Setup
	// disputed holds the facts about model, hardware and engine that tell the
	// members apart. One on which all that record it agree does not, so a file
	// that happens to lack the engine's version still counts, under a warning.
	disputed map[string]bool
}

// A Member is a run of a subject.
type Member struct {
	*setup.Setup
	Hashed []hashed // the settings that can tell it from other members
	// Sum adds up their hashes, so that leaving one out is a subtraction.
	Sum uint64
}

type hashed struct {
	*setup.Setting
	Hash uint64
}

// Group groups the runs that qualify and name their model.
func Group(runs []*run.Run, qualifies func(*run.Run) bool) []*Subject {
	runs = slices.DeleteFunc(slices.Clone(runs), func(r *run.Run) bool { return r.Model.Label() == "" || !qualifies(r) })
	var list []*Subject
	for _, group := range lists.Grouped(runs, func(r *run.Run) [4]string {
		return [4]string{setup.Family(r), cmp.Or(setup.GPU(r).Key, r.Hardware.CPU), setup.Engine(r).Key, r.Tool.Name}
	}) {
		if len(group) > 1 {
			list = append(list, newSubject(group))
		}
	}
	return list
}

func newSubject(runs []*run.Run) *Subject {
	// People often state a power limit or a quantization only when they change it.
	sub := &Subject{disputed: map[string]bool{setup.SettingPowerLimit: true, setup.SettingQuantization: true}}
	sub.setups = make(map[*run.Run]*setup.Setup, len(runs))
	first := map[string]string{}
	for _, r := range runs {
		m := &Member{Setup: setup.Of(r)}
		sub.Members, sub.setups[r] = append(sub.Members, m), m.Setup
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
	for _, m := range sub.Members {
		m.Hashed = make([]hashed, 0, len(m.Settings))
		for i := range m.Settings {
			if s := &m.Settings[i]; !s.Incidental && (!s.Group.Described() || sub.disputed[s.Name]) {
				hash := maphash.Comparable(seed, [2]string{s.Name, s.Key})
				m.Hashed, m.Sum = append(m.Hashed, hashed{s, hash}), m.Sum+hash
			}
		}
	}
	return sub
}

// Diff compares two of the subject's runs.
func (sub *Subject) Diff(a, b *run.Run, threshold float64) *diff.Difference {
	return diff.Rules{Threshold: threshold}.Between(sub.setups[a], sub.setups[b])
}

// Without returns the member's sum less some settings.
func (m *Member) Without(left func(*setup.Setting) bool) uint64 {
	sum := m.Sum
	for _, s := range m.Hashed {
		if left(s.Setting) {
			sum -= s.Hash
		}
	}
	return sum
}

// Follows reports whether a setting changes when the named one does.
func Follows(s *setup.Setting, leader string) bool {
	// A model's name often holds its quantization, so either may bring the other.
	renamed := s.Name == setup.SettingModel && leader == setup.SettingQuantization ||
		s.Name == setup.SettingQuantization && leader == setup.SettingModel
	return renamed || slices.Contains(setup.Follows[s.Name], leader)
}

// Doubts returns what is unknown between two members and may well have changed.
func (sub *Subject) Doubts(d *setup.Difference) []setup.Pair {
	return slices.DeleteFunc(slices.Clone(d.Unknown), func(p setup.Pair) bool {
		explained := slices.ContainsFunc(d.Changes, func(change setup.Pair) bool { return Follows(&setup.Setting{Name: p.Name}, change.Name) })
		return explained || p.Group.Described() && !sub.disputed[p.Name]
	})
}

// FlagOf returns the flag that a setting is, or is a key of.
func FlagOf(s *setup.Setting) string { return setup.Flag(s.Group, s.Name) }

// Choice returns the value of a setting, or of all the keys of a JSON flag.
func (m *Member) Choice(flag string) (chosen setup.Name) {
	for _, s := range m.Hashed {
		if FlagOf(s.Setting) != flag {
			continue
		}
		prefix := ""
		if s.Name != flag {
			prefix = s.Name[len(flag)+1:] + "="
		}
		if chosen.Key != "" {
			prefix = ", " + prefix
		}
		chosen.Key += prefix + cmp.Or(s.Key, `""`)
		chosen.Label += prefix + cmp.Or(s.Value, `""`)
	}
	return chosen
}

// HasSettings reports whether a run records a launch or its owner's settings.
func HasSettings(r *run.Run) bool { return setup.HasLaunch(r) || len(r.Settings) > 0 }
