package effects

import (
	"cmp"
	"slices"

	"benchsite/generator/internal/answer/subject"
	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/run"
)

// A config is the members of a subject that have the same settings.
type config struct {
	*subject.Member // the first in the order of versions and dates
	subject         *subject.Subject
	runs            []*run.Run // in the order of [byEvidence]
	// joined leads towards the config that stands for all those that
	// comparisons connect this one with. It is nil in that config.
	joined *config
}

// configsOf returns a subject's configs in the order of versions and dates.
func configsOf(sub *subject.Subject) []*config {
	var configs []*config
	for _, same := range lists.Grouped(subject.Sorted(sub.Members), func(m *subject.Member) uint64 { return m.Sum }) {
		c := &config{Member: same[0], subject: sub}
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
