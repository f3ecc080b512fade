package catalog

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"benchsite/generator/internal/run"
	"benchsite/generator/internal/setup"
	"benchsite/generator/internal/slug"
	"benchsite/generator/internal/tomlfile"
)

// assignIDs gives each run an id of its own, and returns those that have one.
func (l *loader) assignIDs(drafts []*draft) []*draft {
	drafts = l.dropRivalIDs(drafts)
	// The id in a run.json holds only while no other run wants it, as files get copied.
	wanted := map[string]int{}
	for _, d := range drafts {
		if d.run.ID = slug.Chosen(d.run.ID); d.idFile() == nil && (d.run.ID == "" || d.inRunFolder()) {
			d.run.ID = l.pathID(d)
		}
		wanted[strings.ToLower(d.run.ID)]++
	}
	for _, d := range drafts {
		if wanted[strings.ToLower(d.run.ID)] > 1 && d.idFile() == nil {
			d.formerIDs, d.run.ID = append(d.formerIDs, d.run.ID), l.pathID(d)
		}
	}
	for _, rivals := range groupBy(drafts, foldedID) {
		tellApart(rivals, suffixes)
	}
	// A suffix can make the id of a run elsewhere. That one has the better claim.
	for clash := true; clash; {
		clash = false
		for _, rivals := range groupBy(drafts, foldedID) {
			clash = clash || len(rivals) > 1
			addHashes(rivals)
		}
	}
	return drafts
}

func foldedID(d *draft) string { return strings.ToLower(d.run.ID) }

// idFile returns the metadata file that states the run's id, if any does.
func (d *draft) idFile() *metadataRef {
	for _, layer := range d.layers {
		if layer.stated.ID != "" {
			return layer
		}
	}
	return nil
}

func (d *draft) inRunFolder() bool { return (d.parts[0].source.run != nil || d.merged) && d.path != "" }

// nameByMetadata places a merged run by the folder that asks for the merge, and
// by what rules say of it. What a file's plain keys say is true of all its runs.
func (d *draft) nameByMetadata() {
	var r run.Run
	for _, layer := range slices.Backward(d.parts[0].layers) {
		if layer.merge != nil && layer.dir != ".." {
			d.home = layer.dir
		}
		if layer.match != nil {
			overlay(&r, &layer.stated)
		}
	}
	words := []string{d.home}
	for _, name := range [...]string{"model", "quant", "engine", "version", "backend", "build", "gpu", "gpu_count", "label", "variant"} {
		dimension := setup.Named(name)
		if value := dimension.Of(&r); name == "gpu_count" && value.Key != "" {
			words = append(words, value.Key+"x")
		} else if !slices.Contains(words, value.Label) {
			words = append(words, value.Label)
		}
	}
	for _, s := range r.Settings {
		words = append(words, s.Name, s.Value)
	}
	d.merged, d.path = true, strings.TrimSpace(strings.Join(slices.Concat(words, r.Tags, []string{r.Date}), " "))
	if slices.ContainsFunc(d.parts, func(p *part) bool { return !isAbove(d.home, p.source.rel) }) {
		d.home = ""
	}
}

func (d *draft) statedDate() string {
	if slices.ContainsFunc(d.layers, func(m *metadataRef) bool { return m.match != nil && m.stated.Date != "" }) {
		return d.run.Date
	}
	return ""
}

// pathID returns the id that a run has by its place. At the top of the results
// it has none, as that folder's name is no part of the site.
func (l *loader) pathID(d *draft) string { return l.idOfPath(d, d.path) }

func (l *loader) idOfPath(d *draft, path string) string {
	return cmp.Or(slug.Of(d.maskName(cmp.Or(path, l.name))), slug.Of(d.run.Model.Name), "run")
}

// dropRivalIDs leaves out a run whose stated id another file states too.
func (l *loader) dropRivalIDs(drafts []*draft) []*draft {
	owners := map[string]*metadataRef{}
	return slices.DeleteFunc(drafts, func(d *draft) bool {
		file := d.idFile()
		if file == nil {
			return false
		}
		id := strings.ToLower(slug.Chosen(file.stated.ID))
		if owners[id] = cmp.Or(owners[id], file); owners[id].metadata == file.metadata {
			return false
		}
		l.report(file.at.Problem("id", fmt.Sprintf("the id %q is taken by %s", slug.Chosen(file.stated.ID), owners[id].path),
			"choose another, or remove the line to have one made from the path"))
		return true
	})
}

// A suffix returns, for each of several runs, words that may tell it from the others.
type suffix func(rivals []*draft) []string

// suffixes are tried in turn: the user's own file names first, then the setup.
var suffixes = []suffix{
	byName(withoutRepeatMarks),
	each(func(d *draft) string { return strings.TrimPrefix(d.ownFile(), d.path) }),
	byFacts(func(d *draft) []run.Fact { return traits(d.run, d.run.Launch.Settings) }),
	each(func(d *draft) string { return d.run.Tool.Name }),
	unshared(byFacts(func(d *draft) []run.Fact { return d.run.Extra })),
	byFacts(func(d *draft) []run.Fact { return traits(&run.Run{}, d.run.Settings) }),
	each(func(d *draft) string { return d.run.Label }),
	byName(func(name string) string { return name }),
	each(func(d *draft) string { return d.statedDate() }),
}

// tellApart adds suffixes to the ids of runs until they differ or the means run out.
func tellApart(rivals []*draft, means []suffix) {
	if len(rivals) < 2 || len(means) == 0 {
		return
	}
	if slices.ContainsFunc(rivals, func(d *draft) bool { return d.idFile() == nil }) {
		if chosen := slices.DeleteFunc(slices.Clone(rivals), func(d *draft) bool { return d.idFile() == nil }); len(chosen) == 1 {
			rivals = slices.DeleteFunc(slices.Clone(rivals), func(d *draft) bool { return d == chosen[0] })
		}
	}
	endings := means[0](rivals)
	if slices.ContainsFunc(endings, func(ending string) bool { return slug.Words(ending) != slug.Words(endings[0]) }) {
		for i, d := range rivals {
			d.addSuffix(endings[i])
		}
	}
	for _, still := range groupBy(rivals, foldedID) {
		tellApart(still, means[1:])
	}
}

func (d *draft) addSuffix(ending string) {
	if ending = slug.Words(d.maskName(ending)); ending != "" {
		d.formerIDs = append(d.formerIDs, d.run.ID)
		d.run.ID, d.suffixed = slug.Chosen(d.run.ID+"-"+ending), true
	}
}

// addHashes is the last resort, for names that differ only in case or punctuation.
func addHashes(rivals []*draft) {
	if len(rivals) < 2 {
		return
	}
	claim := func(d *draft) int {
		return 4*rankOf(d.suffixed) + 2*rankOf(d.idFile() == nil) + rankOf(d.path != d.run.ID)
	}
	slices.SortStableFunc(rivals, func(a, b *draft) int { return claim(a) - claim(b) })
	if claim(rivals[0]) < claim(rivals[1]) {
		rivals = rivals[1:]
	}
	for _, d := range rivals {
		first := d.parts[0]
		// With the id in it, two hashes that collide differ in the next round.
		identity := fmt.Sprintln(d.run.ID, first.source.rel)
		if len(first.source.records) > 1 {
			identity += fmt.Sprintln(first.Setup, first.Fragment)
		}
		if slices.ContainsFunc(first.layers, func(m *metadataRef) bool { return m.match != nil }) {
			identity += first.identity()
		}
		d.addSuffix(slug.Hash(identity))
	}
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
func (d *draft) ownFile() string {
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
			own[i] = appendNew(nil, idWords(ending)...)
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
		if d.ownFile() != "" {
			return ""
		}
		return strings.Join(d.sharedWords(clean), "-")
	}))
}

func (d *draft) sharedWords(clean func(string) string) []string {
	wordsOf := func(p *part) []string { return idWords(stem(clean(d.maskName(nameIn(d.home, p.source))))) }
	shared := appendNew(nil, wordsOf(d.parts[0])...)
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
		for _, same := range groupBy(slices.Concat(known...), func(f run.Fact) string { return f.Name }) {
			name := same[0].Name
			for _, alike := range groupBy(indexes, func(i int) string { return endings[i] }) {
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

// resolveBaselines makes each baseline the exact id of a run, or warns that it names none.
func (l *loader) resolveBaselines(drafts []*draft) {
	suggestions := 20 // Each one reads every id.
	for _, d := range drafts {
		r := d.run
		if r.Baseline == "" {
			continue
		}
		i := slices.IndexFunc(d.layers, func(m *metadataRef) bool { return m.stated.Baseline != "" })
		switch base := l.catalog.Find(r.Baseline); {
		case base == r: // It inherited the baseline that was meant for the runs beside it.
			r.Baseline = ""
		case base != nil:
			r.Baseline = base.ID
		case l.whole && i >= 0:
			cure := "benchsite check lists the ids"
			if suggestions--; suggestions >= 0 {
				if near := tomlfile.Nearest(r.Baseline, l.catalog.IDs()); near != "" {
					cure = fmt.Sprintf("did you mean %q?", near)
				}
			}
			l.report(warning(d.layers[i].at.Problem("baseline", fmt.Sprintf("baseline %q names no run", r.Baseline), cure)))
		}
	}
}
