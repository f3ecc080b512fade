package site

import (
	"bytes"
	"cmp"
	"slices"

	"benchsite/generator/internal/answer/diff"
	"benchsite/generator/internal/answer/diff/diffview"
	"benchsite/generator/internal/model/run"
	"benchsite/generator/internal/model/units"
	"benchsite/generator/internal/render/script"
)

const comparePath = "compare/index.html"

// comparePage is the data of compare.html.
type comparePage struct {
	Threshold    float64
	Prebuilt     []prebuiltDiff
	PrebuiltNote string
}

type prebuiltDiff struct {
	Title, Pair, Href       string
	Outcome, Tone, Sentence string
}

// planCompare plans the page on which readers choose two runs. Its data is
// scripts, which load from disk too, and it asks for each only when it needs it.
func (s *Site) planCompare() {
	s.addPage(comparePath, "compare.html", func(p *page) {
		p.Title, p.Description, p.Data = "Compare runs", "The difference between any two runs.", s.newComparePage(p)
		p.data = append(p.data, "diff")
		p.addScripts(
			"charts.js", "draw.js", "diff-rules.js", "diff-settings.js", "diff-cells.js", "diff-trends.js",
			"diff-words.js", "diff-sentence.js", "diff-tables.js", "diff-page.js", "compare.js",
		)
	})
	s.add("data/diff.js", func(buf *bytes.Buffer) error {
		return script.WriteData(buf, "diff", diffview.NewScriptRules(s.diffs.rules, s.Runs...))
	})
	s.add("compare/runs.js", func(buf *bytes.Buffer) error {
		var choices [][3]string
		for _, r := range s.newestFirst() {
			side := diffview.NewSide("", r)
			choices = append(choices, [3]string{r.ID, side.Title, side.Line})
		}
		return script.WriteCall(buf, "addRunChoices(", choices)
	})
	if len(s.Runs) > 1 {
		s.addNav("Compare", comparePath)
	}
}

func (s *Site) newestFirst() []*run.Run {
	return slices.SortedStableFunc(slices.Values(s.Runs), func(a, b *run.Run) int { return cmp.Compare(b.Date, a.Date) })
}

// newComparePage lists the pairs of the settings, then the latest other diffs.
func (s *Site) newComparePage(p *page) *comparePage {
	const latest = 20
	pairs := slices.Clone(s.diffs.listed)
	for _, r := range s.newestFirst() {
		pair := runPair{s.diffs.baselines[r], r}
		if pair.a != nil && len(pairs) < len(s.diffs.listed)+latest && !slices.Contains(s.diffs.listed, pair) {
			pairs = append(pairs, pair)
		}
	}
	data := &comparePage{Threshold: s.Config.Compare.Threshold}
	if all := len(s.diffs.paths); len(pairs) < all {
		data.PrebuiltNote = "The latest " + units.Int(len(pairs)) + " of " + units.Int(all) + ". Each run's page links to its own."
	}
	for _, pair := range pairs {
		d := s.diff(pair)
		a, b := diff.PairNames(pair.a, pair.b)
		data.Prebuilt = append(data.Prebuilt, prebuiltDiff{
			Title: pair.b.Heading(), Pair: a + " → " + b, Href: p.Root + s.diffAddress(pair.a, pair.b),
			Outcome: diff.Label(d), Tone: diffview.Tone(d), Sentence: diff.Sentence(d),
		})
	}
	return data
}
