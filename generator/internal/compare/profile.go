package compare

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"benchsite/generator/internal/run"
)

// A subject is what stays the same while settings vary: only runs of one
// subject say anything about a setting.
type subject struct{ model, device, engine, tool string }

// A profile is a run's setup, prepared for matching with others of its subject.
type profile struct {
	*run.Run
	subject  subject
	settings []Setting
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
	groups = grouped(all, func(p *profile) subject { return p.subject })
	for _, group := range groups {
		varies := disputed(group)
		for _, p := range group {
			p.factors = factorsOf(slices.DeleteFunc(p.settings, func(s Setting) bool { return s.Group != GroupLaunch && !varies[s.Name] }))
		}
	}
	return groups, len(all)
}

func profileOf(r *run.Run) *profile {
	p := &profile{Run: r, subject: subject{tool: r.Tool.Name}, settings: Settings(r)}
	for _, s := range p.settings {
		switch s.Name {
		case SettingEngine:
			p.subject.engine = s.Key
		case SettingGPU, SettingCPU:
			p.subject.device = cmp.Or(p.subject.device, s.Key)
		case SettingModel:
			p.subject.model = unquantized(s.Key, r.Engine.Quantization)
		}
	}
	return p
}

// disputed returns the facts about model, hardware and engine that tell runs of
// a subject apart. One on which all runs that record it agree does not, so a file
// that happens to lack the engine's version still counts, under a warning. People
// often state a power limit or a quantization only when they change it.
func disputed(group []*profile) map[string]bool {
	varies := map[string]bool{SettingPowerLimit: true, SettingQuantization: true}
	first := map[string]string{}
	for _, p := range group {
		for _, s := range p.settings {
			if s.Group == GroupLaunch {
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
func factorsOf(settings []Setting) []factor {
	slices.SortStableFunc(settings, func(a, b Setting) int {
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

// unquantized drops from a model's key the words that name its quantization, so
// that "llama-8b-fp8" and "llama-8b-awq" are one model with a setting changed.
func unquantized(model, quantization string) string {
	if dropped := strings.Join(words(quantization), "-"); dropped != "" {
		model = strings.Trim(strings.Replace("-"+model+"-", "-"+dropped+"-", "-", 1), "-")
	}
	return quantizationSuffix.ReplaceAllString(model, "")
}

var quantizationSuffix = regexp.MustCompile(`(?:-(?:gguf|awq|gptq|exl[23]|(?:nv|mx)?fp(?:4|8|16)|bf16|int[48]|w\d+a\d+|[48]bit))+$`)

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

// SetupLabel names what a run served and with what: "Qwen3-8B on RTX 3090, vLLM".
func SetupLabel(r *run.Run) string {
	label := Model(r).Label
	if machine := Machine(r).Label; machine != "" {
		label += " on " + machine
	}
	if engine := Engine(r).Label; engine != "" {
		label += ", " + engine
	}
	return label
}

// grouped splits items by key. Groups and their members keep the order of items.
func grouped[T any, K comparable](items []T, key func(T) K) [][]T {
	var groups [][]T
	index := map[K]int{}
	for _, item := range items {
		k := key(item)
		i, ok := index[k]
		if !ok {
			i, index[k], groups = len(groups), len(groups), append(groups, nil)
		}
		groups[i] = append(groups[i], item)
	}
	return groups
}
