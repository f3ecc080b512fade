package grouping

import (
	"cmp"
	"math"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"benchsite/generator/internal/base/lists"
	"benchsite/generator/internal/input/disk"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
)

// An axis is something about a cell that a number in a name can stand for.
type axis int

const (
	axisLoad axis = iota
	axisRequests
	axisRepeat
	axisContext
	axisFresh // the tokens of a prompt that were not cached
	axisDepth
	axisOutput
	axes
)

var (
	inputAxes = []axis{axisContext, axisFresh, axisDepth}
	// unitAxes says what the number is in words such as "c8", "in-1024" and "10qps".
	unitAxes = byUnit(map[string][]axis{
		"c cc con conc concurrency concurrent u user users client clients stream streams": {axisLoad},
		"b bs batch parallel rate rr qps rps":                                             {axisLoad},
		"prompts req reqs requests np":                                                    {axisRequests, axisLoad},
		"i in input isl il p pp prompt prefill ctx context d depth":                       inputAxes,
		"o out output osl ol tg gen decode":                                               {axisOutput},
		"n":                                                                               {axisRequests, axisLoad, axisOutput},
		"len tokens":                                                                      {axisContext, axisFresh, axisOutput},
		// These count GPUs, however well they go with the load.
		"tp dp ep gpu gpus": {},
	})
	phaseWords = map[string]run.Phase{
		"prefill": run.Prefill, "pp": run.Prefill, "decode": run.Decode, "tg": run.Decode, "generation": run.Decode,
	}
	// datasets are the sources of prompts that the tools offer and do not record.
	datasets = []string{"sharegpt", "random", "sonnet", "burstgpt"}
)

func byUnit(lists map[string][]axis) map[string][]axis {
	all := map[string][]axis{}
	for units, meanings := range lists {
		for unit := range strings.FieldsSeq(units) {
			all[unit] = meanings
		}
	}
	return all
}

// A name is the words of a part's path, beside what its file measured.
type name struct {
	part  *Part
	words []word
	// values holds, for each axis, the different values among the cells.
	values [axes][]float64
	mean   bool
	// named marks the axes that its words give.
	named [axes]bool
}

// readNames returns, for each part, the terms of its path that neither its
// metadata nor its cells explain.
func readNames(parts []*Part, clean func(*Part, string) string) map[*Part][]word {
	found := make(map[*Part][]word, len(parts))
	// Folders such as c1/ and c8/ teach each other what their numbers mean.
	for _, near := range lists.Grouped(parts, func(p *Part) string { return withoutDigits(p.Source.Dir) }) {
		files := lists.Grouped(near, func(p *Part) *Source { return p.Source })
		names := make([]*name, len(files))
		for i, file := range files {
			names[i] = newName(file, clean)
		}
		explainNumbers(names)
		explainWorkloads(names)
		for i, file := range files {
			left := terms(names[i].words)
			for _, p := range file {
				found[p] = left
			}
		}
	}
	return found
}

func withoutDigits(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsDigit(r) {
			return -1
		}
		return r
	}, text)
}

func newName(file []*Part, clean func(*Part, string) string) *name {
	n := &name{part: file[0], words: file[0].pathWords(clean)}
	var phases []run.Phase
	var workloads []string
	var rates []float64
	for _, p := range file {
		if number, err := strconv.ParseFloat(p.RunNumber, 64); err == nil {
			n.values[axisRepeat] = lists.AppendNew(n.values[axisRepeat], number)
		}
		for i := range p.Cells {
			if m := &p.Cells[i]; m.Status.HasNumbers() {
				n.note(m, p.Run.Method.MaxOutput)
				phases, workloads = lists.AppendNew(phases, m.Phase), lists.AppendKnown(workloads, units.Test(m.Test))
				if m.RequestRate > 0 {
					rates = lists.AppendNew(rates, m.RequestRate)
				}
			}
		}
	}
	n.words = partUnits(joinRates(n.words, rates))
	workloads = append(IDWords(strings.Join(workloads, " ")), datasets...)
	for i, w := range n.words {
		// A file such as 2.json has a serial number and no name.
		serial := i == len(n.words)-1 && len(w.text) < 3 && isNumber(w.text) && w.text == disk.Stem(path.Base(n.part.Source.Rel))
		if serial || slices.Contains(workloads, w.text) || len(phases) == 1 && phaseWords[w.text] == phases[0] {
			n.words[i].explained = true
		}
	}
	return n
}

func (n *name) note(m *run.Measurement, maxOutput int) {
	const most = 64 // A file with more values is not named after one of them.
	depth, fresh, output := m.CachedTokens, m.Context-m.CachedTokens, m.OutputLength
	if m.Phase == run.Decode {
		depth, fresh, output = m.Context, 0, cmp.Or(m.ReplyLength, maxOutput)
	}
	add := func(a axis, v float64) {
		if (v > 0 || a == axisDepth) && len(n.values[a]) < most {
			n.values[a] = lists.AppendNew(n.values[a], v)
		}
	}
	add(axisLoad, float64(m.Concurrency))
	add(axisLoad, m.RequestRate)
	add(axisRequests, m.CompletedRequests.Or(0)+m.FailedRequests.Or(0))
	add(axisContext, float64(m.Context))
	add(axisFresh, float64(fresh))
	add(axisDepth, float64(depth))
	add(axisOutput, float64(output))
	n.mean = n.mean || m.MeanLengths
}

func (n *name) measured() bool { return len(n.values[axisDepth]) > 0 }

// The shares by which a measured mean may miss the length in a name. Some tools
// draw lengths at random up to the one that was asked for.
const (
	nearShare   = 0.05
	randomShare = 0.6
)

// has reports whether a number is one of the file's on an axis, within a share
// if that is a mean length.
func (n *name) has(a axis, number, share float64) bool {
	if a < axisContext {
		share = 0
	} else if !n.mean {
		share = 0.03 // 1k is 1,000 or 1,024.
	}
	return slices.ContainsFunc(n.values[a], func(v float64) bool { return math.Abs(v-number) <= share*max(v, number) })
}

// explainWorkloads marks a word that stands where other names give their
// lengths, as "chat" in vllm-chat and sgl-chat beside vllm-1000-200. In several
// families of names, it must go with one length of prompt and that length with it.
func explainWorkloads(names []*name) {
	families := map[string]bool{}
	var others []*name
	for _, n := range names {
		if slices.Contains(n.named[axisContext:], true) {
			families[keyOf(terms(n.words))] = true
		} else if len(n.values[axisContext]) == 1 {
			others = append(others, n)
		}
	}
	if len(families) < 2 {
		return
	}
	type use struct {
		*name
		word   *word
		family string
	}
	var uses []use
	for _, n := range others {
		for i := range n.words {
			if w := &n.words[i]; !w.explained {
				w.explained = true
				if family := keyOf(terms(n.words)); families[family] {
					uses = append(uses, use{n, w, family})
				}
				w.explained = false
			}
		}
	}
	for _, same := range lists.Grouped(uses, func(u use) string { return u.word.text }) {
		if !slices.ContainsFunc(same, func(u use) bool { return u.family != same[0].family }) {
			continue
		}
		length, text := same[0].values[axisContext][0], same[0].word.text
		exception := func(n *name) bool {
			return n.measured() && hasTerm(n.words, text) != n.has(axisContext, length, nearShare)
		}
		if !slices.ContainsFunc(names, exception) {
			for _, u := range same {
				u.word.explained = true
			}
		}
	}
}
