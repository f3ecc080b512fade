package compare

import (
	"cmp"
	"slices"
	"strings"

	"benchsite/generator/internal/run"
)

// A factor is one decision that someone made about a setup, with the settings
// that follow from it: a new engine version brings a new image, and a flag that
// takes JSON brings all its keys.
type factor struct {
	name     string
	key      string    // equal when all its settings are
	settings []Setting // the one that says most first
}

// follows maps a setting to the one whose change also changes it.
var follows = map[string]string{
	SettingBuild: SettingVersion, "image": SettingVersion,
	SettingModel: SettingQuantization, SettingRepo: SettingQuantization, SettingRevision: SettingQuantization,
	"model": SettingQuantization, "quantization": SettingQuantization,
}

func factorName(s Setting) string {
	if leader, ok := follows[s.Name]; ok {
		return leader
	}
	if flag, _, _ := strings.Cut(s.Name, "."); s.Group == GroupLaunch && flag != "env" {
		return flag
	}
	return s.Name
}

// A subject is what stays the same while settings vary: only runs of one
// subject say anything about a setting.
type subject struct{ model, device, engine, tool string }

// A profile is a run's setup, prepared for matching with others.
type profile struct {
	*run.Run
	subject subject
	factors []factor // by name
}

func profileOf(r *run.Run) profile {
	type member struct {
		factor string
		Setting
	}
	p := profile{Run: r, subject: subject{tool: r.Tool.Name}}
	settings := Settings(r)
	members := make([]member, 0, len(settings))
	for _, s := range settings {
		switch s.Name {
		case SettingEngine:
			p.subject.engine = s.Key
			continue
		case SettingGPU:
			p.subject.device = s.Key
			continue
		case SettingCPU:
			p.subject.device = cmp.Or(p.subject.device, s.Key)
		case SettingModel:
			p.subject.model = unquantized(s.Key, r.Engine.Quantization)
		}
		members = append(members, member{factorName(s), s})
	}
	slices.SortStableFunc(members, func(a, b member) int {
		return cmp.Or(cmp.Compare(a.factor, b.factor), cmp.Compare(oneIf(b.Name == b.factor), oneIf(a.Name == a.factor)))
	})
	p.factors = make([]factor, 0, len(members))
	for i, m := range members {
		settings[i] = m.Setting
		if i == 0 || m.factor != members[i-1].factor {
			p.factors = append(p.factors, factor{name: m.factor})
		}
		f := &p.factors[len(p.factors)-1]
		f.key, f.settings = f.key+m.Name+"\x00"+m.Key+"\x00", settings[i-len(f.settings):i+1]
	}
	return p
}

// unquantized drops from a model's key the words that name its quantization, so
// that "llama-8b-fp8" and "llama-8b-awq" are one model with a setting changed.
func unquantized(model, quantization string) string {
	if dropped := strings.Join(words(quantization), "-"); dropped != "" {
		model = strings.Trim(strings.Replace("-"+model+"-", "-"+dropped+"-", "-", 1), "-")
	}
	return strings.TrimSuffix(model, "-gguf")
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

// A SettingChange is one setting going from one value to another. An empty value is a
// launch flag that was not set.
type SettingChange struct {
	Name  string `json:"name"`
	Label string `json:"-"`
	From  string `json:"from"`
	To    string `json:"to"`
}

// Values returns the two values for people: "not set → 3".
func (s SettingChange) Values() string {
	return cmp.Or(s.From, "not set") + " → " + cmp.Or(s.To, "not set")
}

func (s SettingChange) String() string { return s.Label + " " + s.Values() }

// changesBetween lists the decisions that differ between two setups, and the labels of
// those that only one of them records.
func changesBetween(a, b *profile) (changed []SettingChange, unknown []string) {
	add := func(x, y factor) {
		if x.key == y.key {
			return
		}
		found := x.changesTo(y)
		if changed = append(changed, found...); len(found) == 0 {
			unknown = append(unknown, x.unmatched(y))
		}
	}
	for _, f := range a.factors {
		add(f, b.factor(f.name))
	}
	for _, f := range b.factors {
		if missing := a.factor(f.name); missing.key == "" {
			add(missing, f)
		}
	}
	return changed, unknown
}

// changesTo describes how a factor changed. That takes several changes only when
// several keys of one JSON flag did, and none when one side is merely unknown.
func (f factor) changesTo(to factor) []SettingChange {
	all := slices.Concat(f.settings, to.settings)
	follower := f.name == SettingVersion || f.name == SettingQuantization
	if !follower && all[0].Group == GroupLaunch && (f.key == "" || to.key == "") {
		return []SettingChange{{f.name, f.name, f.whole(), to.whole()}}
	}
	var found []SettingChange
	for _, s := range all {
		x, inFrom := f.setting(s.Name)
		y, inTo := to.setting(s.Name)
		change := SettingChange{s.Name, s.Label, x.Value, y.Value}
		differs := inFrom && inTo && x.Key != y.Key || inFrom != inTo && s.Group == GroupLaunch
		if differs && !slices.Contains(found, change) {
			if found = append(found, change); follower {
				break
			}
		}
	}
	return found
}

func (f factor) setting(name string) (Setting, bool) {
	if i := slices.IndexFunc(f.settings, func(s Setting) bool { return s.Name == name }); i >= 0 {
		return f.settings[i], true
	}
	return Setting{}, false
}

// unmatched returns the label of a setting that only one of two factors has.
func (f factor) unmatched(other factor) string {
	for _, s := range slices.Concat(f.settings, other.settings) {
		_, here := f.setting(s.Name)
		if _, there := other.setting(s.Name); here != there {
			return s.Label
		}
	}
	return f.name
}

// whole returns a flag's value, with its keys if it has any: "method=mtp, n=3".
func (f factor) whole() string {
	parts := make([]string, len(f.settings))
	for i, s := range f.settings {
		parts[i] = cmp.Or(s.Value, `""`)
		if key, nested := strings.CutPrefix(s.Name, f.name+"."); nested {
			parts[i] = key + "=" + parts[i]
		}
	}
	return strings.Join(parts, ", ")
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

// profiles returns the profiles of the runs that name their model and qualify.
func profiles(runs []*run.Run, qualifies func(*run.Run) bool) []*profile {
	var list []*profile
	for _, r := range runs {
		if r.Model.Label() != "" && qualifies(r) {
			p := profileOf(r)
			list = append(list, &p)
		}
	}
	return list
}
