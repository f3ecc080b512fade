package setup

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/model/run"
)

// FromName ends a size that no file records.
const FromName = " (from the name)"

// A size is a word of its own, so "8x7B" and "17B-16E", which state no total, give none.
var (
	paramsInName = regexp.MustCompile(`(?i)(?:^|[-_ /:])(\d+(?:\.\d+)?)B(?:$|[-_ .:])`)
	activeInName = regexp.MustCompile(`(?i)[-_ .]A(\d+(?:\.\d+)?)B(?:$|[-_ .:])`)
	expertsWord  = regexp.MustCompile(`(?i)B[-_ ]\d+E\b`)
)

// Sizes lists the dimensions that say how large a model is.
var Sizes = []Dimension{
	{Name: "params_b", Label: "Parameters (B)", Phrase: "parameters (B) %s", Ordered: true, Describes: true, Of: func(r *run.Run) Name { return size(r.Model.ParamsB, r.Model.Name, paramsInName) }},
	{Name: "active_b", Label: "Active parameters (B)", Phrase: "active (B) %s", Ordered: true, Describes: true, Of: func(r *run.Run) Name { return size(r.Model.ActiveB, r.Model.Name, activeInName) }},
	{Name: "size_gb", Label: "Size (GB)", Phrase: "%s GB", Ordered: true, Describes: true, Of: func(r *run.Run) Name { return size(r.Model.SizeGB, "", paramsInName) }},
}

func size(recorded run.Number, name string, inName *regexp.Regexp) Name {
	if n, ok := recorded.Get(); ok {
		return plain(strconv.FormatFloat(math.Round(n*100)/100, 'f', -1, 64))
	}
	if found := inName.FindAllStringSubmatch(name, 2); len(found) == 1 && !expertsWord.MatchString(name) {
		return plain(found[0][1] + FromName)
	}
	return Name{}
}

// Describing returns the dimensions that describe runs and never split or label
// them: the sizes, and each row of [extra]. A row whose name is taken is "extra.NAME".
func Describing(runs []*run.Run, taken []string) []Dimension {
	var names []string
	for _, r := range runs {
		for _, fact := range r.Extra {
			names = lists.AppendNew(names, fact.Name)
		}
	}
	slices.Sort(names)
	return slices.Concat(Sizes, lists.Mapped(names, func(name string) Dimension {
		d := Dimension{Name: name, Label: name, Phrase: strings.ReplaceAll(name, "%", "%%") + " %s", Describes: true}
		if slices.Contains(taken, name) || IsSize(name) {
			d.Name = "extra." + name
		}
		d.Of = func(r *run.Run) Name {
			if i := slices.IndexFunc(r.Extra, func(fact run.Fact) bool { return fact.Name == name }); i >= 0 {
				return plain(r.Extra[i].Value)
			}
			return Name{}
		}
		return d
	}))
}

// IsSize reports whether a name is that of one of [Sizes].
func IsSize(name string) bool {
	return slices.ContainsFunc(Sizes, func(d Dimension) bool { return d.Name == name })
}
