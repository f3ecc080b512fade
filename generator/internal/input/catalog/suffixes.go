package catalog

import (
	"fmt"
	"slices"
	"strings"

	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/base/slug"
	"benchsite/generator/internal/model/run"
)

// A suffix returns, for each of several runs, words that may tell it from the others.
type suffix func(rivals []*draft) []string

// suffixes are tried in turn: the user's own file names first, then the setup.
var suffixes = []suffix{
	byName(withoutRepeatMarks),
	each(func(d *draft) string { return strings.TrimPrefix(ownFile(d), d.path) }),
	byFacts(func(d *draft) []run.Fact { return traits(d.run, d.run.Launch.Settings) }),
	each(func(d *draft) string { return d.run.Tool.Name }),
	unshared(byFacts(func(d *draft) []run.Fact { return d.run.Extra })),
	byFacts(func(d *draft) []run.Fact { return traits(&run.Run{}, d.run.Settings) }),
	each(func(d *draft) string { return d.run.Label }),
	byName(func(name string) string { return name }),
	each(statedDate),
	each(func(d *draft) string { return d.run.Variant }),
}

// tellApart adds suffixes to the ids of runs until they differ or the means run
// out. In earlier, if it is not nil, it notes the ids that they may have had before.
func tellApart(rivals []*draft, means []suffix, earlier idClaims) {
	if len(rivals) < 2 || len(means) == 0 {
		return
	}
	endings := means[0](rivals)
	if slices.ContainsFunc(endings, func(ending string) bool { return slug.Words(ending) != slug.Words(endings[0]) }) {
		if earlier != nil {
			for _, odd := range oddOnes(endings) {
				earlier.addIDsAmong(slices.Delete(slices.Clone(rivals), odd, odd+1), means)
			}
		}
		for i, d := range rivals {
			addSuffix(d, endings[i])
		}
	}
	for _, still := range lists.Grouped(rivals, foldedID) {
		tellApart(still, means[1:], earlier)
	}
}

// oddOnes returns the places of the endings that lack a word of all the others.
// Such a run lengthens their ids, and may get a short one of theirs: fp8 does
// beside gpt-fp8 and gpt-q4, which were fp8 and q4 without it.
func oddOnes(endings []string) []int {
	words, count := make([][]string, len(endings)), map[string]int{}
	for i, ending := range endings {
		words[i] = lists.AppendNew(nil, strings.Split(slug.Words(ending), "-")...)
		for _, word := range words[i] {
			count[word]++
		}
	}
	var odd []int
	for word, n := range count {
		if n == len(endings)-1 && n > 1 {
			odd = lists.AppendNew(odd, slices.IndexFunc(words, func(own []string) bool { return !slices.Contains(own, word) }))
		}
	}
	return odd
}

// addIDsAmong notes the ids that some rivals would have by themselves.
func (c idClaims) addIDsAmong(rivals []*draft, means []suffix) {
	copies := lists.Mapped(rivals, func(d *draft) *draft {
		trial, r := *d, *d.run
		trial.run, trial.formerIDs = &r, nil
		return &trial
	})
	tellApart(copies, means, nil)
	for i, trial := range copies {
		c.add(rivals[i], append(trial.formerIDs, trial.run.ID)...)
	}
}

func addSuffix(d *draft, ending string) {
	if ending = slug.Words(d.maskName(ending)); ending != "" {
		setID(d, slug.Chosen(d.run.ID+"-"+ending))
	}
}

// hashed is the last resort, for a run that no word tells from another claimant of an id.
func hashed(d *draft, id string) string {
	first := d.parts[0]
	// With the id in it, two hashes that collide differ in the next round.
	identity := fmt.Sprintln(id, first.source.rel)
	if len(first.source.records) > 1 {
		identity += fmt.Sprintln(first.Setup, first.Fragment)
	}
	if first.underRule() {
		identity += first.identity()
	}
	return slug.Chosen(id + "-" + slug.Hash(identity))
}

func each(ending func(*draft) string) suffix {
	return func(rivals []*draft) []string {
		endings := make([]string, len(rivals))
		for i, d := range rivals {
			endings[i] = ending(d)
		}
		return endings
	}
}

// ownFile returns the path of the file that a run is named after, or "".
func ownFile(d *draft) string {
	if file := d.parts[0].source.rel; stem(file) == d.path {
		return file
	}
	return ""
}

// unshared drops from a suffix the words that all rivals have.
func unshared(whole suffix) suffix {
	return func(rivals []*draft) []string {
		endings := whole(rivals)
		own := make([][]string, len(rivals))
		count := map[string]int{}
		for i, ending := range endings {
			own[i] = lists.AppendNew(nil, idWords(ending)...)
			for _, word := range own[i] {
				count[word]++
			}
		}
		for i := range endings {
			endings[i] = strings.Join(slices.DeleteFunc(own[i], func(word string) bool { return count[word] == len(rivals) }), "-")
		}
		return endings
	}
}

// byName takes the words that all files of a run have, unless its id has them already.
func byName(clean func(string) string) suffix {
	return unshared(each(func(d *draft) string {
		if ownFile(d) != "" {
			return ""
		}
		return strings.Join(sharedWords(d, clean), "-")
	}))
}

func sharedWords(d *draft, clean func(string) string) []string {
	wordsOf := func(p *part) []string { return idWords(stem(clean(d.maskName(nameIn(d.home, p.source))))) }
	shared := lists.AppendNew(nil, wordsOf(d.parts[0])...)
	for _, p := range d.parts[1:] {
		others := wordsOf(p)
		for i, word := range shared {
			shared[i] = commonPart(word, others)
		}
	}
	return shared
}

// commonPart returns a word if others have it, "rate" for "rate-1" if they have "rate-2", and else "".
func commonPart(word string, others []string) string {
	if slices.Contains(others, word) {
		return word
	}
	head, _, _ := strings.Cut(word, "-")
	if slices.ContainsFunc(others, func(other string) bool { return strings.HasPrefix(other+"-", head+"-") }) {
		return head
	}
	return ""
}

// byFacts takes, for each run, the facts that it needs to differ from its rivals.
func byFacts(of func(*draft) []run.Fact) suffix {
	return func(rivals []*draft) []string {
		known := make([][]run.Fact, len(rivals))
		indexes := make([]int, len(rivals))
		for i, d := range rivals {
			known[i], indexes[i] = of(d), i
		}
		endings := make([]string, len(rivals))
		for _, same := range lists.Grouped(slices.Concat(known...), func(f run.Fact) string { return f.Name }) {
			name := same[0].Name
			for _, alike := range lists.Grouped(indexes, func(i int) string { return endings[i] }) {
				if !slices.ContainsFunc(alike, func(i int) bool { return valueOf(known[i], name) != valueOf(known[alike[0]], name) }) {
					continue
				}
				for _, i := range alike {
					if value := valueOf(known[i], name); value != "" {
						endings[i] += "-" + spell(run.Fact{Name: name, Value: value})
					}
				}
			}
		}
		return endings
	}
}

// traits lists what an id can take from a setup, the most telling first. It keeps
// the spelling that was recorded, since ids must not follow package setup's.
func traits(r *run.Run, settings []run.Setting) []run.Fact {
	all := []run.Fact{
		{Name: "model", Value: r.Model.Label()},
		{Name: "engine", Value: r.Engine.Name},
		{Name: "quantization", Value: r.Engine.Quantization},
		{Name: "backend", Value: r.Engine.Backend},
		{Name: "GPU", Value: r.Hardware.GPU},
		{Name: "engine version", Value: r.Engine.Version},
		{Name: "build", Value: r.Engine.Build},
	}
	for _, s := range settings {
		if !s.Incidental {
			all = append(all, run.Fact{Name: s.Name + "=", Value: s.Value})
		}
	}
	return slices.DeleteFunc(all, func(f run.Fact) bool { return f.Value == "" })
}

// spell returns a trait as a label: a setting with its name, anything else bare.
func spell(trait run.Fact) string {
	if strings.HasSuffix(trait.Name, "=") {
		return trait.Name + trait.Value
	}
	return trait.Value
}

func valueOf(facts []run.Fact, name string) string {
	if i := slices.IndexFunc(facts, func(f run.Fact) bool { return f.Name == name }); i >= 0 {
		return facts[i].Value
	}
	return ""
}
