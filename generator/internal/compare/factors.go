package compare

import (
	"cmp"
	"slices"
	"strings"

	"benchsite/generator/internal/setup"
)

// A factor is one decision that someone made about a setup, with the settings
// that follow from it: a new engine version brings a new image, and a flag that
// takes JSON brings all its keys.
type factor struct {
	name     string
	key      string          // equal when all its settings are
	settings []setup.Setting // the one that says most first
}

// follows maps a setting to the one whose change also changes it.
var follows = map[string]string{
	setup.SettingBuild: setup.SettingVersion,
	setup.SettingModel: setup.SettingQuantization, setup.SettingRepo: setup.SettingQuantization, setup.SettingRevision: setup.SettingQuantization,
	"quantization": setup.SettingQuantization,
}

func factorName(s setup.Setting) string {
	if leader, ok := follows[s.Name]; ok {
		return leader
	}
	if flag, _, _ := strings.Cut(s.Name, "."); s.Group == setup.GroupLaunch && flag != "env" {
		return flag
	}
	return s.Name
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
	follower := f.name == setup.SettingVersion || f.name == setup.SettingQuantization
	if !follower && all[0].Group == setup.GroupLaunch && (f.key == "" || to.key == "") {
		return []SettingChange{{f.name, f.name, f.whole(), to.whole()}}
	}
	var found []SettingChange
	for _, s := range all {
		x, inFrom := f.setting(s.Name)
		y, inTo := to.setting(s.Name)
		change := SettingChange{s.Name, s.Label, x.Value, y.Value}
		differs := inFrom && inTo && x.Key != y.Key || inFrom != inTo && s.Group == setup.GroupLaunch
		if differs && !slices.Contains(found, change) {
			if found = append(found, change); follower {
				break
			}
		}
	}
	return found
}

func (f factor) setting(name string) (setup.Setting, bool) {
	if i := slices.IndexFunc(f.settings, func(s setup.Setting) bool { return s.Name == name }); i >= 0 {
		return f.settings[i], true
	}
	return setup.Setting{}, false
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
