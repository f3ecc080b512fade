package config

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"benchsite/generator/internal/slug"
)

const maxSweepRuns = 1000

// placeholder matches "{name}", and also the shell's "${name}" and a
// template's "{{name}", so as to pass those over.
var placeholder = regexp.MustCompile(`[${]?\{[A-Za-z_][\w-]*\}`)

// Runs returns one benchmark for each combination of the swept values, with
// the placeholders of its launch command, URL, model, title and notes filled
// in. The first is the baseline of the others, unless one is declared.
func (b *Benchmark) Runs() []Benchmark {
	runs := []Benchmark{*b}
	runs[0].Sweep = nil
	for _, name := range slices.Sorted(maps.Keys(b.Sweep)) {
		var filled []Benchmark
		for _, r := range runs {
			for _, value := range b.Sweep[name] {
				filled = append(filled, r.with(name, value))
			}
		}
		runs = filled
	}
	for i := 1; i < len(runs); i++ {
		runs[i].Baseline = cmp.Or(b.Baseline, slug.Of(runs[0].Name))
	}
	return runs
}

func (b Benchmark) with(name, value string) Benchmark {
	for _, text := range []*string{&b.Launch, &b.URL, &b.Model, &b.Title, &b.Notes} {
		*text = placeholder.ReplaceAllStringFunc(*text, func(found string) string {
			if found == "{"+name+"}" {
				return value
			}
			return found
		})
	}
	// The folders of a path would tell nothing apart, and may name a person.
	label := value[strings.LastIndexAny(value, `/\`)+1:]
	b.Name += "-" + slug.Of(name+"-"+cmp.Or(slug.Of(label), "none"))
	if strings.ContainsAny(value, ` "'=`) { // more than a path
		label = value
	}
	swept := map[string]string{name: cmp.Or(label, value, "none")}
	maps.Copy(swept, b.swept)
	b.swept = swept
	return b
}

// Swept returns the value of each placeholder in one of [Benchmark.Runs], with a
// path cut to its last name.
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
