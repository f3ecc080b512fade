package compare

import (
	"cmp"
	"slices"
	"strings"

	"benchsite/generator/internal/run"
	"benchsite/generator/internal/units"
)

// Labels names each of runs by what sets it apart from the others, as in
// "vLLM · max-num-seqs 64". A run with a title of its own keeps it, one that
// no few settings single out adds the end of its id, and no two labels are equal.
func Labels(runs []*run.Run) []string {
	all := make([]*labelled, len(runs))
	for i, r := range runs {
		all[i] = &labelled{traits: traits(r), launched: HasLaunch(r)}
	}
	tellApart(all)
	labels, sharing := make([]string, len(runs)), map[string][]int{}
	for i, r := range runs {
		labels[i] = cmp.Or(r.Title, strings.Join(all[i].parts, " · "))
		if len(runs) == 1 {
			labels[i] = r.Heading()
		}
		sharing[labels[i]] = append(sharing[labels[i]], i)
	}
	for label, indexes := range sharing {
		if label != "" && len(indexes) == 1 {
			continue
		}
		ids := make([]string, len(indexes))
		for j, i := range indexes {
			ids[j] = runs[i].ID
		}
		for j, words := range tellingWords(ids) {
			labels[indexes[j]] = strings.TrimPrefix(label+" · "+words, " · ")
		}
	}
	return labels
}

// tellingWords shortens distinct ids to the parts that keep them distinct. Long
// ids come from deep folders, so it is their beginnings that say least.
func tellingWords(ids []string) []string {
	const longID, leastWords = 24, 3
	words, longest := make([][]string, len(ids)), 0
	for i, id := range ids {
		words[i] = strings.Split(id, "-")
		longest = max(longest, len(words[i]))
	}
	short := slices.Clone(ids)
	for n := longest - 1; n >= leastWords; n-- {
		tails, uses := make([]string, len(ids)), map[string]int{}
		for i := range ids {
			tails[i] = strings.Join(words[i][max(0, len(words[i])-n):], "-")
			uses[tails[i]]++
		}
		for i, id := range ids {
			if uses[tails[i]] == 1 && len(id) > longID && len(short[i]) > longID && len(words[i]) > n {
				short[i] = "…" + tails[i]
			}
		}
	}
	return short
}

// A trait is a setting as a label spells it.
type trait struct {
	order     int // the lower, the more it tells a reader
	key, text string
}

type labelled struct {
	traits   map[string]trait
	parts    []string
	launched bool // its launch is recorded, so a flag that it lacks was not set
}

// The settings that a label prefers, before and after the launch settings.
var (
	leadingTraits  = []string{SettingModel, SettingGPU, SettingEngine, SettingQuantization, SettingVersion, SettingPowerLimit}
	trailingTraits = []string{SettingBackend, SettingBuild, SettingRevision, SettingDriver, SettingCPU}
)

func traits(r *run.Run) map[string]trait {
	list := map[string]trait{}
	for _, s := range Settings(r) {
		t := trait{key: s.Key, text: s.Value}
		if s.Group == GroupLaunch {
			t.order, t.text = len(leadingTraits), strings.TrimSuffix(s.Name+" "+s.Value, " true")
		} else if t.order = slices.Index(leadingTraits, s.Name); t.order < 0 {
			if !slices.Contains(trailingTraits, s.Name) {
				continue
			}
			t.order = len(leadingTraits) + 1
		}
		switch s.Name {
		case SettingGPU:
			machine := Machine(r)
			t.key, t.text = machine.Key, machine.Label
		case SettingVersion:
			t.text = strings.TrimSpace(Engine(r).Label + " " + units.CutEnd(s.Value, 18))
		case SettingPowerLimit:
			t.text += " W"
		case SettingDriver:
			t.text = "driver " + s.Value
		}
		list[s.Name] = t
	}
	return list
}

// tellApart splits a group by the most telling trait that varies in it, and
// then each part in turn, until labels would grow too long to help.
func tellApart(group []*labelled) {
	const mostParts = 4
	if len(group) < 2 || len(group[0].parts) == mostParts {
		return
	}
	name, ok := varying(group)
	if !ok {
		return
	}
	parts := map[string][]*labelled{}
	for _, l := range group {
		t, has := l.traits[name]
		if has {
			l.parts = append(withoutPrefixOf(l.parts, t.text), t.text)
		} else if l.launched && !slices.Contains(leadingTraits, name) && !slices.Contains(trailingTraits, name) {
			l.parts = append(l.parts, "no "+name)
		}
		delete(l.traits, name)
		parts[t.key] = append(parts[t.key], l)
	}
	for _, part := range parts {
		tellApart(part)
	}
}

// withoutPrefixOf drops the "vLLM" that "vLLM 0.32.0" would repeat.
func withoutPrefixOf(parts []string, text string) []string {
	return slices.DeleteFunc(parts, func(part string) bool { return strings.HasPrefix(text, part+" ") })
}

// varying returns the most telling trait that the group does not agree on.
func varying(group []*labelled) (name string, ok bool) {
	order := 0
	consider := func(traits, others map[string]trait) {
		for n, t := range traits {
			if other, has := others[n]; has && other.key == t.key {
				continue
			}
			if !ok || t.order < order || t.order == order && n < name {
				name, order, ok = n, t.order, true
			}
		}
	}
	for _, l := range group[1:] {
		consider(l.traits, group[0].traits)
		consider(group[0].traits, l.traits)
	}
	return name, ok
}
