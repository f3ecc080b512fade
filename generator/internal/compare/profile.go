package compare

import (
	"cmp"
	"slices"
	"strings"

	"benchsite/generator/internal/run"
	"benchsite/generator/internal/setup"
)

// A subject is what stays the same while settings vary: only runs of one
// subject say anything about a setting.
type subject struct{ model, device, engine, tool string }

// A profile is a run's setup, prepared for matching with others of its subject.
type profile struct {
	*run.Run
	subject  subject
	settings []setup.Setting
	factors  []factor // by name
}

// subjects returns the profiles of the runs that qualify and name their model,
// grouped by subject, and their number.
func subjects(runs []*run.Run, qualifies func(*run.Run) bool) (groups [][]*profile, count int) {
	var all []*profile
	for _, r := range runs {
		if r.Model.Label() != "" && qualifies(r) {
			all = append(all, profileOf(r))
		}
	}
	groups = setup.Grouped(all, func(p *profile) subject { return p.subject })
	for _, group := range groups {
		varies := disputed(group)
		for _, p := range group {
			p.factors = factorsOf(slices.DeleteFunc(p.settings, func(s setup.Setting) bool { return s.Group.Described() && !varies[s.Name] }))
		}
	}
	return groups, len(all)
}

func profileOf(r *run.Run) *profile {
	p := &profile{Run: r, subject: subject{tool: r.Tool.Name}, settings: slices.DeleteFunc(setup.Of(r).Settings, func(s setup.Setting) bool { return s.Incidental })}
	for _, s := range p.settings {
		switch s.Name {
		case setup.SettingEngine:
			p.subject.engine = s.Key
		case setup.SettingGPU, setup.SettingCPU:
			p.subject.device = cmp.Or(p.subject.device, s.Key)
		case setup.SettingModel:
			p.subject.model = setup.Family(r)
		}
	}
	return p
}

// disputed returns the facts about model, hardware and engine that tell runs of
// a subject apart. One on which all runs that record it agree does not, so a file
// that happens to lack the engine's version still counts, under a warning. People
// often state a power limit or a quantization only when they change it.
func disputed(group []*profile) map[string]bool {
	varies := map[string]bool{setup.SettingPowerLimit: true, setup.SettingQuantization: true}
	first := map[string]string{}
	for _, p := range group {
		for _, s := range p.settings {
			if !s.Group.Described() {
				break
			}
			if key, seen := first[s.Name]; !seen {
				first[s.Name] = s.Key
			} else if key != s.Key {
				varies[s.Name] = true
			}
		}
	}
	return varies
}

// factorsOf sorts settings into factors.
func factorsOf(settings []setup.Setting) []factor {
	slices.SortStableFunc(settings, func(a, b setup.Setting) int {
		x, y := factorName(a), factorName(b)
		return cmp.Or(cmp.Compare(x, y), cmp.Compare(oneIf(b.Name == y), oneIf(a.Name == x)))
	})
	factors := make([]factor, 0, len(settings))
	for i, s := range settings {
		if name := factorName(s); i == 0 || name != factors[len(factors)-1].name {
			factors = append(factors, factor{name: name})
		}
		f := &factors[len(factors)-1]
		f.key, f.settings = f.key+s.Name+"\x00"+s.Key+"\x00", settings[i-len(f.settings):i+1]
	}
	return factors
}

// identity returns a string that is equal for equal factors, apart from the ignored.
func (p *profile) identity(ignored ...string) string {
	var b strings.Builder
	for _, f := range p.factors {
		if !slices.Contains(ignored, f.name) {
			b.WriteString(f.key)
		}
	}
	return b.String()
}

// factor returns the factor of that name, which has no settings when p lacks it.
func (p *profile) factor(name string) factor {
	i, ok := slices.BinarySearchFunc(p.factors, name, func(f factor, name string) int { return cmp.Compare(f.name, name) })
	if !ok {
		return factor{name: name}
	}
	return p.factors[i]
}
