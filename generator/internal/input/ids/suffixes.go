package ids

import (
	"fmt"
	"slices"
	"strings"

	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/base/slug"
	"benchsite/generator/internal/input/disk"
	"benchsite/generator/internal/input/grouping"
	"benchsite/generator/internal/model/run"
)

// A suffix returns, for each of several runs, words that may tell it from the others.
type suffix func(rivals []*grouping.Draft) []string

// suffixes are tried in turn: the user's own file names first, then the setup.
var suffixes = []suffix{
	byName(grouping.WithoutRepeatMarks),
	each(func(d *grouping.Draft) string { return strings.TrimPrefix(ownFile(d), d.IDPath) }),
	byFacts(func(d *grouping.Draft) []run.Fact { return traits(d.RecordedModel, d.Run, d.Run.Launch.Settings) }),
	each(func(d *grouping.Draft) string { return d.Run.Tool.Name }),
	unshared(byFacts(func(d *grouping.Draft) []run.Fact { return d.Run.Extra })),
	byFacts(func(d *grouping.Draft) []run.Fact { return traits("", &run.Run{}, d.Run.Settings) }),
	each(func(d *grouping.Draft) string { return d.Run.Label }),
	byName(func(name string) string { return name }),
	each(statedDate),
	each(func(d *grouping.Draft) string { return d.Parts[0].Run.ModelSize }),
	each(func(d *grouping.Draft) string { return d.Run.Variant }),
}

// tellApart adds suffixes to the ids of runs until they differ or the means run
// out. In earlier, if it is not nil, it notes the ids that they may have had before.
func tellApart(rivals []*grouping.Draft, means []suffix, earlier idClaims) {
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
	words, count := countWords(endings, func(ending string) []string { return strings.Split(slug.Words(ending), "-") })
	var odd []int
	for word, n := range count {
		if n == len(endings)-1 && n > 1 {
			odd = lists.AppendNew(odd, slices.IndexFunc(words, func(own []string) bool { return !slices.Contains(own, word) }))
		}
	}
	return odd
}

// addIDsAmong notes the ids that some rivals would have by themselves.
func (c idClaims) addIDsAmong(rivals []*grouping.Draft, means []suffix) {
	copies := lists.Mapped(rivals, func(d *grouping.Draft) *grouping.Draft {
		trial, r := *d, *d.Run
		trial.Run, trial.FormerIDs = &r, nil
		return &trial
	})
	tellApart(copies, means, nil)
	for i, trial := range copies {
		c.add(rivals[i], append(trial.FormerIDs, trial.Run.ID)...)
	}
}

func addSuffix(d *grouping.Draft, ending string) {
	if ending = slug.Words(d.MaskName(ending)); ending != "" {
		if d.Numbered { // Each of its files would have needed the suffix too.
			d.FormerIDs = append(slices.Clip(d.FormerIDs), lists.Mapped(d.FormerIDs, func(id string) string { return slug.Chosen(id + "-" + ending) })...)
		}
		setID(d, slug.Chosen(d.Run.ID+"-"+ending))
	}
}

// hashed is the last resort, for a run that no word tells from another claimant of an id.
func hashed(d *grouping.Draft, id string) string {
	first := d.Parts[0]
	// With the id in it, two hashes that collide differ in the next round.
	identity := fmt.Sprintln(id, first.Source.Rel)
	if len(first.Source.Records) > 1 {
		identity += fmt.Sprintln(strings.TrimSuffix(first.Setup, first.Run.ModelSize), first.Fragment)
	}
	if first.UnderRule() {
		identity += first.Identity()
	}
	return slug.Chosen(id + "-" + slug.Hash(identity))
}

func each(ending func(*grouping.Draft) string) suffix {
	return func(rivals []*grouping.Draft) []string { return lists.Mapped(rivals, ending) }
}

// ownFile returns the path of the file that a run is named after, or "".
func ownFile(d *grouping.Draft) string {
	if file := d.Parts[0].Source.Rel; disk.Stem(file) == d.IDPath {
		return file
	}
	return ""
}

// countWords returns the different words of each ending, and how many endings have each word.
func countWords(endings []string, split func(string) []string) (words [][]string, count map[string]int) {
	words = lists.Mapped(endings, func(ending string) []string { return lists.AppendNew(nil, split(ending)...) })
	count = map[string]int{}
	for _, word := range slices.Concat(words...) {
		count[word]++
	}
	return words, count
}

// unshared drops from a suffix the words that all rivals have.
func unshared(whole suffix) suffix {
	return func(rivals []*grouping.Draft) []string {
		words, count := countWords(whole(rivals), grouping.IDWords)
		return lists.Mapped(words, func(own []string) string {
			return strings.Join(slices.DeleteFunc(own, func(word string) bool { return count[word] == len(rivals) }), "-")
		})
	}
}

// byName takes the words that all files of a run have, unless its id has them already.
func byName(clean func(string) string) suffix {
	return unshared(each(func(d *grouping.Draft) string {
		if ownFile(d) != "" {
			return ""
		}
		return strings.Join(sharedWords(d, clean), "-")
	}))
}

func sharedWords(d *grouping.Draft, clean func(string) string) []string {
	wordsOf := func(p *grouping.Part) []string {
		return grouping.IDWords(disk.Stem(clean(d.MaskName(grouping.NameIn(d.Home, p.Source)))))
	}
	shared := lists.AppendNew(nil, wordsOf(d.Parts[0])...)
	for _, p := range d.Parts[1:] {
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
func byFacts(of func(*grouping.Draft) []run.Fact) suffix {
	return func(rivals []*grouping.Draft) []string {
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
						endings[i] += "-" + value
					}
				}
			}
		}
		return endings
	}
}

// traits lists what an id can take from a setup, the most telling first. It keeps
// the spelling that was recorded, since ids must not follow package setup's.
func traits(model string, r *run.Run, settings []run.Setting) []run.Fact {
	all := []run.Fact{
		{Name: "model", Value: model},
		{Name: "engine", Value: r.Engine.Name},
		{Name: "quantization", Value: r.Engine.Quantization},
		{Name: "backend", Value: r.Engine.Backend},
		{Name: "GPU", Value: r.Hardware.GPU},
		{Name: "engine version", Value: r.Engine.Version},
		{Name: "build", Value: r.Engine.Build},
	}
	for _, s := range settings {
		if !s.Incidental && s.Value != "" {
			all = append(all, run.Fact{Name: "setting " + s.Name, Value: s.Name + "=" + s.Value})
		}
	}
	return slices.DeleteFunc(all, func(f run.Fact) bool { return f.Value == "" })
}

func valueOf(facts []run.Fact, name string) string {
	if i := slices.IndexFunc(facts, func(f run.Fact) bool { return f.Name == name }); i >= 0 {
		return facts[i].Value
	}
	return ""
}
