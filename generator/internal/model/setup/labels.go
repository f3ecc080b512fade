package setup

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
)

// Telling lists the dimensions by which runs are best told apart, the most
// telling first, with the settings that any of them has. Taken is as in [SettingNames].
func Telling(runs []*run.Run, taken ...string) []Dimension {
	own, launch := SettingNames(runs, taken...)
	return slices.Concat(mostTelling, allNamed(own...), lessTelling, allNamed(launch...), leastTelling)
}

var (
	mostTelling  = allNamed("model", "hardware", "label", "engine", "variant", "quant", "backend")
	lessTelling  = allNamed("version", "power_limit_w")
	leastTelling = allNamed("build", "repo", "revision", "driver", "cpu", "tool", "date")
)

func allNamed(names ...string) []Dimension {
	return lists.Mapped(names, Named)
}

// Varies reports whether runs disagree on the dimension. Not recording it is a
// value like any other.
func (d Dimension) Varies(runs []*run.Run) bool {
	if len(runs) < 2 {
		return false
	}
	first := d.Of(runs[0]).Key
	return slices.ContainsFunc(runs[1:], func(r *run.Run) bool { return d.Of(r).Key != first })
}

// Varying returns the dimensions on which runs disagree, the most telling first.
func Varying(runs []*run.Run) []Dimension {
	return slices.DeleteFunc(Telling(runs), func(d Dimension) bool { return !d.Varies(runs) })
}

// Say returns a run's value as a label says it: "vLLM 0.32.0", "max-num-seqs 64",
// "no enforce-eager". It is empty when the value is not known.
func (d Dimension) Say(r *run.Run) string {
	value := Short(d.Of(r).Label)
	switch {
	case value == "" && d.Group == GroupLaunch && (HasLaunch(r) || len(r.Settings) > 0):
		return "no " + d.Label
	case value == "":
		return ""
	case d.Setting == SettingVersion:
		return strings.TrimSpace(Engine(r).Label + " " + units.CutEnd(value, 18))
	case d.Phrase != "":
		return strings.TrimSuffix(fmt.Sprintf(d.Phrase, value), " true")
	}
	return value
}

// A Label names a run in parts, which are joined only to be shown. A part may
// itself hold the separator.
type Label []string

func (l Label) String() string { return units.Join(" · ", l...) }

// Without returns the label less some parts.
func (l Label) Without(parts ...string) Label {
	return slices.DeleteFunc(slices.Clone(l), func(part string) bool { return slices.Contains(parts, part) })
}

// Labels names each of runs by its label or title, and by the few things that
// set it apart from the others of that name: "vLLM · max-num-seqs 64". A run
// that those do not single out adds the end of its id. No two labels are equal.
func Labels(runs []*run.Run) []Label {
	if len(runs) == 1 {
		return []Label{{cmp.Or(runs[0].Label, runs[0].Heading())}}
	}
	parts := make(map[*run.Run][]string, len(runs))
	telling := slices.DeleteFunc(Telling(runs), func(d Dimension) bool { return d.Name == "label" })
	for _, alike := range lists.Grouped(runs, func(r *run.Run) string { return cmp.Or(r.Label, r.Title) }) {
		tellApart(alike, telling, parts)
	}
	labels, places := make([]Label, len(runs)), make([]int, len(runs))
	for i, r := range runs {
		labels[i], places[i] = append(lists.AppendKnown(nil, cmp.Or(r.Label, r.Title)), parts[r]...), i
	}
	for _, alike := range lists.Grouped(places, func(i int) string { return labels[i].String() }) {
		if named := len(labels[alike[0]]) > 0; !named || len(alike) > 1 {
			ids := lists.Mapped(alike, func(i int) string { return runs[i].ID })
			if named {
				ids = withoutSharedStart(ids)
			}
			for j, words := range tellingWords(ids) {
				labels[alike[j]] = append(labels[alike[j]], words)
			}
		}
	}
	return labels
}

// tellApart splits runs by the most telling dimension that varies among them,
// and then each part in turn, until labels would grow too long to help.
func tellApart(runs []*run.Run, telling []Dimension, parts map[*run.Run][]string) {
	const mostParts = 4
	i := slices.IndexFunc(telling, func(d Dimension) bool { return d.Varies(runs) })
	if i < 0 || len(parts[runs[0]]) >= mostParts {
		return
	}
	d := telling[i]
	for _, r := range runs {
		if text := d.Say(r); text != "" {
			// "vLLM 0.32.0" replaces the "vLLM" that it would repeat.
			kept := slices.DeleteFunc(parts[r], func(part string) bool { return strings.HasPrefix(strings.ToLower(text)+" ", strings.ToLower(part)+" ") })
			parts[r] = append(kept, text)
		}
	}
	for _, alike := range lists.Grouped(runs, func(r *run.Run) string { return d.Of(r).Key }) {
		tellApart(alike, telling[i+1:], parts)
		// A run that stands out only by what it does not record needs another name.
		if r := alike[0]; len(alike) == 1 && len(parts[r]) == 0 && r.Label+r.Title == "" {
			if j := slices.IndexFunc(telling, func(d Dimension) bool { return d.Setting != "" && d.Say(r) != "" && d.Varies(runs) }); j >= 0 {
				parts[r] = []string{telling[j].Say(r)}
			}
		}
	}
}

// withoutSharedStart drops the first words of ids as long as they all have them,
// and each is left with a word of its own: "run1" and "run2", but "run-1" and "run-2".
func withoutSharedStart(ids []string) []string {
	first, _, _ := strings.Cut(ids[0], "-")
	rests := lists.Mapped(ids, func(id string) string { return strings.TrimPrefix(id, first+"-") })
	for i, rest := range rests {
		if rest == ids[i] || !strings.ContainsFunc(rest, unicode.IsLetter) {
			return ids
		}
	}
	return withoutSharedStart(rests)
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
