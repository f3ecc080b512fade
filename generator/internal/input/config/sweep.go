package config

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"benchsite/generator/internal/base/slug"
)

const maxSweepRuns = 1000

// placeholder matches "{name}", and also the shell's "${name}" and a
// template's "{{name}", so as to pass those over.
var placeholder = regexp.MustCompile(`[${]?\{[A-Za-z_][\w-]*\}`)

// A choice is one value of a placeholder.
type choice struct{ name, value string }

// Runs returns one benchmark for each combination of the swept values, with
// the placeholders of its launch command, URL, model, title and notes filled
// in. The first is the baseline of the others, unless one is declared.
//
// Only the launch command, the URL and the model hold a swept secret.
func (b *Benchmark) Runs() []Benchmark {
	combinations := b.combinations()
	masked, secrets := b.maskSweep(combinations)
	runs := make([]Benchmark, len(combinations))
	for i, choices := range combinations {
		r := *b
		r.Sweep, r.swept, r.secrets = nil, map[string]string{}, secrets
		var shown []choice
		for _, c := range choices {
			value := cmp.Or(masked[c], c.value)
			shown = append(shown, choice{c.name, value})
			r.Name += "-" + slug.Of(c.name+"-"+cmp.Or(slug.Of(lastName(value)), "none")) + b.ordinal(c, masked)
			r.swept[c.name] = settingOf(value)
		}
		r.Launch, r.URL, r.Model = fill(b.Launch, choices), fill(b.URL, choices), fill(b.Model, choices)
		r.Title, r.Notes = fill(b.Title, shown), fill(b.Notes, shown)
		if i > 0 {
			r.Baseline = cmp.Or(b.Baseline, slug.Of(runs[0].Name))
		}
		runs[i] = r
	}
	return runs
}

func (b *Benchmark) combinations() [][]choice {
	combinations := [][]choice{nil}
	for _, name := range slices.Sorted(maps.Keys(b.Sweep)) {
		var longer [][]choice
		for _, choices := range combinations {
			for _, value := range b.Sweep[name] {
				longer = append(longer, append(slices.Clip(choices), choice{name, value}))
			}
		}
		combinations = longer
	}
	return combinations
}

func fill(text string, choices []choice) string {
	for _, c := range choices {
		text = placeholder.ReplaceAllStringFunc(text, func(found string) string {
			if found == "{"+c.name+"}" {
				return c.value
			}
			return found
		})
	}
	return text
}

// lastName drops the folders of a path, which would tell nothing apart, and may name a person.
func lastName(value string) string { return value[strings.LastIndexAny(value, `/\`)+1:] }

func settingOf(value string) string {
	if strings.ContainsAny(value, ` "'=`) { // more than a path
		return value
	}
	return cmp.Or(lastName(value), value, "none")
}

// Swept returns the value of each placeholder in one of [Benchmark.Runs], with
// secrets masked and a path cut to its last name.
func (b *Benchmark) Swept() map[string]string { return b.swept }

func (b *Benchmark) sweepFaults() []Fault {
	var faults []Fault
	used := placeholder.FindAllString(b.Launch+"\n"+b.URL+"\n"+b.Model, -1)
	runs := 1
	for _, name := range slices.Sorted(maps.Keys(b.Sweep)) {
		runs = min(runs*len(b.Sweep[name]), maxSweepRuns+1)
		if len(b.Sweep[name]) == 0 {
			faults = append(faults, Fault{"sweep." + name, "has no values; list them like [1, 2, 4]"})
		} else if !slices.Contains(used, "{"+name+"}") {
			faults = append(faults, Fault{"sweep." + name, fmt.Sprintf("is not used; put {%s} in launch, url or model", name)})
		}
	}
	if runs > maxSweepRuns {
		faults = append(faults, Fault{"sweep", fmt.Sprintf("makes more than %d runs; list fewer values", maxSweepRuns)})
	}
	for _, found := range used {
		if name := strings.Trim(found, "${}"); found == "{"+name+"}" && found != PortPlaceholder && b.Sweep[name] == nil {
			faults = append(faults, Fault{"sweep", fmt.Sprintf("has no values for %s; add them like sweep.%s = [1, 2]", found, name)})
		}
	}
	return faults
}
