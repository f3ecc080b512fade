package effects

import (
	"cmp"
	"slices"
	"strings"

	"benchsite/generator/internal/answer/subject"
	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/setup"
)

// A decision is one thing that someone chose: a setting, a JSON flag with its
// keys, or several settings that only ever change together.
type decision struct {
	name, label string
	parts       []string // the names of its settings or flags
	values      []*value // in their order
	sweeps      []*sweep

	byKey map[string]*value
}

// A value is one choice of a decision.
type value struct {
	label  string // empty for a flag that is not set
	first  *subject.Member
	place  int      // among the decision's values
	sweeps []*sweep // those that have it
}

// A sweep is the configs of a subject that differ in one decision and in nothing else.
type sweep struct {
	subject *subject.Subject
	sides   map[*value]*side
}

// A side is the runs of a sweep that have one value.
type side struct {
	configs []*config
	runs    []*run.Run // in the order of [byEvidence]
}

// decisions returns what varies alone somewhere among the configs of each subject.
func decisions(subjects [][]*config) []*decision {
	bundles := bundled(subjects)
	var list []*decision
	byName := map[string]*decision{}
	for i, configs := range subjects {
		for _, found := range sweepsOf(configs, bundles[i]) {
			name := strings.Join(found.parts, " + ")
			if byName[name] == nil {
				byName[name] = &decision{name: name, parts: found.parts, byKey: map[string]*value{}}
				list = append(list, byName[name])
			}
			byName[name].add(found.configs)
		}
	}
	for _, d := range list {
		d.sortValues()
	}
	return list
}

// candidates are configs whose settings are equal apart from those of one decision.
type candidates struct {
	parts   []string
	configs []*config
}

// sweepsOf indexes configs by all their settings but one decision's.
func sweepsOf(configs []*config, bundles map[string]*bundle) []*candidates {
	whole, uses := make(map[uint64]*config, len(configs)), hashCounts(configs)
	for _, c := range configs {
		whole[c.Sum] = c
	}
	type place struct {
		decision string
		rest     uint64
	}
	var all []*candidates
	index := map[place]*candidates{}
	for _, c := range configs {
		for _, s := range c.Hashed {
			if uses[s.Hash] == len(configs) && subject.FlagOf(s.Setting) == s.Name {
				continue
			}
			parts := []string{subject.FlagOf(s.Setting)}
			covered := parts
			if b := bundles[parts[0]]; b != nil {
				if !slices.Contains(b.parts, parts[0]) {
					continue
				}
				parts, covered = b.parts, b.all
			}
			at := place{parts[0], c.Without(func(s *setup.Setting) bool {
				return slices.Contains(covered, subject.FlagOf(s)) || subject.Follows(s, parts[0])
			})}
			found := index[at]
			if found == nil {
				found = &candidates{parts: parts}
				if unset := whole[at.rest]; unset != nil && !s.Group.Described() {
					found.configs = append(found.configs, unset)
				}
				index[at], all = found, append(all, found)
			}
			if n := len(found.configs); n == 0 || found.configs[n-1] != c {
				found.configs = append(found.configs, c)
			}
		}
	}
	return slices.DeleteFunc(all, func(found *candidates) bool { return len(found.configs) < 2 })
}

// add adds a sweep, if the configs have more than one value.
func (d *decision) add(configs []*config) {
	sides := lists.Grouped(configs, func(c *config) string { return d.valueOf(c).Key })
	if len(sides) < 2 {
		return
	}
	sw := &sweep{configs[0].subject, make(map[*value]*side, len(sides))}
	for _, same := range sides {
		chosen := d.valueOf(same[0])
		v := d.byKey[chosen.Key]
		if v == nil {
			v = &value{label: chosen.Label, first: same[0].Member}
			d.byKey[chosen.Key], d.values = v, append(d.values, v)
		}
		s := &side{same, slices.Concat(lists.Mapped(same, func(c *config) []*run.Run { return c.runs })...)}
		slices.SortStableFunc(s.runs, byEvidence)
		sw.sides[v], v.sweeps = s, append(v.sweeps, sw)
	}
	d.label, d.sweeps = d.name, append(d.sweeps, sw)
	if dimension := setup.Named(d.name); dimension.Setting == d.name && dimension.Group.Described() {
		d.label = dimension.Label
	}
}

// valueOf returns a config's choice: "fp8", "method=mtp, n=3", "2048 / 512".
func (d *decision) valueOf(c *config) setup.Name {
	var labels, keys []string
	for _, part := range d.parts {
		chosen := c.Choice(part)
		labels, keys = append(labels, chosen.Label), append(keys, chosen.Key)
	}
	if labels = slices.Compact(labels); len(labels) > 1 {
		labels = lists.Mapped(labels, func(label string) string { return cmp.Or(label, "–") })
	}
	if slices.Contains(setup.Follows[d.name], setup.SettingEngine) { // One engine's 0.9 is not another's.
		keys = append(keys, setup.Engine(c.Run).Key)
	}
	return setup.Name{Key: strings.Join(keys, "\x00"), Label: strings.Join(labels, " / ")}
}

// sortValues gives the values one order for all sweeps, so that a change and
// its reverse are one effect. Versions and builds go as they do in a history.
func (d *decision) sortValues() {
	if d.name == setup.SettingVersion || d.name == setup.SettingBuild {
		place := map[*subject.Member]int{}
		for i, m := range subject.Sorted(lists.Mapped(d.values, func(v *value) *subject.Member { return v.first })) {
			place[m] = i
		}
		slices.SortFunc(d.values, func(a, b *value) int { return place[a.first] - place[b.first] })
	} else {
		dimension := setup.Named(d.name)
		slices.SortStableFunc(d.values, func(a, b *value) int { return dimension.Compare(a.label, b.label) })
	}
	for i, v := range d.values {
		v.place = i
	}
}
