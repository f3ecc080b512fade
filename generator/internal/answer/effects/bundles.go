package effects

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"benchsite/generator/internal/answer/subject"
	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/setup"
)

// A bundle is settings that only ever change together, and so are one decision.
type bundle struct {
	// parts are those that count as changes, and all adds those that merely follow
	// from them, as a flag does from the variable of a sweep.
	parts, all []string
}

// bundled returns, for each subject, the bundle of each setting that is in one.
// Two flags that changed at once a single time may be two decisions, so they
// must have done it again, or be twins.
func bundled(subjects [][]*config) []map[string]*bundle {
	found, evidence := make([][]*bundle, len(subjects)), map[string]int{}
	for i, configs := range subjects {
		for _, group := range lists.Grouped(patterns(configs), func(p pattern) string { return p.classes }) {
			if b, times := newBundle(group, configs); b != nil {
				found[i] = append(found[i], b)
				evidence[fmt.Sprint(b.parts)] += times
			}
		}
	}
	bundles := make([]map[string]*bundle, len(subjects))
	for i := range subjects {
		bundles[i] = map[string]*bundle{}
		for _, b := range found[i] {
			for _, flag := range b.all {
				if len(b.parts) == 1 || evidence[fmt.Sprint(b.parts)] > 1 {
					bundles[i][flag] = b
				}
			}
		}
	}
	return bundles
}

// newBundle also returns how often its parts changed together, with one more for
// twins. A fact such as the version is never bundled with a choice.
func newBundle(group []pattern, configs []*config) (b *bundle, times int) {
	if len(group) < 2 {
		return nil, 0
	}
	b = &bundle{all: lists.Mapped(group, func(p pattern) string { return p.flag })}
	other := slices.IndexFunc(group[0].values, func(key string) bool { return key != group[0].values[0] })
	for _, p := range setup.Diff(configs[0].Setup, configs[other].Setup).Changes {
		if flag := setup.Flag(p.Group, p.Name); slices.Contains(b.all, flag) {
			if p.Group.Described() {
				return nil, 0
			}
			b.parts = append(b.parts, flag)
		}
	}
	if len(b.parts) == 0 {
		return nil, 0
	}
	slices.Sort(b.parts)
	twins := !slices.ContainsFunc(group[1:], func(p pattern) bool { return !p.twinOf(group[0]) })
	return b, group[0].changes + lists.OneIf(twins)
}

// A pattern is how a setting or a JSON flag varies over the configs of a subject.
type pattern struct {
	flag    string
	values  []string
	classes string // equal between two flags that always change together
	changes int    // how many configs lack its commonest value
}

func patterns(configs []*config) []pattern {
	const mostVarying = 256 // keeps the search linear when every run brings a flag of its own
	varying, uses := map[string]bool{}, hashCounts(configs)
	for _, c := range configs {
		for _, s := range c.Hashed {
			if uses[s.Hash] < len(configs) && len(varying) < mostVarying {
				varying[subject.FlagOf(s.Setting)] = true
			}
		}
	}
	var list []pattern
	for _, flag := range slices.Sorted(maps.Keys(varying)) {
		p := pattern{flag: flag, changes: len(configs)}
		classes, first, counts := make([]int, len(configs)), map[string]int{}, map[string]int{}
		for i, c := range configs {
			key := c.Choice(flag).Key
			if counts[key] == 0 {
				first[key] = i
			}
			counts[key]++
			classes[i] = first[key]
			p.values = append(p.values, key)
			p.changes = min(p.changes, len(configs)-counts[key])
		}
		if p.changes > 0 {
			p.classes = fmt.Sprint(classes)
			list = append(list, p)
		}
	}
	return list
}

// hashCounts counts the configs that have each value of each setting.
func hashCounts(configs []*config) map[uint64]int {
	counts := map[uint64]int{}
	for _, c := range configs {
		for _, s := range c.Hashed {
			counts[s.Hash]++
		}
	}
	return counts
}

// twinOf reports whether two flags always hold the same value and differ only in
// the last of three or more words, as cache-type-k and cache-type-v do.
func (p pattern) twinOf(other pattern) bool {
	stem := func(name string) string { return name[:max(0, strings.LastIndex(name, "-"))] }
	return strings.Contains(stem(p.flag), "-") && stem(p.flag) == stem(other.flag) && slices.Equal(p.values, other.values)
}
